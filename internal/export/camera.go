package export

import (
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/scene"
)

// screenHeight is that of the screen's coordinates.
const screenHeight = 18

// Members of the enum Projection.
const (
	flat        = "flat"
	perspective = "perspective"
)

// view is how one tick is seen.
type view struct {
	projection    string
	fits          bool // there is no camera
	at, target    model.Vec
	turn          model.Quaternion
	width, height float64
	fov           float64
	near, far     float64
	background    model.Color
}

// lastCamera gives the node whose camera counts, or -1, and its view, yet to be aimed.
// Values that no camera can have become the nearest that one can.
func lastCamera(s scene.Scene) (node int, v view) {
	const least = 0.001
	for i, node := range slices.Backward(s) {
		if c, ok := node.BuiltIn("Camera"); ok {
			f := model.Fields{Component: c}
			size, near := f.Vector("size"), max(f.Number("near"), least)
			return i, view{
				projection: f.Member("projection"), target: f.Vector("target"), background: f.Color("background"),
				width: max(math.Abs(size[0]), least), height: max(math.Abs(size[1]), least),
				fov: min(max(f.Number("fov"), least), math.Pi-least), near: near, far: max(f.Number("far"), near*(1+least)),
			}
		}
	}
	return -1, view{projection: flat, fits: true, fov: 1, turn: model.Unturned, background: model.Color{3: 1}}
}

// aim takes the camera's place from its node's, and gives it with y up.
func (v *view) aim(m model.Matrix) {
	at, right := m.At.Rounded(), m.X.Rounded()
	if v.projection == flat {
		v.at, v.turn = model.Vec{at[0], -at[1]}, model.About(model.Z, -math.Atan2(right[1], right[0]))
	} else {
		v.at, v.turn = at, model.Facing(v.target.Minus(at))
	}
}

// fitted gives a view without a camera its place and size: 16 by 9, with a margin around all that is drawn.
func (v view) fitted(drawn model.Box) view {
	if v.fits {
		size, centre := drawn.Max.Minus(drawn.Min), drawn.Min.Plus(drawn.Max).Times(0.5)
		if v.height = 1.05 * max(size[1], size[0]*9/16); v.height < 0.001 {
			v.height = screenHeight
		}
		v.at, v.width = model.Vec{centre[0], -centre[1]}, v.height*16/9
	}
	return v
}

// rig gives the object that carries the camera, the screen before it and a
// flat picture's background.
func (r *recorder) rig(views model.Track[view]) *model.Object {
	var c cast
	rig := newActor("View", r.movie.First)
	for _, key := range views {
		v := key.Value
		c.begin(key.Tick)
		c.show(rig)
		if v.projection == flat {
			reach, margin := r.picture.reach, views[0].Value.height
			v.at[2], v.near, v.far = reach+2*margin, margin/2, 2*reach+3*margin
			r.backdrop(&c, rig, v, 2*reach+2.01*margin)
		}
		c.pose(rig, model.Pose{At: v.at, Turn: v.turn, Scale: model.Ones})
		camera := c.enter(role{parent: rig, name: "Camera"})
		c.pose(camera, model.Rest)
		camera.Lens.Set(key.Tick, model.Lens{
			Perspective: v.projection == perspective, Width: v.width, Height: v.height, Fov: v.fov, Near: v.near, Far: v.far,
		})
		c.pose(r.screen, v.screen(r.overlay.squash))
		c.end()
	}
	if len(r.screen.Children) > 0 {
		rig.Children = append(rig.Children, r.screen.Object)
	}
	return rig.Object
}

func (r *recorder) backdrop(c *cast, rig *actor, v view, distance float64) {
	if v.background[3] > 0 {
		l, _ := r.props.simple("Background", unitSquare, paint(v.background)) // a square is not intricate
		pose := model.Pose{At: model.Z.Times(-distance), Turn: flip, Scale: model.Vec{v.width, v.height, 1}}
		c.pose(c.enter(role{parent: rig, name: l.mesh.Name, mesh: l.mesh}), pose)
	}
}

// screen makes the screen's coordinates fill the view, from close by.
func (v view) screen(squash float64) model.Pose {
	distance := min(max(2*v.near, 0.5), (v.near+v.far)/2)
	height, thickness := v.height, (distance-v.near)/2
	if v.projection == perspective { // where the nearer layers look larger
		height, thickness = 2*distance*math.Tan(v.fov/2), min(thickness, distance/200)
	}
	corner := model.Vec{-height / 2 * v.width / v.height, height / 2, -distance}
	return model.Pose{At: corner, Turn: flip, Scale: model.Vec{height, height, thickness * squash}.Times(1.0 / screenHeight)}
}
