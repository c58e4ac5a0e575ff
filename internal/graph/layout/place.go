package layout

import (
	"cmp"
	"math"
	"slices"
)

// place gives the children their places within the box, and the box its size.
func (l *level) place() {
	const sweeps = 30
	for sweep := range sweeps {
		l.sweep(sweep, func(row []*vertex, _ int) {
			for _, v := range row {
				v.spread(upper)
				v.spread(lower)
			}
			l.straighten(row)
		})
	}
	left, right := math.Inf(1), math.Inf(-1)
	for _, row := range l.rows {
		for _, v := range row {
			left, right = min(left, v.x-v.width/2), max(right, v.x+v.width/2)
		}
	}
	y := 0.0
	for i, row := range l.rows {
		height := 0.0
		for _, v := range row {
			height = max(height, v.height)
		}
		l.tops, l.heights = append(l.tops, y), append(l.heights, height)
		y += height + gapBelow(row, i == 0 || i >= len(l.rows)-2)
	}
	l.box.Width, l.box.Height = right-left+2*padding, l.tops[len(l.rows)-1]+padding/2
	for _, row := range l.rows {
		for _, v := range row {
			if v.x += padding - left; v.box != nil {
				v.box.X, v.box.Y = v.x-v.width/2, l.edge(v, upper)
			}
		}
	}
}

// gapBelow leaves room for the hops to bend.
func gapBelow(row []*vertex, atBorder bool) float64 {
	gap := 22.0
	if atBorder {
		gap = padding / 2
	}
	for _, v := range row {
		for _, h := range v.hops[upper] {
			gap = max(gap, min(22+math.Abs(h.x(upper)-h.x(lower))/5, 90))
		}
	}
	return gap
}

// spread shares out a vertex's top or bottom among its hops, clear of its ports.
func (v *vertex) spread(side int) {
	free := slices.DeleteFunc(slices.Clone(v.hops[side]), func(h *hop) bool { return h.fixed[side] })
	slices.SortStableFunc(free, func(a, b *hop) int { return cmp.Compare(a.ends[1-side].x, b.ends[1-side].x) })
	step := v.width / float64(len(free)+1)
	for i, h := range free {
		h.offsets[side] = float64(i+1)*step - v.width/2
		for j := 0; len(free) < len(v.hops[side]) && j < len(v.hops[side]); j++ {
			if port := v.hops[side][j]; port.fixed[side] && math.Abs(port.offsets[side]-h.offsets[side]) < pitch/2 {
				h.offsets[side] = port.offsets[side] + math.Copysign(pitch/2, h.offsets[side]-port.offsets[side])
			}
		}
	}
}

// straighten moves a row's vertices as near to their neighbours as their order
// and distances allow: those that would collide move as one run.
func (l *level) straighten(row []*vertex) {
	type run struct {
		first        int
		pull, weight float64
	}
	var runs []run
	starts := make([]float64, len(row)) // when packed
	for i, v := range row {
		if i > 0 {
			starts[i] = starts[i-1] + distance(row[i-1], v)
		}
		x, weight := l.wish(v)
		next := run{i, (x - starts[i]) * weight, weight}
		for ; len(runs) > 0 && runs[len(runs)-1].pull/runs[len(runs)-1].weight > next.pull/next.weight; runs = runs[:len(runs)-1] {
			last := runs[len(runs)-1]
			next = run{last.first, last.pull + next.pull, last.weight + next.weight}
		}
		runs = append(runs, next)
	}
	end := len(row)
	for _, r := range slices.Backward(runs) {
		for i := r.first; i < end; i++ {
			row[i].x = r.pull/r.weight + starts[i]
		}
		end = r.first
	}
}

// wish says where a vertex would like to be, and how much. A hop that is nearly
// straight pulls hardest, so that many end up quite straight.
func (l *level) wish(v *vertex) (x, weight float64) {
	weight = 0.0001 // toward the middle
	if v == l.text {
		for _, row := range l.rows[1:] {
			if len(row) > 0 {
				x = min(x, row[0].x-row[0].width/2)
			}
		}
		return x + v.width/2, 0.05
	}
	for side, hops := range v.hops {
		for _, h := range hops {
			pull := 1 / (math.Abs(h.x(upper)-h.x(lower)) + 1)
			if h.ends[upper].box == nil && h.ends[lower].box == nil {
				pull *= 4
			}
			x, weight = x+pull*(h.x(1-side)-h.offsets[side]), weight+pull
		}
	}
	return x / weight, weight
}
