package pick

import (
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

const (
	screenHeight = 18
	least        = 0.001 // values that no camera can have become the nearest that one can
	coplanar     = 0.002 // the share by which the distances of flat marks in one plane may differ
)

// camera is a way to look at the world.
type camera struct {
	flat, perspective  bool
	width, height      float64 // of what it shows; in perspective, at a distance of 1
	near, far          float64
	eye                model.Vec
	right, up, forward model.Vec
}

// around gives a flat camera that does not turn.
func around(x, y, width, height float64) camera {
	return camera{flat: true, width: width, height: height, eye: model.Vec{x, y}, right: model.X, up: model.Y.Times(-1), forward: model.Z}
}

func cameraOf(f model.Fields, place model.Matrix) camera {
	size, projection := f.Vector("size"), f.Member("projection")
	width, height := max(math.Abs(size[0]), least), max(math.Abs(size[1]), least)
	c := around(place.At[0], place.At[1], width, height)
	if c.flat = projection == "flat"; c.flat {
		c.right = model.Vec{place.X[0], place.X[1]}.Unit(model.X)
	} else {
		c.eye, c.forward = place.At, f.Vector("target").Minus(place.At).Unit(model.Z.Times(-1))
		c.right = c.forward.Cross(model.Y).Unit(model.X)
		c.near = max(f.Number("near"), least)
		c.far = max(f.Number("far"), c.near*(1+least))
	}
	c.up = c.right.Cross(c.forward)
	if c.perspective = projection == "perspective"; c.perspective {
		c.height = 2 * math.Tan(min(max(f.Number("fov"), least), math.Pi-least)/2)
		c.width = c.height * width / height
	}
	return c
}

// ray is a line on which each step is a unit further ahead.
type ray struct{ from, along model.Vec }

func (r ray) at(distance float64) model.Vec { return r.from.Plus(r.along.Times(distance)) }

// meet gives where the ray meets a plane: how far along each of its axes, and
// along the ray. Not all are finite if it does not.
func (r ray) meet(origin, xAxis, yAxis model.Vec) (x, y, distance float64) {
	offset := r.from.Minus(origin)
	p, q := r.along.Cross(yAxis), offset.Cross(xAxis)
	scale := 1 / xAxis.Dot(p)
	return offset.Dot(p) * scale, r.along.Dot(q) * scale, yAxis.Dot(q) * scale
}

func (c camera) ray(u, v float64) ray {
	aside := c.right.Times((u - 0.5) * c.width).Plus(c.up.Times((0.5 - v) * c.height))
	if c.perspective {
		return ray{c.eye, c.forward.Plus(aside)}
	}
	return ray{c.eye.Plus(aside), c.forward}
}

// frontmost gives the node of the mark that is seen at a place in the picture, or -1.
// Among the marks of one plane, that is the last.
func (c camera) frontmost(marks []mark, u, v float64) int {
	r, found, nearest := c.ray(u, v), -1, c.far
	for _, m := range slices.Backward(marks) {
		switch distance, hit := m.hit(r); {
		case hit && c.flat:
			return m.node
		case hit && distance >= c.near && distance < nearest*(1-coplanar):
			found, nearest = m.node, distance
		}
	}
	return found
}
