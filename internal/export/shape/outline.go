// Package shape makes the triangles of the built-in components.
//
// Flat shapes are [Contour]s in a plane where y runs down, which [Fill] turns
// into triangles that face -z: a viewer who sees x to the right and y down.
package shape

import (
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// Contour is a closed line through points whose z is 0.
type Contour []model.Vec

// sides is how many a circle has.
const sides = 64

// Rectangle is centred on the origin, with its corners rounded to a radius as
// far as they can be.
func Rectangle(width, height, radius float64) (c Contour) {
	radius = min(max(radius, 0), width/2, height/2)
	for quarter, sign := range [4][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		centre := model.Vec{sign[0] * (width/2 - radius), sign[1] * (height/2 - radius)}
		for i := range sides/4 + 1 {
			sin, cos := sincos(quarter*sides/4+i, sides)
			c = append(c, centre.Plus(model.Vec{cos, sin}.Times(radius)))
		}
	}
	return slices.Compact(c)
}

// Frame is the outline of a Rectangle, half within it and half without.
func Frame(width, height, radius, line float64) []Contour {
	grown := func(by float64) Contour {
		if radius <= 0 {
			return Rectangle(width+2*by, height+2*by, 0)
		}
		return Rectangle(width+2*by, height+2*by, min(radius, width/2, height/2)+by)
	}
	if line >= min(width, height) {
		return []Contour{grown(line / 2)}
	}
	hole := grown(-line / 2)
	slices.Reverse(hole)
	return []Contour{grown(line / 2), hole}
}

// Stroke is a line of some width through points. Its ends are flat, and its
// corners mitred unless that would make a spike.
func Stroke(points []model.Vec, width float64, closed bool) (pieces []Contour) {
	points = slices.Compact(slices.Clone(points))
	if closed && len(points) > 2 && points[0] != points[len(points)-1] {
		points = append(points, points[0])
	}
	side := func(i int) model.Vec {
		return points[i+1].Minus(points[i]).Unit(model.X).Cross(model.Z).Times(width / 2)
	}
	for i := range len(points) - 1 {
		a, b := points[i], points[i+1]
		pieces = append(pieces, Contour{a.Plus(side(i)), b.Plus(side(i)), b.Minus(side(i)), a.Minus(side(i))})
		if i > 0 {
			pieces = append(pieces, join(a, side(i-1), side(i)))
		} else if closed && len(points) > 2 {
			pieces = append(pieces, join(a, side(len(points)-2), side(0)))
		}
	}
	return pieces
}

// join fills the outside of a corner between two strokes, given by the vectors
// to their edges. It winds as they do.
func join(at, before, after model.Vec) Contour {
	const longestMitre = 4 // in widths
	if before.Cross(after)[2] < 0 {
		before, after = after.Times(-1), before.Times(-1)
	}
	middle := before.Plus(after).Times(0.5)
	stretch := before.Length() / middle.Length()
	if stretch > longestMitre {
		return Contour{at, at.Plus(before), at.Plus(after)}
	}
	return Contour{at, at.Plus(before), at.Plus(middle.Times(stretch * stretch)), at.Plus(after)}
}

// sincos is that of i nths of a turn, rounded so that a circle is symmetric.
func sincos(i, n int) (sin, cos float64) {
	const grain = 1 << 24
	sin, cos = math.Sincos(2 * math.Pi * float64(i) / float64(n))
	return math.Round(sin*grain) / grain, math.Round(cos*grain) / grain
}

// AddQuad adds a rectangle from its top left to its bottom right, which shows a
// part of an image unless uv is nil.
func AddQuad(g *model.Geometry, from, to model.Vec, uv *[2][2]float64) {
	first := uint32(len(g.Points))
	g.Points = append(g.Points, from, model.Vec{from[0], to[1]}, to, model.Vec{to[0], from[1]})
	g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
	if uv != nil {
		g.UVs = append(g.UVs, uv[0], [2]float64{uv[0][0], uv[1][1]}, uv[1], [2]float64{uv[1][0], uv[0][1]})
	}
}
