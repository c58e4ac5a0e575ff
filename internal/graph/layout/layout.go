// Package layout places nested boxes, and routes links between them that pass
// through no other box. Start at [Arrange].
//
// Each box sets its children in rows, after Sugiyama. A link runs straight down
// through a row and bends only between rows. It enters a box through a port in
// the top or the bottom, so that each box can be laid out by itself.
package layout

import (
	"errors"
	"slices"
)

// Box is a rectangle, with text at its top left and children under that.
type Box struct {
	// The size is at first that of the text, and then that of all.
	Width, Height float64
	X, Y          float64
	// Label says that it stands on the way from one box to others.
	Label bool

	parent   *Box
	children []*Box
}

// Add puts a child in a box. The first child is the one that links start from.
func (b *Box) Add(child *Box) { child.parent, b.children = b, append(b.children, child) }

// Link joins two different boxes. If one is within the other, it ends at that one's border.
type Link struct {
	From, To *Box
	// Path has a straight line between points with the same X, and else a bend that is upright at both ends.
	Path []Point
}

// Point is a place, with Y running down.
type Point struct{ X, Y float64 }

// The distances.
const (
	padding = 14 // within a box
	spacing = 22 // between boxes in a row
	pitch   = 14 // between links
)

// maxVertices bounds the boxes, plus the rows that all links pass.
const maxVertices = 200_000

// errTooLarge refuses what would take too long to arrange.
var errTooLarge = errors.New("it has too many states and transitions to draw")

// Arrange puts the root at the origin, and all else in its place.
func Arrange(root *Box, links []*Link) error {
	a := arranger{strands: map[*Box][]*strand{}}
	outermost := make([]*strand, len(links))
	for i, l := range links {
		host := around(l.From, l.To)
		outermost[i] = &strand{ends: [2]*Box{l.From, l.To}}
		a.strands[host] = append(a.strands[host], outermost[i])
	}
	if err := a.arrange(root); err != nil {
		return err
	}
	root.moveChildren()
	for i, l := range links {
		if l.Path = slices.Compact(outermost[i].path()); outermost[i].ends[0] != l.From {
			slices.Reverse(l.Path)
		}
	}
	return nil
}

// around gives the innermost box that is or holds both.
func around(a, b *Box) *Box {
	holdsA := map[*Box]bool{}
	for ; a != nil; a = a.parent {
		holdsA[a] = true
	}
	for !holdsA[b] {
		b = b.parent
	}
	return b
}

type arranger struct {
	strands  map[*Box][]*strand
	vertices int
}

// strand is the part of a link that lies among one box's children.
type strand struct {
	ends  [2]*Box    // the upper and the lower, once it is turned; the box itself stands for its border
	inner [2]*strand // how it goes on, to an end that lies within a child
	hops  []*hop
	level *level
}

// The sides of a strand or a hop.
const upper, lower = 0, 1

// hop is the part of a strand between two rows.
type hop struct {
	ends    [2]*vertex
	offsets [2]float64 // from their centres
	fixed   [2]bool    // by a port
}

func (h *hop) x(side int) float64 { return h.ends[side].x + h.offsets[side] }

// vertex is what stands in a row: a child, the text, a port, or a strand that passes.
type vertex struct {
	box           *Box // nil unless it is a child
	width, height float64
	x             float64 // of its centre
	row           int
	hops          [2][]*hop // those of which it is the upper end, and the lower
}

// level is the inside of a box. The first row has its text and its top's ports, and the last its bottom's.
type level struct {
	box      *Box
	rows     [][]*vertex
	text     *vertex
	vertices map[*Box]*vertex
	tops     []float64
	heights  []float64
}

func (a *arranger) arrange(box *Box) error {
	if len(box.children) == 0 {
		return nil
	}
	l, strands := newLevel(box), a.strands[box]
	l.rank(strands)
	for _, s := range strands {
		for side, end := range s.ends {
			if v := l.vertexOf(end); v != nil && v.box != end {
				s.inner[side] = &strand{ends: [2]*Box{v.box, v.box}}
				s.inner[side].ends[side] = end
				a.strands[v.box] = append(a.strands[v.box], s.inner[side])
			}
		}
	}
	for _, child := range box.children {
		if err := a.arrange(child); err != nil {
			return err
		}
	}
	for _, s := range strands {
		l.thread(s)
		if a.vertices += len(s.hops); a.vertices > maxVertices {
			return errTooLarge
		}
	}
	l.measure()
	l.order()
	l.place()
	return nil
}

func newLevel(box *Box) *level {
	l := &level{box: box, vertices: map[*Box]*vertex{}, text: &vertex{width: box.Width - padding, height: box.Height}}
	for _, child := range box.children {
		l.vertices[child] = &vertex{box: child}
	}
	return l
}

// vertexOf gives the child that is or holds a box, or nil for the border.
func (l *level) vertexOf(b *Box) *vertex {
	for b != l.box && b.parent != l.box {
		b = b.parent
	}
	return l.vertices[b]
}

// thread gives a strand a vertex in each row that it passes.
func (l *level) thread(s *strand) {
	ends := [2]*vertex{l.vertexOf(s.ends[upper]), l.vertexOf(s.ends[lower])}
	for side, row := range [2]int{0, len(l.rows) - 1} {
		if ends[side] == nil {
			ends[side] = l.add(&vertex{row: row})
		}
	}
	for from := ends[upper]; from != ends[lower]; {
		to := ends[lower]
		if to.row > from.row+1 {
			to = l.add(&vertex{row: from.row + 1})
		}
		h := &hop{ends: [2]*vertex{from, to}}
		from.hops[upper], to.hops[lower], s.hops = append(from.hops[upper], h), append(to.hops[lower], h), append(s.hops, h)
		from = to
	}
	s.level = l
	for side, inner := range s.inner {
		if inner != nil {
			h, port := s.hop(side), inner.hop(1 - side).ends[1-side]
			h.offsets[side], h.fixed[side] = port.x-ends[side].box.Width/2, true
		}
	}
}

// hop gives the one at an end.
func (s *strand) hop(side int) *hop { return s.hops[side*(len(s.hops)-1)] }

func (l *level) add(v *vertex) *vertex {
	l.rows[v.row] = append(l.rows[v.row], v)
	return v
}

// measure takes the children's sizes, and makes room on the empty ones for their links.
func (l *level) measure() {
	for child, v := range l.vertices {
		if links := max(len(v.hops[upper]), len(v.hops[lower])); len(child.children) == 0 && links > 1 {
			child.Width = max(child.Width, float64(links+1)*pitch)
		}
		v.width, v.height = child.Width, child.Height
	}
}

func (b *Box) moveChildren() {
	for _, child := range b.children {
		child.X, child.Y = child.X+b.X, child.Y+b.Y
		child.moveChildren()
	}
}

// path runs from the top down.
func (s *strand) path() (points []Point) {
	if s == nil {
		return nil
	}
	l := s.level
	points = s.inner[upper].path()
	for _, h := range s.hops {
		from, to := h.ends[upper], h.ends[lower]
		for i, y := range []float64{l.edge(from, lower), l.tops[from.row] + l.heights[from.row], l.tops[to.row], l.edge(to, upper)} {
			points = append(points, Point{l.box.X + h.x(i/2), l.box.Y + y})
		}
	}
	return append(points, s.inner[lower].path()...)
}

// edge gives the y of a vertex's top or bottom.
func (l *level) edge(v *vertex, side int) float64 {
	switch v.row {
	case 0:
		return 0
	case len(l.rows) - 1:
		return l.box.Height
	}
	return l.tops[v.row] + l.heights[v.row]/2 + (float64(side)-0.5)*v.height
}
