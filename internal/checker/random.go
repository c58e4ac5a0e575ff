package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

func (c *checker) random(name syntax.Name, arg syntax.Expr) ir.Expr {
	var low, high ir.Expr
	t, inclusive := invalidType, true
	if e, ok := c.symbolAt(arg).(*enum); ok {
		t, low, high = e.typ, c.scalar(e.typ, 0, arg), c.scalar(e.typ, int64(len(e.typ.Members)-1), arg)
	} else if written, ok := unparen(arg).(*syntax.Range); ok {
		low, high, t = c.ends(written)
		inclusive = written.Inclusive
	} else if c.value(arg, nil).valid() {
		c.errorAt(arg, badType, "`random` draws from a range").hint("write for example `random(1..=6)` or `random(0.0..<1.0)`")
	}
	if t.Class == ir.Float {
		c.errorAt(arg, badType, "`random` draws `int`s or `fixed`s, not `float`s").hint("scale a draw: `lo + (hi - lo) * random(0.0..<1.0)`")
		return invalid
	} else if t == invalidType {
		return invalid
	}
	draw := &ir.Random{Node: c.node(t, name), Lo: low, Hi: high, Inclusive: inclusive}
	if !c.canDraw(draw, arg) {
		return invalid
	} else if t.Class != ir.Enum {
		return draw
	}
	number := c.node(ir.IntType, name)
	draw.Node = number
	draw.Lo, draw.Hi = c.fold(&ir.Convert{Node: number, X: low}, arg, low), c.fold(&ir.Convert{Node: number, X: high}, arg, high)
	return &ir.Convert{Node: c.node(t, name), X: draw}
}

// canDraw refuses a constant range that is empty or too wide.
func (c *checker) canDraw(draw *ir.Random, at syntax.Node) bool {
	low, lowKnown := known(draw.Lo)
	high, highKnown := known(draw.Hi)
	if draw.Inclusive {
		high++
	}
	if lowKnown && highKnown && !c.scope.dead && (high <= low || high-low > 1<<32) {
		c.faulted(ir.Fault{Cause: ir.BadDraw, At: c.pos(at)}, at)
		return false
	}
	return true
}

// chance makes `chance(p)` into `random(0.0..<1.0) < p`.
func (c *checker) chance(name syntax.Name, arg syntax.Expr) ir.Expr {
	draw := &ir.Random{Node: c.node(ir.FixedType, name), Lo: c.scalar(ir.FixedType, 0, name), Hi: c.scalar(ir.FixedType, ir.One, name)}
	p := c.as(arg, ir.FixedType)
	return c.fold(&ir.Binary{Node: c.node(ir.BoolType, name), Op: ir.Less, X: draw, Y: p}, arg, draw, p)
}
