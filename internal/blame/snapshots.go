package blame

import (
	"cmp"
	"slices"
	"strings"

	"github.com/formc/formc/internal/rulewalk"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// Snapshots compares two saved games. They hold no history, so for each variable
// and field it names the lines that can have written it.
func Snapshots(names [2]string, pair state.Pair) Report {
	r := Report{Names: names, Tick: int(pair.States[0].Tick), Still: true}
	r.Found = rows(slices.Concat(pair.Declared(), pair.Given(), pair.Internal()))
	r.OtherTick = int(pair.States[1].Tick)
	for i, row := range r.Found[:min(len(r.Found), shown)] {
		for column, form := range pair.Forms {
			if lines := possibleWriters(form, row.Difference); lines != nil {
				r.Found[i].Writers[column] = "written only at " + strings.Join(lines, ", ")
			}
		}
	}
	return r
}

func possibleWriters(form *ir.Form, d state.Difference) (lines []string) {
	v, field := declaration(form, d)
	var writers []ir.Pos
	check := func(place ir.Expr, at ir.Pos) {
		if within(place, v, field) {
			writers = append(writers, at)
		}
	}
	rulewalk.Rules(form, func(node any, _ []any) {
		switch n := node.(type) {
		case *ir.Assign:
			check(n.Place, n.At)
		case *ir.Update:
			check(n.Place, n.At)
		case *ir.Mutate:
			check(n.Place, n.At)
		case *ir.Call:
			for _, arg := range n.Args {
				if n.Func.Params[arg.Slot].InOut {
					check(arg.Value, n.At)
				}
			}
		case *ir.Spawn:
			if field != nil && strings.Contains(d.Place, n.Kind.Name+"#") && slices.Contains(n.Kind.Fields, field) {
				writers = append(writers, n.At)
			}
		}
	})
	slices.SortFunc(writers, func(a, b ir.Pos) int { return int(cmp.Or(a.File-b.File, a.Line-b.Line)) })
	for _, at := range writers {
		lines = append(lines, line(form, at))
	}
	return slices.Compact(lines)
}

func within(place ir.Expr, v *ir.Var, field *ir.Field) bool {
	switch e := place.(type) {
	case *ir.Select:
		return within(e.Of, v, field)
	case *ir.Index:
		return within(e.Of, v, field)
	case *ir.VarRef:
		return e.Var == v
	case *ir.EntityField:
		return e.Field == field
	}
	return false
}
