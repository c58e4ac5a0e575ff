package shape

import "github.com/formc/formc/internal/export/model"

// Solid gives a member of the built-in enum Shape. It fills the box of size 1
// around the origin, and its axis is y.
func Solid(name string) *model.Geometry {
	g := &model.Geometry{}
	up, down := model.Y, model.Y.Times(-1)
	switch name {
	case "plane":
		addSquare(g, model.Vec{}, model.Z, model.X)
	case "sphere":
		var rings []ring
		for i := range meridians/2 + 1 {
			sin, cos := sincos(i, meridians)
			rings = append(rings, ring{sin / 2, cos / 2, model.Vec{sin, cos}})
		}
		addLathe(g, rings...)
	case "cylinder":
		addLathe(g, ring{0, 0.5, up}, ring{0.5, 0.5, up})
		addLathe(g, ring{0.5, 0.5, model.X}, ring{0.5, -0.5, model.X})
		addLathe(g, ring{0.5, -0.5, down}, ring{0, -0.5, down})
	case "cone":
		slant := model.Vec{2, 1}.Unit(up)
		addLathe(g, ring{0, 0.5, slant}, ring{0.5, -0.5, slant})
		addLathe(g, ring{0.5, -0.5, down}, ring{0, -0.5, down})
	default:
		axes := []model.Vec{model.X, model.Y, model.Z}
		for i, axis := range axes {
			addSquare(g, axis.Times(0.5), axes[(i+1)%3], axes[(i+2)%3])
			addSquare(g, axis.Times(-0.5), axes[(i+2)%3], axes[(i+1)%3])
		}
	}
	return g
}

// addSquare adds one that faces u × v.
func addSquare(g *model.Geometry, centre, u, v model.Vec) {
	first := uint32(len(g.Points))
	for _, corner := range [4][2]float64{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}} {
		g.Points = append(g.Points, centre.Plus(u.Times(corner[0])).Plus(v.Times(corner[1])))
		g.Normals = append(g.Normals, u.Cross(v))
	}
	g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
}

const meridians = 32

// ring is a circle around the axis, with the normal that it has toward x.
type ring struct {
	radius, y float64
	normal    model.Vec
}

// addLathe adds the surface through rings, from the top down.
func addLathe(g *model.Geometry, rings ...ring) {
	for i, r := range rings {
		first := uint32(len(g.Points))
		for j := range uint32(meridians) {
			sin, cos := sincos(int(j), meridians)
			g.Points = append(g.Points, model.Vec{r.radius * cos, r.y, r.radius * sin})
			g.Normals = append(g.Normals, model.Vec{r.normal[0] * cos, r.normal[1], r.normal[0] * sin})
			here, next := first+j, first+(j+1)%meridians
			if i > 0 && rings[i-1].radius > 0 {
				g.Indices = append(g.Indices, here-meridians, next-meridians, here)
			}
			if i > 0 && r.radius > 0 {
				g.Indices = append(g.Indices, next-meridians, next, here)
			}
		}
	}
}
