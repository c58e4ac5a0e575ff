package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// invalidType is the type of whatever has an error. It fits everywhere.
var invalidType = &ir.Type{Class: 255, Name: "?"}

// noneType is the type of `none` where no ref is wanted.
var noneType = &ir.Type{Class: ir.Ref}

var builtinTypes = map[string]*ir.Type{
	"bool": ir.BoolType, "int": ir.IntType, "fixed": ir.FixedType, "color": ir.ColorType, "string": ir.StringType,
	"vec2": ir.Vec2Type, "vec3": ir.Vec3Type, "ivec2": ir.IVec2Type,
}

func (c *checker) typ(node syntax.Type) (t *ir.Type) {
	switch node := node.(type) {
	case *syntax.NamedType:
		if t = c.namedType(node.Name); node.Range != nil {
			t = c.ranged(t, node)
		}
	case *syntax.RefType:
		if t = invalidType; c.groupNamed(node.Target) != nil {
			t = c.groupNamed(node.Target).ref
		}
	case *syntax.ListType:
		capacity, ok := c.size(node.Capacity, "a list's capacity", ir.MaxInt)
		t = c.container(&ir.Type{Class: ir.List, Len: capacity, Elem: c.typ(node.Element)}, ok, node)
	case *syntax.ArrayType:
		t = &ir.Type{Class: ir.Array, Elem: c.typ(node.Element)}
		t = c.container(t, c.dimensions(t, node.Sizes), node)
	case *syntax.Broken:
		t = invalidType
	}
	if t == invalidType {
		c.scope.broken = true
	}
	return t
}

func (c *checker) container(t *ir.Type, sized bool, at syntax.Node) *ir.Type {
	if !sized || t.Elem == invalidType {
		return invalidType
	}
	return c.bounded(t, at)
}

// dimensions sets the size of an array or, given two, makes it a grid.
func (c *checker) dimensions(t *ir.Type, sizes []syntax.Expr) (ok bool) {
	if len(sizes) > 2 {
		c.errorAt(sizes[2], badType, "a grid has two sizes, not %d", len(sizes)).hint("an array of grids is `[3][20, 15]T`")
		return false
	}
	if len(sizes) == 2 {
		width, wide := c.size(sizes[0], "a grid's width", ir.MaxInt)
		height, high := c.size(sizes[1], "a grid's height", ir.MaxInt)
		t.Class, t.Width, t.Len = ir.Grid, width, int(min(int64(width)*int64(height), ir.MaxInt))
		return wide && high
	}
	if e, isEnum := c.symbolAt(sizes[0]).(*enum); isEnum {
		t.Index, t.Len = e.typ, len(e.typ.Members)
		return e.typ != invalidType
	}
	t.Len, ok = c.size(sizes[0], "an array's size", ir.MaxInt)
	return ok
}

// size gives the value of a constant that has to be from 1 to most.
func (c *checker) size(node syntax.Expr, what string, most int) (n int, ok bool) {
	value, ok := c.constantOf(node, ir.IntType, what)
	switch {
	case !ok:
	case value.Value.N < 1:
		c.errorAt(node, badType, "%s must be at least 1, but this is %d", what, value.Value.N)
	case value.Value.N > int64(most):
		c.errorAt(node, overLimit, "%s can be at most %d, but this is %d", what, most, value.Value.N)
	default:
		return int(value.Value.N), true
	}
	return 0, false
}

func (c *checker) namedType(name syntax.Name) *ir.Type {
	s := c.globalNamed(name.Text)
	switch s := s.(type) {
	case *enum:
		c.names.mention(name, s)
		return s.typ
	case *record:
		c.names.mention(name, s)
		return c.recordType(s, name)
	case *group:
		c.errorAt(name, badType, "`%s` is %s, and values cannot hold one", name.Text, s.what).instead("ref " + name.Text)
		return invalidType
	}
	if t := c.builtinType(name.Text); t != nil { // a variable called `color` leaves the type alone
		c.names.builtin(name, KindType)
		return t
	} else if s != nil {
		c.errorAt(name, badType, "`%s` is %s, not a type", name.Text, s.named().what).note(s.named().name, "declared here")
	} else {
		c.unknownType(name)
	}
	return invalidType
}

// ranged gives a number or vector type the range that follows its name.
func (c *checker) ranged(t *ir.Type, node *syntax.NamedType) *ir.Type {
	written, isRange := unparen(node.Range).(*syntax.Range)
	switch {
	case t == invalidType:
		return t
	case !isArithmetic(t):
		c.errorAt(node.Range, badType, "only numbers and vectors have a range, and `%s` is neither", t)
		return invalidType
	case !isRange:
		c.errorAt(node.Range, badType, "expected a range").hint("write it as `%s(0..=9)`", t)
		return invalidType
	}
	number := component(t)
	low, lowOK := c.constantOf(written.Low, number, "the end of a range")
	high, highOK := c.constantOf(written.High, number, "the end of a range")
	if !lowOK || !highOK {
		return invalidType
	}
	bounds := ir.Bounds{Min: low.Value.N, Max: high.Value.N}
	if !written.Inclusive {
		bounds.Max--
	}
	if bounds.Min > bounds.Max {
		c.errorAt(written, badType, "this range is empty")
		return invalidType
	}
	if number = (&ir.Type{Class: number.Class, Range: &bounds}); t.Class == ir.Vector {
		return ir.VectorOf(number, len(t.Fields))
	}
	return number
}

func isNumber(t *ir.Type) bool     { return t.Class == ir.Int || isReal(t) }
func isReal(t *ir.Type) bool       { return t.Class == ir.Fixed || t.Class == ir.Float }
func isArithmetic(t *ir.Type) bool { return isNumber(t) || t.Class == ir.Vector }
func isSequence(t *ir.Type) bool   { return t.Elem != nil }

// isOrdered reports whether values of the type can be sort keys.
func isOrdered(t *ir.Type) bool { return isNumber(t) || t.Class == ir.Enum || t.Class == ir.Bool }

// component gives the type of a vector's components, and leaves other types as they are.
func component(t *ir.Type) *ir.Type {
	if t.Class == ir.Vector {
		return t.Fields[0].Type
	}
	return t
}

// plain gives a number or vector type without its range.
func plain(t *ir.Type) *ir.Type {
	switch {
	case !isArithmetic(t):
		return t
	case component(t).Class == ir.Fixed:
		return asFixed(t)
	case component(t).Class == ir.Float:
		return inFloats(asFixed(t))
	case t.Class == ir.Vector:
		return ir.IVec2Type
	}
	return ir.IntType
}

// asFixed gives the plain type with the components of t, but fixed.
func asFixed(t *ir.Type) *ir.Type {
	switch len(t.Fields) {
	case 2:
		return ir.Vec2Type
	case 3:
		return ir.Vec3Type
	}
	return ir.FixedType
}

// loose gives a type without any range but those in structs, which belong to the struct.
func loose(t *ir.Type) *ir.Type {
	if !isSequence(t) {
		return plain(t)
	}
	return withElements(t, loose(t.Elem))
}

func withElements(t, elem *ir.Type) *ir.Type {
	if elem == t.Elem {
		return t
	}
	other := *t
	other.Elem = elem
	return &other
}

// article spells "an `int`" and "a `vec2`".
func article(t *ir.Type) string {
	switch name := t.String(); name[0] {
	case 'n':
		if t == noneType {
			return "`none`"
		}
	case 'a', 'e', 'i', 'o', 'A', 'E', 'I', 'O':
		return "an `" + name + "`"
	}
	return "a `" + t.String() + "`"
}
