package gltf

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

func (w *writer) mesh(m *model.Mesh) int {
	return w.once(m, func() int {
		written := mesh{Name: m.Name}
		for _, s := range m.Surfaces {
			p := w.primitive(s.Geometry)
			p.Material = new(w.once(s.Material, func() int { return add(&w.Materials, w.material(s.Material)) }))
			written.Primitives = append(written.Primitives, p)
		}
		return add(&w.Meshes, written)
	})
}

func (w *writer) primitive(g *model.Geometry) primitive {
	return w.primitives[w.once(g, func() int {
		p := primitive{Attributes: map[string]int{}, Indices: new(w.indices(g))}
		attribute := func(name string, width, count int, element func(int) []float64) {
			var numbers []float32
			for i := range count {
				numbers = append(numbers, singles(element(i)...)...)
			}
			if count > 0 {
				p.Attributes[name] = w.floats(numbers, width, vertexBuffer, name == "POSITION")
			}
		}
		attribute("POSITION", 3, len(g.Points), func(i int) []float64 { return g.Points[i][:] })
		attribute("NORMAL", 3, len(g.Normals), func(i int) []float64 { return g.Normals[i][:] })
		attribute("TANGENT", 4, len(g.Tangents), func(i int) []float64 { return g.Tangents[i][:] })
		attribute("TEXCOORD_0", 2, len(g.UVs), func(i int) []float64 { return g.UVs[i][:] })
		attribute("COLOR_0", 3, len(g.Colors), func(i int) []float64 { return g.Colors[i][:] })
		return add(&w.primitives, p)
	})]
}

func (w *writer) indices(g *model.Geometry) int {
	a := accessor{elements: elements{ComponentType: typeUint32}, Type: "SCALAR", Count: len(g.Indices)}
	if len(g.Points) >= 1<<16 {
		return w.accessor(a, g.Indices, indexBuffer)
	}
	short := make([]uint16, len(g.Indices))
	for i, index := range g.Indices {
		short[i] = uint16(index)
	}
	a.ComponentType = typeUint16
	return w.accessor(a, short, indexBuffer)
}

// floats writes an accessor of elements with width numbers each.
func (w *writer) floats(numbers []float32, width, use int, bounded bool) int {
	a := accessor{elements: elements{ComponentType: typeFloat}, Count: len(numbers) / width}
	a.Type = []string{"SCALAR", "VEC2", "VEC3", "VEC4"}[width-1]
	if bounded {
		a.Min, a.Max = slices.Clone(numbers[:width]), slices.Clone(numbers[:width])
		for i, x := range numbers {
			a.Min[i%width], a.Max[i%width] = min(a.Min[i%width], x), max(a.Max[i%width], x)
		}
	}
	return w.accessor(a, numbers, use)
}

// accessor writes a slice of numbers, unless the same ones are there already.
func (w *writer) accessor(a accessor, numbers any, use int) int {
	content, _ := binary.Append(nil, binary.LittleEndian, numbers) // they have a fixed size
	type key struct {
		content    [sha256.Size]byte
		count, use int
		bounded    bool
	}
	return w.once(key{sha256.Sum256(content), a.Count, use, a.Min != nil}, func() int {
		a.BufferView = new(w.view(content, use))
		return add(&w.Accessors, a)
	})
}

func (w *writer) view(content []byte, use int) int {
	w.data = append(w.data, make([]byte, -len(w.data)&3)...)
	view := bufferView{ByteOffset: len(w.data), ByteLength: len(content), Target: use}
	w.data = append(w.data, content...)
	return add(&w.BufferViews, view)
}

func (w *writer) material(m model.Material) (written material) {
	written = material{
		DoubleSided: m.DoubleSided, EmissiveFactor: [3]float32(vector(m.Emissive)),
		NormalTexture: w.texture(m.NormalMap), OcclusionTexture: w.texture(m.OcclusionMap), EmissiveTexture: w.texture(m.EmissiveMap),
	}
	pbr := &written.PBR
	pbr.BaseColorFactor, pbr.BaseColorTexture = singles(m.Color[:]...), w.texture(m.ColorMap)
	pbr.MetallicFactor, pbr.RoughnessFactor = new(float32(m.Metallic)), new(float32(m.Roughness))
	pbr.MetallicRoughnessTexture = w.texture(m.MetallicRoughnessMap)
	if m.Blend {
		written.AlphaMode = "BLEND"
	} else if m.Cutoff > 0 {
		written.AlphaMode, written.AlphaCutoff = "MASK", new(float32(m.Cutoff))
	}
	if m.Unlit {
		w.use(unlitExtension)
		written.Extensions.Unlit = &struct{}{}
	}
	return written
}

func (w *writer) texture(t model.Texture) *textureInfo {
	if t.Image == nil {
		return nil
	}
	return &textureInfo{Index: w.once(t, func() int {
		s := sampler{MagFilter: linear, WrapS: wraps[t.Wrap[0]], WrapT: wraps[t.Wrap[1]]}
		if t.Sharp {
			s.MagFilter, s.MinFilter = nearest, nearest
		}
		source := w.once(t.Image, func() int {
			return add(&w.Images, image{MimeType: "image/" + t.Format, BufferView: new(w.view(t.File, 0))})
		})
		return add(&w.Textures, texture{Source: &source, Sampler: new(w.once(s, func() int { return add(&w.Samplers, s) }))})
	})}
}
