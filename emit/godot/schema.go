package godot

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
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

// signature describes some fields in a comment.
func signature(fields []*ir.Field) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = f.Name + ": " + f.Type.String()
	}
	return names.Comment("(" + strings.Join(parts, ", ") + ")")
}

const formHeader = `# The names and types of $1. A number that stands for a type is an index into TYPES.

const Codec = preload("codec.gd")

const NAME = $2
const PLAYERS = $3
const RATE = $4

const PLAYER = $5
const SETUP = $6  # $7
const INPUT = $8  # $9`

// printForm prints form.gd. It is given the printed rules, for the names of their readers.
func printForm(s *schema, rules *printer.Printer) []byte {
	form, api, w := s.form, rules.Program.API, &printer.Writer{}
	w.Line(formHeader, names.Comment(form.Name), quote(form.Name), form.Players, form.Rate, s.add("INT", 0, form.Players-1),
		s.of(form.Setup.Type), signature(form.Setup.Type.Fields), s.of(facade.Input(form)), signature(facade.Input(form).Fields))
	w.Line("const INPUTS = $1\nconst STATES = $2", s.of(form.Input.Type), s.ages(form.Chart))

	var vars, kinds, events, effects, components []string
	for i, v := range form.Vars {
		vars = append(vars, fmt.Sprintf("%s: [%q, %d]", quote(v.Name), rules.FuncName(api.Vars[i]), s.of(v.Type)))
	}
	for i, kind := range form.Kinds {
		k, name := api.Kinds[i], rules.FuncName
		kinds = append(kinds, fmt.Sprintf("%s: [%q, %q, %q, %d]", quote(kind.Name), name(k.Count), name(k.Find), name(k.Read), s.entity(kind)))
	}
	for _, n := range facade.HostEvents(form) {
		events = append(events, fmt.Sprintf("%s: [%d, %d]", quote(form.Events[n].Name), n, s.of(form.Events[n].Args)))
	}
	for _, effect := range form.Effects {
		effects = append(effects, fmt.Sprintf("[%s, %d]", quote(effect.Name), s.of(effect.Args)))
	}
	for _, component := range facade.Components(form) {
		components = append(components, fmt.Sprintf("[%s, %d]", quote(component.Name), s.of(component)))
	}
	constant(w, "The reader and the type of each var.", "VARS", "{}", vars)
	constant(w, "What counts, finds and reads the entities of each kind, and their type.", "KINDS", "{}", kinds)
	constant(w, "The number of each host event, and the type of its arguments.", "EVENTS", "{}", events)
	constant(w, "The effects, and the types of their arguments.", "EFFECTS", "[]", effects)
	constant(w, "The scene components and their types.", "COMPONENTS", "[]", components)
	constant(w, "See codec.gd.", "TYPES", "[]", s.rows)
	w.Line("\nconst STRINGS = $1", list(form.Strings, quote))
	return w.Bytes()
}

const varsHeader = `# Reads a game's vars.

const Codec = preload("codec.gd")
const Form = preload("form.gd")
const Rules = preload("rules.gd")

var _rules: Rules
var _codec: Codec


func _init(rules: Rules) -> void:
	_rules = rules
	_codec = Codec.new(_rules.bytes, Form.TYPES, Form.STRINGS)`

const varReader = `

# var $1
func $2() -> $3:
	_rules.$4()
	return _codec.first($5)`

func varMethods(form *ir.Form) []string {
	return names.ClaimEach(names.NewScope(reserved, "rules"), names.Snake, form.Vars, facade.VarName)
}

func printVars(s *schema, rules *printer.Printer) []byte {
	w := &printer.Writer{}
	w.Line(varsHeader)
	methods := varMethods(s.form)
	for i, v := range s.form.Vars {
		w.Line(varReader, names.Comment(v.Name+": "+v.Type.String()), methods[i], s.annotation(v.Type), rules.FuncName(rules.Program.API.Vars[i]), s.of(v.Type))
	}
	return w.Bytes()
}
