// Package pick tells what lies at a pixel of the browser player's window: which
// point of the world, and which node. It draws nothing.
//
// It is the twin of composer.js, components.js and pick.js in internal/web/js/render, and
// a test in internal/web holds the two together. But here a text has the widths of Go Regular,
// and not those of the visitor's font, and a round solid has 32 sides for 48.
package pick

import (
	"cmp"
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/ir"
)

// Picture shows one scene after another, as large as fits in the middle of a window.
type Picture struct {
	window [2]float64
	meshes meshes

	scene  scene.Scene
	places []place // of each node
	camera camera
	fitted *bounds // what a scene without a camera shows
}

// place is where a node is, once its parents' transforms are applied.
type place struct {
	model.Matrix
	depth    int
	onScreen bool
}

// New gives the picture of an empty scene, in a window of so many pixels.
func New(form *ir.Form, width, height int) *Picture {
	p := &Picture{window: [2]float64{float64(width), float64(height)}, meshes: meshes{form, map[meshKey][]*mesh{}}}
	p.Show(nil)
	return p
}

// Show takes the scene of the next tick.
func (p *Picture) Show(s scene.Scene) {
	p.scene, p.places = s, p.places[:0]
	for _, node := range s {
		p.places = append(p.places, p.place(node))
	}
	for i, node := range slices.Backward(s) {
		if c, ok := node.BuiltIn("Camera"); ok {
			p.camera = cameraOf(model.Fields{Component: c}, p.places[i].Matrix)
			return
		}
	}
	p.camera = p.fit()
}

func (p *Picture) place(node scene.Node) place {
	parent := place{Matrix: model.Rest.Matrix()}
	if node.Parent >= 0 {
		parent = p.places[node.Parent]
	}
	c, ok := node.BuiltIn("Transform")
	if !ok {
		return parent
	}
	f := model.Fields{Component: c}
	if f.Holds("screen") {
		parent.Matrix, parent.onScreen = model.Rest.Matrix(), true
	}
	return place{parent.After(f.Pose().Matrix()), parent.depth + f.Whole("depth"), parent.onScreen}
}

// marks lists what the wanted nodes of the world or of the screen show, from the back to the front.
func (p *Picture) marks(onScreen, flat bool, wanted func(node int) bool) []mark {
	var nodes []int
	for node, place := range p.places {
		if place.onScreen == onScreen && wanted(node) {
			nodes = append(nodes, node)
		}
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return cmp.Compare(p.places[a].depth, p.places[b].depth) })
	m := marker{meshes: p.meshes}
	for _, node := range nodes {
		m.add(p.scene[node], p.places[node].Matrix, flat)
	}
	return m.marks
}

// fit gives the camera of a scene that has none. So that it keeps still it only
// grows, until what is drawn has become much smaller.
func (p *Picture) fit() camera {
	box, marks := nothing, p.marks(false, true, func(int) bool { return true })
	for _, m := range marks {
		x, y := m.reach(model.X), m.reach(model.Y)
		box = box.and(bounds{m.At[0] - x, m.At[1] - y, m.At[0] + x, m.At[1] + y})
	}
	if p.fitted != nil {
		if both := box.and(*p.fitted); len(marks) == 0 || both.room() < 3*box.room() {
			box = both
		}
	}
	height := box.room()
	if height < least || math.IsInf(height, 0) || math.IsNaN(height) {
		return around(0, 0, 32, screenHeight)
	}
	p.fitted = &box
	return around((box.left+box.right)/2, (box.top+box.bottom)/2, height*16/9, height)
}

type bounds struct{ left, top, right, bottom float64 }

var nothing = bounds{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

func (b bounds) and(c bounds) bounds {
	return bounds{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

// room gives the height of a picture of 16 by 9 that shows the bounds with a margin.
func (b bounds) room() float64 { return 1.05 * max(b.bottom-b.top, (b.right-b.left)*9/16) }

// shares gives a pixel's place from (0, 0) at the picture's top left to (1, 1).
func (p *Picture) shares(x, y int) (u, v float64) {
	scale := min(p.window[0]/p.camera.width, p.window[1]/p.camera.height)
	share := func(pixel int, side, window float64) float64 {
		size := max(math.Round(side*scale), 1)
		return (float64(pixel) - math.Round((window-size)/2)) / size
	}
	return share(x, p.camera.width, p.window[0]), share(y, p.camera.height, p.window[1])
}

// World gives the point of the world at a pixel, as `pointer` has it, or nil if
// the ground of a 3D scene is not there.
func (p *Picture) World(x, y int) *[2]float64 {
	r := p.camera.ray(p.shares(x, y))
	if p.camera.flat {
		return &[2]float64{r.from[0], r.from[1]}
	}
	distance := -r.from[1] / r.along[1]
	if distance < 0 || !isFinite(distance) {
		return nil
	}
	ground := r.at(distance)
	return &[2]float64{ground[0], ground[2]}
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Pick finds the frontmost shape at a pixel, among those of the accepted nodes and their
// descendants. It gives the nearest accepted node at or above that shape's.
func (p *Picture) Pick(x, y int, accept func(scene.Node) bool) (scene.Node, bool) {
	u, v := p.shares(x, y)
	if min(u, v) < 0 || max(u, v) > 1 {
		return scene.Node{}, false
	}
	owners := make([]int, len(p.scene))
	for i, node := range p.scene {
		if owners[i] = -1; accept(node) {
			owners[i] = i
		} else if node.Parent >= 0 {
			owners[i] = owners[node.Parent]
		}
	}
	wanted := func(node int) bool { return owners[node] >= 0 }
	width := screenHeight * p.camera.width / p.camera.height
	found := around(width/2, screenHeight/2, width, screenHeight).frontmost(p.marks(true, true, wanted), u, v)
	if found < 0 {
		found = p.camera.frontmost(p.marks(false, p.camera.flat, wanted), u, v)
	}
	if found < 0 {
		return scene.Node{}, false
	}
	return p.scene[owners[found]], true
}
