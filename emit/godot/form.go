package godot

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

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
