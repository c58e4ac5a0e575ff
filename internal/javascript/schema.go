package javascript

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// Schema gives an expression with all that [Host] must know of a program.
func Schema(p *flat.Program) string {
	form := p.Form
	s := schema{numbers: map[*ir.Type]int{}}
	var events, structs, enums []string
	for _, i := range facade.HostEvents(form) {
		event := form.Events[i]
		events = append(events, fmt.Sprintf("{ name: %s, number: %d, args: %d }", Quote(event.Name), i, s.number(event.Args)))
	}
	for _, t := range facade.Types(form) {
		if t.Class == ir.Enum {
			enums = append(enums, s.named(t.Name, "type", t))
		} else {
			structs = append(structs, s.named(t.Name, "type", t))
		}
	}
	members := []string{
		fmt.Sprint("rate: ", form.Rate),
		fmt.Sprint("players: ", form.Players),
		fmt.Sprint("maxEvents: ", ir.MaxHostEvents),
		fmt.Sprint("headerSize: ", flat.HeaderSize),
		fmt.Sprint("setup: ", s.number(form.Setup.Type)),
		fmt.Sprint("input: ", s.number(facade.Input(form))),
		fmt.Sprint("inputs: ", s.number(form.Input.Type)),
		"states: " + List(facade.StateNames(form.Chart), Quote),
		rows("vars", printer.Each(form.Vars, func(v *ir.Var) string { return s.named(v.Name, "type", v.Type) })),
		rows("kinds", printer.Each(form.Kinds, s.kind)),
		rows("events", events),
		rows("effects", printer.Each(form.Effects, func(e *ir.Effect) string { return s.named(e.Name, "args", e.Args) })),
		rows("components", printer.Each(facade.Components(form), func(t *ir.Type) string { return s.named(t.Name, "fields", t) })),
		rows("structs", structs),
		rows("enums", enums),
	}
	members = append(members, rows("types", s.types.items), "strings: "+List(form.Strings, Quote), rows("refusals", refusals()))
	return Block("{}", append(members, faults(p.Sites)...), ",")
}

func rows(name string, items []string) string { return name + ": " + Block("[]", items, ",") }

// faults describes each site as the number of its cause, the number of its file, and its line.
func faults(sites []flat.Site) []string {
	var causes, files table
	list := List(sites, func(site flat.Site) string {
		cause := List([]string{string(site.Kind), site.Message}, Quote)
		return fmt.Sprintf("[%d, %d, %d]", causes.add(cause), files.add(Quote(site.File)), site.Line)
	})
	return []string{rows("causes", causes.items), rows("files", files.items), "sites: " + list}
}

// table numbers distinct texts.
type table struct {
	items   []string
	numbers map[string]int
}

func (t *table) add(item string) int {
	n, known := t.numbers[item]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		n = len(t.items)
		t.numbers[item], t.items = n, append(t.items, item)
	}
	return n
}

type schema struct {
	types   table
	numbers map[*ir.Type]int
}

func (s *schema) named(name, key string, t *ir.Type) string {
	return fmt.Sprintf("{ name: %s, %s: %d }", Quote(name), key, s.number(t))
}

func (s *schema) kind(kind *ir.Group) string {
	fields := s.types.add(s.record(kind.Fields))
	return fmt.Sprintf("{ name: %s, fields: %d, states: %s }", Quote(kind.Name), fields, List(facade.StateNames(kind.Chart), Quote))
}

func (s *schema) number(t *ir.Type) int {
	n, known := s.numbers[t]
	if !known {
		n = s.types.add(s.describe(t))
		s.numbers[t] = n
	}
	return n
}

// describe makes a grid an array of rows, and an array by enum a record.
func (s *schema) describe(t *ir.Type) string {
	if fields, named := facade.Fields(t); named {
		return s.record(fields)
	}
	const sequence = `{ is: %q, length: %d, of: %d }`
	switch t.Class {
	case ir.Int:
		return fmt.Sprintf(`{ is: "int", min: %d, max: %d }`, t.Bounds().Min, t.Bounds().Max)
	case ir.Fixed:
		return fmt.Sprintf(`{ is: "fixed", min: %d, max: %d }`, t.Bounds().Min, t.Bounds().Max)
	case ir.Float:
		return fmt.Sprintf(`{ is: "float", min: %s, max: %s }`, ir.FormatFloat(t.Bounds().Min), ir.FormatFloat(t.Bounds().Max))
	case ir.Enum:
		return fmt.Sprintf(`{ is: "enum", members: %s }`, List(t.Members, Quote))
	case ir.String:
		if t == facade.Text {
			return `{ is: "text" }`
		}
	case ir.Ref:
		return `{ is: "ref" }`
	case ir.Array:
		return fmt.Sprintf(sequence, "array", t.Len, s.number(t.Elem))
	case ir.Grid:
		return fmt.Sprintf(sequence, "array", t.Height(), s.types.add(fmt.Sprintf(sequence, "array", t.Width, s.number(t.Elem))))
	case ir.List:
		return fmt.Sprintf(sequence, "list", t.Len, s.number(t.Elem))
	}
	return fmt.Sprintf("{ is: %q }", t)
}

func (s *schema) record(fields []*ir.Field) string {
	declared := len(fields)
	for declared > 0 && fields[declared-1].Default == nil {
		declared--
	}
	return fmt.Sprintf(`{ is: "record", names: %s, fields: %s, defaults: %s }`,
		List(fields, func(f *ir.Field) string { return Quote(f.Name) }),
		List(fields, func(f *ir.Field) string { return strconv.Itoa(s.number(f.Type)) }),
		List(fields[:declared], func(f *ir.Field) string {
			if f.Default == nil {
				return "undefined"
			}
			return nested(f.Type, *f.Default)
		}))
}

// nested spells a value as numbers in arrays.
func nested(t *ir.Type, v ir.Value) string {
	elements := func(items []ir.Value) string {
		return List(items, func(item ir.Value) string { return nested(t.Elem, item) })
	}
	switch t.Class {
	case ir.Vector, ir.Struct:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = nested(field.Type, v.Items[i])
		}
		return List(fields, func(field string) string { return field })
	case ir.Float:
		return ir.FormatFloat(v.N)
	case ir.Array, ir.List:
		return elements(v.Items)
	case ir.Grid:
		return List(slices.Collect(slices.Chunk(v.Items, t.Width)), elements)
	}
	return strconv.FormatInt(v.N, 10)
}

// refusals gives the reason and the message of each status, or null.
func refusals() []string {
	all := slices.Repeat([]string{"null"}, len(flat.Refusals))
	for status := flat.BadInput; int(status) < len(all); status++ {
		all[status] = List([]string{facade.Reasons[status], flat.Refusals[status]}, Quote)
	}
	return all
}
