package layout

import (
	"cmp"
	"math"
	"slices"
)

// order sorts the rows so that few hops cross. It sweeps down and up, moving
// each vertex to the mean place of its neighbours, and keeps the best.
func (l *level) order() {
	const sweeps = 12
	for _, row := range l.rows {
		pack(row)
	}
	best, fewest := l.copyRows(), l.crossings()
	for sweep := 0; sweep < sweeps && fewest > 0; sweep++ {
		l.sweep(sweep, func(row []*vertex, side int) {
			l.sort(row, side)
			if sweep%4 >= 2 { // which gets out of many a rut
				slices.Reverse(row)
				l.sort(row, side)
			}
		})
		if n := l.crossings(); n < fewest {
			best, fewest = l.copyRows(), n
		}
	}
	l.rows = best
	for _, row := range l.rows {
		pack(row)
	}
}

// sweep goes down if its number is even, and else up. The side is that of the
// hops to the row before at which this row is.
func (l *level) sweep(number int, visit func(row []*vertex, side int)) {
	for i := range l.rows {
		if number%2 == 0 {
			visit(l.rows[i], lower)
		} else {
			visit(l.rows[len(l.rows)-1-i], upper)
		}
	}
}

func (l *level) sort(row []*vertex, side int) {
	means := make(map[*vertex]float64, len(row))
	for _, v := range row {
		if means[v] = v.x; len(v.hops[side]) > 0 {
			means[v] = 0
			for _, h := range v.hops[side] {
				means[v] += h.x(1-side) / float64(len(v.hops[side]))
			}
		}
	}
	means[l.text] = math.Inf(-1)
	slices.SortStableFunc(row, func(a, b *vertex) int { return cmp.Compare(means[a], means[b]) })
	pack(row)
}

// pack sets a row close together, around 0.
func pack(row []*vertex) {
	for i, v := range row {
		if v.x = 0; i > 0 {
			v.x = row[i-1].x + distance(row[i-1], v)
		}
	}
	for _, v := range row {
		v.x -= row[len(row)-1].x / 2
	}
}

// distance is the least between the centres of neighbours.
func distance(a, b *vertex) float64 {
	if a.box != nil && b.box != nil {
		return (a.width+b.width)/2 + spacing
	}
	return (a.width+b.width)/2 + pitch
}

func (l *level) copyRows() (rows [][]*vertex) {
	for _, row := range l.rows {
		rows = append(rows, slices.Clone(row))
	}
	return rows
}

func (l *level) crossings() (n int) {
	for _, row := range l.rows {
		var hops []*hop
		for _, v := range row {
			hops = append(hops, v.hops[upper]...)
		}
		slices.SortFunc(hops, func(a, b *hop) int {
			return cmp.Or(cmp.Compare(a.x(upper), b.x(upper)), cmp.Compare(a.x(lower), b.x(lower)))
		})
		var ends []float64 // of the hops so far, sorted
		for _, h := range hops {
			i, _ := slices.BinarySearch(ends, math.Nextafter(h.x(lower), math.Inf(1)))
			n, ends = n+len(ends)-i, slices.Insert(ends, i, h.x(lower))
		}
	}
	return n
}
