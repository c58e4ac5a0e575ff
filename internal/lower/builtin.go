package lower

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

func (b *builder) builtin(e *ir.Builtin) value {
	first := e.Args[slices.IndexFunc(e.Args, func(arg ir.Arg) bool { return arg.Slot == 0 })].Value
	if e.Func == ir.Alive {
		return single(b.isAlive(b.locate(first)))
	}
	args := b.args(e.Args)
	switch e.Func {
	case ir.ListSize:
		return args[0][:1]
	case ir.Inside:
		return single(not(b.offGrid(first.Type(), args[1])))
	}
	for i, arg := range args {
		args[i] = componentwise(arg, func(x flat.Expr) flat.Expr { return b.atom("x", x) })
	}
	c := b.calculate(e.T, e.At)
	switch e.Func {
	case ir.Min:
		return b.pairwise(args[0], args[1], smaller)
	case ir.Max:
		return b.pairwise(args[0], args[1], larger)
	case ir.Clamp:
		return b.pairwise(b.pairwise(args[0], args[1], larger), args[2], smaller)
	case ir.Mod:
		return b.pairwise(args[0], args[1], c.modulo)
	case ir.Lerp:
		return c.along(args[0], b.pairwise(args[1], args[0], c.minus), args[2])
	case ir.Atan2:
		if c.isFloat() {
			return single(unsigned(b.maths("FloatAtan2", args[0].scalar(), args[1].scalar())))
		}
		return single(b.maths("atan2", args[0].scalar(), args[1].scalar()))
	case ir.Noise:
		return single(b.maths("noise", args[0].scalar(), args[1].scalar()))
	case ir.Pow:
		return single(c.power(args[0].scalar(), args[1].scalar()))
	case ir.Dot, ir.Cross, ir.Length, ir.Distance, ir.Normalize, ir.Rotate, ir.MoveToward:
		return c.geometry(e.Func, args)
	}
	return componentwise(args[0], func(x flat.Expr) flat.Expr { return c.ofNumber(e.Func, x) })
}

func (b *builder) maths(name string, args ...flat.Expr) flat.Expr {
	return b.call(b.library.Func(name), args...)
}

var totalFunctions = map[ir.BuiltinFunc]string{ir.Sin: "sin", ir.Cos: "cos", ir.Asin: "asin", ir.Acos: "acos"}

const fractionBits = 16

func sign(x flat.Expr) flat.Expr { return larger(smaller(x, one), num(-1)) }

func (c calculator) ofNumber(f ir.BuiltinFunc, x flat.Expr) flat.Expr {
	if x.Type() == flat.Float {
		return c.ofFloat(f, x)
	}
	floor := func(x flat.Expr) flat.Expr { return flat.Apply(flat.ShiftRight, x, num(fractionBits)) }
	truncate := func(x flat.Expr) flat.Expr { return flat.Apply(flat.Div, x, num(ir.One)) }
	switch f {
	case ir.Abs:
		return c.checked("size", abs(x))
	case ir.Sign:
		if c.number.Class == ir.Fixed {
			return times(sign(x), ir.One)
		}
		return sign(x)
	case ir.Truncate:
		return truncate(x)
	case ir.Floor:
		return floor(x)
	case ir.Ceil:
		return c.checked("ceiling", floor(add(x, num(ir.One-1))))
	case ir.Round:
		return c.checked("rounded", truncate(add(x, times(sign(x), ir.One/2))))
	case ir.Sqrt:
		c.failIf(less(x, zero), ir.NegativeRoot, c.at)
		return c.maths("sqrt", x)
	case ir.Log:
		c.failIf(less(x, one), ir.BadLog, c.at)
		return c.maths("log", x)
	case ir.Tan:
		return c.checked("tan", c.maths("tan", x))
	case ir.Exp:
		return c.checked("exp", c.maths("exp", x))
	}
	return c.maths(totalFunctions[f], x)
}

func (c calculator) power(x, y flat.Expr) flat.Expr {
	zero, unit, routine := zeroLike(x), num(ir.One), "pow"
	if c.isFloat() {
		unit, routine = flat.Real(1), "FloatPow"
	}
	fractional := differ(c.remainder(y, unit), zero)
	c.failIf(and(less(x, zero), fractional), ir.BadPower, c.at)
	c.failIf(and(equal(x, zero), less(y, zero)), ir.DivideByZero, c.at)
	return c.checked("pow", unsigned(c.maths(routine, x, y)))
}
