package shader

import (
	"cmp"
	"regexp"
	"slices"
)

func (r *reader) readWGSL() {
	r.read(parseWGSL(lex(WGSL, r.source)), func(d *declaration) {
		switch d.role {
		case variable:
			r.wgslVariable(d)
		case function:
			for _, stage := range []Stage{Vertex, Fragment, Compute} {
				if _, ok := find(d.attributes, string(stage)); ok {
					r.module.Entries = append(r.module.Entries, Entry{d.name.Span, d.name.text, stage})
				}
			}
		default:
		}
	})
}

func (r *reader) wgslVariable(d *declaration) {
	group, hasGroup := r.wgslNumber(d, "group")
	binding, hasBinding := r.wgslNumber(d, "binding")
	resource := &Resource{Span: d.name.Span, Name: d.name.text, Group: group, Binding: binding}
	space := cmp.Or(d.qualifiers...)
	var unbindable *Error
	switch {
	case (space == "private" || space == "workgroup") && d.attributes == nil:
		return
	case space != "" && space != "uniform":
		panic(refuse(Unclear, d.name, "%s is in the `%s` address space, which a Form cannot bind", d.name, space).hint(bindable))
	case d.typ == nil:
		panic(refuse(Malformed, d.name, "%s has no type", d.name))
	case space == "uniform":
		unbindable = r.uniformOf(resource, d.typ, r.wgslMembers)
	default:
		resource.Kind, unbindable = r.wgslHandle(d)
	}
	if !hasGroup || !hasBinding {
		panic(refuse(Unclear, d.name, "%s needs both a `@group` and a `@binding`", d.name))
	}
	for _, a := range d.attributes {
		if a.name != "group" && a.name != "binding" {
			panic(refuse(Unclear, a, "formc does not know what `@%s` does to a resource", a.name))
		}
	}
	r.bind(resource, unbindable)
}

const bindable = "a material has uniforms, 2D textures of floats and samplers, and nothing that a GPU can write to"

// wgslNumber gives the argument of an attribute such as `@group(1)`.
func (r *reader) wgslNumber(d *declaration, attribute string) (n int, given bool) {
	a, given := find(d.attributes, attribute)
	if !given {
		return 0, false
	} else if len(a.args) != 1 {
		panic(refuse(Malformed, a, "`@%s` takes one number", attribute))
	}
	return r.count(a.args[0]), true
}

func (r *reader) wgslHandle(d *declaration) (kind Kind, unbindable *Error) {
	unbindable = refuse(Unclear, d.name, "%s has the type %s, which a Form cannot bind", d.name, r.quote(d.typ)).
		hint("a material has `var<uniform>`s, `texture_2d<f32>`s and `sampler`s")
	switch name, args := r.builtIn(d.typ); {
	case name == "sampler" && args == nil:
		return Sampler, nil
	case name == "texture_2d" && len(args) == 1 && r.wgslType(args[0]) == Type{Number: F32, Lanes: 1}:
		return Texture, nil
	case otherTexture.MatchString(name):
		return Texture, unbindable
	}
	panic(unbindable)
}

// wgslMembers admits `@align` and `@size` where they leave each member in its place: naga's GLSL ignores them.
func (r *reader) wgslMembers(uniform *Resource, structure *declaration) {
	for _, d := range structure.members {
		uniform.Members = append(uniform.Members, Member{Span: d.name.Span, Name: d.name.text, Type: r.wgslType(d.typ), Written: r.spell(d.typ)})
	}
	if uniform.layOut().Size == 0 {
		return
	}
	end, widest := 0, 16
	for i, member := range uniform.Members {
		d := structure.members[i]
		alignment, _ := r.wgslNumber(d, "align")
		size, _ := r.wgslNumber(d, "size")
		alignment = cmp.Or(alignment, member.Type.alignment())
		if offset := roundUp(end, alignment); offset != member.Offset {
			panic(refuse(Unclear, d.name, "`@align` or `@size` moves %s from offset %d to %d", d.name, member.Offset, offset).
				hint("a uniform has the same layout in every shading language, so remove the attribute"))
		}
		end, widest = member.Offset+max(size, member.Type.size()), max(widest, alignment)
	}
	uniform.Size = roundUp(end, widest)
}

var wgslVector = regexp.MustCompile(`^vec([234])([fi]?)$`)

func (r *reader) wgslType(t *expr) Type {
	defer r.descend(t)()
	name, args := r.builtIn(t)
	if slices.Contains([]Number{F32, I32}, Number(name)) && args == nil {
		return Type{Number: Number(name), Lanes: 1}
	} else if name == "array" && len(args) == 2 {
		return ArrayOf(r.wgslType(args[0]), r.count(args[1]))
	}
	switch vector := wgslVector.FindStringSubmatch(name); {
	case vector != nil && vector[2] != "" && args == nil:
		return Type{Number: Number(vector[2] + "32"), Lanes: int(vector[1][0] - '0')}
	case vector != nil && vector[2] == "" && len(args) == 1:
		return vectorOf(r.wgslType(args[0]), int(vector[1][0]-'0'))
	}
	return Type{}
}
