package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// cameras gives a node its camera. That cannot change its projection, so if the
// lens does, a child gets the other one.
func (w *writer) cameras(n *node, lens model.Track[model.Lens]) {
	for _, perspective := range []bool{lens[0].Value.Perspective, !lens[0].Value.Perspective} {
		own := slices.DeleteFunc(slices.Clone(lens), func(key model.Key[model.Lens]) bool { return key.Value.Perspective != perspective })
		if n.Camera == nil {
			n.Camera = new(w.camera(own))
		} else if len(own) > 0 {
			n.Children = append(n.Children, add(&w.Nodes, &node{Name: "Other camera", Camera: new(w.camera(own))}))
		}
	}
}

func (w *writer) camera(lens model.Track[model.Lens]) int {
	kind, settings := "orthographic", object{}
	set := func(name string, of func(model.Lens) float64) {
		settings[name] = pointed(w, fmt.Sprintf("/cameras/%d/%s/%s", len(w.Cameras), kind, name), model.Map(lens, of), scalar)[0]
	}
	if lens[0].Value.Perspective {
		kind = "perspective"
		set("yfov", func(l model.Lens) float64 { return l.Fov })
		set("aspectRatio", func(l model.Lens) float64 { return l.Width / l.Height })
	} else {
		set("xmag", func(l model.Lens) float64 { return l.Width / 2 })
		set("ymag", func(l model.Lens) float64 { return l.Height / 2 })
	}
	set("znear", func(l model.Lens) float64 { return l.Near })
	set("zfar", func(l model.Lens) float64 { return l.Far })
	return add(&w.Cameras, object{"name": "Camera", "type": kind, kind: settings})
}

// sides are the directions from which an ambient light shines, as glTF has no such light.
var sides = []model.Vec{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

func (w *writer) light(n *node, light model.Track[model.Light]) {
	w.use(lightsExtension)
	path, kind := fmt.Sprintf("/extensions/%s/lights/%d/", lightsExtension, len(w.lights)), light[0].Value.Kind
	number := func(name string, of func(model.Light) float64) float32 {
		return pointed(w, path+name, model.Map(light, of), scalar)[0]
	}
	// White reflects 1/π of the light that falls on it, and on average a surface gets 1.5 of the sides'.
	white, written := math.Pi, object{"name": kind, "type": kind}
	if kind == model.Ambient {
		white, written["type"] = math.Pi/1.5, model.Directional
	}
	written["color"] = pointed(w, path+"color", model.Map(light, func(l model.Light) model.Vec { return l.Color.RGB() }), vector)
	written["intensity"] = number("intensity", func(l model.Light) float64 { return l.Intensity * white })
	ranged := slices.ContainsFunc(light, func(key model.Key[model.Light]) bool { return key.Value.Range > 0 })
	if ranged && (kind == model.Point || kind == model.Spot) {
		const endless = 1 << 32
		written["range"] = number("range", func(l model.Light) float64 { return cmp.Or(l.Range, endless) })
	}
	if kind == model.Spot {
		written["spot"] = object{
			"innerConeAngle": number("spot/innerConeAngle", func(l model.Light) float64 { return l.Cone * (1 - model.Penumbra) }),
			"outerConeAngle": number("spot/outerConeAngle", func(l model.Light) float64 { return l.Cone }),
		}
	}
	shines := extensions{Lights: &lights{Light: new(add(&w.lights, written))}}
	if kind != model.Ambient {
		n.Extensions = shines
		return
	}
	for _, side := range sides {
		n.Children = append(n.Children, add(&w.Nodes, &node{Name: "Side", Rotation: quaternion(model.Facing(side)), Extensions: shines}))
	}
}
