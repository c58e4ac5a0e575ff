package export

import (
	"math"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/export/shape"
)

// solid is a member of the enum Shape.
type solid string

func (s solid) geometry() (*model.Geometry, error) { return shape.Solid(string(s)), nil }

func (r *recorder) mesh(p place, f model.Fields) (err error) {
	var l look
	pose := model.Pose{Turn: model.Unturned, Scale: f.Vector("size")}
	if asset := f.Field("asset").Text; asset != "" {
		l, err = r.props.asset(asset)
	} else {
		name, color := f.Member("shape"), f.Color("color")
		material := model.Material{Color: color, Metallic: f.Number("metallic"), Roughness: f.Number("roughness"), Blend: color[3] < 1}
		if name == "plane" { // whose height may well be given as 0, which would lose its normal
			pose.Scale[1], material.DoubleSided = 1, true
		}
		l, err = r.props.simple(name, solid(name), material)
	}
	p.stack.solid = true
	r.piece(p, l, 0, flipped(pose, p.flat))
	return err
}

func (r *recorder) light(p place, f model.Fields) {
	kind := f.Member("kind")
	a := r.cast.enter(role{parent: p.actor, name: f.Name, kind: kind})
	r.cast.pose(a, flipped(model.Pose{Turn: model.Facing(f.Vector("direction")), Scale: model.Ones}, p.flat))
	light := model.Light{
		Kind: model.LightKind(kind), Color: f.Color("color"), Intensity: max(0, f.Number("intensity")),
		Range: max(0, f.Number("range")), Cone: min(max(f.Number("cone"), 0.001), math.Pi/2-0.001),
	}
	if len(a.Light) == 0 && r.movie.First < r.cast.tick {
		a.Light.Set(r.movie.First, off(light))
	}
	a.Light.Set(r.cast.tick, light)
	r.lit[a] = true
}

// switchOffLights deals with the hidden ones, which a scale of 0 would not put out.
func (r *recorder) switchOffLights() {
	for a := range r.lit {
		if a.last < r.cast.tick {
			a.Light.Set(r.cast.tick, off(a.Light[len(a.Light)-1].Value))
			delete(r.lit, a)
		}
	}
}

func off(light model.Light) model.Light {
	light.Intensity = 0
	return light
}
