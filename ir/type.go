package ir

import (
	"fmt"
	"math"
	"strconv"
)

// The scale and bounds of numbers. A fixed is held as its count of 1/One.
const (
	One      = 1 << 16
	MinInt   = math.MinInt32
	MaxInt   = math.MaxInt32
	MinFixed = MinInt * One
	MaxFixed = -MinFixed - 1
)

// Class is the family of a type.
type Class uint8

// The classes.
const (
	Bool Class = iota
	Int
	Fixed
	Enum
	Color
	String
	Ref
	Vector
	Struct
	Array
	Grid
	List
	Float
)

// Type describes a set of values. Enums and structs are the same type only if
// they are the same pointer.
type Type struct {
	Class   Class
	Name    string   // Enum, Struct
	Pos     Pos      // Enum, Struct
	Range   *Bounds  // Int, Fixed, Float: the declared range, or nil
	Members []string // Enum
	Group   *Group   // Ref
	Fields  []*Field // Struct; Vector, whose components are its fields and carry its range
	Elem    *Type    // Array, Grid, List
	Len     int      // Array: its length; List: its capacity; Grid: its number of cells
	Width   int      // Grid
	Index   *Type    // Array: the enum that indexes it, or nil
}

// Bounds is a range that includes both ends, in the units of Value.N.
type Bounds struct{ Min, Max int64 }

// Contains reports whether n lies within the bounds.
func (b Bounds) Contains(n int64) bool { return b.Min <= n && n <= b.Max }

// Field is a part of a struct, a vector or an entity.
type Field struct {
	Name    string
	Pos     Pos
	Type    *Type
	Default *Value // nil for the type's default
}

// The built-in types without ranges.
var (
	BoolType   = &Type{Class: Bool}
	IntType    = &Type{Class: Int}
	FixedType  = &Type{Class: Fixed}
	ColorType  = &Type{Class: Color}
	StringType = &Type{Class: String}
	Vec2Type   = VectorOf(FixedType, 2)
	Vec3Type   = VectorOf(FixedType, 3)
	IVec2Type  = VectorOf(IntType, 2)
)

// VectorOf gives the type of vectors with two or three such components.
func VectorOf(component *Type, size int) *Type {
	t := &Type{Class: Vector}
	for _, name := range []string{"x", "y", "z"}[:size] {
		t.Fields = append(t.Fields, &Field{Name: name, Type: component})
	}
	return t
}

// IsScalar reports whether a value of the type is a single number.
func (t *Type) IsScalar() bool { return t.Class < Vector || t.Class == Float }

// Height gives the number of rows of a grid.
func (t *Type) Height() int { return t.Len / t.Width }

// Bounds gives the values that a scalar type admits.
func (t *Type) Bounds() Bounds {
	switch {
	case t.Range != nil:
		return *t.Range
	case t.Class == Bool:
		return Bounds{0, 1}
	case t.Class == Fixed:
		return Bounds{MinFixed, MaxFixed}
	case t.Class == Float:
		return Bounds{-MaxFloat, MaxFloat}
	case t.Class == Enum:
		return Bounds{0, int64(len(t.Members) - 1)}
	case t.Class == Ref, t.Class == String:
		return Bounds{0, MaxInt}
	}
	return Bounds{MinInt, MaxInt}
}

// String spells the type as a Form does.
func (t *Type) String() string {
	switch t.Class {
	case Bool:
		return "bool"
	case Int:
		return "int" + t.rangeSuffix()
	case Fixed:
		return "fixed" + t.rangeSuffix()
	case Float:
		return "float" + t.rangeSuffix()
	case Color:
		return "color"
	case String:
		return "string"
	case Ref:
		if t.Group == nil {
			return "none"
		}
		return "ref " + t.Group.Name
	case Vector:
		component := t.Fields[0].Type
		name := map[Class]string{Int: "ivec", Fixed: "vec", Float: "fvec"}[component.Class]
		return name + strconv.Itoa(len(t.Fields)) + component.rangeSuffix()
	case Array:
		if t.Index != nil {
			return fmt.Sprintf("[%s]%s", t.Index, t.Elem)
		}
		return fmt.Sprintf("[%d]%s", t.Len, t.Elem)
	case Grid:
		return fmt.Sprintf("[%d, %d]%s", t.Width, t.Height(), t.Elem)
	case List:
		return fmt.Sprintf("list[%d]%s", t.Len, t.Elem)
	}
	return t.Name
}

func (t *Type) rangeSuffix() string {
	switch {
	case t.Range == nil:
		return ""
	case t.Class == Float:
		return "(" + FormatFloat(t.Range.Min) + "..=" + FormatFloat(t.Range.Max) + ")"
	case t.Class == Fixed:
		return "(" + FormatFixed(t.Range.Min) + "..=" + FormatFixed(t.Range.Max) + ")"
	}
	return fmt.Sprintf("(%d..=%d)", t.Range.Min, t.Range.Max)
}

// FormatFixed gives the shortest decimal that reads back as the same double.
func FormatFixed(n int64) string { return strconv.FormatFloat(float64(n)/One, 'f', -1, 64) }
