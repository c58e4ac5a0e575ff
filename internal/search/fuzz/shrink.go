package fuzz

import (
	"bytes"
	"context"
	"slices"

	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// shrinker looks for a simpler game with the same sort of finding: one with
// fewer ticks, then fewer changes of turn, then fewer events and inputs in use.
type shrinker struct {
	ctx    context.Context
	prover *prover // whose game it plays on, and whose account it charges
	limit  int
	idle   []byte

	best  *search.Finding
	runs  []search.Run // of the best
	gains int
}

// shrink prefers games with this seed, and spends about so many ticks at most.
func shrink(ctx context.Context, p *prover, found *search.Finding, seed uint64, budget int) *search.Finding {
	s := &shrinker{ctx: ctx, prover: p, limit: p.spent + budget, idle: p.player.console.Idle(), best: found}
	s.runs = joined(slices.Collect(found.Tape.Runs()))
	s.best.Tape = search.TapeOf(s.runs...)
	for before := -1; s.gains > before && s.active(); {
		before = s.gains
		s.thin()
		s.shorten()
		s.simplify()
		if s.best.Start.Seed != seed {
			s.tryFrom(wire.Start{Seed: seed, Setup: s.best.Start.Setup}, s.runs)
		}
	}
	return s.best
}

func (s *shrinker) active() bool { return s.prover.spent < s.limit && s.ctx.Err() == nil }

// joined makes one run of neighbours with the same turn.
func joined(runs []search.Run) (result []search.Run) {
	for _, run := range runs {
		if last := len(result) - 1; last >= 0 && bytes.Equal(result[last].Turn, run.Turn) {
			result[last].Ticks += run.Ticks
		} else if run.Ticks > 0 {
			result = append(result, run)
		}
	}
	return result
}

// try puts other runs in place of some, and keeps the change if the finding stays.
func (s *shrinker) try(first, end int, with ...search.Run) bool {
	return s.tryFrom(s.best.Start, joined(slices.Concat(s.runs[:first], with, s.runs[end:])))
}

func (s *shrinker) tryFrom(start wire.Start, runs []search.Run) bool {
	if !s.active() {
		return false
	}
	game, tape := s.prover.game, search.TapeOf(runs...)
	halt, played := game.Replay(s.ctx, start, tape)
	s.prover.spent += played + stepCost*len(runs) + stepCost
	wanted := game.Wanted(halt)
	if s.best.Kind == search.SoftLock {
		wanted = halt == search.Paused
	}
	if !wanted {
		return false
	}
	found := game.Finding(halt)
	if found.Sort() != s.best.Sort() || halt == search.Paused && s.prover.judge(s.ctx, bytes.Clone(game.State()), s.limit-s.prover.spent) != locked {
		return false
	}
	found.Start, found.Tape = start, tape.Prefix(played)
	s.best, s.runs = found, slices.Collect(found.Tape.Runs())
	s.gains++
	return true
}

func ticksOf(runs []search.Run) (ticks int) {
	for _, run := range runs {
		ticks += run.Ticks
	}
	return ticks
}

// thin takes ever smaller stretches, from the end backwards, and leaves them
// out or else makes one run of them.
func (s *shrinker) thin() {
	for size := len(s.runs); size > 0; size = min(size/2, len(s.runs)) {
		for end := len(s.runs); end > 0 && s.active(); end = min(end-size, len(s.runs)) {
			first := max(end-size, 0)
			as := func(turn []byte) bool {
				return s.try(first, end, search.Run{Turn: turn, Ticks: ticksOf(s.runs[first:end])})
			}
			isIdle := end-first == 1 && bytes.Equal(s.runs[first].Turn, s.idle)
			_ = s.try(first, end) || !isIdle && as(s.idle) || first > 0 && !isIdle && as(s.runs[first-1].Turn)
		}
	}
}

func (s *shrinker) shorten() {
	for i := len(s.runs) - 1; i >= 0 && s.active(); i = min(i, len(s.runs)) - 1 {
		run := s.runs[i]
		for cut := run.Ticks - 1; cut > 0 && i < len(s.runs); cut = min(cut/2, run.Ticks-1) {
			for run = s.runs[i]; cut < run.Ticks && s.try(i, i+1, search.Run{Turn: run.Turn, Ticks: run.Ticks - cut}) && i < len(s.runs); {
				run = s.runs[i]
			}
		}
	}
}

// simplify ends each turn early if a pause follows, drops its events, and sets its inputs back, one at a time.
func (s *shrinker) simplify() {
	for i := 0; i < len(s.runs) && s.active(); i++ {
		if run := s.runs[i]; run.Ticks > 1 && i+1 < len(s.runs) && bytes.Equal(s.runs[i+1].Turn, s.idle) {
			s.try(i, i+1, search.Run{Turn: run.Turn, Ticks: 1}, search.Run{Turn: s.idle, Ticks: run.Ticks - 1})
		}
		for simpler := true; simpler && i < len(s.runs); {
			run := s.runs[i]
			simpler = slices.ContainsFunc(simplerTurns(s.prover.game.Form, run.Turn), func(turn []byte) bool {
				return s.try(i, i+1, search.Run{Turn: turn, Ticks: run.Ticks})
			})
		}
	}
}

func simplerTurns(form *ir.Form, payload []byte) (simpler [][]byte) {
	turn, _ := wire.DecodeTurn(form, payload) // the player made it
	for i := range turn.Events {
		simpler = append(simpler, wire.Turn{Input: turn.Input, Events: slices.Delete(slices.Clone(turn.Events), i, i+1)}.Encode(form))
	}
	for p, initial := range form.Input.Type.Initial(form.Input.Init).Items {
		fields := turn.Input.Items[p].Items
		for i, value := range fields {
			if !value.Equal(initial.Items[i]) {
				fields[i] = initial.Items[i]
				simpler, fields[i] = append(simpler, turn.Encode(form)), value
			}
		}
	}
	return simpler
}
