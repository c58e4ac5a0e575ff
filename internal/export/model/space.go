package model

import "math"

// Vec is a point or a direction.
type Vec [3]float64

// The axes, and the scale that changes nothing.
var (
	X, Y, Z = Vec{1, 0, 0}, Vec{0, 1, 0}, Vec{0, 0, 1}
	Ones    = Vec{1, 1, 1}
)

// Plus gives v + w.
func (v Vec) Plus(w Vec) Vec { return Vec{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Minus gives v - w.
func (v Vec) Minus(w Vec) Vec { return v.Plus(w.Times(-1)) }

// Times gives v scaled by k.
func (v Vec) Times(k float64) Vec { return Vec{v[0] * k, v[1] * k, v[2] * k} }

// Dot gives the scalar product.
func (v Vec) Dot(w Vec) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// Cross gives the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// Length gives the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit gives v's direction, or the fallback if it has none.
func (v Vec) Unit(fallback Vec) Vec {
	if length := v.Length(); length > 1e-100 && length < 1e100 {
		return v.Times(1 / length)
	}
	return fallback
}

// Rounded is v in single precision, which hides the noise of a long calculation.
func (v Vec) Rounded() Vec {
	return Vec{float64(Single(v[0])), float64(Single(v[1])), float64(Single(v[2]))}
}

// Single gives a finite number of single precision, and never -0. Nested
// scales can exceed any precision.
func Single(x float64) float32 {
	const huge = 1e30
	if math.IsNaN(x) || math.Abs(x) < 1/huge {
		return 0
	}
	return float32(min(max(x, -huge), huge))
}

// Quaternion is a rotation: x, y, z and w.
type Quaternion [4]float64

// Unturned is the rotation that changes nothing.
var Unturned = Quaternion{0, 0, 0, 1}

// About turns by an angle about an axis of length 1.
func About(axis Vec, angle float64) Quaternion {
	sin, cos := math.Sincos(angle / 2)
	return Quaternion{axis[0] * sin, axis[1] * sin, axis[2] * sin, cos}
}

// Facing turns -z to a direction, and keeps x level.
func Facing(direction Vec) Quaternion {
	back := direction.Times(-1).Unit(Z)
	level := math.Hypot(back[0], back[2])
	if level == 0 {
		return About(X, -back[1]*math.Pi/2)
	}
	return About(Y, math.Atan2(back[0], back[2])).After(About(X, -math.Atan2(back[1], level)))
}

// After turns by r, and then by q.
func (q Quaternion) After(r Quaternion) Quaternion {
	u, v := Vec(q[:3]), Vec(r[:3])
	w := v.Times(q[3]).Plus(u.Times(r[3])).Plus(u.Cross(v))
	return Quaternion{w[0], w[1], w[2], q[3]*r[3] - u.Dot(v)}
}

// Apply turns a vector.
func (q Quaternion) Apply(v Vec) Vec {
	u := Vec(q[:3])
	t := u.Cross(v).Times(2)
	return v.Plus(t.Times(q[3])).Plus(u.Cross(t))
}

// Pose scales, then turns, then moves.
type Pose struct {
	At    Vec
	Turn  Quaternion
	Scale Vec
}

// Rest is the pose that changes nothing.
var Rest = Pose{Turn: Unturned, Scale: Ones}

// Matrix is an affine map, by what becomes of the axes and of the origin.
type Matrix struct{ X, Y, Z, At Vec }

// Matrix gives the same map.
func (p Pose) Matrix() Matrix {
	return Matrix{p.Turn.Apply(X).Times(p.Scale[0]), p.Turn.Apply(Y).Times(p.Scale[1]), p.Turn.Apply(Z).Times(p.Scale[2]), p.At}
}

// Direction maps a difference of points.
func (m Matrix) Direction(v Vec) Vec {
	return m.X.Times(v[0]).Plus(m.Y.Times(v[1])).Plus(m.Z.Times(v[2]))
}

// Point maps a point.
func (m Matrix) Point(v Vec) Vec { return m.Direction(v).Plus(m.At) }

// Normal maps a surface's normal.
func (m Matrix) Normal(n Vec) Vec {
	cofactors := Matrix{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}
	return cofactors.Direction(n).Times(math.Copysign(1, m.Determinant())).Unit(Y)
}

// After maps by n, and then by m.
func (m Matrix) After(n Matrix) Matrix {
	return Matrix{m.Direction(n.X), m.Direction(n.Y), m.Direction(n.Z), m.Point(n.At)}
}

// Determinant is negative for a map that mirrors, and zero for one that flattens.
func (m Matrix) Determinant() float64 { return m.X.Cross(m.Y).Dot(m.Z) }

// Preimage gives the direction that maps to v, or zero if the map flattens.
func (m Matrix) Preimage(v Vec) Vec {
	volume := m.Determinant()
	if volume == 0 {
		return Vec{}
	}
	return Vec{m.Y.Cross(m.Z).Dot(v), m.Z.Cross(m.X).Dot(v), m.X.Cross(m.Y).Dot(v)}.Times(1 / volume)
}

// Box is the least one along the axes around some points. The zero Box has none.
type Box struct {
	Min, Max Vec
	filled   bool
}

// Include grows the box around points.
func (b *Box) Include(points ...Vec) {
	for _, p := range points {
		if !b.filled {
			*b = Box{p, p, true}
		}
		for i, x := range p {
			b.Min[i], b.Max[i] = min(b.Min[i], x), max(b.Max[i], x)
		}
	}
}

// IncludeBox grows the box around the image of another.
func (b *Box) IncludeBox(other Box, m Matrix) {
	ends := [2]Vec{other.Min, other.Max}
	for i := range 8 {
		b.Include(m.Point(Vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}).Rounded())
	}
}
