package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// surfaces gives the primitives of a node's mesh that have triangles.
func (r *reader) surfaces(number int) (all []model.Surface, err error) {
	m, err := item("mesh", r.Meshes, *r.Nodes[number].Mesh)
	if err != nil {
		return nil, err
	}
	place, err := r.bound(number)
	if err != nil {
		return nil, err
	}
	for _, p := range m.Primitives {
		const overhead = 256
		if err := r.spend(overhead); err != nil {
			return nil, err
		}
		if _, placed := p.Attributes["POSITION"]; !placed || p.Mode != nil && *p.Mode < triangles {
			continue
		}
		s, err := r.surface(p, place)
		if err != nil {
			return nil, err
		}
		if len(s.Indices) > 0 {
			all = append(all, s)
		}
	}
	return all, nil
}

func (r *reader) surface(p primitive, place model.Matrix) (s model.Surface, err error) {
	var mapping *textureInfo
	if s.Material, mapping, err = r.material(p.Material); err != nil {
		return s, err
	}
	s.Geometry = &model.Geometry{}
	attribute := func(name string, take func([]float64), types ...string) {
		number, present := p.Attributes[name]
		if !present || err != nil {
			return
		}
		var t table
		if t, err = r.read(number, types...); err == nil && s.Points != nil && t.len() != len(s.Points) {
			err = fmt.Errorf("its %s has %d elements, for %d vertices", name, t.len(), len(s.Points))
		}
		for i := 0; err == nil && i < t.len(); i++ {
			take(t.row(i))
		}
	}
	attribute("POSITION", func(v []float64) { s.Points = append(s.Points, place.Point(model.Vec(v)).Rounded()) }, "VEC3")
	attribute("NORMAL", func(v []float64) { s.Normals = append(s.Normals, place.Normal(model.Vec(v))) }, "VEC3")
	if s.Normals != nil && s.Material.NormalMap.Image != nil {
		attribute("TANGENT", func(v []float64) {
			t := place.Direction(model.Vec(v)).Unit(model.X)
			s.Tangents = append(s.Tangents, [4]float64{t[0], t[1], t[2], math.Copysign(1, v[3]*place.Determinant())})
		}, "VEC4")
	}
	// USD cannot multiply by a material's colour, so that goes into the vertices'.
	tint := s.Material.Color
	attribute("COLOR_0", func(v []float64) {
		s.Colors = append(s.Colors, model.Vec{share(v[0]) * tint[0], share(v[1]) * tint[1], share(v[2]) * tint[2]})
		s.Material.Tinted, s.Material.Color = true, model.Color{1, 1, 1, tint[3]}
	}, "VEC3", "VEC4")
	if mapping != nil {
		name := fmt.Sprintf("TEXCOORD_%d", mapping.TexCoord)
		if attribute(name, func(v []float64) { s.UVs = append(s.UVs, mapping.Extensions.Transform.apply(v)) }, "VEC2"); s.UVs == nil {
			err = cmp.Or(err, fmt.Errorf("its mesh has a texture, and no %s", name))
		}
	}
	if err == nil {
		s.Indices, err = r.triangles(p, len(s.Points), place.Determinant() < 0)
	}
	return s, err
}

func share(x float64) float64 { return min(max(x, 0), 1) }

func (t *textureTransform) apply(uv []float64) [2]float64 {
	if t == nil {
		return [2]float64(uv)
	}
	scale := cmp.Or(t.Scale, &[2]float64{1, 1})
	u, v := uv[0]*scale[0], uv[1]*scale[1]
	sin, cos := math.Sincos(t.Rotation)
	return [2]float64{t.Offset[0] + cos*u + sin*v, t.Offset[1] - sin*u + cos*v}
}

func (r *reader) triangles(p primitive, vertices int, mirrored bool) (indices []uint32, err error) {
	count, vertex := vertices, func(i int) uint32 { return uint32(i) }
	if p.Indices != nil {
		t, err := r.read(*p.Indices, "SCALAR")
		if err != nil {
			return nil, err
		}
		if slices.Min(t.numbers) < 0 || slices.Max(t.numbers) >= float64(vertices) {
			return nil, fmt.Errorf("accessor %d has an index beyond its mesh's %d vertices", *p.Indices, vertices)
		}
		count, vertex = t.len(), func(i int) uint32 { return uint32(t.numbers[i]) }
	}
	mode := *cmp.Or(p.Mode, new(triangles))
	if mode > triangleFan {
		return nil, fmt.Errorf("there is no mode %d", mode)
	}
	for i := 0; i+2 < count; i++ {
		a, b, c := vertex(i), vertex(i+1), vertex(i+2)
		if mode == triangleFan {
			a = vertex(0)
		}
		if mirrored != (mode == triangleStrip && i%2 == 1) {
			b, c = c, b
		}
		if (mode != triangles || i%3 == 0) && a != b && b != c && c != a {
			indices = append(indices, a, b, c)
		}
	}
	return indices, nil
}

// material also gives its first texture, whose coordinates then serve them all.
func (r *reader) material(number *int) (m model.Material, mapping *textureInfo, err error) {
	var given material
	if number != nil {
		if given, err = item("material", r.Materials, *number); err != nil {
			return m, nil, err
		}
	}
	factor := func(x *float32, standard float32) float64 { return share(float64(*cmp.Or(x, &standard))) }
	m = model.Material{
		Color: model.White, Metallic: factor(given.PBR.MetallicFactor, 1), Roughness: factor(given.PBR.RoughnessFactor, 1),
		Unlit: given.Extensions.Unlit != nil, DoubleSided: given.DoubleSided, Blend: given.AlphaMode == "BLEND",
	}
	for i := range min(len(m.Color), len(given.PBR.BaseColorFactor)) {
		m.Color[i] = share(float64(given.PBR.BaseColorFactor[i]))
	}
	for i, x := range given.EmissiveFactor {
		m.Emissive[i] = share(float64(x))
	}
	if given.AlphaMode == "MASK" {
		m.Cutoff = factor(given.AlphaCutoff, 0.5)
	}
	load := func(info *textureInfo) (t model.Texture) {
		if info != nil && err == nil {
			mapping = cmp.Or(mapping, info)
			t, err = r.texture(info.Index)
		}
		return t
	}
	m.ColorMap, m.MetallicRoughnessMap = load(given.PBR.BaseColorTexture), load(given.PBR.MetallicRoughnessTexture)
	m.NormalMap, m.EmissiveMap, m.OcclusionMap = load(given.NormalTexture), load(given.EmissiveTexture), load(given.OcclusionTexture)
	return m, mapping, err
}

func (r *reader) texture(number int) (t model.Texture, err error) {
	given, err := item("texture", r.Textures, number)
	if err != nil {
		return t, err
	}
	var s sampler
	if given.Sampler != nil {
		if s, err = item("sampler", r.Samplers, *given.Sampler); err != nil {
			return t, err
		}
	}
	t = model.Texture{Sharp: s.MagFilter == nearest, Wrap: [2]model.Wrap{model.Repeat, model.Repeat}}
	for axis, wrap := range []int{s.WrapS, s.WrapT} {
		if i := slices.Index(wraps, wrap); i >= 0 {
			t.Wrap[axis] = model.Wrap(i)
		}
	}
	source := cmp.Or(given.Source, cmp.Or(given.Extensions.WebP, &given).Source)
	if source == nil {
		return t, fmt.Errorf("texture %d has no image that formc can read", number)
	}
	if r.images[*source] == nil {
		if r.images[*source], err = r.image(*source); err != nil {
			return t, fmt.Errorf("image %d: %w", *source, err)
		}
	}
	t.Image = r.images[*source]
	return t, nil
}

func (r *reader) image(number int) (*model.Image, error) {
	var file []byte
	given, err := item("image", r.Images, number)
	switch {
	case err != nil:
	case given.BufferView != nil:
		file, _, err = r.view(*given.BufferView)
	case given.URI != "":
		file, err = r.fetch(given.URI)
	default:
		err = errors.New("it has no content")
	}
	if err != nil {
		return nil, err
	}
	m, err := model.ReadImage(file)
	if err != nil {
		return nil, err
	}
	return m, r.spend(m.Width * m.Height / 16)
}
