// Package scene holds scenes as values: it reads and writes the bytes that
// docs/formats.md describes, prints a scene as JSON, and finds where two differ.
// Start at [Scene].
package scene

import (
	"slices"

	"github.com/formc/formc/ir"
)

// Scene lists the nodes of a tree, parents first.
type Scene []Node

// Node is a set of components with a stable key.
type Node struct {
	Index      int
	Parent     int    // an index, or -1
	Path       string // the keys from the root down, joined by "/"
	Key        string
	Components []Component // in the order of ir.View.Components
}

// Component has a value for each field.
type Component struct {
	*ir.SceneComponent
	Values []Value
}

// Value is a field's value: Text for a string, and else an ir.Value.
type Value struct {
	ir.Value
	Text string
}

// Patch leads from one scene to the next.
type Patch struct {
	Removed        []string // paths
	Added, Changed []Node
}

// Defaults gives a component with no field set.
func Defaults(form *ir.Form, of *ir.SceneComponent) Component {
	c := Component{of, make([]Value, len(of.Fields))}
	for i, field := range of.Fields {
		if v := field.Type.Initial(field.Default); field.Type.Class == ir.String {
			c.Values[i].Text = form.Strings[v.N]
		} else {
			c.Values[i].Value = v
		}
	}
	return c
}

// BuiltIn gives the node's built-in component of this name, if it has it.
func (n Node) BuiltIn(name string) (Component, bool) {
	i := slices.IndexFunc(n.Components, func(c Component) bool { return c.BuiltIn && c.Name == name })
	if i < 0 {
		return Component{}, false
	}
	return n.Components[i], true
}

// Field gives the value of a field that the component has.
func (c Component) Field(name string) Value {
	return c.Values[slices.IndexFunc(c.Fields, func(f *ir.Field) bool { return f.Name == name })]
}
