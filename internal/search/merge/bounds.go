package merge

import (
	"math"
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// ranger bounds the numbers that clocks are compared with or divided by.
type ranger struct {
	form      *ir.Form
	unchanged *state.State
	results   map[*ir.Func]ir.Bounds
}

// nothing is the bounds of no values.
var nothing = ir.Bounds{Min: math.MaxInt64, Max: math.MinInt64}

func union(a, b ir.Bounds) ir.Bounds {
	return ir.Bounds{Min: min(a.Min, b.Min), Max: max(a.Max, b.Max)}
}

// whole gives bounds of a type in whole numbers, rounded outward.
func whole(t *ir.Type, b ir.Bounds) ir.Bounds {
	if t.Class == ir.Fixed {
		return ir.Bounds{Min: b.Min >> 16, Max: (b.Max + ir.One - 1) >> 16}
	}
	return b
}

// bounds gives whole numbers between which a scalar lies, unless it faults.
func (r *ranger) bounds(e ir.Expr) ir.Bounds {
	if e.Type().Class == ir.Float { // which bounds nothing but the ints and fixeds that are made of it
		return ir.Bounds{Min: ir.MinInt, Max: ir.MaxInt + 1}
	}
	declared := whole(e.Type(), e.Type().Bounds())
	if found, ok := r.derive(e); ok && found.Min <= found.Max {
		return ir.Bounds{Min: max(found.Min, declared.Min), Max: min(found.Max, declared.Max)}
	}
	return declared
}

func (r *ranger) derive(e ir.Expr) (ir.Bounds, bool) {
	if !e.Type().IsScalar() {
		return nothing, false
	}
	switch e := e.(type) {
	case *ir.Choice:
		return union(r.bounds(e.Then), r.bounds(e.Else)), true
	case *ir.Convert:
		return r.bounds(e.X), true
	case *ir.Call:
		return r.result(e.Func), true
	case *ir.Binary:
		return r.arithmetic(e)
	case *ir.Builtin:
		return r.builtin(e)
	}
	values, known := r.values(e)
	found := nothing
	for _, v := range values {
		found = union(found, whole(e.Type(), ir.Bounds{Min: v.N, Max: v.N}))
	}
	return found, known
}

func (r *ranger) result(f *ir.Func) ir.Bounds {
	found, known := r.results[f]
	if !known {
		found = nothing
		ir.Inspect(f.Body, func(node any) bool {
			if s, ok := node.(*ir.Return); ok {
				found = union(found, r.bounds(s.Value))
			}
			return true
		})
		r.results[f] = found
	}
	return found
}

func (r *ranger) arithmetic(e *ir.Binary) (ir.Bounds, bool) {
	if e.Op > ir.Div {
		return nothing, false
	}
	x, y := r.bounds(e.X), r.bounds(e.Y)
	switch e.Op {
	case ir.Add:
		return ir.Bounds{Min: x.Min + y.Min, Max: x.Max + y.Max}, true
	case ir.Sub:
		return ir.Bounds{Min: x.Min - y.Max, Max: x.Max - y.Min}, true
	case ir.Mul:
		corners := []int64{x.Min * y.Min, x.Min * y.Max, x.Max * y.Min, x.Max * y.Max}
		return ir.Bounds{Min: slices.Min(corners), Max: slices.Max(corners)}, true
	}
	return ir.Bounds{Min: min(x.Min, 0), Max: max(x.Max, 0)}, y.Min >= 1
}

func (r *ranger) builtin(e *ir.Builtin) (ir.Bounds, bool) {
	arg := func(slot int) ir.Bounds { return r.bounds(argument(e, slot)) }
	least := func(a, b ir.Bounds) ir.Bounds { return ir.Bounds{Min: min(a.Min, b.Min), Max: min(a.Max, b.Max)} }
	most := func(a, b ir.Bounds) ir.Bounds { return ir.Bounds{Min: max(a.Min, b.Min), Max: max(a.Max, b.Max)} }
	switch e.Func {
	case ir.Min:
		return least(arg(0), arg(1)), true
	case ir.Max:
		return most(arg(0), arg(1)), true
	case ir.Clamp:
		return least(most(arg(0), arg(1)), arg(2)), true
	case ir.Truncate, ir.Floor, ir.Ceil, ir.Round:
		return arg(0), true
	}
	return nothing, false
}

// values lists all that a constant, or a place in the unchanged state, may give.
func (r *ranger) values(e ir.Expr) (values []ir.Value, known bool) {
	switch e := e.(type) {
	case *ir.Const:
		return []ir.Value{e.Value}, true
	case *ir.Select:
		whole, known := r.values(e.Of)
		for _, v := range whole {
			values = append(values, v.Items[e.Field])
		}
		return values, known
	case *ir.Index:
		whole, known := r.values(e.Of)
		for _, v := range whole {
			values = append(values, v.Items...)
		}
		return values, known
	}
	if r.unchanged == nil {
		return nil, false
	}
	return r.stored(e)
}

func (r *ranger) stored(e ir.Expr) (values []ir.Value, known bool) {
	switch e := e.(type) {
	case *ir.VarRef:
		if i := slices.Index(r.form.Vars, e.Var); i >= 0 {
			return r.unchanged.Vars[i : i+1], true
		}
		if e.Var == r.form.Setup {
			return []ir.Value{r.unchanged.Setup}, true
		}
	case *ir.EntityField:
		for k, kind := range r.form.Kinds {
			if i := slices.Index(kind.Fields, e.Field); i >= 0 {
				for _, entity := range r.unchanged.Kinds[k] {
					values = append(values, entity.Fields[i])
				}
			}
		}
		return values, true
	}
	return nil, false
}
