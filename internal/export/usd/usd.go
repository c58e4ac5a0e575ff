// Package usd writes a movie as a USD layer in text. Start at [Layer].
package usd

import (
	"fmt"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/export/model"
	"github.com/formc/formc/internal/names"
)

// The prims that stand beside a movie's objects.
const shapes, materials = "Shapes", "Materials"

// Layer gives a .usda file and its images. Their paths are relative to the
// file, lie in the given folder, and are made of their contents' digests.
func Layer(movie *model.Movie, folder string) (layer []byte, images []emit.File) {
	w := &writer{root: names.Kept.Spell(movie.Name), folder: folder, paths: map[model.Texture]string{}}
	w.line("#usda 1.0")
	w.within("(", ")", func() {
		w.line("defaultPrim = %q", w.root)
		w.line(`doc = "Written by formc. A time code is a tick."`)
		w.line("startTimeCode = %d", movie.First)
		w.line("endTimeCode = %d", movie.Last)
		w.line("timeCodesPerSecond = %d", movie.Rate)
		w.line("framesPerSecond = %d", movie.Rate)
		w.line("metersPerUnit = 1")
		w.line(`upAxis = "Y"`)
	})
	w.prim("def Xform", w.root, []string{`kind = "component"`}, func() {
		w.children(movie.Objects, names.NewScope(shapes, materials))
		w.prim("class", shapes, nil, func() {
			for i, g := range w.geometries.list {
				w.prim("def Mesh", fmt.Sprint("Shape", i), nil, func() { w.geometry(g) })
			}
		})
		w.prim("def Scope", materials, nil, func() {
			for i, m := range w.materials.list {
				w.prim("def Material", fmt.Sprint("Material", i), nil, func() { w.material(m) })
			}
		})
	})
	return w.text.Bytes(), w.images
}

type writer struct {
	printer
	root, folder string
	geometries   numbered[*model.Geometry]
	materials    numbered[model.Material]
	paths        map[model.Texture]string
	images       []emit.File
}

// numbered counts things in the order in which they are first met.
type numbered[T comparable] struct {
	list    []T
	numbers map[T]int
}

func (n *numbered[T]) number(thing T) int {
	if _, known := n.numbers[thing]; !known {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		n.numbers[thing], n.list = len(n.list), append(n.list, thing)
	}
	return n.numbers[thing]
}

func (w *writer) children(objects []*model.Object, scope *names.Scope) {
	for i, name := range names.ClaimEach(scope, names.Kept, objects, func(o *model.Object) string { return o.Name }) {
		w.object(name, objects[i])
	}
}

func (w *writer) object(name string, o *model.Object) {
	switch {
	case o.Lens != nil:
		w.prim("def Camera", name, nil, func() { w.place(o); w.camera(o.Lens) })
	case o.Light != nil:
		w.light(name, o)
	case o.Mesh != nil && len(o.Mesh.Surfaces) == 1:
		w.surface(name, o.Mesh.Surfaces[0], func() { w.place(o) })
	default:
		w.prim("def Xform", name, nil, func() {
			if o.IsNode {
				w.line("custom string formc:key = %s", quote(o.Name))
			}
			w.data(o.Data)
			w.place(o)
			if w.children(o.Children, names.NewScope()); o.Mesh != nil {
				for i, s := range o.Mesh.Surfaces {
					w.surface(fmt.Sprint("Surface", i), s, func() {})
				}
			}
		})
	}
}

func (w *writer) place(o *model.Object) {
	var order []string
	operation := func(kind, name string, values model.Track[string], standard string) {
		if len(values) > 1 || values[0].Value != standard {
			w.attribute(kind+" "+name, values)
			order = append(order, quote(name))
		}
	}
	operation("double3", "xformOp:translate", model.Map(o.At, exactVector), "(0, 0, 0)")
	operation("quatf", "xformOp:orient", model.Map(o.Turn, quaternion), "(1, 0, 0, 0)")
	operation("float3", "xformOp:scale", model.Map(o.VisibleScale(), vector), "(1, 1, 1)")
	if order != nil {
		w.line("uniform token[] xformOpOrder = [%s]", strings.Join(order, ", "))
	}
	if len(o.Shown) > 1 {
		w.steps("token visibility", model.Map(o.Shown, func(shown bool) string {
			if shown {
				return `"inherited"`
			}
			return `"invisible"`
		}))
	}
}
