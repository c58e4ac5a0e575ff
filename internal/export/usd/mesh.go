package usd

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/export/model"
)

func (w *writer) surface(name string, s model.Surface, more func()) {
	shape := fmt.Sprintf("prepend references = </%s/%s/Shape%d>", w.root, shapes, w.geometries.number(s.Geometry))
	w.prim("def Mesh", name, []string{shape, `prepend apiSchemas = ["MaterialBindingAPI"]`}, func() {
		w.line("rel material:binding = <%s>", w.materialPath(s.Material))
		if !s.Material.Tinted {
			w.line("color3f[] primvars:displayColor = [%s]", vector(s.Material.Color.RGB()))
		}
		if s.Material.Blend {
			w.line("float[] primvars:displayOpacity = [%s]", number(s.Material.Color[3]))
		}
		if s.Material.DoubleSided {
			w.line("uniform bool doubleSided = true")
		}
		more()
	})
}

func (w *writer) geometry(g *model.Geometry) {
	const byVertex = `(interpolation = "vertex")`
	var box model.Box
	box.Include(g.Points...)
	w.line(`uniform token subdivisionScheme = "none"`)
	w.line("float3[] extent = [%s, %s]", vector(box.Min), vector(box.Max))
	w.line("point3f[] points = %s", array(g.Points, vector))
	w.line("int[] faceVertexCounts = [3%s]", strings.Repeat(", 3", len(g.Indices)/3-1))
	w.line("int[] faceVertexIndices = %s", array(g.Indices, func(i uint32) string { return strconv.Itoa(int(i)) }))
	if g.Normals != nil {
		w.line("normal3f[] normals = %s %s", array(g.Normals, vector), byVertex)
	}
	if g.UVs != nil {
		w.line("texCoord2f[] primvars:st = %s %s", array(g.UVs, func(uv [2]float64) string { return tuple(uv[0], 1-uv[1]) }), byVertex)
	}
	if g.Colors != nil {
		w.line("color3f[] primvars:displayColor = %s %s", array(g.Colors, vector), byVertex)
	}
}

func (w *writer) materialPath(m model.Material) string {
	return fmt.Sprintf("/%s/%s/Material%d", w.root, materials, w.materials.number(m))
}

// input is one of a UsdPreviewSurface: a value, or else another shader's output.
type input struct{ declaration, value, source string }

// material writes a UsdPreviewSurface. An unlit one reflects nothing, and gives off its colour.
func (w *writer) material(m model.Material) {
	own := w.materialPath(m)
	w.line("token outputs:surface.connect = <%s/Surface.outputs:surface>", own)
	textured := false
	texture := func(name string, t model.Texture, space string, scale, bias model.Color) func(output string) string {
		if t.Image == nil {
			return func(string) string { return "" }
		}
		textured = true
		w.texture(own, name, t, space, scale, bias)
		return func(output string) string { return name + ".outputs:" + output }
	}
	colorMap := texture("Color", m.ColorMap, "sRGB", m.Color, model.Color{})
	color := input{"color3f inputs:diffuseColor", vector(m.Color.RGB()), colorMap("rgb")}
	if m.Tinted && color.source == "" {
		w.primvar("Tint", "float3", "displayColor")
		color.source = "Tint.outputs:result"
	}
	var inputs []input
	if m.Unlit {
		inputs = []input{
			{color.declaration, "(0, 0, 0)", ""}, {"color3f inputs:emissiveColor", color.value, color.source},
			{"float inputs:ior", "1", ""}, {"float inputs:roughness", "1", ""},
		}
	} else {
		finish := texture("Finish", m.MetallicRoughnessMap, "raw", model.Color{1, m.Roughness, m.Metallic, 1}, model.Color{})
		glow := texture("Glow", m.EmissiveMap, "sRGB", model.Color{m.Emissive[0], m.Emissive[1], m.Emissive[2], 1}, model.Color{})
		inputs = []input{
			color, {"color3f inputs:emissiveColor", vector(m.Emissive), glow("rgb")},
			{"float inputs:metallic", number(m.Metallic), finish("b")}, {"float inputs:roughness", number(m.Roughness), finish("g")},
			{"normal3f inputs:normal", "", texture("Normal", m.NormalMap, "raw", model.Color{2, 2, 2, 1}, model.Color{-1, -1, -1, 0})("rgb")},
			{"float inputs:occlusion", "", texture("Occlusion", m.OcclusionMap, "raw", model.White, model.Color{})("r")},
		}
	}
	if m.Blend || m.Cutoff > 0 {
		inputs = append(inputs, input{"float inputs:opacity", number(m.Color[3]), colorMap("a")})
	}
	if m.Blend {
		inputs = append(inputs, input{"token inputs:opacityMode", `"presence"`, ""})
	} else if m.Cutoff > 0 {
		inputs = append(inputs, input{"float inputs:opacityThreshold", number(m.Cutoff), ""})
	}
	if textured {
		w.primvar("Place", "float2", "st")
	}
	w.shader("Surface", "UsdPreviewSurface", func() {
		for _, in := range inputs {
			if in.source != "" {
				w.line("%s.connect = <%s/%s>", in.declaration, own, in.source)
			} else if in.value != "" {
				w.line("%s = %s", in.declaration, in.value)
			}
		}
		w.line("token outputs:surface")
	})
}

func (w *writer) shader(name, id string, body func()) {
	w.prim("def Shader", name, nil, func() {
		w.line("uniform token info:id = %q", id)
		body()
	})
}

func (w *writer) primvar(name, kind, primvar string) {
	w.shader(name, "UsdPrimvarReader_"+kind, func() {
		w.line("string inputs:varname = %q", primvar)
		w.line("%s outputs:result", kind)
	})
}

func (w *writer) texture(material, name string, t model.Texture, space string, scale, bias model.Color) {
	wraps := []string{model.Clamp: "clamp", model.Repeat: "repeat", model.Mirror: "mirror"}
	w.shader(name, "UsdUVTexture", func() {
		w.line("asset inputs:file = @./%s@", w.image(t))
		w.line("float2 inputs:st.connect = <%s/Place.outputs:result>", material)
		w.line("token inputs:sourceColorSpace = %q", space)
		w.line("token inputs:wrapS = %q", wraps[t.Wrap[0]])
		w.line("token inputs:wrapT = %q", wraps[t.Wrap[1]])
		w.line("float4 inputs:scale = %s", tuple(scale[:]...))
		w.line("float4 inputs:bias = %s", tuple(bias[:]...))
		w.line("float3 outputs:rgb")
		for _, channel := range "rgba" {
			w.line("float outputs:%c", channel)
		}
	})
}

// image gives the path of a texture's file. USD always blends pixels, so a sharp one is enlarged.
func (w *writer) image(t model.Texture) string {
	const largest, mostFactor = 2048, 16
	if w.paths[t] == "" {
		image := t.Image
		if factor := min(largest/max(t.Width, t.Height), mostFactor); t.Sharp && factor > 1 {
			image = t.Enlarged(factor)
		}
		digest := sha256.Sum256(image.File)
		file := emit.File{Path: path.Join(w.folder, fmt.Sprintf("%x.%s", digest[:8], image.Format)), Content: image.File}
		if w.paths[t] = file.Path; !slices.ContainsFunc(w.images, func(f emit.File) bool { return f.Path == file.Path }) {
			w.images = append(w.images, file)
		}
	}
	return w.paths[t]
}
