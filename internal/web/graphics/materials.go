package graphics

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/shader/compiler"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

// patience is how long a compiler may take over one shader.
const patience = 2 * time.Minute

// Material is a material or a pass.
type Material struct {
	Component int        `json:"component"`
	Pass      bool       `json:"pass"`
	File      string     `json:"file"`
	WGSL      string     `json:"wgsl"`
	Resources []Resource `json:"resources"`
	Defaults  []byte     `json:"defaults"` // its fields, as a scene has them
}

// Resource is a binding outside group 0.
type Resource struct {
	Kind    shader.Kind `json:"kind"`
	Group   int         `json:"group"`
	Binding int         `json:"binding"`
	Size    int         `json:"size"`
	Members []Member    `json:"members"` // a texture has one, its image
}

// Member is a field's place in a uniform.
type Member struct {
	Field   string `json:"field"`
	Offset  int    `json:"offset"`
	Integer bool   `json:"integer"`
	Lanes   int    `json:"lanes"`
	Count   int    `json:"count"` // of elements, which are 16 bytes apart
}

func (g *Graphics) addMaterials(ctx context.Context, form *ir.Form) error {
	var refusals compiler.Errors
	for _, m := range form.View.Materials {
		source := syntax.NewSource(form.Files[m.File], []byte(m.Source), 0)
		ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("it took over %v", patience))
		wgsl, err := compiler.ForRenderer(ctx, source)
		cancel()
		if refusal, ok := errors.AsType[compiler.Errors](err); ok {
			refusals = append(refusals, refusal...)
		} else if _, ok := errors.AsType[*toolchain.MissingError](err); ok {
			g.Missing = fmt.Errorf("compiling %s: %w", source.Path, err)
			g.Notes = append(g.Notes, fmt.Sprintf("%s is left out: %v", m.Component.Name, err))
		} else if err != nil {
			return fmt.Errorf("compiling %s: %w", source.Path, err)
		} else {
			number := slices.Index(form.View.Components, m.Component)
			g.Components[number].Fields = fieldsOf(m.Component)
			defaults := scene.Defaults(form, m.Component).Append([]byte{})
			g.Materials = append(g.Materials, Material{number, m.Pass, m.Shader, wgsl, resourcesOf(m, source), defaults})
		}
	}
	if refusals != nil {
		return refusals
	}
	return nil
}

// resourcesOf relies on the checker, which has matched the shader's resources with the material's.
func resourcesOf(m *ir.Material, source *syntax.Source) []Resource {
	language, _ := shader.LanguageOf(source.Path)
	module, _ := shader.Read(language, source)
	resources := []Resource{}
	for _, r := range m.Resources {
		declared := module.Resources[slices.IndexFunc(module.Resources, func(d *shader.Resource) bool { return d.Group == r.Group && d.Binding == r.Binding })]
		members := make([]Member, len(r.Fields))
		for i, field := range r.Fields {
			if members[i].Field = field.Name; r.Kind == ir.Uniform {
				member := declared.Members[i]
				members[i] = Member{field.Name, member.Offset, member.Type.Number == shader.I32, member.Type.Lanes, max(member.Type.Count, 1)}
			}
		}
		resources = append(resources, Resource{declared.Kind, r.Group, r.Binding, declared.Size, members})
	}
	return resources
}
