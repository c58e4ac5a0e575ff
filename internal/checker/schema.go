package checker

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// sceneComponent is one of the Form's own, a material, or the Form's copy of a built-in one.
type sceneComponent struct {
	declared
	*ir.SceneComponent          // nil if its fields are in doubt
	record             *ir.Type // a struct with its fields
	material           bool
}

func (s *sceneComponent) define(component *ir.SceneComponent) {
	s.SceneComponent, s.record = component, &ir.Type{Class: ir.Struct, Name: component.Name, Fields: component.Fields}
}

func (c *checker) declareSceneComponent(decl *syntax.SceneComponent) (define func()) {
	s := &sceneComponent{declared: declared{name: decl.Name, what: "a scene component"}}
	add(c, c.sceneComponents, s)
	return func() {
		c.within(&scope{}, func() {
			s.define(&ir.SceneComponent{Name: decl.Name.Text, Pos: c.pos(decl.Name), Fields: c.fields(decl.Fields, c.sceneField)})
			if c.bounded(s.record, decl.Name) != invalidType && c.shape(s.record).parts > maxConstantParts {
				c.errorAt(decl.Name, overLimit, "this scene component has more than %d parts", maxConstantParts)
			}
		})
		c.view().Components = append(c.view().Components, s.SceneComponent)
	}
}

func (c *checker) sceneField(field *ir.Field, decl *syntax.Field) {
	c.needsStart(field.Type, decl.Default, decl.Name)
	if c.shape(field.Type).hasString && field.Type.Class != ir.String {
		c.errorAt(decl.Type, sceneSchema, "a scene component cannot hold a `string` inside %s", article(field.Type)).
			hint("give each text a field, or a node, of its own")
	}
}

func (c *checker) declareMaterial(decl *syntax.Material) (define func()) {
	s := &sceneComponent{declared: declared{name: decl.Name, what: "a material"}, material: true}
	add(c, c.sceneComponents, s)
	return func() {
		c.within(&scope{}, func() {
			m := c.material(decl)
			if m == nil {
				return
			}
			s.define(m.Component)
			view := c.view()
			view.Materials, view.Components = append(view.Materials, m), append(view.Components, m.Component)
			c.defaultAssets(s)
		})
	}
}

// sceneComponentNamed gives the Form's own component of that name, or the built-in one, or nil.
func (c *checker) sceneComponentNamed(name string) *sceneComponent {
	if s := c.sceneComponents[name]; s != nil {
		return s
	}
	for _, original := range builtinSchema().form.View.Components {
		if original.Name != name {
			continue
		}
		component := &ir.SceneComponent{Name: name, BuiltIn: true}
		for _, field := range original.Fields { // the Form sizes their lists
			component.Fields = append(component.Fields, &ir.Field{Name: field.Name, Type: field.Type, Default: field.Default})
		}
		c.sceneComponents[name] = &sceneComponent{}
		c.sceneComponents[name].define(component)
	}
	return c.sceneComponents[name]
}

func (c *checker) sceneComponentNames() []string {
	return slices.Concat(keysOf(c.sceneComponents)(), keysOf(builtinSchema().sceneComponents)())
}

// builtinsInUse lists the built-in components that the Form has asked for, in their own order.
func (c *checker) builtinsInUse() (used []*ir.SceneComponent) {
	for _, original := range builtinSchema().form.View.Components {
		if s := c.sceneComponents[original.Name]; s != nil && s.SceneComponent != nil && s.BuiltIn {
			used = append(used, s.SceneComponent)
		}
	}
	return used
}

// globalNamed gives the Form's own global of that name, or a built-in enum or struct, or nil.
func (c *checker) globalNamed(name string) symbol {
	if s := c.values[name]; s != nil || name[0] < 'A' || name[0] > 'Z' {
		return s
	} else if s := libraryTypes[name]; s != nil && !c.skipped[name] {
		return s
	}
	e, ok := builtinSchema().values[name].(*enum)
	if !ok || c.skipped[name] {
		return nil
	}
	if !c.adopted[e] {
		c.adopted[e], c.form.Types = true, append(c.form.Types, e.typ)
	}
	return e
}

func isBuiltinEnum(t *ir.Type) bool { return t != nil && t.Class == ir.Enum && t.Pos == ir.Pos{} }

//go:embed scene.form
var builtinSource []byte

var builtin struct {
	sync.Once
	*checker
}

// builtinSchema gives the checked scene.form, which nothing may change.
func builtinSchema() *checker {
	builtin.Do(func() {
		c := newChecker(nil)
		decls := c.load("scene.form", builtinSource)
		c.declare(decls)
		for _, decl := range decls {
			if define := c.definitions[decl]; define != nil {
				define()
			}
		}
		for _, t := range c.form.Types { // no Form has this file
			t.Pos = ir.Pos{}
		}
		builtin.checker = c
	})
	return builtin.checker
}
