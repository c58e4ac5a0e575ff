package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// escape gives statements that play at random, and fail unless the state changes.
func escape(form *ir.Form, locked *state.State) (lines []string) {
	const attempts = 10_000
	var same, attempt []string
	for _, s := range activeLeaves(form.Chart, locked.Chart) {
		same = append(same, s.Name)
	}
	for _, v := range form.Vars {
		if !isOnce(form, v.Pos) {
			old := freeName(form, "old_"+v.Name)
			lines, same = append(lines, fmt.Sprintf("let %s = %s", old, v.Name)), append(same, v.Name+" == "+old)
		}
	}
	for k, kind := range form.Kinds {
		same = append(same, fmt.Sprintf("size(%s) == %d", kind.Name, len(locked.Kinds[k])))
		for _, entity := range locked.Kinds[k] {
			same = append(same, likeEntity(form, kind, entity)...)
		}
	}
	eachInput(form, func(_, _ int, place string, t *ir.Type) { attempt = append(attempt, place+" = "+anyValue(t)) })
	for _, event := range form.Events {
		if event.Host {
			var args []string
			for _, arg := range event.Args.Fields {
				args = append(args, anyValue(arg.Type))
			}
			attempt = append(attempt, "if chance(0.5) { "+send(form, event, args, fmt.Sprintf("random(0..<%d)", form.Players))+" }")
		}
	}
	stuck := freeName(form, "stuck")
	attempt = append(attempt, "step 1")
	for some := range slices.Chunk(same, 4) {
		attempt = append(attempt, fmt.Sprintf("%s = %[1]s && %s", stuck, strings.Join(some, " && ")))
	}
	return slices.Concat(lines, []string{"var " + stuck + " = true"}, braces(repeating(attempts), attempt), []string{"expect !" + stuck})
}

// likeEntity gives a condition, if there is any to give, that some entity is as this one.
func likeEntity(form *ir.Form, kind *ir.Group, entity state.Entity) []string {
	member := freeName(form, "e")
	var same []string
	for i, field := range kind.Fields {
		if !isOnce(form, field.Pos) && field.Type.Class != ir.Ref && (field.Type.IsScalar() || field.Type.Class == ir.Vector) {
			same = append(same, fmt.Sprintf("%s.%s == %s", member, field.Name, literal(field.Type, entity.Fields[i])))
		}
	}
	if kind.Chart != nil {
		for _, s := range activeLeaves(kind.Chart, entity.Chart) {
			same = append(same, member+"."+s.Name)
		}
	}
	if same == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s.exists(%s, %s)", kind.Name, member, strings.Join(same, " && "))}
}

// isOnce tells whether what is declared there is the bit of a script's rule, which no code can name.
func isOnce(form *ir.Form, at ir.Pos) bool {
	return slices.ContainsFunc(form.Scripts(), func(s *ir.Script) bool {
		return slices.ContainsFunc(s.Rules, func(rule *ir.Rule) bool { return rule.Pos == at })
	})
}

// freeName gives a name that hides no variable, kind or state.
func freeName(form *ir.Form, name string) string {
	for slices.ContainsFunc(form.Vars, func(v *ir.Var) bool { return v.Name == name }) ||
		slices.ContainsFunc(form.Kinds, func(k *ir.Group) bool { return k.Name == name }) ||
		slices.Contains(stateNames(form.Chart.States), name) {
		name += "_"
	}
	return name
}
