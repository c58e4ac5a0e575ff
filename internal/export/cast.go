package export

import (
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// cast keeps the objects of a movie from tick to tick. One that enters in a
// tick is shown, and one that does not is hidden. So is one whose mesh changes:
// another takes its place, since few programs can play a change of material or
// of geometry.
type cast struct {
	tick    int
	actors  map[role]*actor
	present []*actor // those that have entered in this tick
}

// role is what makes an actor the same one in another tick.
type role struct {
	parent *actor
	name   string
	path   string // of a node
	mesh   *model.Mesh
	kind   string // of a light
	nth    int    // among those that are otherwise alike
}

type actor struct {
	*model.Object
	first, last int      // the ticks in which it was shown
	showing     []*actor // the children that were shown in its last tick

	lifts model.Track[lift] // what becomes At, for a flat part
}

func newActor(name string, tick int) *actor {
	return &actor{Object: &model.Object{Name: name}, first: tick}
}

func (c *cast) begin(tick int) { c.tick, c.present = tick, c.present[:0] }

// enter shows the actor in a role, whose parent has entered.
func (c *cast) enter(r role) *actor {
	a := c.actors[r]
	if a == nil {
		if c.actors == nil {
			c.actors = map[role]*actor{}
		}
		a = newActor(r.name, c.tick)
		c.actors[r], a.Mesh = a, r.mesh
		if r.parent.Children = append(r.parent.Children, a.Object); r.parent.first < c.tick {
			a.Shown.Set(r.parent.first, false)
		}
	}
	if len(a.Shown) == 0 || !a.Shown[len(a.Shown)-1].Value {
		r.parent.showing = append(r.parent.showing, a)
	}
	c.show(a)
	return a
}

func (c *cast) show(a *actor) {
	a.Shown.Set(c.tick, true)
	a.last, c.present = c.tick, append(c.present, a)
}

func (c *cast) pose(a *actor, pose model.Pose) {
	a.At.Set(c.tick, pose.At)
	a.Turn.Set(c.tick, pose.Turn)
	a.Scale.Set(c.tick, pose.Scale)
}

// end hides those that have not entered, but not their children, who go with them.
func (c *cast) end() {
	for _, parent := range c.present {
		parent.showing = slices.DeleteFunc(parent.showing, func(child *actor) bool {
			child.Shown.Set(c.tick, child.last == c.tick)
			return child.last < c.tick
		})
	}
}
