package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// A color has the bits of an int, with red in the highest byte, so making one and taking it apart are shifts.

var (
	byteType = &ir.Type{Class: ir.Int, Range: &ir.Bounds{Max: 255}}
	channels = &ir.Type{Class: ir.Struct, Name: "rgb", Fields: []*ir.Field{
		{Name: "r", Type: byteType}, {Name: "g", Type: byteType}, {Name: "b", Type: byteType},
		{Name: "a", Type: byteType, Default: &ir.Value{N: 255}},
	}}
)

// rgb checks `rgb(r, g, b)` and `rgb(r, g, b, a)`.
func (c *checker) rgb(call invocation) ir.Expr {
	args, ok := c.convertedArguments(call, channels, required)
	if !ok {
		return invalid
	}
	bits := c.shiftChannel(ir.ShiftLeft, args[0].Value, args[0].Slot, call.name)
	for _, arg := range args[1:] {
		bits = c.onBits(ir.BitOr, bits, c.shiftChannel(ir.ShiftLeft, arg.Value, arg.Slot, call.name), call.name)
	}
	return c.fold(&ir.Convert{Node: c.node(ir.ColorType, call.name), X: bits}, call.whole, bits)
}

// channel checks `ink.r`.
func (c *checker) channel(color ir.Expr, name syntax.Name) ir.Expr {
	slot := c.indexIn(channels, name.Text)
	if c.names.part(name, channels, slot); slot < 0 {
		c.errorAt(name, unknownName, "`color` has no field `%s`", name.Text).hint("it has %s", enumerate(namesIn(channels)))
		return invalid
	}
	bits := c.fold(&ir.Convert{Node: c.node(ir.IntType, name), X: color}, name, color)
	return c.onBits(ir.BitAnd, c.shiftChannel(ir.ShiftRight, bits, slot, name), c.scalar(ir.IntType, 0xff, name), name)
}

func (c *checker) shiftChannel(op ir.Op, bits ir.Expr, slot int, at syntax.Node) ir.Expr {
	return c.onBits(op, bits, c.scalar(ir.IntType, int64(24-8*slot), at), at)
}

func (c *checker) onBits(op ir.Op, x, y ir.Expr, at syntax.Node) ir.Expr {
	return c.fold(&ir.Binary{Node: c.node(ir.IntType, at), Op: op, X: x, Y: y}, at, x, y)
}
