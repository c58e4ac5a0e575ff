package ir

import "slices"

// Value is a value of any type, which the holder must know.
type Value struct {
	// N is a scalar: 0 or 1, an int, a fixed in units of 1/One, a FloatN, an enum
	// member's number, a color's 0xRRGGBBAA as a signed 32-bit pattern, an index
	// into Form.Strings, or an entity's id (0 for none).
	N int64
	// Items are a struct's or vector's fields, an array's elements, a grid's
	// cells row by row, or the elements that a list now holds.
	Items []Value
}

// Equal compares two values of one type.
func (v Value) Equal(w Value) bool {
	return v.N == w.N && slices.EqualFunc(v.Items, w.Items, Value.Equal)
}

// Clone gives a copy that shares nothing with v.
func (v Value) Clone() Value {
	if v.Items == nil {
		return v
	}
	items := make([]Value, len(v.Items))
	for i, item := range v.Items {
		items[i] = item.Clone()
	}
	return Value{Items: items}
}

// Initial gives a copy of init, or else the type's default: zero or empty, but
// for struct fields that declare another.
func (t *Type) Initial(init *Value) Value {
	if init != nil {
		return init.Clone()
	}
	var v Value
	switch t.Class {
	case Vector, Struct:
		v.Items = make([]Value, len(t.Fields))
		for i, field := range t.Fields {
			v.Items[i] = field.Type.Initial(field.Default)
		}
	case Array, Grid:
		v.Items = make([]Value, t.Len)
		for i := range v.Items {
			v.Items[i] = t.Elem.Initial(nil)
		}
	}
	return v
}

// Item gives the type of Items[i] in a value of the type.
func (t *Type) Item(i int) *Type {
	if t.Elem != nil {
		return t.Elem
	}
	return t.Fields[i].Type
}
