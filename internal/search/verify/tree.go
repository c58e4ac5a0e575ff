package verify

import (
	"slices"

	"github.com/formc/formc/internal/search/merge"
)

// tree has the states that were met, numbered in that order, and how each was
// first reached. It keeps the bytes only of those that are still to be expanded.
type tree struct {
	keys, positions map[merge.Key]struct{}
	steps           [][]step // in blocks, so that growing copies nothing
	next            []open
	openBytes       int64
	largest         int // the size of a state
}

// step is a turn in a state.
type step struct{ from, turn uint32 }

// open is a state that is still to be expanded.
type open struct {
	number uint32
	packed []byte
}

// arrival is a step to a state that may be new.
type arrival struct {
	step
	key, position merge.Key
	size          int
	packed        []byte // nil if the game has ended
}

const (
	blockSize = 1 << 12
	// The bytes of a key in a map at its emptiest, of a step, and of an open state besides its own.
	keyCost, stepCost, openCost = 56, 8, 80
)

func newTree() *tree {
	return &tree{keys: map[merge.Key]struct{}{}, positions: map[merge.Key]struct{}{}}
}

func (t *tree) has(key merge.Key) bool {
	_, known := t.keys[key]
	return known
}

func (t *tree) add(a arrival) {
	if t.has(a.key) {
		return
	}
	number := len(t.keys)
	if number%blockSize == 0 {
		t.steps = append(t.steps, make([]step, blockSize))
	}
	t.keys[a.key], t.steps[number/blockSize][number%blockSize] = struct{}{}, a.step
	if a.position != (merge.Key{}) {
		t.positions[a.position] = struct{}{}
	}
	if t.largest = max(t.largest, a.size); a.packed != nil {
		t.next = append(t.next, open{uint32(number), a.packed})
		t.openBytes += int64(openCost + cap(a.packed))
	}
}

func (t *tree) nextLevel() []open {
	level := t.next
	t.next = nil
	return level
}

// close lets go of states that have been expanded.
func (t *tree) close(expanded []open) {
	for i := range expanded {
		t.openBytes -= int64(openCost + cap(expanded[i].packed))
		expanded[i].packed = nil
	}
}

// exceeds tells whether the tree takes more than so many bytes, or is about to run out of numbers.
func (t *tree) exceeds(memory int64) bool {
	size := int64(len(t.keys))*(keyCost+stepCost) + int64(len(t.positions))*keyCost + t.openBytes
	return size > memory || int64(len(t.keys)) > 1<<32-1<<16
}

// path gives the turns that lead to a state.
func (t *tree) path(number uint32) (turns []uint32) {
	for number != 0 {
		s := t.steps[number/blockSize][number%blockSize]
		turns, number = append(turns, s.turn), s.from
	}
	slices.Reverse(turns)
	return turns
}
