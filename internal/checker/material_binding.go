package checker

import (
	"fmt"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// comparison holds a material against its shader, both ways round.
type comparison struct {
	*checker
	decl *syntax.Material
	file *shaderFile
}

// disagree reports a difference at its place in the Form, and shows its place in the shader.
func (c comparison) disagree(inForm, inShader syntax.Node, format string, args ...any) *problem {
	return c.errorAt(inForm, materialBinding, "%s (%s)", fmt.Sprintf(format, args...), c.file.line(inShader)).note(inShader, "in the shader")
}

// counterparts pairs the Form's names with the shader's: ours[i] goes with theirs[match[i]], or
// with none if that is -1. Two that are left over go together if they have the same key, since
// one has then been renamed. extra lists the rest of the shader's.
func counterparts[K comparable](ours, theirs []keyed[K]) (match, extra []int) {
	byName, byKey, paired := map[string]int{}, map[K]int{}, make([]bool, len(theirs))
	for j, their := range theirs {
		byName[their.name] = j + 1
	}
	for _, our := range ours {
		j := byName[our.name] - 1
		if match = append(match, j); j >= 0 {
			paired[j] = true
		}
	}
	for j, their := range theirs {
		if !paired[j] {
			byKey[their.key] = j + 1
		}
	}
	for i, our := range ours {
		if j := byKey[our.key] - 1; match[i] < 0 && j >= 0 {
			match[i], paired[j] = j, true
		}
	}
	for j := range theirs {
		if !paired[j] {
			extra = append(extra, j)
		}
	}
	return match, extra
}

type keyed[K comparable] struct {
	name string
	key  K
}

func (c comparison) resources(resources []*ir.Resource) {
	if c.errors > maxDiagnostics {
		return
	}
	var ours, theirs []keyed[place]
	for _, r := range resources {
		ours = append(ours, keyed[place]{r.Name, place{r.Group, r.Binding}})
	}
	for _, r := range c.file.resources {
		theirs = append(theirs, keyed[place]{r.Name, place{r.Group, r.Binding}})
	}
	match, extra := counterparts(ours, theirs)
	for i, j := range match {
		if j >= 0 {
			c.resource(resources[i], c.decl.Resources[i], c.file.resources[j])
		} else {
			c.absent(resources[i], c.decl.Resources[i])
		}
	}
	for _, j := range extra {
		r := c.file.resources[j]
		c.disagree(c.decl.Name, r, "`%s` lacks the shader's %s `%s`", c.decl.Name.Text, r.Kind, r.Name).
			hint("add `%s: %s%s at %d, %d`", r.Name, r.Kind, formMembers(r.Members), r.Group, r.Binding)
	}
}

// absent reports a resource of the Form that the shader lacks, or has in the renderer's group.
func (c comparison) absent(r *ir.Resource, decl *syntax.Resource) {
	for _, their := range c.file.renderers {
		if their.Name == r.Name {
			c.resource(r, decl, their)
			return
		}
	}
	p := c.errorAt(decl.Name, materialBinding, "the shader has no `%s`, and nothing else for %d, %d (%s)", r.Name, r.Group, r.Binding, c.file.name)
	p.hint("declare it there, or remove it here")
	if n := len(c.file.resources); n > 0 {
		p.note(c.file.resources[n-1], "the shader's last resource")
	}
}

func (c comparison) resource(ours *ir.Resource, decl *syntax.Resource, theirs *shader.Resource) {
	c.names.pair(decl.Name, theirs)
	if ours.Name != theirs.Name {
		c.disagree(decl.Name, theirs, "the resource at %d, %d is `%s` here and `%s` in the shader", ours.Group, ours.Binding, ours.Name, theirs.Name).
			fix(decl.Name, "%s", theirs.Name)
	} else if ours.Group != theirs.Group || ours.Binding != theirs.Binding {
		p := c.disagree(decl.Group.Extent().Through(decl.Binding), theirs, "`%s` is at group %d, binding %d here and at group %d, binding %d in the shader",
			ours.Name, ours.Group, ours.Binding, theirs.Group, theirs.Binding)
		if c.file.language == shader.Slang && ours.Group == theirs.Binding && ours.Binding == theirs.Group {
			p.hint("a Form gives the group first, and `vk::binding` gives it last")
		}
		p.fix(p.span, "%d, %d", theirs.Group, theirs.Binding)
	}
	if ours.Kind != resourceKinds[theirs.Kind] {
		c.disagree(decl.Kind, theirs, "`%s` is a %s here and a %s in the shader", ours.Name, decl.Kind.Text, theirs.Kind)
	} else if ours.Kind == ir.Uniform {
		c.members(ours, decl, theirs)
	}
}

func (c comparison) members(uniform *ir.Resource, decl *syntax.Resource, their *shader.Resource) {
	var ours, theirs []keyed[int]
	for i, field := range uniform.Fields {
		ours = append(ours, keyed[int]{field.Name, i})
	}
	for j, member := range their.Members {
		theirs = append(theirs, keyed[int]{member.Name, j})
	}
	match, extra := counterparts(ours, theirs)
	previous, ordered := -1, true // the last of the shader's members that has a namesake here
	for i, j := range match {
		field, written := uniform.Fields[i], decl.Members[i]
		if j < 0 {
			c.disagree(written.Name, their, "the shader's `%s` has no member `%s`", their.Name, field.Name)
			continue
		}
		member := their.Members[j]
		if c.names.pair(written.Name, member); member.Name != field.Name {
			c.disagree(written.Name, member, "member %d of `%s` is `%s` here and `%s` in the shader", i+1, uniform.Name, field.Name, member.Name).
				fix(written.Name, "%s", member.Name)
			continue
		} else if want := shaderType(field.Type); member.Type != want {
			c.disagree(written.Type, member, "`%s` is %s here and `%s` in the shader", field.Name, article(field.Type), member.Written).
				hint("%s is `%s` there", article(plain(field.Type)), want.In(c.file.language))
		}
		if j < previous && ordered {
			c.disagree(written.Name, member, "`%s` comes after `%s` here and before it in the shader", field.Name, their.Members[previous].Name)
			ordered = false
		}
		previous = j
	}
	for _, j := range extra {
		c.disagree(decl.Name, their.Members[j], "`%s` lacks the shader's member `%s`", uniform.Name, their.Members[j].Name)
	}
}

// formMembers spells a shader's members as a Form would, as far as they are few and it can.
func formMembers(members []shader.Member) (text string) {
	const most = 8
	for i, member := range members {
		spelling := "…"
		for _, t := range []*ir.Type{ir.FixedType, ir.IntType, ir.Vec2Type, ir.Vec3Type, ir.IVec2Type, ir.ColorType} {
			if shaderType(t) == member.Type {
				spelling = t.String()
			}
		}
		if i == most {
			text += ", …"
			break
		}
		text += ", " + member.Name + ": " + spelling
	}
	if text == "" {
		return ""
	}
	return " {" + text[1:] + " }"
}
