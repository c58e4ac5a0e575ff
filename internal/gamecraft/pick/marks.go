package pick

import (
	"math"
	"strings"

	"github.com/formc/formc/internal/export"
	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/export/shape"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

// textMargin is the room around a line of text for what sticks out of it, in lines' heights.
const textMargin = 0.25

// mark is a mesh, or else a card: a rectangle around its origin that holds a flat shape.
// Its numbers have single precision, as the renderer's do.
type mark struct {
	node int
	model.Matrix
	mesh *mesh

	halfWidth, halfHeight float64
	corner, outline       float64
	isText                bool
	corners               []model.Vec // of a polygon; a closed one ends with its first
}

// marker turns the built-in components of nodes into marks.
type marker struct {
	meshes
	marks []mark

	node  int
	place model.Matrix // the node's, with y down and z away from a viewer in front of it
}

func (m *marker) add(node scene.Node, place model.Matrix, flat bool) {
	if m.node, m.place = node.Index, place; !flat {
		m.place.Y, m.place.Z = place.Y.Times(-1), place.Z.Times(-1)
	}
	for _, c := range node.Components {
		if add := adders[c.Name]; c.BuiltIn && add != nil {
			add(m, model.Fields{Component: c})
		}
	}
}

var adders = map[string]func(*marker, model.Fields){
	"Rect": (*marker).rect, "Circle": (*marker).circle, "Line": (*marker).line, "Polygon": (*marker).polygon,
	"Sprite": func(m *marker, f model.Fields) { m.anchored(f) },
	"Tiles":  (*marker).tiles, "Text": (*marker).text, "Mesh": (*marker).solid,
}

func single(x float64) float64 { return float64(model.Single(x)) }

// card adds a mark around a point of the node's plane. The result holds until the next one.
func (m *marker) card(x, y, width, height float64) *mark {
	m.marks = append(m.marks, mark{
		node:      m.node,
		Matrix:    model.Matrix{X: m.place.X.Rounded(), Y: m.place.Y.Rounded(), At: m.place.Point(model.Vec{x, y}).Rounded()},
		halfWidth: single(math.Abs(width) / 2), halfHeight: single(math.Abs(height) / 2),
	})
	return &m.marks[len(m.marks)-1]
}

func (c *mark) round(corner, outline float64) {
	c.corner, c.outline = single(max(0, min(corner, c.halfWidth, c.halfHeight))), single(max(outline, 0))
}

func (m *marker) anchored(f model.Fields) *mark {
	size, anchor := f.Vector("size"), f.Vector("anchor")
	return m.card((0.5-anchor[0])*size[0], (0.5-anchor[1])*size[1], size[0], size[1])
}

func (m *marker) rect(f model.Fields) { m.anchored(f).round(f.Number("corner"), f.Number("outline")) }

func (m *marker) circle(f model.Fields) {
	radius := math.Abs(f.Number("radius"))
	m.card(0, 0, 2*radius, 2*radius).round(radius, f.Number("outline"))
}

func (m *marker) line(f model.Fields) {
	way := f.Vector("to").Minus(f.Vector("from"))
	if middle, length := f.Vector("from").Plus(way.Times(0.5)), way.Length(); length > 0 {
		c := m.card(middle[0], middle[1], length, f.Number("width"))
		c.X = m.place.Direction(way).Times(1 / length).Rounded()
		c.Y = m.place.Direction(model.Vec{-way[1], way[0]}).Times(1 / length).Rounded()
	}
}

func (m *marker) polygon(f model.Fields) {
	points, outline := f.Points("points"), max(f.Number("outline"), 0)
	if len(points) < 2 || len(points) == 2 && outline == 0 {
		return
	}
	var box model.Box
	box.Include(points...)
	middle, size := box.Min.Plus(box.Max).Times(0.5), box.Max.Minus(box.Min)
	c := m.card(middle[0], middle[1], size[0], size[1])
	c.round(0, outline)
	if outline == 0 || f.Holds("closed") {
		points = append(points, points[0])
	}
	for _, point := range points {
		c.corners = append(c.corners, point.Minus(middle).Rounded())
	}
}

func (m *marker) tiles(f model.Fields) {
	cells, size := f.Field("cells").Items, f.Vector("size")
	colors, hasImage := int64(len(f.Field("colors").Items)), f.Field("image").Text != ""
	across := f.Whole("width")
	if across <= 0 {
		across = len(cells)
	}
	for i, cell := range cells {
		if cell.N >= 0 && (hasImage || cell.N < colors) {
			m.card(float64(i%across)*size[0], float64(i/across)*size[1], size[0], size[1])
		}
	}
}

func (m *marker) text(f model.Fields) {
	lines, size := strings.Split(f.Field("text").Text, "\n"), math.Abs(f.Number("size"))
	for row, line := range lines {
		if line == "" || line == "\r" {
			continue
		}
		width := shape.Width(line)
		x, y := float64(1-f.Whole("align"))*width/2, float64(row)+0.5-float64(f.Whole("baseline")*len(lines))/2
		c := m.card(x*size, y*size, width+2*textMargin, 1+2*textMargin)
		c.X, c.Y, c.isText = c.X.Times(size).Rounded(), c.Y.Times(size).Rounded(), true
	}
}

func (m *marker) solid(f model.Fields) {
	size, key := f.Vector("size"), meshKey{asset: f.Field("asset").Text}
	if key.asset == "" {
		key.shape = f.Member("shape")
	}
	if key.shape == "plane" { // whose height may well be given as 0
		size[1] = 1
	}
	p := m.place
	axes := model.Matrix{X: p.X.Times(size[0]).Rounded(), Y: p.Y.Times(-size[1]).Rounded(), Z: p.Z.Times(-size[2]).Rounded(), At: p.At.Rounded()}
	for _, mesh := range m.get(key) {
		m.marks = append(m.marks, mark{node: m.node, Matrix: axes, mesh: mesh})
	}
}

// mesh is triangles that lie within a radius of the origin.
type mesh struct {
	*model.Geometry
	radius float64
}

type meshKey struct{ shape, asset string }

// meshes makes each solid, and reads each model, once.
type meshes struct {
	form  *ir.Form
	known map[meshKey][]*mesh
}

func (m meshes) get(key meshKey) []*mesh {
	parts, known := m.known[key]
	if known {
		return parts
	}
	surfaces := []model.Surface{{Geometry: shape.Solid(key.shape)}}
	if key.asset != "" {
		surfaces, _ = export.Model(m.form, key.asset) // the player, too, shows nothing of one that it cannot read
	}
	for _, s := range surfaces {
		part := &mesh{Geometry: s.Geometry}
		for _, point := range s.Points {
			part.radius = max(part.radius, point.Length())
		}
		parts = append(parts, part)
	}
	m.known[key] = parts
	return parts
}
