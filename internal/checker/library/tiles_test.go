package library_test

import (
	"iter"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

const width, height = 9, 7

// world holds the cost of each cell, with 0 for a wall.
type world []int

func drawWorld(t *rapid.T, costs ...int) world {
	return rapid.SliceOfN(rapid.SampledFrom(costs), width*height, width*height).Draw(t, "world")
}

func cellAt(i int) point   { return point{float64(i % width), float64(i / width)} }
func indexOf(at point) int { return int(at.y)*width + int(at.x) }
func inside(at point) bool { return at.x >= 0 && at.x < width && at.y >= 0 && at.y < height }

func (w world) isWall(at point) bool { return inside(at) && w[indexOf(at)] == 0 }

func (w world) walls() iter.Seq[point] {
	return func(yield func(point) bool) {
		for i, cost := range w {
			if cost == 0 && !yield(cellAt(i)) {
				return
			}
		}
	}
}

// blocks reports whether a box overlaps a wall anywhere between two places.
func (w world) blocks(from, to, half point) bool {
	return slices.ContainsFunc(slices.Collect(w.walls()), func(wall point) bool {
		return pierces(to.minus(from), wall.minus(from), half.plus(point{0.5, 0.5}))
	})
}

func place(t *rapid.T) point { return vector(t, 6).plus(point{4, 3}) }

func TestASlideFollowsItsLineAndNeverTunnels(t *testing.T) {
	f := compile(t, `struct Both { overlap: bool, moved: Contact }
		fn f(g: [9, 7]int, pos: vec2, size: vec2, motion: vec2): Both {
			return Both(overlap_tiles(g, 0, pos, size), slide(g, 0, pos, size, motion))
		}`)
	property.Check(t, func(t *rapid.T) {
		w := drawWorld(t, 1, 1, 1, 1, 0, 1)
		for range 2 * tries() {
			pos, size := place(t), vector(t, 2.2).abs()
			motion := vector(t, rapid.SampledFrom([]float64{8, 1, 30_000, 0.001}).Draw(t, "speed"))
			half := point{max(size.halved().x, step), max(size.halved().y, step)}
			got := f(t, w, pos, size, motion).Items
			if overlap := got[0].N != 0; overlap != w.blocks(pos, pos, half) {
				t.Fatalf("%v of %v: overlap is %v", pos, size, overlap)
			} else if c := asContact(got[1]); !overlap {
				if wrong := faultOfSlide(w, pos, half, motion, c); wrong != "" {
					t.Fatalf("%v of %v by %v gives %+v: %s", pos, size, motion, c, wrong)
				}
			}
		}
	})
}

func faultOfSlide(w world, pos, half, motion point, c contact) string {
	const margin = 4 * step
	gone := c.pos.minus(pos)
	// Each component runs at its own pace until it stops, so the way bends once.
	times := point{gone.x / motion.x, gone.y / motion.y}
	if motion.x == 0 {
		times.x = 1
	}
	if motion.y == 0 {
		times.y = 1
	}
	bend := pos.plus(motion.times(min(times.x, times.y)))
	thin, fat := half.minus(point{margin, margin}), half.plus(point{margin, margin})
	stops := func(normal point, time float64) bool {
		at := pos.plus(point{motion.x * min(time, times.x), motion.y * min(time, times.y)})
		return normal.dot(motion) < 0 && w.blocks(at, at, fat)
	}
	switch {
	case w.blocks(c.pos, c.pos, half):
		return "it ends in a wall"
	case w.blocks(pos, bend, thin) || w.blocks(bend, c.pos, thin):
		return "it goes through a wall"
	case min(times.x, times.y) < 0 || max(times.x, times.y) > 1:
		return "it leaves its motion"
	case (times.x < 1) != (c.normal.x != 0) || (times.y < 1) != (c.normal.y != 0) || c.hit != (c.normal != point{}):
		return "the normal does not tell what stopped"
	case times.x < 1 && !stops(point{x: c.normal.x}, times.x) || times.y < 1 && !stops(point{y: c.normal.y}, times.y):
		return "it stops at nothing"
	case c.hit && !w.isWall(c.cell):
		return "the cell is no wall"
	case !within(c.time, min(times.x, times.y), step+margin/motion.length()):
		return "the time is not that of the first touch"
	}
	return ""
}

func TestARayStopsAtTheFirstWallAndSightIsMutual(t *testing.T) {
	f := compile(t, `struct Both { ray: Contact, back: bool }
		fn f(g: [9, 7]int, from: vec2, to: vec2): Both {
			// From far away, a ray has thousands of cells to cross before it is in the grid.
			return Both(raycast(g, 0, from, to), length(to) < 500 ? line_of_sight(g, 0, to, from) : line_of_sight(g, 0, from, to))
		}`)
	property.Check(t, func(t *rapid.T) {
		w := drawWorld(t, 1, 1, 1, 1, 0, 1)
		for range 2 * tries() {
			from, to := place(t), place(t)
			if rapid.IntRange(0, 20).Draw(t, "long") == 7 {
				to = vector(t, 30_000)
			}
			got := f(t, w, from, to).Items
			c, ray := asContact(got[0]), to.minus(from)
			first := firstWall(w, from, ray)
			if c.hit != (first < 1) || c.hit == (got[1].N != 0) {
				t.Fatalf("%v to %v gives %+v, and back %v; the first wall is at %v", from, to, c, got[1].N, first)
			}
			away := c.pos.minus(c.cell).abs()
			if c.pos.minus(from.plus(ray.times(first))).length() > 3*step || !within(c.time, first, step) ||
				c.hit && (!w.isWall(c.cell) || max(away.x, away.y) > 0.5 || first > 0 && c.pos.minus(c.cell).dot(c.normal) != 0.5) {
				t.Fatalf("%v to %v gives %+v; the first wall is at %v", from, to, c, first)
			}
		}
	})
}

// firstWall gives the share of a ray that is free.
func firstWall(w world, from, ray point) float64 {
	if ray.x == 0 { // a line of the grid belongs to the greater cell
		from.x += step / 2
	}
	if ray.y == 0 {
		from.y += step / 2
	}
	first := 1.0
	for wall := range w.walls() {
		if half := (point{0.5, 0.5}); pierces(ray, wall.minus(from), half) {
			enters, _ := span(ray, wall.minus(from), half)
			first = min(first, max(enters, 0))
		}
		for _, slant := range []point{{1, 1}, {1, -1}} { // walls that share a corner leave no gap
			corner := wall.plus(slant.times(0.5)).minus(from)
			if time := corner.x / ray.x; w.isWall(wall.plus(slant)) && time > 0 && corner.x*ray.y == corner.y*ray.x {
				first = min(first, time)
			}
		}
	}
	return first
}

var diagonalStep = truncated(math.Sqrt2)

// toll gives the cost of a step, which is endless if it is not allowed.
func (w world) toll(from, by point, diagonal bool) float64 {
	open := func(at point) bool { return inside(at) && !w.isWall(at) }
	switch to := from.plus(by); {
	case !open(to):
	case by.length() == 1:
		return float64(w[indexOf(to)])
	case diagonal && by.abs() == point{1, 1} && open(point{from.x, to.y}) && open(point{to.x, from.y}):
		return float64(w[indexOf(to)]) * diagonalStep
	}
	return math.Inf(1)
}

// costs relaxes every step until nothing changes.
func (w world) costs(goals []point, diagonal bool) []float64 {
	costs := slices.Repeat([]float64{math.Inf(1)}, len(w))
	for _, goal := range goals {
		if inside(goal) {
			costs[indexOf(goal)] = 0
		}
	}
	for changed := true; changed; {
		changed = false
		for i := range 9 * len(w) {
			from, by := cellAt(i/9), point{float64(i%3 - 1), float64(i/3%3 - 1)}
			if toll := w.toll(from, by, diagonal); toll < math.Inf(1) && toll+costs[indexOf(from.plus(by))] < costs[i/9] {
				costs[i/9], changed = toll+costs[indexOf(from.plus(by))], true
			}
		}
	}
	return costs
}

func TestPathsAndFieldsAreTheCheapest(t *testing.T) {
	t.Run("tolls", func(t *testing.T) { checkSearches(t, "fn own(cell: int): int { return cell }", 1, 0, 1, 2, 1, 9) })
	t.Run("walls", func(t *testing.T) { checkSearches(t, "const own = 0", 1, 1, 0, 1) })
}

func checkSearches(t *testing.T, own string, costs ...int) {
	f := compile(t, `struct All { cost: fixed, path: list[63]ivec2, first: ivec2, flow: [9, 7]ivec2, costs: [9, 7]fixed }
		fn f(g: [9, 7]int, from: ivec2, to: list[3]ivec2, slant: bool): All {
			var path: list[63]ivec2 = [ivec2()]
			let cost = find_path(g, own, from, to, path, slant)
			return All(cost, path, path_step(g, own, from, to, slant), flow_field(g, own, to, slant), distance_field(g, own, to, slant))
		}
		`+own)
	property.Check(t, func(t *rapid.T) {
		for range 1 + tries()/30 {
			w, diagonal := drawWorld(t, costs...), rapid.Bool().Draw(t, "diagonal")
			cells := rapid.Map(rapid.IntRange(0, len(w)+3), cellAt)
			from, goals := cellAt(rapid.IntRange(1, len(w)).Draw(t, "from")*29%len(w)), rapid.SliceOfN(cells, 1, 3).Draw(t, "goals")
			got, want := f(t, w, from, goals, diagonal).Items, w.costs(goals, diagonal)

			at, paid := from, 0.0
			for i, next := range got[1].Items {
				by := asCell(next).minus(at)
				if paid, at = paid+w.toll(at, by, diagonal), asCell(next); i == 0 && by != asCell(got[2]) {
					t.Fatalf("the path starts by %v, but the step is %v", by, asCell(got[2]))
				}
			}
			if cost, least := asFixed(got[0]), want[indexOf(from)]; math.IsInf(least, 1) && (cost != -1 || at != from || asCell(got[2]) != point{}) ||
				!math.IsInf(least, 1) && (cost != least || paid != least || !slices.Contains(goals, at)) {
				t.Fatalf("the path to %v claims %v and costs %v, but the least is %v", at, cost, paid, least)
			}

			for i, least := range want {
				at, by, cost := cellAt(i), asCell(got[3].Items[i]), asFixed(got[4].Items[i])
				if w.isWall(at) || math.IsInf(least, 1) {
					least = -1
				}
				if cost != least || least <= 0 && by != (point{}) || least > 0 && w.toll(at, by, diagonal)+want[indexOf(at.plus(by))] != least {
					t.Fatalf("%v flows by %v at %v, but the least is %v", at, by, cost, least)
				}
			}
		}
	})
}
