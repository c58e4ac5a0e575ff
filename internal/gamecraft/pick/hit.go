package pick

import (
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// reach gives how far a mark reaches from its origin along a direction. A mesh is taken as a ball.
func (m mark) reach(direction model.Vec) float64 {
	x, y := math.Abs(m.X.Dot(direction)), math.Abs(m.Y.Dot(direction))
	if m.mesh != nil {
		return model.Vec{x, y, m.Z.Dot(direction)}.Length() * m.mesh.radius
	}
	return x*(m.halfWidth+m.outline/2) + y*(m.halfHeight+m.outline/2)
}

// hit gives how far along a ray the mark lies. A shape counts whatever its colour, and within its outline too.
func (m mark) hit(r ray) (distance float64, hit bool) {
	if m.mesh != nil {
		return m.mesh.hit(ray{m.Preimage(r.from.Minus(m.At)), m.Preimage(r.along)})
	}
	x, y, distance := r.meet(m.At, m.X, m.Y)
	rim := m.outline / 2
	if m.isText {
		rim = -textMargin
	}
	outX, outY := math.Abs(x)-m.halfWidth+m.corner, math.Abs(y)-m.halfHeight+m.corner
	out := max(outX, outY)
	if m.corner > 0 {
		out = math.Hypot(max(outX, 0), max(outY, 0))
	}
	return distance, out <= m.corner+rim && (m.corners == nil || inPolygon(m.corners, model.Vec{x, y}, rim))
}

func inPolygon(corners []model.Vec, point model.Vec, rim float64) bool {
	winding := 0.0
	for i, b := range corners[1:] {
		a := corners[i]
		edge, offset := b.Minus(a), point.Minus(a)
		if share := max(0, min(offset.Dot(edge)/edge.Dot(edge), 1)); offset.Minus(edge.Times(share)).Length() <= rim {
			return true
		}
		if (a[1] <= point[1]) != (b[1] <= point[1]) && edge.Cross(offset)[2]*edge[1] > 0 {
			winding += math.Copysign(1, edge[1])
		}
	}
	return winding != 0 && corners[0] == corners[len(corners)-1]
}

// hit prefers what lies ahead. Under a flat camera the ray starts at z = 0, and so within a mesh that lies there.
func (m *mesh) hit(r ray) (nearest float64, hit bool) {
	if closest := r.at(-r.from.Dot(r.along) / r.along.Dot(r.along)); closest.Length() > m.radius {
		return 0, false
	}
	for triangle := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Points[triangle[0]], m.Points[triangle[1]], m.Points[triangle[2]]
		u, v, distance := r.meet(a, b.Minus(a), c.Minus(a))
		if u >= 0 && v >= 0 && u+v <= 1 && (!hit || nearest < 0 || distance >= 0 && distance < nearest) {
			nearest, hit = distance, true
		}
	}
	return nearest, hit
}
