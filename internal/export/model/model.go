// Package model holds scenes as glTF and USD both see them: a tree of objects
// with meshes, cameras and lights, whose properties change from tick to tick.
// Up is y, and the axes are right-handed. Start at [Movie].
package model

import "github.com/formc/formc/ir"

// Movie is the scenes of the ticks from First to Last.
type Movie struct {
	Name        string
	Rate        int
	First, Last int
	Objects     []*Object
}

// Object is a place within its parent. It has at most one of Mesh, Lens and
// Light, and then no children.
type Object struct {
	Name     string
	IsNode   bool // it stands for a scene's node, whose key is Name
	Children []*Object

	At, Scale Track[Vec]
	Turn      Track[Quaternion]
	Shown     Track[bool] // while its parent is

	Mesh  *Mesh
	Lens  Track[Lens]
	Light Track[Light] // all of one kind, and of intensity 0 while it is not shown
	Data  []*Datum
}

// VisibleScale is Scale, but zero while the object is hidden. That hides it in
// the programs that cannot animate visibility.
func (o *Object) VisibleScale() Track[Vec] {
	return Combine(o.Scale, o.Shown, func(scale Vec, shown bool) Vec {
		if !shown {
			return Vec{}
		}
		return scale
	})
}

// Lens is a camera that looks along -z, with y up.
type Lens struct {
	Perspective   bool
	Width, Height float64 // of what it shows; in perspective only their ratio counts
	Fov           float64 // vertical, in perspective
	Near, Far     float64
}

// LightKind is the name of a member of the built-in enum.
type LightKind string

// The kinds of light.
const (
	Directional LightKind = "directional"
	Point       LightKind = "point"
	Spot        LightKind = "spot"
	Ambient     LightKind = "ambient"
)

// Light shines along -z, if it has a direction. At an intensity of 1 it makes a
// white surface look white, if that faces it from a distance of 1.
type Light struct {
	Kind      LightKind
	Color     Color
	Intensity float64
	Range     float64 // 0 is endless
	Cone      float64 // from the axis to the edge
}

// Penumbra is the share of a spot light's cone in which it fades.
const Penumbra = 0.2

// Datum is a field of a component that goes along as data.
type Datum struct {
	Component *ir.SceneComponent
	Field     *ir.Field     // nil for the component itself, which is true while the node has it
	JSON      Track[string] // "" while the node lacks the component
}
