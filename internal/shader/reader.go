package shader

import (
	"regexp"
	"strings"

	"github.com/formc/formc/internal/syntax"
)

// declaration is a name with what the source says about it.
type declaration struct {
	role       role
	name       token
	attributes []attribute
	qualifiers []string       // WGSL's address space and access; Slang's modifiers
	semantics  []attribute    // in WGSL, those of a function's result
	typ        *expr          // of a function, its result; may be nil
	value      *expr          // may be nil
	members    []*declaration // of a structure or a block; a function's parameters
	bases      []*expr
}

type role uint8

const (
	variable role = iota
	constant
	alias
	structure
	block // Slang's cbuffer
	function
	contract // Slang's interface
	foreign  // a declaration of Slang's that is only passed over
	other
)

// attribute is `@group(1)`, `[[vk::binding(0, 1)]]` or `: register(t0)`.
type attribute struct {
	syntax.Span
	name string
	args []*expr
}

func find(attributes []attribute, name string) (found attribute, ok bool) {
	for _, a := range attributes {
		if a.name == name && ok {
			panic(refuse(Malformed, a, "`%s` is given twice", name))
		} else if a.name == name {
			found, ok = a, true
		}
	}
	return found, ok
}

// reader turns the declarations of a file's top level into a module.
type reader struct {
	source   *syntax.Source
	language Language
	globals  map[string]*declaration
	values   map[*expr]int64           // those that have been worked out
	uniforms map[*declaration]Resource // the members and size of each structure that one holds
	varying  map[*declaration]bool     // the types that are known to hold no resource
	depth    int

	module Module
	errors []*Error
}

// maxErrors is how many unclear declarations are worth reporting.
const maxErrors = 100

func newReader(language Language, source *syntax.Source) *reader {
	return &reader{
		source: source, language: language,
		globals: map[string]*declaration{}, values: map[*expr]int64{}, uniforms: map[*declaration]Resource{},
		varying: map[*declaration]bool{},
	}
}

// read declares every name, since any may be used before its declaration, and then interprets each.
func (r *reader) read(declarations []*declaration, each func(*declaration)) {
	for _, d := range declarations {
		if d.role == foreign || d.role == function && r.language == Slang { // Slang has overloading
			continue
		} else if r.globals[d.name.text] != nil {
			panic(refuse(Malformed, d.name, "%s is declared twice", d.name))
		}
		r.globals[d.name.text] = d
	}
	r.interpret(declarations, each)
}

// interpret goes on after a declaration that it cannot understand.
func (r *reader) interpret(declarations []*declaration, each func(*declaration)) {
	for _, d := range declarations {
		if len(r.errors) == maxErrors {
			return
		}
		r.depth = 0
		if err := attempt(func() { each(d) }); err != nil {
			r.errors = append(r.errors, err)
		}
	}
}

// descend guards a step from a name to its definition, or into an operand.
func (r *reader) descend(at *expr) (back func()) {
	if r.depth++; r.depth > maxDepth {
		panic(refuse(TooLarge, at, "%s is defined by itself, or in more than %d steps", r.quote(at), maxDepth))
	}
	return func() { r.depth-- }
}

// resolve follows aliases, and gives the type with its declaration, which a built-in one lacks.
func (r *reader) resolve(t *expr) (*expr, *declaration) {
	d := r.globals[t.text]
	if t.form != name || d == nil {
		return t, nil
	} else if d.role != alias || t.args != nil {
		return t, d
	}
	defer r.descend(t)()
	return r.resolve(d.typ)
}

// builtIn gives the name and template arguments of a type that the file does not declare.
func (r *reader) builtIn(t *expr) (string, []*expr) {
	if t, d := r.resolve(t); t.form == name && d == nil {
		return t.text, t.args
	}
	return "", nil
}

// uniform fills in a resource that holds a structure. Many may hold the same, which is read once.
func (r *reader) uniform(resource *Resource, holds *declaration, members func(*Resource, *declaration)) {
	known, ok := r.uniforms[holds]
	if !ok {
		members(&known, holds)
		r.uniforms[holds] = known
	}
	resource.Kind, resource.Members, resource.Size = Uniform, known.Members, known.Size
}

var (
	bareNumbers  = regexp.MustCompile(`^(?:[fiu]32|(?:vec\d|mat\dx\d)[fiu]?|array|(?:float|u?int)(?:\d|\dx\d)?|vector|matrix)$`)
	otherTexture = regexp.MustCompile(`^(?:texture_(?:depth_)?(?:[123]d|2d_array|cube)|Texture(?:[123]D|2DArray|Cube))$`)
)

// uniformOf fills in a resource that holds a t. If that is no struct, it gives the reason why a Form cannot bind it.
func (r *reader) uniformOf(resource *Resource, t *expr, members func(*Resource, *declaration)) (unbindable *Error) {
	t, d := r.resolve(t)
	if d != nil && d.role == structure && t.args == nil {
		r.uniform(resource, d, members)
		return nil
	}
	unbindable = refuse(Unclear, t, "the uniform `%s` holds %s, which is not a plain struct of this file", abridge(resource.Name), r.quote(t)).
		hint("a Form names a uniform's members, so even a single value goes in a struct")
	if name, _ := r.builtIn(t); !bareNumbers.MatchString(name) {
		panic(unbindable)
	}
	resource.Kind = Uniform
	return unbindable
}

// bind adds a resource. One that no Form could bind may still be a renderer's.
func (r *reader) bind(resource *Resource, unbindable *Error) {
	if resource.Foreign = unbindable != nil; resource.Foreign && resource.Group != RendererGroup {
		panic(unbindable)
	}
	r.module.Resources = append(r.module.Resources, resource)
}

func (r *reader) spell(at syntax.Node) string {
	text := r.source.Slice(at.Extent())
	return abridge(strings.Join(strings.Fields(text[:min(len(text), 1000)]), " "))
}

func (r *reader) quote(at syntax.Node) string { return "`" + r.spell(at) + "`" }
