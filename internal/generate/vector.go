package generate

import (
	"fmt"

	"github.com/formc/formc/ir"
)

// vector gives one whose components have a size. It is never a constant.
func (s scope) vector(t *ir.Type, size int) string {
	inner, short, scalar := s.deeper(), min(size, anySize-1), component(t)
	when := func(ok bool, weight int) int {
		if !ok {
			return 0
		}
		return s.weight(weight)
	}
	return choose(s.writer, exprs{
		{2, func() string { return s.construct(t, func(c *ir.Type) string { return inner.number(c, size) }) }},
		{3, func() string { return s.shrinkVector(t, size, s.read(t)) }},
		{s.meddling(3), func() string { return s.shrinkVector(t, size, inner.result(t)) }},
		{s.weight(2), func() string { return s.shrinkVector(t, size, inner.anyOf(t)) }},
		{s.weight(2), func() string { return inner.componentwise(t, size, inner.vector) }},
		{s.weight(1), func() string { return inner.quotient(t, short, inner.vector) }},
		{when(size > 1, 2), func() string { return s.binary(inner.vector(t, short-1), s.word("+ -"), inner.vector(t, short-1)) }},
		{when(size > 1, 2), func() string { return s.either(inner.vector(t, short/2), "*", inner.sized(scalar, short-short/2)) }},
		{when(size > 4, 1), func() string { return inner.query("sum", func(s scope) string { return s.vector(t, short-4) }) }},
		{when(t != ir.IVec2Type, 1), func() string { return call("normalize", inner.vector(t, anySize)) }},
		{when(t == ir.Vec2Type, 1), func() string { return call("vec2", inner.vector(ir.IVec2Type, size)) }},
		{when(t == ir.Vec2Type && size > 1, 1), func() string {
			return call("rotate", inner.vector(t, short-1), inner.sized(scalar, anySize))
		}},
		{when(t == ir.Vec3Type && size > 2, 1), func() string {
			return call("cross", inner.vector(t, (short-1)/2), inner.vector(t, (short-1)/2))
		}},
		{when(t == ir.IVec2Type && size > 1, 1), func() string {
			return call(s.word("ivec2 floor ceil round"), inner.vector(ir.Vec2Type, short-1))
		}},
	})
}

func (s scope) shrinkVector(t *ir.Type, size int, v string) string {
	if v == "" || size >= anySize || s.risky("overflow") {
		return v
	}
	divisor := 1<<(anySize-1-size) + 1
	return fmt.Sprintf("(%s / %d)", v, divisor)
}
