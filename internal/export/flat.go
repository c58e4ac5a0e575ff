package export

import (
	"encoding/binary"
	"math"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/export/shape"
	"github.com/formc/formc/ir"
)

// Where it can be, a shape is one of size 1, so that a change of size is only a change of scale.
type (
	rectangle struct{ width, height, corner, line float64 }
	glyph     rune
	path      struct {
		points string // x and y of each, in 8 bytes each
		line   float64
		closed bool
	}
)

var (
	unitSquare = rectangle{width: 1, height: 1}
	unitDisc   = rectangle{width: 2, height: 2, corner: 1}
)

func (r rectangle) geometry() (*model.Geometry, error) {
	if r.line > 0 {
		return shape.Fill(shape.Frame(r.width, r.height, r.corner, r.line)...)
	}
	return shape.Fill(shape.Rectangle(r.width, r.height, r.corner))
}

func (g glyph) geometry() (*model.Geometry, error) { return shape.Fill(shape.Glyph(rune(g))...) }

func (p path) geometry() (*model.Geometry, error) {
	var points []model.Vec
	for rest := []byte(p.points); len(rest) > 0; rest = rest[16:] {
		x, y := int64(binary.BigEndian.Uint64(rest)), int64(binary.BigEndian.Uint64(rest[8:]))
		points = append(points, model.Vec{float64(x) / ir.One, float64(y) / ir.One})
	}
	if p.line > 0 {
		return shape.Fill(shape.Stroke(points, p.line, p.closed)...)
	}
	return shape.Fill(points)
}

// paint is the material of a flat part.
func paint(color model.Color) model.Material {
	return model.Material{Color: color, Roughness: 1, Unlit: true, DoubleSided: true, Blend: color[3] < 1}
}

func (r *recorder) rect(p place, f model.Fields) error {
	size := f.Vector("size")
	pose := anchored(size, f.Vector("anchor"))
	exact := rectangle{math.Abs(size[0]), math.Abs(size[1]), max(0, f.Number("corner")), max(0, f.Number("outline"))}
	if exact.corner == 0 && exact.line == 0 {
		return r.draw(p, f, unitSquare, paint(f.Color("color")), pose)
	}
	pose.Scale = model.Ones
	return r.draw(p, f, exact, paint(f.Color("color")), pose)
}

// anchored makes a box of the unit square.
func anchored(size, anchor model.Vec) model.Pose {
	centre := model.Vec{(0.5 - anchor[0]) * size[0], (0.5 - anchor[1]) * size[1]}
	return model.Pose{At: centre, Turn: model.Unturned, Scale: model.Vec{size[0], size[1], 1}}
}

func (r *recorder) circle(p place, f model.Fields) error {
	radius, pose := math.Abs(f.Number("radius")), model.Rest
	if line := f.Number("outline"); line > 0 {
		return r.draw(p, f, rectangle{2 * radius, 2 * radius, max(radius, 1.0/ir.One), line}, paint(f.Color("color")), pose)
	}
	pose.Scale = model.Vec{radius, radius, 1}
	return r.draw(p, f, unitDisc, paint(f.Color("color")), pose)
}

func (r *recorder) line(p place, f model.Fields) error {
	from, to := f.Vector("from"), f.Vector("to")
	along := to.Minus(from)
	return r.draw(p, f, unitSquare, paint(f.Color("color")), model.Pose{
		At:    from.Plus(along.Times(0.5)),
		Turn:  model.About(model.Z, math.Atan2(along[1], along[0])),
		Scale: model.Vec{along.Length(), math.Abs(f.Number("width")), 1},
	})
}

func (r *recorder) polygon(p place, f model.Fields) error {
	var points []byte
	for _, point := range f.Field("points").Items {
		points = binary.BigEndian.AppendUint64(points, uint64(point.Items[0].N))
		points = binary.BigEndian.AppendUint64(points, uint64(point.Items[1].N))
	}
	return r.draw(p, f, path{string(points), max(0, f.Number("outline")), f.Holds("closed")}, paint(f.Color("color")), model.Rest)
}

// text gives each letter an object, so that all texts share their geometry.
func (r *recorder) text(p place, f model.Fields) error {
	shares := map[string]float64{"center": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
	pose := anchored(model.Ones.Times(math.Abs(f.Number("size"))), model.Vec{0.5, 0.5})
	group, material := r.lay(p, f, nil, pose), paint(f.Color("color"))
	counts := map[rune]int{}
	for _, letter := range shape.Typeset(f.Field("text").Text, shares[f.Member("align")], shares[f.Member("baseline")]) {
		l, err := r.props.simple(string(letter.Rune), glyph(letter.Rune), material)
		if err != nil {
			return err
		}
		r.piece(group, l, counts[letter.Rune], model.Pose{At: letter.At, Turn: model.Unturned, Scale: model.Ones})
		counts[letter.Rune]++
	}
	return nil
}

// draw shows a component as one flat shape.
func (r *recorder) draw(p place, f model.Fields, shape outline, material model.Material, pose model.Pose) error {
	l, err := r.props.simple(f.Name, shape, material)
	if l.mesh != nil && material.Color[3] > 0 {
		r.lay(p, f, l.mesh, pose).cover(l)
	}
	return err
}

// lay enters the object of a flat component, upright and on a layer of its own.
func (r *recorder) lay(p place, f model.Fields, mesh *model.Mesh, pose model.Pose) place {
	pose = flipped(pose, !p.flat)
	next := part{holder: holder{p.actor, f.Name}, depth: p.depth, base: pose.At}
	if p.flat { // where neither a node's z nor its scale may change the order
		next.up = p.matrix.Preimage(model.Z.Times(-1)).Rounded()
		next.base = pose.At.Plus(next.up.Times(p.matrix.At[2]).Rounded())
	} else if length := p.matrix.Z.Length(); length > 0 {
		next.up = model.Z.Times(1 / length).Rounded()
	}
	next.actor = r.cast.enter(role{parent: p.actor, name: f.Name, mesh: mesh})
	next.actor.Turn.Set(r.cast.tick, pose.Turn)
	next.actor.Scale.Set(r.cast.tick, pose.Scale)
	p.stack.parts = append(p.stack.parts, next)
	pose.At = next.base
	p.actor, p.matrix = next.actor, p.matrix.After(pose.Matrix())
	return p
}

// piece enters a mesh that needs no layer.
func (r *recorder) piece(p place, l look, nth int, pose model.Pose) {
	if l.mesh != nil {
		p.actor, p.matrix = r.cast.enter(role{parent: p.actor, name: l.mesh.Name, mesh: l.mesh, nth: nth}), p.matrix.After(pose.Matrix())
		r.cast.pose(p.actor, pose)
		p.cover(l)
	}
}

// cover notes the room that something takes in the picture.
func (p place) cover(l look) {
	if p.flat {
		p.stack.drawn.IncludeBox(l.box, p.matrix)
	}
}
