package fuzz

import (
	"bytes"
	"context"
	"slices"

	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/merge"
	"github.com/formc/formc/internal/state"
)

// prover shows that a state is a soft-lock: however long one plays, nothing
// changes but the clocks and the inputs.
//
// It tries every turn in every state that is left once those are merged, and
// goes only by the reads that it has seen happen. When it sees another, it
// starts again. So a stick or a clock that only other states read costs nothing.
type prover struct {
	game      *search.Game
	player    *player
	substance *merge.Keyer
	reads     []merge.Read // the first places of the game's marks

	spent int // in ticks, of which a step of a proof counts as several
	limit int
	stuck merge.Key
}

const stepCost = 8

type verdict int

const (
	free verdict = iota
	locked
	undecided
	doubtful // there are too many turns to try, and neither waiting nor random play has led out
)

// judge spends no more than about so many ticks.
func (p *prover) judge(ctx context.Context, suspect []byte, budget int) verdict {
	p.limit, p.stuck = p.spent+budget, p.substance.Key(suspect)
	if p.escapesAtRandom(ctx, suspect) {
		return free
	}
	p.game.Resume(suspect)
	unchanged := p.game.Decoded()
	p.game.Forget()
	for seen := make([]bool, len(p.reads)); ; {
		v := p.prove(ctx, suspect, seen, unchanged)
		now := p.game.Reached(len(p.reads))
		if v == free || v == undecided || slices.Equal(seen, now) {
			return v
		}
		seen = now
	}
}

// escapes plays a tape, and tells whether that changed anything.
func (p *prover) escapes(ctx context.Context, tape search.Tape) bool {
	halt, played := p.game.Play(ctx, tape, nil)
	p.spent += played + stepCost
	return halt != search.Paused || p.substance.Key(p.game.State()) != p.stuck
}

// escapesAtRandom spares most states a proof. It also sends several events in a tick, as a proof does not.
func (p *prover) escapesAtRandom(ctx context.Context, suspect []byte) bool {
	const longest = 1 << 10
	p.player.Seed(0, 0)
	p.game.Resume(suspect)
	var tape search.Tape
	for ticks := 2; ticks <= longest; ticks += ticks / 2 {
		p.player.restyle(ticks)
		if tape = p.player.improvise(tape[:0], ticks); p.escapes(ctx, tape) {
			return true
		}
	}
	return false
}

func (p *prover) prove(ctx context.Context, suspect []byte, seen []bool, unchanged *state.State) verdict {
	var reads []merge.Read
	for i, read := range p.reads {
		if seen[i] {
			reads = append(reads, read)
		}
	}
	form := p.game.Form
	sight := merge.See(form, reads, unchanged)
	turns, keyer := search.NewTurns(form, sight, 1), merge.NewKeyer(form, sight)
	affords := func(ticks int64) bool { return ctx.Err() == nil && int64(p.spent)+ticks <= int64(p.limit) }
	if sight.Endless() || !affords(sight.Horizon()) {
		return undecided
	}
	p.game.Resume(suspect)
	if p.escapes(ctx, search.TapeOf(search.Run{Turn: turns.Append(nil, 0), Ticks: int(sight.Horizon())})) {
		return free
	}
	if !affords(int64(turns.Count) * stepCost) {
		if p.escapesAtRandom(ctx, bytes.Clone(p.game.State())) {
			return free
		}
		return doubtful
	}
	var turn []byte
	var tape search.Tape
	met := map[merge.Key]bool{keyer.Key(suspect): true}
	for open := [][]byte{suspect}; len(open) > 0; open = open[1:] {
		for number := range turns.Count {
			turn = turns.Append(turn[:0], number)
			tape = tape[:0].Append(search.Run{Turn: turn, Ticks: 1})
			if p.game.Resume(open[0]); p.escapes(ctx, tape) {
				return free
			} else if !affords(0) || len(open)*len(suspect) > mostOpenBytes {
				return undecided
			}
			if next := p.game.State(); !met[keyer.Key(next)] {
				met[keyer.Key(next)], open = true, append(open, bytes.Clone(next))
			}
		}
		open[0] = nil
	}
	return locked
}

// mostOpenBytes bounds the states that a proof has yet to expand.
const mostOpenBytes = 1 << 26
