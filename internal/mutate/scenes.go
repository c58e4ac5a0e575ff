package mutate

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

const sceneSchema = "scene-schema"

var (
	renamedComponent     = Operator{"rename a scene component in a view", sceneSchema}
	renamedField         = Operator{"rename a scene field in a view", sceneSchema}
	retypedField         = Operator{"retype a scene field in a view", sceneSchema}
	renamedDeclaredField = Operator{"rename a scene field where it is declared", sceneSchema}
	retypedDeclaredField = Operator{"retype a scene field where it is declared", sceneSchema}
)

func (g *generator) breakScenes() {
	if g.form.View == nil {
		return
	}
	given := map[*ir.Field]bool{}
	for _, stmt := range find[syntax.Evaluate]([]any{find[syntax.View](g.tree), find[syntax.Prefab](g.tree)}) {
		name, args := invoked(stmt.Value)
		component := g.component(name)
		if component == nil {
			continue
		}
		g.add(renamedComponent, renamed(name))
		for i, arg := range args {
			if arg.Label != nil {
				g.add(renamedField, renamed(*arg.Label))
				i = slices.IndexFunc(component.Fields, func(f *ir.Field) bool { return f.Name == arg.Label.Text })
				given[component.Fields[i]] = true
			}
			g.add(retypedField, replace(arg.Value, misfit(component.Fields[i].Type).value))
		}
	}
	// A field that no view names can change without breaking anything.
	for _, decl := range find[syntax.SceneComponent](g.tree) {
		for i, field := range g.component(decl.Name).Fields {
			if written := decl.Fields[i]; given[field] {
				g.add(renamedDeclaredField, renamed(written.Name))
				g.add(retypedDeclaredField, redeclared(written, misfit(field.Type).typ))
			}
		}
	}
}

func (g *generator) component(name syntax.Name) *ir.SceneComponent {
	for _, component := range g.form.View.Components {
		if component.Name == name.Text {
			return component
		}
	}
	return nil
}

// alien is a type with one of its values.
type alien struct{ typ, value string }

// misfit gives a type that does not convert to the given one, nor that to it.
func misfit(t *ir.Type) alien {
	if t.Class == ir.Bool {
		return alien{"int", "1"}
	}
	return alien{"bool", "true"}
}

// redeclared changes the declared type of a field or parameter, and drops its default.
func redeclared(field *syntax.Field, typ string) edit {
	var last syntax.Node = field.Type
	if field.Default != nil {
		last = field.Default
	}
	return replace(field.Type.Extent().Through(last), typ)
}
