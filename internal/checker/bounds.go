package checker

import "github.com/formc/formc/ir"

// bounds holds what is known of the ints in locals that never change.
type bounds map[*ir.Local]ir.Bounds

// of gives bounds that a scalar is sure to lie within, if it is evaluated without a fault.
func (b bounds) of(e ir.Expr) ir.Bounds {
	whole := e.Type().Bounds()
	if n, ok := known(e); ok {
		return ir.Bounds{Min: n, Max: n}
	} else if class := e.Type().Class; class != ir.Int && class != ir.Enum {
		return whole
	}
	found := whole
	switch e := e.(type) {
	case *ir.LocalRef:
		if local, ok := b[e.Local]; ok {
			found = local
		}
	case *ir.Convert:
		found = b.of(e.X)
	case *ir.Choice:
		then, otherwise := b.of(e.Then), b.of(e.Else)
		found = ir.Bounds{Min: min(then.Min, otherwise.Min), Max: max(then.Max, otherwise.Max)}
	case *ir.Unary:
		if x := b.of(e.X); e.Op == ir.Neg {
			found = ir.Bounds{Min: -x.Max, Max: -x.Min}
		}
	case *ir.Binary:
		found = operated(e.Op, b.of(e.X), b.of(e.Y))
	case *ir.Builtin:
		found = b.ofBuiltin(e)
	case *ir.Population:
		found = ir.Bounds{Max: int64(capacityOf(e.Group.Kinds))}
	case *ir.Query:
		if _, most := b.turns(e.Of); e.Func == ir.Count || e.Func == ir.Size {
			found = ir.Bounds{Max: most}
		}
	case *ir.InState:
		found.Min = 0
	}
	return ir.Bounds{Min: min(max(found.Min, whole.Min), whole.Max), Max: max(min(found.Max, whole.Max), whole.Min)}
}

func operated(op ir.Op, x, y ir.Bounds) ir.Bounds {
	corners := func(f func(a, b int64) int64) ir.Bounds {
		a, b, c, d := f(x.Min, y.Min), f(x.Min, y.Max), f(x.Max, y.Min), f(x.Max, y.Max)
		return ir.Bounds{Min: min(a, b, c, d), Max: max(a, b, c, d)}
	}
	switch {
	case op == ir.Add:
		return corners(func(a, b int64) int64 { return a + b })
	case op == ir.Sub:
		return corners(func(a, b int64) int64 { return a - b })
	case op == ir.Mul:
		return corners(func(a, b int64) int64 { return a * b })
	case op == ir.Div && !y.Contains(0):
		return corners(func(a, b int64) int64 { return a / b })
	case op == ir.Rem:
		most := max(y.Max, -y.Min, 1) - 1
		return ir.Bounds{Min: max(min(x.Min, 0), -most), Max: min(max(x.Max, 0), most)}
	case op == ir.BitAnd && y.Min >= 0:
		return ir.Bounds{Max: y.Max}
	}
	return ir.IntType.Bounds()
}

func (b bounds) ofBuiltin(e *ir.Builtin) ir.Bounds {
	switch e.Func {
	case ir.ListSize:
		return ir.Bounds{Max: int64(e.Args[0].Value.Type().Len)}
	case ir.Min, ir.Max, ir.Clamp, ir.Mod, ir.Abs:
	default:
		return ir.IntType.Bounds()
	}
	args := make([]ir.Bounds, len(e.Args))
	for _, arg := range e.Args {
		args[arg.Slot] = b.of(arg.Value)
	}
	lesser := func(x, y ir.Bounds) ir.Bounds { return ir.Bounds{Min: min(x.Min, y.Min), Max: min(x.Max, y.Max)} }
	greater := func(x, y ir.Bounds) ir.Bounds { return ir.Bounds{Min: max(x.Min, y.Min), Max: max(x.Max, y.Max)} }
	switch e.Func {
	case ir.Min:
		return lesser(args[0], args[1])
	case ir.Max:
		return greater(args[0], args[1])
	case ir.Clamp:
		return lesser(greater(args[0], args[1]), args[2])
	case ir.Mod:
		return ir.Bounds{Min: min(args[1].Min+1, 0), Max: max(args[1].Max-1, 0)}
	}
	return ir.Bounds{Max: max(args[0].Max, -args[0].Min)}
}

// turns bounds the members of a collection.
func (b bounds) turns(of ir.Collection) (least, most int64) {
	switch of := of.(type) {
	case *ir.Range:
		low, high, last := b.of(of.Lo), b.of(of.Hi), int64(btoi(of.Inclusive))
		return max(high.Min-low.Max+last, 0), max(high.Max-low.Min+last, 0)
	case *ir.Elements:
		t := of.Of.Type()
		return int64(t.Len * btoi(t.Class != ir.List)), int64(t.Len)
	case *ir.Reversed:
		return b.turns(of.Of)
	case *ir.Filter:
		_, most = b.turns(of.Of)
		return 0, most
	}
	return 0, int64(capacityOf(entitiesOf(of).Group.Kinds))
}

// enter notes the bounds of a loop's variables.
func (b bounds) enter(loop *ir.For, of ir.Collection) {
	switch of := of.(type) {
	case *ir.Range:
		b[loop.Member] = ir.Bounds{Min: b.of(of.Lo).Min, Max: b.of(of.Hi).Max - int64(btoi(!of.Inclusive))}
	case *ir.Elements:
		if t := of.Of.Type(); isSequence(t) {
			b[loop.Member], b[loop.Index] = t.Elem.Bounds(), ir.Bounds{Max: int64(t.Len) - 1}
		}
	case *ir.Reversed:
		b.enter(loop, of.Of)
	case *ir.Filter:
		b.enter(loop, of.Of)
	}
}
