package formc

import (
	"encoding/json"
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Value is a copy of a part of a game's state, which later steps do not change.
// The zero Value is null.
type Value struct {
	form *ir.Form
	t    *ir.Type
	v    ir.Value
}

// Any gives the value in plain Go:
//
//	bool            bool
//	int             int
//	fixed, float    float64, exactly
//	enum            string: the member's name
//	color           string: "#rrggbbaa"
//	string          string
//	ref             int: the entity's id; or nil for none
//	struct, vector  map[string]any
//	array, list     []any
//	grid            []any of rows, each a []any
func (v Value) Any() any {
	if v.t == nil {
		return nil
	}
	switch v.t.Class {
	case ir.Vector, ir.Struct:
		fields := make(map[string]any, len(v.t.Fields))
		for i, field := range v.t.Fields {
			fields[field.Name] = Value{v.form, field.Type, v.v.Items[i]}.Any()
		}
		return fields
	case ir.Array, ir.List:
		return v.elements(v.v.Items)
	case ir.Grid:
		var rows []any
		for row := range slices.Chunk(v.v.Items, v.t.Width) {
			rows = append(rows, v.elements(row))
		}
		return rows
	}
	return v.scalar()
}

func (v Value) elements(items []ir.Value) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = Value{v.form, v.t.Elem, item}.Any()
	}
	return list
}

func (v Value) scalar() any {
	switch class, n := v.t.Class, v.v.N; {
	case class == ir.Bool:
		return n != 0
	case class == ir.Fixed:
		return float64(n) / ir.One
	case class == ir.Float:
		return ir.FloatOf(n)
	case class == ir.Enum, class == ir.Color:
		return wire.Format(v.form, v.t, v.v)
	case class == ir.String:
		return wire.Text(v.form, v.v)
	case class == ir.Ref && n == 0:
		return nil
	default:
		return int(n)
	}
}

// Decode stores the value in what target points to, as [json.Unmarshal] does.
func (v Value) Decode(target any) error { return json.Unmarshal(v.json(), target) }

// MarshalJSON gives the value as the state's JSON has it.
func (v Value) MarshalJSON() ([]byte, error) { return v.json(), nil }

// String gives the value's JSON.
func (v Value) String() string { return string(v.json()) }

func (v Value) json() []byte {
	if v.t == nil {
		return []byte("null")
	}
	return state.AppendJSON(nil, v.form, v.t, v.v)
}
