package export

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/formc/formc/internal/export/model"
)

// stack turns the order in which flat parts are drawn into distance toward the
// viewer. A part keeps its layer for as long as that is in order with the
// others', so that one part's coming or going changes nothing for the rest.
type stack struct {
	bottom layer
	layers int
	parts  []part            // of this tick
	held   map[holder]*layer // in the last tick

	drawn model.Box // around all that it ever holds, if y runs down in it
	solid bool      // that includes a mesh

	// Once it is spread: how far it reaches from z = 0, after its parent has scaled z by squash.
	reach, squash float64
}

// layer is a link in a list, into which later ticks may insert others.
type layer struct {
	above  *layer
	rank   int // its place in the last tick that used it
	height float64
}

// holder is a node's component, which keeps its layer when its mesh changes.
type holder struct {
	node      *actor
	component string
}

// lift is a place that awaits its layer's height.
type lift struct {
	base, up model.Vec
	layer    *layer
}

type part struct {
	holder
	actor    *actor
	depth    int64
	base, up model.Vec
}

// settle gives this tick's parts their layers.
func (s *stack) settle(tick int) {
	slices.SortStableFunc(s.parts, func(a, b part) int { return cmp.Compare(a.depth, b.depth) })
	layers, ranks := make([]*layer, len(s.parts)), make([]int, len(s.parts))
	for i, p := range s.parts {
		if layers[i], ranks[i] = s.held[p.holder], -1; layers[i] != nil {
			ranks[i] = layers[i].rank
		}
	}
	s.held = make(map[holder]*layer, len(s.parts))
	below := &s.bottom
	for i, stays := range longestRise(ranks) {
		p, l := s.parts[i], layers[i]
		if !stays {
			l = &layer{above: below.above}
			below.above = l
			s.layers++
		}
		l.rank, s.held[p.holder], below = i, l, l
		p.actor.lifts.Set(tick, lift{p.base, p.up, l})
	}
	s.parts = s.parts[:0]
}

// longestRise marks a longest rising sequence among the numbers that are not negative.
func longestRise(numbers []int) []bool {
	var ends []int // for each length, the index of the least number that ends such a sequence
	before := make([]int, len(numbers))
	for i, n := range numbers {
		if n < 0 {
			continue
		}
		length := sort.Search(len(ends), func(j int) bool { return numbers[ends[j]] >= n })
		if length > 0 {
			before[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	marked := make([]bool, len(numbers))
	for length := len(ends) - 1; length >= 0; length-- {
		if marked[ends[length]] = true; length > 0 {
			ends[length-1] = before[ends[length]]
		}
	}
	return marked
}

// spread sets the layers a gap apart, or less if they would be thicker than most.
// A flat picture only foreshortens what is pitched or yawed. So that this cuts
// through no other layer, they are set further apart and then squashed together.
func (s *stack) spread(gap, most float64) {
	gap = min(gap, most/float64(s.layers))
	tilt := max(math.Abs(s.drawn.Min[2]), math.Abs(s.drawn.Max[2]))
	if s.squash = 1; !s.solid && tilt > gap/2 {
		s.squash = gap / 2 / tilt
	}
	for l := s.bottom.above; l != nil; l = l.above {
		s.reach += gap
		l.height = s.reach / s.squash
	}
	s.reach += tilt * s.squash
}

func (l lift) place() model.Vec { return l.base.Plus(l.up.Times(l.layer.height)) }
