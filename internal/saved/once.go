package saved

import (
	"slices"

	"github.com/formc/formc/ir"
)

// once is the variable or field in which a script's rule remembers that it has fired.
type once struct{ script, rule, name string }

func onces(form *ir.Form) (all []once) {
	names := map[ir.Pos]string{} // such a bit stands where its rule does
	for _, v := range form.Vars {
		names[v.Pos] = v.Name
	}
	for _, kind := range form.Kinds {
		for _, field := range kind.Fields {
			names[field.Pos] = field.Name
		}
	}
	for _, script := range form.Scripts() {
		for _, rule := range script.Rules {
			if name, has := names[rule.Pos]; has {
				all = append(all, once{script.Name, rule.Text, name})
			}
		}
	}
	return slices.Compact(all)
}

// pairOnces gives the new name of each bit whose rule has moved, or "" if another
// rule has taken its name. Bits are named by their number, which a new rule shifts.
func pairOnces(from, to *ir.Form) map[string]string {
	moved, taken, edited, candidates := map[string]string{}, map[string]bool{}, []string{}, onces(to)
	for _, old := range onces(from) {
		i := slices.IndexFunc(candidates, func(o once) bool { return o.script == old.script && o.rule == old.rule && !taken[o.name] })
		if i < 0 {
			edited = append(edited, old.name)
		} else {
			moved[old.name], taken[candidates[i].name] = candidates[i].name, true
		}
	}
	for _, name := range edited {
		if taken[name] {
			moved[name] = ""
		}
	}
	return moved
}
