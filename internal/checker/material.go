package checker

import (
	"math"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

var resourceKinds = map[shader.Kind]ir.ResourceKind{shader.Uniform: ir.Uniform, shader.Texture: ir.Texture, shader.Sampler: ir.Sampler}

var defaultTolerance = ir.Tolerance{Error: 2, Share: 0.001}

// place is a group and a binding.
type place struct{ group, binding int }

// material checks a material or a pass against its shader. It gives nil if an error leaves its fields in doubt.
func (c *checker) material(decl *syntax.Material) *ir.Material {
	m := &ir.Material{Component: &ir.SceneComponent{Name: decl.Name.Text, Pos: c.pos(decl.Name)}, Pass: decl.Pass}
	names, fieldNames, places := map[string]syntax.Name{}, map[string]syntax.Name{}, map[place]syntax.Name{}
	errorsBefore := c.errors
	for _, written := range decl.Resources {
		r := c.materialResource(written)
		if r == nil || !c.claim(names, written.Name) {
			return nil
		}
		for _, field := range r.Fields {
			if field.Type == invalidType || !c.claim(fieldNames, syntax.Name{Span: c.token(field.Pos), Text: field.Name}) {
				return nil
			}
		}
		c.names.mention(written.Name, r)
		c.placeResource(r, written, places)
		m.Resources, m.Component.Fields = append(m.Resources, r), append(m.Component.Fields, r.Fields...)
	}
	sound := c.errors == errorsBefore && !c.scope.broken
	m.Tolerance = c.tolerance(decl.Tolerance)
	if file := c.shaderOf(decl); file != nil {
		if m.Shader, m.File, m.Source = file.name, file.index, file.source.Text; sound {
			comparison{c, decl, file}.resources(m.Resources)
		}
	}
	return m
}

// materialResource gives a resource without its place, or nil.
func (c *checker) materialResource(decl *syntax.Resource) *ir.Resource {
	kind, known := resourceKinds[shader.Kind(decl.Kind.Text)]
	r := &ir.Resource{Name: decl.Name.Text, Pos: c.pos(decl.Name), Kind: kind}
	switch {
	case !known:
		c.errorAt(decl.Kind, materialBinding, "a resource is a `uniform`, a `texture` or a `sampler`, not a `%s`", decl.Kind.Text)
		return nil
	case (kind == ir.Uniform) != (len(decl.Members) > 0):
		c.errorAt(decl.Kind, materialBinding, "a uniform has members, and no other resource does").
			hint("write `params: uniform { heat: fixed } at 1, 0` or `rock: texture at 1, 1`")
		return nil
	case kind != ir.Texture && decl.Default != nil:
		c.errorAt(decl.Default, materialBinding, "only a texture has a default, the path of an image")
	case kind == ir.Texture:
		field := &ir.Field{Name: r.Name, Pos: r.Pos, Type: ir.StringType}
		if r.Fields = []*ir.Field{field}; decl.Default != nil {
			if path, ok := c.constantOf(decl.Default, ir.StringType, "a texture's image"); ok {
				field.Default = &path.Value
			}
		}
	}
	if kind == ir.Uniform {
		r.Fields = c.fields(decl.Members, c.uniformMember)
	}
	return r
}

func (c *checker) uniformMember(field *ir.Field, decl *syntax.Field) {
	if field.Type == invalidType {
		return
	}
	c.needsStart(field.Type, decl.Default, decl.Name)
	if !shaderType(field.Type).Known() {
		c.errorAt(decl.Type, materialBinding, "a uniform cannot hold %s", article(field.Type)).
			hint("it can hold `fixed`, `int`, `vec2`, `vec3`, `ivec2`, `color`, enums, and arrays of `color` or `vec3`")
	}
}

// shaderType gives the type that a shader sees, if there is one.
func shaderType(t *ir.Type) shader.Type {
	switch t.Class {
	case ir.Fixed:
		return shader.Type{Number: shader.F32, Lanes: 1}
	case ir.Int, ir.Enum:
		return shader.Type{Number: shader.I32, Lanes: 1}
	case ir.Color:
		return shader.Type{Number: shader.F32, Lanes: 4}
	case ir.Vector:
		return shader.Type{Number: shaderType(component(t)).Number, Lanes: len(t.Fields)}
	case ir.Array:
		return shader.ArrayOf(shaderType(t.Elem), t.Len)
	default:
		return shader.Type{}
	}
}

func (c *checker) placeResource(r *ir.Resource, decl *syntax.Resource, taken map[place]syntax.Name) {
	group, hasGroup := c.constantOf(decl.Group, ir.IntType, "a group")
	binding, hasBinding := c.constantOf(decl.Binding, ir.IntType, "a binding")
	if !hasGroup || !hasBinding {
		return
	}
	r.Group, r.Binding = int(group.Value.N), int(binding.Value.N)
	at := decl.Group.Extent().Through(decl.Binding)
	switch earlier, clash := taken[place{r.Group, r.Binding}]; {
	case r.Group < 0 || r.Binding < 0:
		c.errorAt(at, materialBinding, "a group or a binding cannot be negative")
	case r.Group == shader.RendererGroup:
		c.errorAt(decl.Group, materialBinding, "group 0 belongs to the renderer").hint("the group comes first, and counts from 1: `at 1, 0`")
	case clash:
		c.errorAt(at, materialBinding, "`%s` and `%s` are both at %d, %d", earlier.Text, r.Name, r.Group, r.Binding).
			note(earlier, "first given here").hint("each resource needs a binding of its own, whatever its kind")
	default:
		taken[place{r.Group, r.Binding}] = decl.Name
	}
}

func (c *checker) tolerance(decl *syntax.Tolerance) (t ir.Tolerance) {
	if decl == nil {
		return defaultTolerance
	}
	within := func(node syntax.Expr, want *ir.Type, most int64, what, limits string) int64 {
		value, ok := c.constantOf(node, want, what)
		if !ok {
			return 0
		} else if value.Value.N < 0 || value.Value.N > most {
			c.errorAt(node, badType, "%s is %s", what, limits)
		}
		return value.Value.N
	}
	t.Error = int(within(decl.Error, ir.IntType, 255, "a channel's error", "from 0 to 255"))
	if decl.Share != nil {
		t.Share = asWritten(within(decl.Share, ir.FixedType, ir.One, "a share of the pixels", "from 0 to 1"))
	}
	return t
}

// asWritten gives the shortest decimal that rounds to a fixed, so that 0.001 stays 0.001.
func asWritten(steps int64) float64 {
	for scale := 1.0; ; scale *= 10 {
		if decimal := math.Round(float64(steps)/ir.One*scale) / scale; math.Round(decimal*ir.One) == float64(steps) {
			return decimal
		}
	}
}
