package facade

import "github.com/formc/formc/ir"

// Text is the type that [Components] gives to a string field. Its values stand
// in a scene's bytes as UTF-8, where any other string is an index.
var Text = &ir.Type{Class: ir.String}

// Components gives each scene component as a struct, at its number in a scene's bytes.
func Components(form *ir.Form) (records []*ir.Type) {
	for _, component := range components(form) {
		record := &ir.Type{Class: ir.Struct, Name: component.Name}
		for _, field := range component.Fields {
			t := field.Type
			if t.Class == ir.String {
				t = Text
			}
			record.Fields = append(record.Fields, &ir.Field{Name: field.Name, Type: t})
		}
		records = append(records, record)
	}
	return records
}

// SceneTypes gives the enums and structs that a host meets in scenes alone,
// each after those that it holds: the Form's own, and those of built-in
// components. An emitter names them last, so that a view renames nothing.
func SceneTypes(form *ir.Form) (own, builtIn []*ir.Type) {
	WalkScene(form, func(t *ir.Type, isBuiltIn bool) {
		switch {
		case !IsNamed(t):
		case isBuiltIn:
			builtIn = append(builtIn, t)
		default:
			own = append(own, t)
		}
	})
	return own, builtIn
}

// WalkScene goes on from [Walk] to the types of the scene components' fields,
// first those of the built-in components.
func WalkScene(form *ir.Form, visit func(t *ir.Type, builtIn bool)) {
	w := walker{visit: func(*ir.Type) {}, seen: map[*ir.Type]bool{}}
	w.form(form)
	for _, builtIn := range []bool{true, false} {
		w.visit = func(t *ir.Type) { visit(t, builtIn) }
		for _, component := range components(form) {
			if component.BuiltIn == builtIn {
				w.fields(component.Fields)
			}
		}
	}
}

func components(form *ir.Form) []*ir.SceneComponent {
	if form.View == nil {
		return nil
	}
	return form.View.Components
}
