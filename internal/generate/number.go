package generate

import (
	"fmt"

	"github.com/formc/formc/ir"
)

// A number of size n lies strictly between -2^n and 2^n. Operators hand their
// operands just the sizes that cannot overflow, so results come close to the edge.
const anySize = 32

// number gives an int or a fixed of a size from 1 up. It is never a constant.
func (s scope) number(t *ir.Type, size int) string {
	if size < anySize && s.risky("overflow") {
		size = pick(s.writer, size+1, anySize)
	}
	inner := s.deeper()
	special := inner.integer
	if t.Class == ir.Fixed {
		special = inner.fraction
	}
	return choose(s.writer, exprs{
		{4, func() string { return s.shrink(t, size, s.read(t)) }},
		{2, func() string { return s.readRanged(t, size) }},
		{s.meddling(5), func() string { return s.shrink(t, size, inner.result(t)) }},
		{s.weight(6), func() string { return inner.arithmetic(t, min(size, anySize-1)) }},
		{s.weight(3), func() string { return inner.componentwise(t, size, inner.number) }},
		{s.weight(5), func() string { return s.shrink(t, size, special()) }},
		{s.weight(4), func() string { return s.shrink(t, size, inner.anyOf(t)) }},
		{s.weight(1), func() string { return s.shrink(t, size, inner.draw(t)) }},
		{s.weight(1), func() string {
			return s.shrink(t, size, inner.query("sum", func(s scope) string { return s.number(t, 27) }))
		}},
	})
}

// readRanged reads a place whose declared range is about that size, which a
// compiler may rely on to drop checks. It gives nothing if there is none.
func (s scope) readRanged(t *ir.Type, size int) string {
	limit := -t.Bounds().Min >> max(anySize-1-size, 0)
	if s.risky("overflow") {
		limit *= 2
	}
	p := s.find(false, func(other *ir.Type) bool {
		return other.Class == t.Class && other.Range != nil && -limit < other.Range.Min && other.Range.Max < limit
	})
	if len(p.guards) > 0 {
		return ""
	}
	return p.text
}

// sized is a number or a constant.
func (s scope) sized(t *ir.Type, size int) string {
	if s.chance(40) {
		return spell(t, s.raw(t, size))
	}
	return s.number(t, size)
}

// shrink brings any number, if there is one, down to a size.
func (s scope) shrink(t *ir.Type, size int, x string) string {
	if x == "" || size >= anySize {
		return x
	}
	greatest := t.Bounds().Max >> (anySize - 1 - size)
	switch n := s.IntN(10); {
	case n < 2:
		return call("clamp", x, spell(t, -greatest), spell(t, greatest))
	case n < 4 && t.Class == ir.Int:
		return fmt.Sprintf("(%s >> %d)", x, anySize-size)
	case n < 5 && t.Class == ir.Int:
		return fmt.Sprintf("(%s & %d)", x, greatest)
	}
	return s.binary(x, "%", spell(t, min(greatest+1, t.Bounds().Max)))
}

func (s scope) arithmetic(t *ir.Type, size int) string {
	switch n := s.IntN(10); {
	case size < 2:
		return "(-" + s.number(t, size) + ")"
	case n < 3:
		return s.either(s.number(t, size-1), s.word("+ -"), s.sized(t, size-1))
	case n < 6:
		left := s.between(1, size-1)
		return s.either(s.number(t, left), "*", s.factor(t, size-left))
	case n < 8:
		return s.quotient(t, size, s.number)
	case n < 9:
		return s.binary(s.number(t, size), "%", s.divisor(t, 1))
	}
	return call("mod", s.number(t, anySize), s.nonzero(t, size, 1))
}

// factor is sometimes an int where a fixed is wanted, but then never a quotient.
func (s scope) factor(t *ir.Type, size int) string {
	if t.Class == ir.Fixed && s.chance(25) {
		s.depth, t = 0, ir.IntType
	}
	return s.sized(t, size)
}

// quotient divides a number or a vector.
func (s scope) quotient(t *ir.Type, size int, operand func(*ir.Type, int) string) string {
	by := t
	if t.Class == ir.Vector {
		by = component(t)
	}
	if by.Class == ir.Int {
		return s.binary(operand(t, size), "/", s.divisor(by, 1))
	}
	growth := s.IntN(min(size, 17))
	return s.binary(operand(t, size-growth), "/", s.divisor(by, ir.One>>growth))
}

func (s scope) divisor(t *ir.Type, least int64) string {
	return s.nonzero(t, pick(s.writer, 2, 8, 20, anySize-1), least)
}

// nonzero gives a number that is at least so many raw units from zero.
func (s scope) nonzero(t *ir.Type, size int, least int64) string {
	switch {
	case s.risky("divide-by-zero"):
		return s.number(t, min(size, 4))
	case s.chance(50):
		n := s.raw(t, size)
		return spell(t, max(n, -n, least)*pick[int64](s.writer, 1, 1, -1))
	case t.Class == ir.Int && size > 1 && s.chance(50):
		return s.binary(s.number(t, size), "|", "1")
	}
	return "(" + s.word("+ -") + call("max", call("abs", s.number(t, size)), spell(t, least)) + ")"
}

// componentwise gives the built-ins that numbers and vectors share.
func (s scope) componentwise(t *ir.Type, size int, operand func(*ir.Type, int) string) string {
	short := min(size, anySize-1)
	switch n := s.IntN(8); {
	case n < 1:
		return "(-" + operand(t, short) + ")"
	case n < 2:
		return call("abs", operand(t, short))
	case n < 3:
		return call("sign", operand(t, anySize))
	case n < 5:
		return call(s.word("min max"), operand(t, size), operand(t, size))
	case n < 6:
		return call("clamp", operand(t, anySize), operand(t, size), operand(t, size))
	case size < 4 || t == ir.IVec2Type:
		return ""
	case n < 7 && t != ir.IntType:
		return call("lerp", operand(t, short-3), operand(t, short-3), s.sized(ir.FixedType, 1))
	case t.Class == ir.Vector:
		return call("move_toward", operand(t, short-2), operand(t, short-2), s.sized(ir.FixedType, short-2))
	}
	return call("move_toward", operand(t, short-1), operand(t, short-1), s.sized(t, short-1))
}

// integer gives the operations that only ints have, or nothing.
func (s scope) integer() string {
	x := func() string { return s.number(ir.IntType, anySize) }
	return choose(s.writer, exprs{
		{3, func() string { return s.either(x(), s.word("& | ^ ^"), s.sized(ir.IntType, anySize)) }},
		{1, func() string { return "(~" + x() + ")" }},
		{2, func() string { return s.binary(x(), s.word("<< >>"), s.shiftCount()) }},
		{1, func() string { return call(s.word("int floor"), s.number(ir.FixedType, anySize)) }},
		{1, func() string { return call(s.word("ceil round"), s.number(ir.FixedType, 30)) }},
		{1, func() string {
			return call(s.word("dot cross"), s.vector(ir.IVec2Type, 15), s.vector(ir.IVec2Type, 15))
		}},
		{1, func() string { return "tick" }},
		{1, func() string { return call("int", s.expr(pick(s.writer, filter(s.types, isCountable)...))) }},
		{1, func() string { return s.query("count", scope.condition) }},
		{1, func() string { return s.binary(call("size", s.collection().text), "^", "tick") }},
		{1, func() string {
			if state := pick(s.writer, s.states...); state != "" {
				return state + ".age"
			}
			return ""
		}},
	})
}

func isCountable(t *ir.Type) bool { return t.Class == ir.Bool || t.Class == ir.Enum }

func (s scope) shiftCount() string {
	switch {
	case s.risky("domain"):
		return fmt.Sprintf("(mod(%s, 34) - 1)", s.number(ir.IntType, anySize))
	case s.chance(50):
		return s.word("0 1 7 16 30 31")
	}
	return s.binary(s.number(ir.IntType, anySize), "&", "31")
}

// fraction gives the operations that only fixeds have.
func (s scope) fraction() string {
	x := func() string { return s.number(ir.FixedType, pick(s.writer, 1, 4, anySize, anySize)) }
	v := pick(s.writer, ir.Vec2Type, ir.Vec3Type)
	return choose(s.writer, exprs{
		{3, func() string { return call("fixed", s.number(ir.IntType, anySize)) }},
		{1, func() string { return s.either(x(), "*", "dt") }},
		{2, func() string { return call(s.word("sqrt sqrt log"), s.positive(anySize)) }},
		{3, func() string { return call(s.word("sin cos tan asin acos"), x()) }},
		{1, func() string { return call("atan2", x(), s.sized(ir.FixedType, anySize)) }},
		{1, func() string { return call("exp", s.number(ir.FixedType, 4)) }},
		{1, s.power},
		{1, func() string { return call("noise", s.number(ir.IntType, anySize), s.sized(ir.IntType, anySize)) }},
		{1, func() string { return call("length", s.vector(v, pick(s.writer, 9, 30))) }},
		{1, func() string { return call("distance", s.vector(v, 29), s.vector(v, 29)) }},
		{1, func() string { return call("dot", s.vector(v, 15), s.vector(v, 14)) }},
		{1, func() string { return call("cross", s.vector(ir.Vec2Type, 15), s.vector(ir.Vec2Type, 15)) }},
	})
}

func (s scope) positive(size int) string {
	if s.risky("domain") {
		return s.number(ir.FixedType, size)
	}
	return call("max", call("abs", s.number(ir.FixedType, min(size, anySize-1))), "0.01")
}

func (s scope) power() string {
	if s.chance(50) {
		return call("pow", s.number(ir.FixedType, 4), call("fixed", s.below(8)))
	}
	return call("pow", s.positive(7), s.sized(ir.FixedType, 2))
}

// draw gives a random number, or nothing in pure code.
func (s scope) draw(t *ir.Type) string {
	size := anySize - 1
	if t.Class == ir.Fixed {
		size = 15
	}
	switch {
	case s.pure:
		return ""
	case s.risky("domain"):
		return call("random", s.number(t, size+1)+s.word("..< ..=")+s.sized(t, size+1))
	case s.chance(50):
		return call("random", "-"+call("abs", s.number(t, size))+"..="+call("abs", s.sized(t, size)))
	}
	a, b := s.raw(t, size), s.raw(t, size)
	return call("random", spell(t, min(a, b)-1)+s.word("..< ..=")+spell(t, max(a, b)))
}
