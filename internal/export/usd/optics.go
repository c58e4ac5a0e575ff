package usd

import (
	"math"

	"github.com/formc/formc/internal/export/model"
)

func (w *writer) camera(lens model.Track[model.Lens]) {
	const film = 0.24 // 24 mm high: a lens's lengths are in tenths of a unit
	height := func(l model.Lens) float64 {
		if l.Perspective {
			return film
		}
		return 10 * l.Height
	}
	w.steps("token projection", model.Map(lens, func(l model.Lens) string {
		if l.Perspective {
			return `"perspective"`
		}
		return `"orthographic"`
	}))
	w.attribute("float horizontalAperture", model.Map(lens, func(l model.Lens) string { return number(height(l) * l.Width / l.Height) }))
	w.attribute("float verticalAperture", model.Map(lens, func(l model.Lens) string { return number(height(l)) }))
	w.attribute("float focalLength", model.Map(lens, func(l model.Lens) string { return number(film / 2 / math.Tan(l.Fov/2)) }))
	w.attribute("float2 clippingRange", model.Map(lens, func(l model.Lens) string { return tuple(l.Near, l.Far) }))
}

func (w *writer) light(name string, o *model.Object) {
	// Renderers differ on the units of light. These give about the same picture as glTF's.
	kind, white, metadata := "SphereLight", 4*math.Pi, []string(nil)
	switch o.Light[0].Value.Kind {
	case model.Directional:
		kind, white = "DistantLight", 1
	case model.Ambient:
		kind, white = "DomeLight", 1
	case model.Spot:
		metadata = []string{`prepend apiSchemas = ["ShapingAPI"]`}
	}
	w.prim("def "+kind, name, metadata, func() {
		w.place(o)
		w.attribute("color3f inputs:color", model.Map(o.Light, func(l model.Light) string { return vector(l.Color.RGB()) }))
		w.attribute("float inputs:intensity", model.Map(o.Light, func(l model.Light) string { return number(l.Intensity * white) }))
		if kind != "DomeLight" {
			w.line("bool inputs:normalize = true")
		}
		if kind == "SphereLight" {
			w.line("float inputs:radius = 0.05")
		}
		if metadata != nil {
			w.attribute("float inputs:shaping:cone:angle", model.Map(o.Light, func(l model.Light) string { return number(l.Cone * 180 / math.Pi) }))
			w.line("float inputs:shaping:cone:softness = %v", model.Penumbra)
		}
	})
}
