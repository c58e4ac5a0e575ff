package godot

import (
	"encoding/json"
	"fmt"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// schema is the table of types that codec.gd reads.
type schema struct {
	form    *ir.Form
	version version
	rows    []string
	byRow   map[string]int
	byType  map[*ir.Type]int
}

func newSchema(form *ir.Form, v version) *schema {
	return &schema{form: form, version: v, byRow: map[string]int{}, byType: map[*ir.Type]int{}}
}

func (s *schema) add(sort string, parts ...any) int {
	row := "[Codec." + sort
	for _, part := range parts {
		row += fmt.Sprint(", ", part)
	}
	if _, known := s.byRow[row]; !known {
		s.byRow[row], s.rows = len(s.rows), append(s.rows, row+"]")
	}
	return s.byRow[row]
}

func (s *schema) of(t *ir.Type) int {
	if _, known := s.byType[t]; !known {
		s.byType[t] = s.describe(t)
	}
	return s.byType[t]
}

func (s *schema) describe(t *ir.Type) int {
	switch t.Class {
	case ir.Bool:
		return s.add("BOOL")
	case ir.Int:
		return s.add("INT", t.Bounds().Min, t.Bounds().Max)
	case ir.Fixed:
		return s.add("FIXED", t.Bounds().Min, t.Bounds().Max)
	case ir.Float:
		return s.add("FLOAT", floatLiteral(t.Bounds().Min), floatLiteral(t.Bounds().Max))
	case ir.Enum:
		return s.add("ENUM", list(t.Members, quote))
	case ir.Color:
		return s.add("COLOR")
	case ir.Ref:
		return s.add("REF", 0, ir.MaxInt)
	case ir.String:
		if t == facade.Text {
			return s.add("TEXT")
		}
		return s.add("STRING")
	case ir.Vector:
		return s.add("VECTOR", s.fields(t.Fields), s.annotation(t)+"()")
	case ir.Struct:
		return s.record(t.Fields)
	case ir.Grid:
		return s.add("ARRAY", s.add("ARRAY", s.of(t.Elem), t.Width), t.Height())
	case ir.List:
		return s.add("LIST", s.of(t.Elem), t.Len)
	}
	if members, byEnum := facade.Fields(t); byEnum {
		return s.record(members)
	}
	return s.add("ARRAY", s.of(t.Elem), t.Len)
}

func (s *schema) record(fields []*ir.Field) int { return s.add("RECORD", s.fields(fields)) }

func (s *schema) fields(fields []*ir.Field) string {
	defaults := map[string]json.RawMessage{}
	for _, f := range fields {
		if f.Default != nil {
			defaults[f.Name] = state.AppendJSON(nil, s.form, f.Type, *f.Default)
		}
	}
	return list(fields, func(f *ir.Field) string { return quote(f.Name) }) + ", " +
		list(fields, func(f *ir.Field) string { return number(s.of(f.Type)) }) + ", " + literal(defaults)
}

func (s *schema) ages(chart *ir.Chart) int {
	return s.add("AGES", list(facade.States(chart), func(state *ir.State) string { return quote(state.Name) }))
}

func (s *schema) entity(kind *ir.Group) int {
	parts := []int{s.of(ir.IntType), s.record(kind.Fields), s.ages(kind.Chart)}
	return s.add("RECORD", `["id", "fields", "states"]`, list(parts, number), "{}")
}

// annotation gives the type of what the codec reads.
func (s *schema) annotation(t *ir.Type) string {
	switch {
	case t.Class == ir.Vector && t.Fields[0].Type.Class == ir.Int:
		return s.version.spell("Vector2i")
	case t.Class == ir.Vector:
		return fmt.Sprint("Vector", len(t.Fields))
	case t.Class == ir.Struct, t.Index != nil:
		return "Dictionary"
	case t.Elem != nil:
		return "Array"
	}
	return map[ir.Class]string{
		ir.Bool: "bool", ir.Int: "int", ir.Ref: "int", ir.Fixed: "float", ir.Float: "float",
		ir.Enum: "String", ir.String: "String", ir.Color: "Color",
	}[t.Class]
}
