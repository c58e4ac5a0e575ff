package verify

import (
	"bytes"
	"context"

	"github.com/klauspost/compress/snappy"

	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/merge"
)

// worker takes steps. It only reads the tree.
type worker struct {
	game   *search.Game
	turns  *search.Turns
	keyer  *merge.Keyer
	unheld *merge.Keyer // for positions; nil if they are the states

	// What the last batch gave.
	arrivals []arrival
	wanted   *step
	faults   bool

	met                  map[merge.Key]bool // in this batch
	state, turn, scratch []byte
	tape                 search.Tape
}

func newWorker(game *search.Game, sight merge.Sight, events int) *worker {
	form := game.Form
	w := &worker{game: game, turns: search.NewTurns(form, sight, events), keyer: merge.NewKeyer(form, sight), met: map[merge.Key]bool{}}
	if len(sight.Held) > 0 {
		sight.Held = nil
		w.unheld = merge.NewKeyer(form, sight)
	}
	return w
}

// expand takes some steps of a level, which are numbered state by state and
// then turn by turn. It stops at the first that finds something.
func (w *worker) expand(ctx context.Context, level []open, first, end int, t *tree) {
	w.arrivals, w.wanted = w.arrivals[:0], nil
	clear(w.met)
	for n := first; n < end && ctx.Err() == nil; n++ {
		from, turn := level[n/w.turns.Count], n%w.turns.Count
		if turn == 0 || n == first {
			w.state, _ = snappy.Decode(w.state[:cap(w.state)], from.packed) // arrive packed it
		}
		w.turn = w.turns.Append(w.turn[:0], turn)
		w.tape = w.tape[:0].Append(search.Run{Turn: w.turn, Ticks: 1})
		w.game.Resume(w.state)
		switch halt, _ := w.game.Play(ctx, w.tape, nil); {
		case w.game.Wanted(halt):
			w.wanted = &step{from.number, uint32(turn)}
			return
		case halt == search.Failed:
			w.faults = true
		default:
			w.arrive(step{from.number, uint32(turn)}, halt, t)
		}
	}
}

// arrive notes the game's state, unless it is known.
func (w *worker) arrive(by step, halt search.Halt, t *tree) {
	state := w.game.State()
	a := arrival{step: by, key: w.keyer.Key(state), size: len(state)}
	if w.met[a.key] || t.has(a.key) {
		return
	}
	if w.met[a.key] = true; w.unheld != nil {
		a.position = w.unheld.Key(state)
	}
	if halt == search.Paused {
		w.scratch = snappy.Encode(w.scratch[:cap(w.scratch)], state)
		a.packed = bytes.Clone(w.scratch)
	}
	w.arrivals = append(w.arrivals, a)
}
