package lua

import (
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/internal/script"
	"github.com/formc/formc/ir"
)

// schema is the module that tells the hand-written files all that they must know of the Form.
type schema struct {
	printer.Writer
	rules  *rules
	form   *ir.Form
	types  printer.Writer
	made   map[string]string // a codec's place in `types`, by how it is made
	codecs map[*ir.Type]string
}

const schemaHeader = `-- The Form's types and parts, for the other modules.

local codec = require("form.codec")
local rules = require("form.rules")

--: type Entry = (rules.State) -> ...any
--: type Search = (rules.State, number) -> ...any
--: type Named = { name: string, type: codec.Codec }
--: export type Kind = { type: codec.Codec, count: Entry, find: Search, read: Search }
--: export type Door = { open: Entry, params: { codec.Codec }, result: codec.Codec? }
--: type Schema = {
--:   players: number,
--:   setup: codec.Codec,
--:   inputs: codec.Codec,
--:   states: codec.Codec,
--:   vars: { [string]: { type: codec.Codec, read: Entry } },
--:   kinds: { [string]: Kind },
--:   events: { [string]: codec.Codec },
--:   effects: { Named },
--:   components: { Named },
--:   scripts: { [string]: (...any) -> ...any },
--:   script_bytes: number,
--:   rules: { { name: string, params: { codec.Codec } } },
--:   view: { [string]: Door },
--:   actions: { [string]: Door },
--: }
--:
local types --[[: { codec.Codec }]] = {}
`

func (d dialect) printSchema(r *rules, scripts *scripts) string {
	form, api := r.Program.Form, r.Program.API
	s := &schema{rules: r, form: form, made: map[string]string{}, codecs: map[*ir.Type]string{}}
	s.Line("\nlocal schema$1 = {\n  players = $2,", d.choose("", ": any"), form.Players)
	s.Line("  setup = $1,\n  inputs = $2,\n  states = $3,", s.codec(form.Setup.Type), s.codec(form.Input.Type), s.ages(form.Chart))
	s.table("vars", len(form.Vars), func(i int) string {
		return printer.Format("$1 = { type = $2, read = $3 }", key(form.Vars[i].Name), s.codec(form.Vars[i].Type), r.name(api.Vars[i]))
	})
	s.table("kinds", len(form.Kinds), func(i int) string {
		kind, calls := form.Kinds[i], api.Kinds[i]
		return printer.Format("$1 = { type = $2, count = $3, find = $4, read = $5 }", key(kind.Name), s.entity(kind), r.name(calls.Count), r.name(calls.Find), r.name(calls.Read))
	})
	events, components := facade.HostEvents(form), facade.Components(form)
	s.table("events", len(events), func(i int) string {
		event := form.Events[events[i]]
		number, sender := printer.Format("codec.constant($1)", events[i]), printer.Format("codec.int(0, $1)", form.Players-1)
		return key(event.Name) + " = " + s.record(named("type", number), named("sender", sender), named("args", s.codec(event.Args)))
	})
	s.table("effects", len(form.Effects), func(i int) string { return named(form.Effects[i].Name, s.codec(form.Effects[i].Args)) })
	s.table("components", len(components), func(i int) string { return named(components[i].Name, s.codec(components[i])) })
	s.scripts(scripts)
	s.Line("}\n\nreturn schema$1", d.typed("Schema"))
	return d.uncover(schemaHeader) + string(s.types.Bytes()) + string(s.Bytes())
}

func (s *schema) table(name string, count int, item func(i int) string) {
	if count == 0 {
		s.Line("  $1 = {},", name)
		return
	}
	s.Line("  $1 = {", name)
	for i := range count {
		s.Line("    $1,", item(i))
	}
	s.Line("  },")
}

func (s *schema) scripts(printed *scripts) {
	if printed == nil {
		s.Line("  view = {},\n  actions = {},")
		return
	}
	module := s.rules.Program.Scripts
	s.Line(s.rules.uncover(`  scripts = require("form.scripts"),`)+"\n  script_bytes = $1,", module.At)
	s.table("rules", len(module.Rules), func(i int) string {
		params := printer.Each(module.Rules[i].Params, func(param *ir.Local) string { return s.codec(param.Type) })
		return printer.Format("{ name = $1, params = $2 }", quote(printed.Rules[module.Rules[i]]), braces(params))
	})
	doors := func(name string, all []*script.Door) {
		s.table(name, len(all), func(i int) string {
			parts := []string{"open = " + s.rules.name(module.Open[all[i]]), "params = " + braces(printer.Each(all[i].Params, s.codec))}
			if all[i].Result != nil {
				parts = append(parts, "result = "+s.codec(all[i].Result))
			}
			return printed.Doors[all[i]] + " = " + braces(parts)
		})
	}
	doors("view", module.View)
	doors("actions", module.Actions)
}

func named(name, codec string) string {
	return braces([]string{"name = " + quote(name), "type = " + codec})
}

// make gives the place of a codec, and makes each only once.
func (s *schema) make(pattern string, args ...any) string {
	call := printer.Format(pattern, args...)
	if s.made[call] == "" {
		s.made[call] = printer.Format("types[$1]", len(s.made)+1)
		s.types.Line("$1 = codec.$2", s.made[call], call)
	}
	return s.made[call]
}

func (s *schema) codec(t *ir.Type) string {
	if s.codecs[t] == "" {
		s.codecs[t] = s.describe(t)
	}
	return s.codecs[t]
}

func (s *schema) describe(t *ir.Type) string {
	switch {
	case t == facade.Text:
		return "codec.text"
	case t.Class == ir.Bool, t.Class == ir.Color:
		return "codec." + t.String()
	case t.Class == ir.Ref:
		return "codec.ref"
	case t.Class == ir.Int:
		return s.make("int($1, $2)", t.Bounds().Min, t.Bounds().Max)
	case t.Class == ir.Fixed:
		return s.make("fixed($1, $2)", t.Bounds().Min, t.Bounds().Max)
	case t.Class == ir.Float:
		return s.make("float($1, $2)", printer.Float(t.Bounds().Min), printer.Float(t.Bounds().Max))
	case t.Class == ir.Enum:
		return s.make("one_of($1, $2)", quote("a member of "+t.Name), braces(printer.Each(t.Members, quote)))
	case t.Class == ir.String:
		return s.make(`one_of("one of the Form's texts", $1)`, braces(printer.Each(s.form.Strings, quote)))
	case t.Class == ir.Grid:
		return s.make("array($1, $2)", s.make("array($1, $2)", s.codec(t.Elem), t.Width), t.Height())
	case t.Class == ir.List:
		return s.make("list($1, $2)", s.codec(t.Elem), t.Len)
	case t.Class == ir.Array && t.Index == nil:
		return s.make("array($1, $2)", s.codec(t.Elem), t.Len)
	}
	fields, _ := facade.Fields(t)
	return s.record(printer.Each(fields, s.field)...)
}

func (s *schema) field(field *ir.Field) string {
	codec := s.codec(field.Type)
	if field.Default != nil {
		codec += ", default = " + literal(s.form, field.Type, *field.Default)
	}
	return named(field.Name, codec)
}

func (s *schema) record(fields ...string) string {
	lines := ""
	for _, field := range fields {
		lines += "\n  " + field + ","
	}
	if lines != "" {
		lines += "\n"
	}
	return s.make("record({$1})", lines)
}

func (s *schema) ages(chart *ir.Chart) string {
	return s.make("ages($1)", braces(printer.Each(facade.StateNames(chart), quote)))
}

func (s *schema) entity(kind *ir.Group) string {
	id, states := entityKeys(kind)
	fields := []string{named(id, "codec.ref")}
	for _, field := range kind.Fields {
		fields = append(fields, named(field.Name, s.codec(field.Type)))
	}
	if kind.Chart != nil {
		fields = append(fields, named(states, s.ages(kind.Chart)))
	}
	return s.record(fields...)
}
