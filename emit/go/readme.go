package golang

import (
	"bytes"
	_ "embed"
	"text/template"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

//go:embed readme.tmpl
var readmeText string

var readmeTemplate = template.Must(template.New("readme").Parse(readmeText))

// exampleWords are the names that the README's example declares.
const exampleWords = "fmt log g err inputs effect scene node component ok patch snapshot"

// example is what the README shows of a Form. Its last names are empty if the Form has no such thing.
type example struct {
	Form, Package, Module string
	LargeInput            bool
	Button, Var, Kind     string
	Component, Event      string
}

func (m *module) readme(a *api) {
	input := facade.Input(a.form)
	e := example{Form: names.Comment(a.form.Name), Package: m.name, Module: m.path(), LargeInput: a.shape(input).isLarge()}
	for i, field := range input.Fields {
		if e.Button == "" && field.Type.Class == ir.Bool {
			e.Button = a.members[input][i]
		}
	}
	for i, v := range a.form.Vars {
		if e.Var == "" && !a.shape(v.Type).isLarge() {
			e.Var = a.vars[i]
		}
	}
	if len(a.kinds) > 0 {
		e.Kind = a.kinds[0]
	}
	if len(a.components) > 0 {
		e.Component = a.components[0]
	}
	if event := facade.FirstEvent(a.form); event != nil {
		e.Event = a.types[event.Args] + "{" + facade.Blanks(append([]string{"Sender"}, a.members[event.Args]...), ": ") + "}"
	}
	var text bytes.Buffer
	err := readmeTemplate.Execute(&text, e)
	m.add("README.md", text.Bytes(), err)
}
