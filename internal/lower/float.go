package lower

import (
	"math"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// What floats need beyond the other numbers. Every value of the language is
// finite and not -0, so no sum, product or quotient of two is a NaN.

func (c calculator) isFloat() bool { return c.number.Class == ir.Float }

func floatConst(n int64) flat.Expr { return &flat.Const{T: flat.Float, N: n} }

// unsigned turns the float -0 into 0. Of the operators only a product and a quotient can give it.
func unsigned(x flat.Expr) flat.Expr { return add(x, zeroLike(x)) }

func (c calculator) finite(name string, x flat.Expr) flat.Expr {
	x = c.atom(name, x)
	c.failIf(greater(abs(x), floatConst(ir.MaxFloat)), ir.Overflow, c.at)
	if n, known := flat.Constant(x); known && !ir.FloatType.Bounds().Contains(n) {
		return zeroLike(x) // which nothing reaches, and no target could spell
	}
	return x
}

// direction gives -1, 0 or 1, as an Int or a Float like x.
func (c calculator) direction(x flat.Expr) flat.Expr {
	if x.Type() != flat.Float {
		return sign(x)
	}
	return flat.ApplyUnary(flat.ToFloat, sub(asInt(greater(x, zeroLike(x))), asInt(less(x, zeroLike(x)))))
}

var floatFunctions = map[ir.BuiltinFunc]string{
	ir.Sin: "FloatSin", ir.Cos: "FloatCos", ir.Tan: "FloatTan", ir.Asin: "FloatAsin", ir.Acos: "FloatAcos", ir.Exp: "FloatExp", ir.Log: "FloatLog",
}

func (c calculator) ofFloat(f ir.BuiltinFunc, x flat.Expr) flat.Expr {
	switch f {
	case ir.Abs:
		return abs(x)
	case ir.Sign:
		return c.direction(x)
	case ir.Truncate:
		return c.checked("truncated", flat.ApplyUnary(flat.ToInt, c.tame(x)))
	case ir.Floor:
		return c.checked("floor", c.maths("FloatFloor", c.tame(x)))
	case ir.Ceil:
		return c.checked("ceiling", neg(c.maths("FloatFloor", neg(c.tame(x)))))
	case ir.Round:
		return c.checked("rounded", c.maths("FloatRound", c.tame(x)))
	case ir.Sqrt:
		c.failIf(less(x, zeroLike(x)), ir.NegativeRoot, c.at)
		return c.let("root", flat.ApplyUnary(flat.Sqrt, x))
	case ir.Log:
		c.failIf(atLeast(zeroLike(x), x), ir.BadLog, c.at)
	case ir.Exp:
		return c.finite("exp", c.maths(floatFunctions[f], x))
	}
	return unsigned(c.maths(floatFunctions[f], x))
}

// tame brings a float that is too large for an int or a fixed within reach of ToInt. It stays too large.
func (b *builder) tame(x flat.Expr) flat.Expr {
	const limit = 1 << 32
	return larger(smaller(x, flat.Real(limit)), flat.Real(-limit))
}

func (c calculator) normalizeFloats(v value) value {
	length := c.length(v)
	unit := componentwise(v, func(x flat.Expr) flat.Expr { return c.variable("unit", zeroLike(x)) })
	c.when(differ(length, zeroLike(length)), func() {
		for i, p := range v {
			c.set(unit[i].scalar, unsigned(flat.Apply(flat.Div, p.scalar, length)))
		}
	})
	return unit
}

// recastFloat converts a number to or from a float.
func (b *builder) recastFloat(x flat.Expr, source, target *ir.Type, failIf func(flat.Expr)) flat.Expr {
	switch {
	case target.Class == ir.Fixed:
		x = flat.ApplyUnary(flat.ToInt, mul(b.tame(x), flat.Real(ir.One)))
	case source.Class == ir.Fixed:
		x = mul(flat.ApplyUnary(flat.ToFloat, x), flat.Real(1.0/ir.One))
	case source.Class != ir.Float:
		x = flat.ApplyUnary(flat.ToFloat, asInt(x))
	}
	if target.Class == ir.Fixed || target.Range != nil {
		x = b.atom("x", x)
		failIf(b.outside(x, target.Bounds()))
	}
	return x
}

// finiteAt tells from its high word whether the float at an offset may be read.
func finiteAt(at flat.Expr) flat.Expr {
	exponent := word(num(0x7ff << 20))
	return differ(flat.Apply(flat.BitAnd, peek(flat.U32, add(at, num(intSize))), exponent), exponent)
}

// takeFloat is take for a float.
func (b *builder) takeFloat(bounds ir.Bounds) flat.Expr {
	return b.call(b.once(nil, "take_float", flat.Float, func(b *builder) {
		least, most, at := b.typedParam("least", flat.Float), b.typedParam("most", flat.Float), b.let("at", b.cursor())
		b.increase(b.cursor(), flat.F64.Size())
		b.when(and(atLeast(load(b.codec.end), b.cursor()), finiteAt(at)), func() {
			x := b.let("x", unsigned(peek(flat.F64, at)))
			b.giveIf(and(atLeast(x, least), atLeast(most, x)), x)
		})
		b.set(load(b.codec.malformed), flat.True)
		b.give(least)
	}), floatConst(bounds.Min), floatConst(bounds.Max))
}

// floats checks n of them in a snapshot.
func (v validator) floats(bounds ir.Bounds, start, n flat.Expr) {
	v.call(v.once(nil, "check_floats", flat.Void, func(b *builder) {
		start, n, least, most := b.param("start"), b.param("n"), b.typedParam("least", flat.Float), b.typedParam("most", flat.Float)
		b.count("i", zero, n, func(i flat.Expr) {
			at := b.let("at", add(start, times(i, flat.F64.Size())))
			minusZero := and(equal(peek(flat.I32, at), zero), equal(peek(flat.I32, add(at, num(intSize))), num(math.MinInt32)))
			within := and(atLeast(peek(flat.F64, at), least), atLeast(most, peek(flat.F64, at)))
			b.when(or(minusZero, not(and(finiteAt(at), within))), func() { b.set(load(b.codec.malformed), flat.True) })
		})
	}), start, n, floatConst(bounds.Min), floatConst(bounds.Max))
}
