package lower

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

var operators = map[ir.Op]flat.Op{
	ir.BitAnd: flat.BitAnd, ir.BitOr: flat.BitOr, ir.BitXor: flat.BitXor,
	ir.Less: flat.Less, ir.LessEqual: flat.LessEqual, ir.Greater: flat.Greater, ir.GreaterEqual: flat.GreaterEqual,
	ir.And: flat.And, ir.Or: flat.Or,
}

// calculator does checked arithmetic on one kind of number, for one place in the source.
type calculator struct {
	*builder
	number *ir.Type
	at     ir.Pos
}

// calculate gives the calculator for a number, or for a vector's components.
func (b *builder) calculate(t *ir.Type, at ir.Pos) calculator {
	if t.Class == ir.Vector {
		t = t.Fields[0].Type
	}
	return calculator{b, unranged(t), at}
}

func (c calculator) checked(name string, n flat.Expr) flat.Expr {
	if c.isFloat() {
		return c.finite(name, n)
	}
	n = c.atom(name, n)
	c.failIf(c.outside(n, c.number.Bounds()), ir.Overflow, c.at)
	return n
}

func (c calculator) plus(x, y flat.Expr) flat.Expr  { return c.checked("sum", add(x, y)) }
func (c calculator) minus(x, y flat.Expr) flat.Expr { return c.checked("difference", sub(x, y)) }

// whole gives a constant of the calculator's class as an integer, if it is a small one.
func (c calculator) whole(e flat.Expr) (int64, bool) {
	n, known := flat.Constant(e)
	if c.number.Class == ir.Int {
		return n, known
	}
	return n / ir.One, known && n%ir.One == 0 && max(n, -n) <= ir.One<<15
}

func (c calculator) product(x, y flat.Expr) flat.Expr {
	if c.isFloat() {
		return c.finite("product", unsigned(mul(x, y)))
	}
	if _, known := flat.Constant(x); known {
		x, y = y, x
	}
	if factor, ok := c.whole(y); ok {
		return c.checked("product", mul(x, num(factor)))
	}
	if c.number.Class == ir.Int {
		return c.checked("product", mul(x, y))
	}
	product := flat.Apply(flat.MulFixed, x, y)
	if factor, known := flat.Constant(y); known && max(factor, -factor) < ir.One {
		return c.let("product", product)
	}
	return c.checked("product", product)
}

func (c calculator) divisor(y flat.Expr) flat.Expr {
	y = c.atom("divisor", y)
	c.failIf(equal(y, zeroLike(y)), ir.DivideByZero, c.at)
	return y
}

func (c calculator) quotient(x, y flat.Expr) flat.Expr {
	y = c.divisor(y)
	if c.isFloat() {
		return c.finite("quotient", unsigned(flat.Apply(flat.Div, x, y)))
	}
	if n, ok := c.whole(y); ok && n != -1 {
		return flat.Apply(flat.Div, x, num(n))
	}
	if c.number.Class == ir.Int {
		return c.checked("quotient", flat.Apply(flat.Div, x, y))
	}
	return c.checked("quotient", flat.Apply(flat.DivFixed, x, y))
}

// remainder takes a divisor that has been checked.
func (c calculator) remainder(x, y flat.Expr) flat.Expr {
	if c.isFloat() {
		return unsigned(c.maths("FloatRem", x, y))
	}
	return flat.Apply(flat.Rem, x, y)
}

func (c calculator) modulo(x, y flat.Expr) flat.Expr {
	y = c.divisor(y)
	rest, zero := c.variable("rest", c.remainder(x, y)), zeroLike(y)
	wrongSign := or(and(less(rest, zero), greater(y, zero)), and(greater(rest, zero), less(y, zero)))
	c.when(wrongSign, func() { c.set(rest, add(rest, y)) })
	return rest
}

func (c calculator) apply(op ir.Op, x, y flat.Expr) flat.Expr {
	switch op {
	case ir.Add:
		return c.plus(x, y)
	case ir.Sub:
		return c.minus(x, y)
	case ir.Mul:
		return c.product(x, y)
	case ir.Div:
		return c.quotient(x, y)
	case ir.Rem:
		return c.remainder(x, c.divisor(y))
	case ir.ShiftLeft, ir.ShiftRight:
		y = c.atom("shift", y)
		c.failIf(c.outside(y, below(32)), ir.BadShift, c.at)
		if op == ir.ShiftRight {
			return flat.Apply(flat.ShiftRight, x, y)
		}
		return flat.ApplyUnary(flat.Signed, flat.Apply(flat.ShiftLeft, word(x), y))
	case ir.BitAnd, ir.BitOr, ir.BitXor:
		return flat.ApplyUnary(flat.Signed, flat.Apply(operators[op], word(x), word(y)))
	}
	return flat.Apply(operators[op], x, y)
}

// operate applies an operator that evaluates both operands. The first is of type t.
func (b *builder) operate(op ir.Op, x, y value, t *ir.Type, at ir.Pos) value {
	switch op {
	case ir.Equal:
		return single(b.same(x, y, t))
	case ir.NotEqual:
		return single(not(b.same(x, y, t)))
	}
	c := b.calculate(t, at)
	return b.pairwise(x, y, func(x, y flat.Expr) flat.Expr { return c.apply(op, x, y) })
}

// pairwise goes component by component, and pairs a number with each of a vector's.
func (b *builder) pairwise(x, y value, f func(x, y flat.Expr) flat.Expr) value {
	size := max(len(x), len(y))
	spread := func(v value) value {
		if len(v) == size {
			return v
		}
		return slices.Repeat(single(b.atom("factor", v.scalar())), size)
	}
	x, y = spread(x), spread(y)
	results := make(value, size)
	for i := range results {
		results[i].scalar = f(x[i].scalar, y[i].scalar)
	}
	return results
}

func componentwise(v value, f func(flat.Expr) flat.Expr) value { return vector(mapped(v.scalars(), f)) }

func (b *builder) unary(e *ir.Unary) value {
	return componentwise(b.expr(e.X), func(x flat.Expr) flat.Expr {
		switch e.Op {
		case ir.Not:
			return not(x)
		case ir.Complement:
			return sub(num(-1), x)
		}
		if x.Type() == flat.Float {
			return neg(x)
		}
		return b.calculate(e.T, e.At).checked("negated", neg(x))
	})
}
