package csharp

import (
	_ "embed"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

//go:embed readme.md.in
var readme string

func (t *types) readme(namespace string) []byte {
	name := func(f field) string { return f.name }
	var input, reads, component, event string
	if len(t.input) > 0 {
		input = " // each has " + strings.Join(printer.Each(t.input, name), ", ")
	}
	if t.event != nil {
		event = printer.Format("\n    // With a host event: game.Step(inputs, new HostEvent[] { new $1 { $2 } })",
			t.event, facade.Blanks(printer.Each(t.event.fields, name), " = "))
	}
	if len(t.vars) > 0 {
		reads += printer.Format("Console.WriteLine(game.Vars.$1);\n", t.vars[0].name)
	}
	if len(t.kinds) > 0 {
		reads += printer.Format("foreach (var entity in game.Entities.$1) Console.WriteLine(entity);\n", t.kinds[0].name)
	}
	if len(t.sceneParts) > 0 {
		component = printer.Format("\n    if (node.TryGet(out $1 component)) Console.WriteLine(component);", t.sceneParts[0])
	}
	return []byte(printer.Format(readme, names.Comment(t.form.Name), namespace, t.form.Rate, input, reads, component, event))
}
