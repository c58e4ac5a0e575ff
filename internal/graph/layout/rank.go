package layout

import (
	"cmp"
	"math"
	"slices"
)

// rank puts the children in rows, and turns the strands that would run upward.
func (l *level) rank(strands []*strand) {
	next := map[*vertex][]*vertex{}
	join := func() {
		clear(next)
		for _, s := range strands {
			if from, to := l.vertexOf(s.ends[upper]), l.vertexOf(s.ends[lower]); from != nil && to != nil {
				next[from] = append(next[from], to)
			}
		}
	}
	join()
	sequence, places := l.sequence(next)
	for _, s := range strands {
		if from, to := l.vertexOf(s.ends[upper]), l.vertexOf(s.ends[lower]); from != nil && to != nil && places[from] > places[to] {
			slices.Reverse(s.ends[:])
		}
	}
	join()

	last := 1
	for _, v := range sequence {
		v.row = max(v.row, 1)
		for _, to := range next[v] {
			to.row = max(to.row, v.row+1)
		}
		last = max(last, v.row)
	}
	for _, v := range sequence { // what nothing leads to comes down to where it leads
		if v.row == 1 && len(next[v]) > 0 {
			v.row = slices.MinFunc(next[v], func(a, b *vertex) int { return cmp.Compare(a.row, b.row) }).row - 1
		}
	}
	l.rows = make([][]*vertex, last+2)
	l.add(l.text)
	for _, child := range l.box.children {
		l.add(l.vertices[child])
	}
}

// sequence orders the children so that only links that close a cycle run backward.
// The label of such a link comes between its ends.
func (l *level) sequence(next map[*vertex][]*vertex) (sequence []*vertex, places map[*vertex]float64) {
	places = map[*vertex]float64{}
	var visit func(v *vertex)
	visit = func(v *vertex) {
		if _, seen := places[v]; !seen {
			places[v] = math.NaN()
			for _, to := range next[v] {
				visit(to)
			}
			places[v], sequence = -float64(len(sequence)), append(sequence, v)
		}
	}
	for _, child := range l.box.children {
		visit(l.vertices[child])
	}
	for _, from := range sequence {
		for _, label := range next[from] {
			onward := func(to *vertex) bool { return places[to] >= places[from] }
			if label.box.Label && len(next[label]) > 0 && !slices.ContainsFunc(next[label], onward) {
				places[label] = places[from] - 0.5
			}
		}
	}
	slices.SortStableFunc(sequence, func(a, b *vertex) int { return cmp.Compare(places[a], places[b]) })
	return sequence, places
}
