// Package export writes a Form's scenes as glTF or USD. docs/export.md says
// what becomes of each component.
//
// A recorder takes the scenes tick by tick and keeps what changes, as a
// model.Movie, which a [Format] writes. Start at [Shot.Film].
package export

import (
	"fmt"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

// maxTicks keeps the ticks' times apart in single precision.
const maxTicks = 4_000_000

// flip leads from axes with y down to axes with y up, and back.
var flip = model.Quaternion{1, 0, 0, 0}

// recorder makes a movie of scenes.
type recorder struct {
	form  *ir.Form
	movie model.Movie
	cast  cast
	props props

	world, screen *actor
	views         model.Track[view]

	// The flat parts: under a flat camera, under a 3D one, and on the screen.
	picture, signs, overlay stack
	lit                     map[*actor]bool // the lights that shone in the last tick
}

// newRecorder gives a recorder whose first scene is that of a tick.
func newRecorder(form *ir.Form, tick int) *recorder {
	return &recorder{
		form:  form,
		movie: model.Movie{Name: form.Name, Rate: form.Rate, First: tick, Last: tick - 1},
		props: newProps(form),
		world: newActor("World", tick), screen: newActor("Screen", tick),
		lit: map[*actor]bool{},
	}
}

// place is where a node is in one tick.
type place struct {
	*actor
	matrix model.Matrix // to the Form's coordinates, or the screen's
	depth  int64
	stack  *stack
	flat   bool // y runs down
}

// Add takes the scene of the next tick. After an error the recorder is of no use.
func (r *recorder) Add(s scene.Scene) error {
	if r.movie.Last++; r.movie.Last-r.movie.First > maxTicks {
		return fmt.Errorf("an animation lasts at most %d ticks", maxTicks)
	}
	r.cast.begin(r.movie.Last)
	camera, seen := lastCamera(s)
	world := place{actor: r.world, matrix: model.Rest.Matrix(), stack: &r.signs}
	if world.flat = seen.projection == flat; world.flat {
		world.stack = &r.picture
	}
	r.cast.show(r.world)
	r.cast.show(r.screen)
	r.cast.pose(r.world, flipped(model.Rest, world.flat))

	places := make([]place, len(s))
	for i, node := range s {
		parent := world
		if node.Parent >= 0 {
			parent = places[node.Parent]
		}
		places[i] = r.place(node, parent)
		for _, c := range node.Components {
			if err := r.dress(places[i], c); err != nil {
				return fmt.Errorf("at tick %d, the %s of the node %q: %w", r.movie.Last, c.Name, node.Path, err)
			}
		}
		r.keepData(places[i].actor, node)
	}
	if camera >= 0 {
		seen.aim(places[camera].matrix)
	}
	r.views.Set(r.movie.Last, seen)
	for _, s := range []*stack{&r.picture, &r.signs, &r.overlay} {
		s.settle(r.movie.Last)
	}
	r.switchOffLights()
	r.cast.end()
	return nil
}

func (r *recorder) place(node scene.Node, parent place) place {
	p, pose := parent, model.Rest
	if t, ok := node.BuiltIn("Transform"); ok {
		f := model.Fields{Component: t}
		if p.depth += t.Field("depth").N; f.Holds("screen") {
			p = place{actor: r.screen, matrix: model.Rest.Matrix(), depth: p.depth, stack: &r.overlay, flat: true}
		}
		pose = f.Pose()
		if p.flat && pose.Scale[2] == 0 { // which would press the layers together
			pose.Scale[2] = 1
		}
	}
	p.actor, p.matrix = r.cast.enter(role{parent: p.actor, name: node.Key, path: node.Path}), p.matrix.After(pose.Matrix())
	p.IsNode = true
	r.cast.pose(p.actor, pose)
	return p
}

func (r *recorder) dress(p place, c scene.Component) error {
	if !c.BuiltIn {
		return nil
	}
	switch f := (model.Fields{Component: c}); c.Name {
	case "Rect":
		return r.rect(p, f)
	case "Circle":
		return r.circle(p, f)
	case "Line":
		return r.line(p, f)
	case "Polygon":
		return r.polygon(p, f)
	case "Sprite":
		return r.sprite(p, f)
	case "Tiles":
		return r.tiles(p, f)
	case "Text":
		return r.text(p, f)
	case "Mesh":
		return r.mesh(p, f)
	case "Light":
		r.light(p, f)
	}
	return nil
}

// flipped gives the pose within a parent whose y runs the other way, if it does.
func flipped(pose model.Pose, opposite bool) model.Pose {
	if opposite {
		pose.At, pose.Turn = flip.Apply(pose.At), flip.After(pose.Turn)
	}
	return pose
}

// finish ends a recording of at least one scene.
func (r *recorder) finish() *model.Movie {
	views := model.Map(r.views, func(v view) view { return v.fitted(r.picture.drawn) })
	height := views[0].Value.height
	r.picture.spread(height/1000, height)
	r.overlay.spread(screenHeight/1000.0, screenHeight)
	r.signs.spread(0.002, 0.05)
	for _, a := range r.cast.actors {
		if a.lifts != nil {
			a.At = model.Map(a.lifts, lift.place)
		}
	}
	r.world.Scale = model.Map(views, func(v view) model.Vec {
		if v.projection == flat {
			return model.Vec{1, 1, r.picture.squash}
		}
		return model.Ones
	})
	r.movie.Objects = []*model.Object{r.world.Object, r.rig(views)}
	return &r.movie
}
