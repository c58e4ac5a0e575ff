package fuzz

import (
	"slices"

	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/wire"
)

// pool keeps the states that are worth going on from: a champion for each slot
// of the marks, and some that are merely recent. It is not for concurrent use.
type pool struct {
	dice
	marks     *lower.Marks
	best      []int64
	champions []*entry
	groups    [][]int     // the slots that have scored, by place or probe
	groupOf   map[int]int // by first slot
	scored    int
	recent    [256]*entry

	size, room int64 // in bytes
}

// entry is a state, and how it was reached.
type entry struct {
	*path
	state, origin []byte // after and before the path's own tape
	tries         int
	holders       int
}

// path is a game, as a tape that leads on from another path or from a start.
type path struct {
	start        wire.Start
	parent       *path
	tape         search.Tape
	ticks, bytes int // of the whole game
	users        int
}

// Games stay short enough to shrink and to replay.
const mostTicks, mostBytes = 1 << 22, 1 << 24

// overhead is about what an entry or a path takes besides its bytes.
const overhead = 128

func newPool(marks *lower.Marks, room int64) *pool {
	return &pool{marks: marks, best: make([]int64, marks.Slots), champions: make([]*entry, marks.Slots), groupOf: map[int]int{}, room: room}
}

// whole gives the tape of a path, and then more.
func (p *path) whole(more search.Tape) search.Tape {
	tapes := []search.Tape{more}
	for ; p != nil; p = p.parent {
		tapes = append(tapes, p.tape)
	}
	slices.Reverse(tapes)
	return slices.Concat(tapes...)
}

// choose gives an entry, or nil for a new game. Of a few champions it takes
// the one that was tried least, which favours those that are new or rare.
func (p *pool) choose() (chosen *entry) {
	switch n := p.below(8); {
	case n == 0 || len(p.groups) == 0:
	case n == 1:
		chosen = p.recent[p.below(len(p.recent))]
	default:
		for range 1 << (2 * p.below(3)) {
			e := p.champions[pick(&p.dice, pick(&p.dice, p.groups))]
			if chosen == nil || e != nil && e.tries < chosen.tries {
				chosen = e
			}
		}
	}
	if chosen != nil {
		chosen.tries++
	}
	return chosen
}

// offer takes a lead of a unit that began at the end of a path, or at a start if that is nil.
func (p *pool) offer(start wire.Start, from *path, origin []byte, l lead) {
	e := &entry{path: &path{start: start, parent: from, tape: l.tape, ticks: l.tape.Ticks(), bytes: len(l.tape)}, state: l.state, origin: origin}
	if from != nil {
		e.ticks, e.bytes = e.ticks+from.ticks, e.bytes+from.bytes
	}
	if e.ticks > mostTicks || e.bytes > mostBytes {
		return
	}
	if len(l.news) == 0 {
		p.seat(&p.recent[p.below(len(p.recent))], e)
	}
	beatsAny := slices.ContainsFunc(l.news, func(s search.Score) bool { return s.Value > p.best[s.Slot] })
	for _, score := range l.news {
		best, old := p.best[score.Slot], p.champions[score.Slot]
		if best == 0 {
			p.enlist(score.Slot)
		}
		// An equal takes over now and then, for the old champion may be a game that is already lost.
		if score.Value > best || score.Value == best && (old == nil || e.ticks < old.ticks || p.oneIn(8)) {
			if !beatsAny && old != nil {
				e.tries = max(e.tries, old.tries/2)
			}
			p.best[score.Slot] = score.Value
			p.seat(&p.champions[score.Slot], e)
		}
	}
	p.trim()
}

func (p *pool) enlist(slot int) {
	p.scored++
	first := slot
	if after, _ := slices.BinarySearch(p.marks.Probes, slot+1); after > 0 {
		first = p.marks.Probes[after-1]
	}
	if _, known := p.groupOf[first]; !known {
		p.groupOf[first], p.groups = len(p.groups), append(p.groups, nil)
	}
	p.groups[p.groupOf[first]] = append(p.groups[p.groupOf[first]], slot)
}

// trim drops entries at random until the rest fit.
func (p *pool) trim() {
	for p.size > p.room {
		if p.seat(&p.recent[p.below(len(p.recent))], nil); len(p.groups) > 0 {
			p.seat(&p.champions[pick(&p.dice, pick(&p.dice, p.groups))], nil)
		}
	}
}

// seat puts an entry, or nil, in place of another.
func (p *pool) seat(place **entry, e *entry) {
	p.hold(e, 1)
	p.hold(*place, -1)
	*place = e
}

// hold counts an entry, and the paths that only it needs, into the size or out of it.
func (p *pool) hold(e *entry, change int) {
	if e == nil || !crossesZero(&e.holders, change) {
		return
	}
	size := overhead + cap(e.state) + cap(e.origin)
	for link := e.path; link != nil && crossesZero(&link.users, change); link = link.parent {
		size += overhead + cap(link.tape)
	}
	p.size += int64(change * size)
}

func crossesZero(count *int, change int) bool {
	*count += change
	return *count == 0 || *count == change
}
