package shape

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/formc/formc/internal/export/model"
)

// maxWork bounds the number of times that a fill looks at an edge.
const maxWork = 20_000_000

// errIntricate refuses contours that would take too long to fill.
var errIntricate = errors.New("its edges are too many, or cross each other too often")

// Fill covers all that the contours wind around, once. They may be concave,
// and cross themselves and each other. It gives nil if there is nothing.
//
// It sweeps down in bands within which no edge ends or crosses another. There
// the inside is trapezoids, and each goes on for as long as its two sides do.
func Fill(contours ...Contour) (*model.Geometry, error) {
	edges, levels := edgesOf(contours)
	f := filler{numbers: map[model.Vec]uint32{}}
	var active []*edge
	for i, work := 1, 0; i < len(levels); i++ {
		active = slices.DeleteFunc(active, func(e *edge) bool { return e.bottom[1] < levels[i] })
		for len(edges) > 0 && edges[0].top[1] < levels[i] {
			active, edges = append(active, edges[0]), edges[1:]
		}
		for y := levels[i-1]; y < levels[i]; {
			if work += len(active); work > maxWork {
				return nil, errIntricate
			}
			next := untangle(active, y, levels[i])
			f.band(active, y)
			y = next
		}
	}
	if len(levels) > 0 {
		f.band(nil, levels[len(levels)-1])
	}
	if len(f.Indices) == 0 {
		return nil, nil
	}
	return &f.Geometry, nil
}

type edge struct {
	top, bottom model.Vec
	winding     int

	// Of the trapezoid that it is the left side of, if any:
	right *edge
	since float64
	band  int // the last that it reached
}

func (e *edge) x(y float64) float64 {
	return e.top[0] + (e.bottom[0]-e.top[0])*((y-e.top[1])/(e.bottom[1]-e.top[1]))
}

// edgesOf gives the edges that are not level, and the ys of their ends, both from the top down.
func edgesOf(contours []Contour) (edges []*edge, levels []float64) {
	for _, c := range contours {
		for i := range c {
			switch a, b := c[i].Rounded(), c[(i+1)%len(c)].Rounded(); {
			case a[1] < b[1]:
				edges, levels = append(edges, &edge{top: a, bottom: b, winding: 1}), append(levels, a[1], b[1])
			case a[1] > b[1]:
				edges, levels = append(edges, &edge{top: b, bottom: a, winding: -1}), append(levels, a[1], b[1])
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b *edge) int { return cmp.Compare(a.top[1], b.top[1]) })
	slices.Sort(levels)
	return edges, slices.Compact(levels)
}

// untangle sorts edges from left to right as they are just below top, and says
// how far toward bottom they stay so.
func untangle(edges []*edge, top, bottom float64) float64 {
	below := top + (bottom-top)/(1<<20)
	slices.SortStableFunc(edges, func(a, b *edge) int {
		return cmp.Or(cmp.Compare(a.x(below), b.x(below)), cmp.Compare(a.x(bottom), b.x(bottom)))
	})
	end := bottom
	for i := 1; i < len(edges); i++ {
		a, b := edges[i-1], edges[i]
		noise := 1e-12 * (math.Abs(a.top[0]) + math.Abs(a.bottom[0]) + math.Abs(b.top[0]) + math.Abs(b.bottom[0]))
		if gap, overlap := b.x(below)-a.x(below), a.x(bottom)-b.x(bottom); overlap > noise {
			if crossing := below + (bottom-below)*gap/(gap+overlap); crossing > top {
				end = min(end, crossing)
			}
		}
	}
	return end
}

type filler struct {
	model.Geometry
	numbers map[model.Vec]uint32
	lefts   []*edge // of the trapezoids in the band above
	bands   int
}

// band starts the trapezoids that begin at y, and ends those that do not go on.
func (f *filler) band(edges []*edge, y float64) {
	f.bands++
	var lefts []*edge
	winding := 0
	for _, e := range edges {
		if winding == 0 {
			lefts = append(lefts, e)
		}
		if winding += e.winding; winding == 0 {
			left := lefts[len(lefts)-1]
			if left.right != e {
				f.end(left, y)
				left.right, left.since = e, y
			}
			left.band = f.bands
		}
	}
	for _, left := range f.lefts {
		if left.band < f.bands {
			f.end(left, y)
		}
	}
	f.lefts = lefts
}

func (f *filler) end(left *edge, y float64) {
	if left.right == nil {
		return
	}
	on := func(e *edge, y float64) model.Vec { return model.Vec{e.x(y), y}.Rounded() }
	f.triangle(on(left, left.since), on(left, y), on(left.right, y))
	f.triangle(on(left, left.since), on(left.right, y), on(left.right, left.since))
	left.right = nil
}

func (f *filler) triangle(a, b, c model.Vec) {
	if b.Minus(a).Cross(c.Minus(a))[2] >= 0 {
		return
	}
	for _, p := range []model.Vec{a, b, c} {
		if _, known := f.numbers[p]; !known {
			f.numbers[p], f.Points = uint32(len(f.Points)), append(f.Points, p)
		}
		f.Indices = append(f.Indices, f.numbers[p])
	}
}
