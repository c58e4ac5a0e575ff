package lower

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// chart checks the rows of a chart, given where each state's table starts.
func (v validator) chart(c *chart, rows flat.Expr, start func(*ir.State) flat.Expr) {
	// The ages between two histories lie together.
	for first := 0; first < len(c.States); {
		n := slices.IndexFunc(c.States[first:], (*ir.State).IsHistory)
		if n < 0 {
			n = len(c.States) - first
		}
		if n > 0 {
			v.within(flat.I32, start(c.States[first]), zero, times(rows, n), none, v.tick)
		}
		first += n + 1
	}
	v.eachRow(rows, func(row flat.Expr) {
		v.chartRow(c, func(s *ir.State) flat.Expr { return add(start(s), times(row, v.byteSize(c.tables[s.Number].of))) })
	})
}

func (v validator) eachRow(rows flat.Expr, body func(row flat.Expr)) {
	if rows == one {
		body(zero)
	} else {
		v.count("row", zero, rows, body)
	}
}

// chartRow counts with a 1 for each state that is active, or recorded.
func (v validator) chartRow(c *chart, at func(*ir.State) flat.Expr) {
	flags := map[*ir.State]flat.Expr{}
	for _, s := range realStates(c) {
		flags[s] = v.let(s.Name, asInt(atLeast(peek(flat.I32, at(s)), zero)))
	}
	active := func(s *ir.State) flat.Expr { return flags[s] }
	v.require(equal(active(c.root()), one))
	v.configuration(c.root(), one, active, true)
	if c.kind != nil {
		v.require(equal(total(finals(c.root()), active), zero))
	}
	for _, history := range c.States {
		if !history.IsHistory() {
			continue
		}
		recorded := func(s *ir.State) flat.Expr { return peek(flat.U8, add(at(history), num(c.flag(history, s.Number)))) }
		visited := v.let("visited", smaller(total(history.Parent.Children, recorded), one))
		v.configuration(history.Parent, visited, recorded, history.Kind == ir.DeepHistory)
		agree := mapped(c.covers[history], func(s *ir.State) flat.Expr { return equal(recorded(s), active(s)) })
		v.require(or(equal(active(history.Parent), zero), joined(flat.And, flat.True, agree)))
	}
}

func total(states []*ir.State, on func(*ir.State) flat.Expr) flat.Expr {
	return joined(flat.Add, zero, mapped(states, on))
}

// configuration checks that a state's children are on as they must be when it is, or is not.
func (v validator) configuration(s *ir.State, isOn flat.Expr, on func(*ir.State) flat.Expr, deep bool) {
	if len(s.Children) == 0 {
		return
	}
	wanted := 1
	if s.Kind == ir.Parallel {
		wanted = len(s.Children)
	}
	v.require(equal(total(s.Children, on), times(isOn, wanted)))
	for _, child := range s.Children {
		if deep {
			v.configuration(child, on(child), on, true)
		}
	}
}
