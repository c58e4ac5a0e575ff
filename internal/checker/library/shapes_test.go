package library_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

// Any two shapes meet where the first one's centre enters a box with rounded corners.
type rounded struct {
	middle, half point
	radius       float64
}

// gap gives the distance from the edge, which is negative inside.
func (r rounded) gap(p point) float64 {
	out := p.minus(r.middle).abs().minus(r.half)
	return point{max(out.x, 0), max(out.y, 0)}.length() + min(max(out.x, out.y), 0) - r.radius
}

// leastGap searches a segment, along which the gap is convex.
func (r rounded) leastGap(from, to point) float64 {
	for range 90 {
		third := to.minus(from).times(1.0 / 3)
		if r.gap(from.plus(third)) < r.gap(to.minus(third)) {
			to = to.minus(third)
		} else {
			from = from.plus(third)
		}
	}
	return r.gap(from)
}

func TestShapes(t *testing.T) {
	for name, sizes := range map[string][2]string{"circles": {"fixed", "fixed"}, "boxes": {"vec2", "vec2"}, "circle_box": {"fixed", "vec2"}} {
		f := compile(t, fmt.Sprintf(`struct All { overlap: bool, push: vec2, swept: Contact }
			fn f(a: vec2, p: %[2]s, motion: vec2, b: vec2, q: %[3]s): All {
				return All(overlap_%[1]s(a, p, b, q), separate_%[1]s(a, p, b, q), sweep_%[1]s(a, p, motion, b, q))
			}`, name, sizes[0], sizes[1]))
		t.Run(name, func(t *testing.T) {
			property.Check(t, func(t *rapid.T) {
				for range tries() {
					scale := rapid.SampledFrom([]float64{4, 4, 0.01, 100, 10_000}).Draw(t, "scale")
					a, sum := vector(t, scale), rounded{middle: vector(t, scale)}
					motion := vector(t, rapid.SampledFrom([]float64{min(3*scale, 10_000), 10_000, 0.001}).Draw(t, "speed"))
					var extents [2]any
					for i, size := range sizes {
						extent := vector(t, scale/2).abs()
						if size == "vec2" {
							extents[i], sum.half = extent, sum.half.plus(extent.halved())
						} else {
							extents[i], sum.radius = extent.x, sum.radius+extent.x
						}
					}
					got := f(t, a, extents[0], motion, sum.middle, extents[1]).Items
					if overlap := got[0].N != 0; overlap != (sum.gap(a) < 0) {
						t.Fatalf("%v in %+v: overlap is %v", a, sum, overlap)
					}
					checkPush(t, a, sum, asPoint(got[1]))
					checkSweep(t, a, motion, sum, asContact(got[2]))
				}
			})
		})
	}
}

func checkPush(t *rapid.T, a point, sum rounded, push point) {
	depth := max(-sum.gap(a), 0)
	if sum.gap(a.plus(push)) < 0 || !within(push.length(), depth, 8*step+3*depth*step) || depth == 0 && push != (point{}) {
		t.Fatalf("%v is %v deep in %+v, and is pushed by %v", a, depth, sum, push)
	}
}

func checkSweep(t *rapid.T, a, motion point, sum rounded, c contact) {
	const margin = 8 * step
	var wrong string
	switch end := a.plus(motion); {
	case sum.gap(a) < 0:
		if !c.hit || c.time != 0 || c.pos != a {
			wrong = "it starts inside"
		}
	case sum.leastGap(a, c.pos) < -margin:
		wrong = "it goes through"
	case sum.gap(c.pos) < 0:
		wrong = "it ends inside"
	case !c.hit:
		if c != (contact{pos: end, time: 1}) {
			wrong = "a miss does not go all the way"
		}
	case sum.gap(c.pos) > margin:
		wrong = "it stops short"
	case c.time < 0 || c.time > 1 || c.pos.minus(a.plus(motion.times(c.time))).length() > margin+motion.length()*step:
		wrong = "the time is not the place's"
	case sum.gap(c.pos) >= 0 && sum.radius > 0.001 && !within(sum.gap(c.pos.plus(c.normal)), 1, 0.001+margin/sum.radius):
		wrong = "the normal does not lead straight out"
	case sum.radius == 0 && (math.Abs(c.normal.x)+math.Abs(c.normal.y) != 1 || c.normal.dot(motion) >= 0):
		wrong = "the normal is not of a side that it meets"
	}
	if wrong != "" {
		t.Fatalf("%v by %v against %+v gives %+v: %s", a, motion, sum, c, wrong)
	}
}
