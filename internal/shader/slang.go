package shader

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func (r *reader) readSlang() {
	p := newSlangParser(preprocess(r.source))
	declarations := p.file()
	for _, d := range declarations {
		if d.role == variable && d.has("static") && d.has("const") && !d.has("extern") {
			d.role = constant
		}
	}
	r.read(declarations, r.slangGlobal)
	r.interpret(p.nested, func(d *declaration) {
		if _, marked := slangStage(d); marked || d.role == block || d.role == variable && isParameter(d) {
			panic(refuse(Unclear, d.name, "%s is in a namespace, where a Form cannot name it", d.name).hint("move it to the top level"))
		} else if d.role == foreign {
			r.slangGlobal(d)
		}
	})
	r.findUnmarkedFragment(declarations)
}

func (d *declaration) has(qualifier string) bool { return slices.Contains(d.qualifiers, qualifier) }

func (r *reader) slangGlobal(d *declaration) {
	switch d.role {
	case variable:
		if isParameter(d) {
			r.slangResource(d)
		}
	case block:
		r.slangResource(d)
	case function:
		if stage, marked := slangStage(d); marked {
			r.slangEntry(d, stage)
		}
	case foreign:
		panic(refuse(Unclear, d.name, "formc cannot tell what this declaration binds"))
	default:
	}
}

// isParameter reports whether a global variable gets its value from the host, as in Slang most do.
func isParameter(d *declaration) bool {
	specialized := slices.ContainsFunc(d.attributes, func(a attribute) bool {
		return a.name == "SpecializationConstant" || a.name == "vk_constant_id" || a.name == "vk_specialization_constant"
	})
	return !d.has("static") && !d.has("groupshared") && !specialized
}

var harmless = setOf("uniform const public private internal precise nointerpolation linear")

func changesMeaning(qualifier string) bool { return !harmless[qualifier] }

// plain refuses a resource or a member with anything on it that might change where it is.
func (r *reader) plain(d *declaration, allowed ...string) {
	for _, qualifier := range d.qualifiers {
		if changesMeaning(qualifier) {
			panic(refuse(Unclear, d.name, "formc does not know what `%s` does to %s", qualifier, d.name))
		}
	}
	for _, a := range slices.Concat(d.attributes, d.semantics) {
		if !slices.Contains(allowed, a.name) {
			panic(refuse(Unclear, a, "formc does not know what %s does to %s", r.quote(a), d.name).
				hint("it may move it, and a uniform has the same layout in every shading language"))
		}
	}
}

func (r *reader) slangResource(d *declaration) {
	resource := &Resource{Span: d.name.Span, Name: d.name.text}
	var unbindable *Error
	if d.role == block {
		r.uniform(resource, d, r.slangMembers)
	} else {
		unbindable = r.slangKind(resource, d)
	}
	r.plain(d, "vk_binding", "register")
	if a, ok := find(d.attributes, "vk_binding"); ok {
		if len(a.args) != 1 && len(a.args) != 2 {
			panic(refuse(Malformed, a, "`vk::binding` takes a binding and a group"))
		} else if resource.Binding = r.count(a.args[0]); len(a.args) == 2 {
			resource.Group = r.count(a.args[1])
		}
	} else if a, ok := find(d.semantics, "register"); ok {
		r.register(resource, a)
	} else {
		panic(refuse(Unclear, d.name, "%s has no place of its own, so the compiler would choose one", d.name).
			hint("write `[[vk::binding(binding, group)]]` before it, or `: register(%s0, space1)` after its name", registerLetters[resource.Kind]))
	}
	r.bind(resource, unbindable)
}

func (r *reader) slangKind(resource *Resource, d *declaration) (unbindable *Error) {
	const hint = "a material has `ConstantBuffer<T>`s, `cbuffer`s, `Texture2D`s and `SamplerState`s; what is the shader's own is `static`"
	if d.typ == nil {
		panic(refuse(Unclear, d.name, "%s is a parameter of the shader, which a Form cannot bind", d.name).hint(hint))
	}
	switch name, args := r.builtIn(d.typ); {
	case name == "ConstantBuffer" && len(args) == 1:
		return r.uniformOf(resource, args[0], r.slangMembers)
	case name == "SamplerState" && args == nil:
		resource.Kind = Sampler
	case name == "Texture2D" && (args == nil || len(args) == 1 && r.isFloats(args[0])):
		resource.Kind = Texture
	default:
		unbindable = refuse(Unclear, d.name, "%s is a parameter of the type %s, which a Form cannot bind", d.name, r.quote(d.typ)).hint(hint)
		if resource.Kind = Texture; !otherTexture.MatchString(name) {
			panic(unbindable)
		}
	}
	return unbindable
}

func (r *reader) isFloats(t *expr) bool {
	texel := r.slangType(t)
	return texel.Number == F32 && texel.Count == 0
}

var registerLetters = map[Kind]string{Uniform: "b", Texture: "t", Sampler: "s"}

// register reads `register(t0, space1)`.
func (r *reader) register(resource *Resource, a attribute) {
	letter := registerLetters[resource.Kind]
	numbered := func(e *expr, prefix string) int {
		digits, ok := strings.CutPrefix(e.text, prefix)
		n, err := strconv.ParseUint(digits, 10, 31)
		if !ok || err != nil || e.form != name || len(a.args) > 2 {
			panic(refuse(Unclear, a, "%s is not the place of a %s", r.quote(a), resource.Kind).
				hint("write `register(%s0, space1)` for binding 0 of group 1", letter))
		}
		return int(n)
	}
	args := append(slices.Clip(a.args), &expr{form: name, text: "space0"}, nil)
	resource.Binding = numbered(args[0], letter)
	resource.Group = numbered(args[1], "space")
}

func (r *reader) slangMembers(uniform *Resource, structure *declaration) {
	for _, base := range structure.bases {
		if _, d := r.resolve(base); d != nil && d.role != contract || base.form != name {
			panic(refuse(Unclear, base, "formc cannot tell where the members of %s go", r.quote(base)).hint("write them in the uniform's own struct"))
		}
	}
	names := mentioned(structure)
	for _, d := range structure.members {
		if names[d.name.text] && (d.role != variable || d.has("static")) {
			panic(refuse(Unclear, d.name, "a uniform's members cannot use %s from within their struct", d.name).hint("move it to the top level"))
		}
	}
	for _, d := range structure.members {
		if d.role == block || d.role == variable && d.typ == nil && !d.has("static") {
			panic(refuse(Unclear, d.name, "formc cannot tell the type of %s", d.name))
		} else if d.role != variable || d.has("static") {
			continue
		}
		member := Member{Span: d.name.Span, Name: d.name.text, Type: r.slangType(d.typ), Written: r.spellSlang(d.typ)}
		if member.Type.Known() {
			r.plain(d)
		}
		uniform.Members = append(uniform.Members, member)
	}
	uniform.layOut()
}

// mentioned gives the names that occur in the types of a structure's members.
func mentioned(structure *declaration) map[string]bool {
	names := map[string]bool{}
	var rest []*expr
	for _, d := range structure.members {
		if d.role == variable && d.typ != nil && !d.has("static") {
			rest = append(rest, d.typ)
		}
	}
	for len(rest) > 0 {
		e := rest[len(rest)-1]
		names[e.text], rest = true, append(rest[:len(rest)-1], e.args...)
	}
	return names
}

// spellSlang leaves out the name in `float a[2]`.
func (r *reader) spellSlang(t *expr) string {
	if t.form == indexed && len(t.args) == 2 && t.args[0].form != indexed {
		return r.spell(t.args[0]) + "[" + r.spell(t.args[1]) + "]"
	}
	return r.spell(t)
}

var slangVector = regexp.MustCompile(`^(?:(float|int)([234]?)|(float|int)32_t([234]?))$`)

func (r *reader) slangType(t *expr) Type {
	defer r.descend(t)()
	if t, _ := r.resolve(t); t.form == indexed && len(t.args) == 2 {
		return ArrayOf(r.slangType(t.args[0]), r.count(t.args[1]))
	}
	name, args := r.builtIn(t)
	switch vector := slangVector.FindStringSubmatch(name); {
	case vector != nil && args == nil:
		lanes, _ := strconv.Atoi(vector[2] + vector[4])
		return Type{Number: Number(name[:1] + "32"), Lanes: max(lanes, 1)}
	case name == "vector" && len(args) == 2 && r.count(args[1]) > 1:
		return vectorOf(r.slangType(args[0]), r.count(args[1]))
	case name == "Array" && len(args) == 2:
		return ArrayOf(r.slangType(args[0]), r.count(args[1]))
	}
	return Type{}
}
