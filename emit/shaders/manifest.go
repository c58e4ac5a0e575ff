package shaders

import (
	"slices"

	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/shader/compiler"
	"github.com/formc/formc/ir"
)

// manifestFormat changes when a reader of the last one could misread the next.
const manifestFormat = 1

type manifest struct {
	Format    int        `json:"format"`
	Form      string     `json:"form"`
	Materials []material `json:"materials"`
}

type material struct {
	Name      string    `json:"name"`
	Pass      bool      `json:"pass"`
	Source    string    `json:"source"`
	WGSL      string    `json:"wgsl"`
	SPIRV     string    `json:"spirv"`
	MSL       string    `json:"msl"`
	HLSL      string    `json:"hlsl"`
	Entries   []entry   `json:"entries"`
	Bindings  []binding `json:"bindings"`
	Tolerance tolerance `json:"tolerance"`
}

type entry struct {
	Stage    shader.Stage `json:"stage"`
	Name     string       `json:"name"`
	MSLName  string       `json:"msl_name"`
	HLSLName string       `json:"hlsl_name"`
	GLSL     string       `json:"glsl"`
}

type binding struct {
	Name     string      `json:"name"`
	Kind     shader.Kind `json:"kind"`
	Group    int         `json:"group"`
	Binding  int         `json:"binding"`
	MSLIndex int         `json:"msl_index"`
	Size     int         `json:"size,omitempty"`
	Members  []member    `json:"members,omitempty"`
	Image    string      `json:"image,omitempty"`
}

type member struct {
	Name    string    `json:"name"`
	Type    string    `json:"type"`
	Offset  int       `json:"offset"`
	Default []float64 `json:"default,omitempty"`
}

type tolerance struct {
	Error int     `json:"error"`
	Share float64 `json:"share"`
}

// describe adds a material's files, and gives its part of the manifest.
func (f *folder) describe(form *ir.Form, m *ir.Material, p *compiler.Program) material {
	name := m.Component.Name
	if names.IsDevice(name) {
		name += "_"
	}
	described := material{
		Name: m.Component.Name, Pass: m.Pass, Source: m.Shader, Bindings: []binding{}, Tolerance: tolerance(m.Tolerance),
		WGSL: f.add(name, "wgsl", p.WGSL), SPIRV: f.add(name, "spv", p.SPIRV), MSL: f.add(name, "metal", p.MSL), HLSL: f.add(name, "hlsl", p.HLSL),
	}
	for _, e := range p.Entries {
		glsl := f.add(name+"."+e.Name, e.Extension()+".glsl", e.GLSL)
		described.Entries = append(described.Entries, entry{e.Stage, e.Name, e.MSL, e.HLSL, glsl})
	}
	for _, b := range p.Bindings {
		var fields []*ir.Field // none in the renderer's group
		if i := slices.IndexFunc(m.Resources, func(r *ir.Resource) bool { return r.Name == b.Name }); i >= 0 {
			fields = m.Resources[i].Fields
		}
		described.Bindings = append(described.Bindings, describeBinding(form, b, fields))
	}
	return described
}

func describeBinding(form *ir.Form, b compiler.Binding, fields []*ir.Field) binding {
	described := binding{Name: b.Name, Kind: b.Kind, Group: b.Group, Binding: b.Binding, MSLIndex: b.MetalIndex, Size: b.Size}
	if b.Kind == shader.Texture && fields != nil && fields[0].Default != nil {
		described.Image = form.Strings[fields[0].Default.N]
	}
	if b.Size == 0 { // not a uniform, or one of another renderer's whose layout is unknown
		return described
	}
	for i, m := range b.Members {
		described.Members = append(described.Members, member{Name: m.Name, Type: m.Type.In(shader.WGSL), Offset: m.Offset})
		if fields != nil && fields[i].Default != nil {
			described.Members[i].Default = lanes(fields[i].Type, *fields[i].Default)
		}
	}
	return described
}

// lanes gives the numbers that a shader sees of a value.
func lanes(t *ir.Type, v ir.Value) (numbers []float64) {
	switch t.Class {
	case ir.Fixed:
		return []float64{float64(v.N) / ir.One}
	case ir.Color:
		for shift := 24; shift >= 0; shift -= 8 {
			numbers = append(numbers, float64(v.N>>shift&0xff)/0xff)
		}
	case ir.Vector:
		for i, part := range v.Items {
			numbers = append(numbers, lanes(t.Fields[i].Type, part)...)
		}
	case ir.Array:
		for _, part := range v.Items {
			numbers = append(numbers, lanes(t.Elem, part)...)
		}
	default:
		return []float64{float64(v.N)}
	}
	return numbers
}
