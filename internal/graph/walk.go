package graph

import "github.com/formc/formc/ir"

// walker adds what code does to a routine.
type walker struct {
	*routine
	survey *survey
	chart  *ir.Chart          // that the code stands in, if any
	places map[ir.Expr]access // the variables and fields that are not only read
}

func (w walker) visit(node any) bool {
	switch n := node.(type) {
	case *ir.VarRef:
		v := n.Var
		if form := w.survey.form; v == form.LastInput {
			v = form.Input
		}
		w.accesses[datum{owner: v}] |= max(w.places[n], reads)
	case *ir.EntityField:
		w.kinds(n.Ref.Type().Group, n.Field, max(w.places[n], reads))
	case *ir.Assign:
		w.store(n.Place, writes)
	case *ir.Update:
		w.store(n.Place, reads|writes)
	case *ir.Mutate:
		if w.store(n.Place, reads|writes); n.Method == ir.Shuffle {
			w.accesses[datum{owner: generator}] = reads | writes
		}
	case *ir.Call:
		w.calls = append(w.calls, n.Func)
		for _, arg := range n.Args {
			if n.Func.Params[arg.Slot].InOut {
				w.store(arg.Value, reads|writes)
			}
		}
	case *ir.Random:
		w.accesses[datum{owner: generator}] = reads | writes
	case *ir.InState:
		w.accesses[statesOf(w.survey.charts[n.State])] |= reads
	case *ir.Emit:
		w.accesses[datum{owner: n.Effect}] = writes
	case *ir.Raise:
		w.calls = append(w.calls, taking{w.chart, ir.OnEvent, n.Event})
	case *ir.Send:
		w.send(n)
	default:
		w.visitEntities(node)
	}
	return true
}

func (w walker) visitEntities(node any) {
	switch n := node.(type) {
	case *ir.Spawn:
		w.kinds(n.Kind, population, writes)
		for _, arg := range n.Args {
			w.kinds(n.Kind, n.Kind.Fields[arg.Slot], writes)
		}
		if n.Kind.Chart != nil {
			w.sends = append(w.sends, starting{n.Kind.Chart})
		}
	case *ir.Despawn:
		w.kinds(n.Ref.Type().Group, population, writes)
	case *ir.Population:
		w.kinds(n.Group, population, reads)
	case *ir.Full:
		w.kinds(n.Kind, population, reads)
	case *ir.Builtin:
		if n.Func == ir.Alive {
			w.kinds(n.Args[0].Value.Type().Group, population, reads)
		}
	case *ir.Near:
		ir.Inspect(n.Of, func(node any) bool {
			if members, found := node.(*ir.Entities); found {
				w.kinds(members.Group, n.Field, reads)
			}
			_, collection := node.(ir.Collection)
			return collection
		})
	case *ir.Entities:
		w.kinds(n.Group, population, reads)
		for _, kind := range n.Group.Kinds {
			if kind.Order != nil && !n.BySpawn {
				w.calls = append(w.calls, kind)
			}
		}
	}
}

func (w walker) send(n *ir.Send) {
	if n.To == nil {
		w.sends = append(w.sends, delivery{w.survey.form.Chart, n.Event})
	} else if group := n.To.Type().Group; group != nil {
		w.kinds(group, population, reads)
		for _, kind := range group.Kinds {
			if kind.Chart != nil {
				w.sends = append(w.sends, delivery{kind.Chart, n.Event})
			}
		}
	}
}

func (w walker) kinds(group *ir.Group, part any, a access) {
	for i := 0; group != nil && i < len(group.Kinds); i++ {
		w.accesses[datum{group.Kinds[i], part}] |= a
	}
}

// store marks the variable or the field that a place lies in.
func (w walker) store(place ir.Expr, a access) {
	switch p := place.(type) {
	case *ir.Select:
		w.store(p.Of, a)
	case *ir.Index:
		w.store(p.Of, a)
	default:
		w.places[place] = a
	}
}
