// Package verify searches all the states that a Form can reach from one start,
// breadth first, for a fault or for its goal. Package merge says which states
// count as one. The result does not depend on the number of cores.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/rulewalk"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/merge"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// mostTurns is how many different turns a tick may have.
const mostTurns = 1 << 20

// Options bound a search.
type Options struct {
	Start  wire.Start
	Depth  int   // in ticks
	Events int   // the most host events in one tick
	Memory int64 // for the states, in bytes
	Jobs   int
	Target search.Target
	// Progress, unless it is nil, is called often with the result so far.
	Progress func(Result)
}

// End says why a search stopped.
type End int

// Only after Exhausted have all reachable states been seen.
const (
	Interrupted End = iota
	Exhausted
	Found
	TooDeep
	OutOfMemory
)

// Result is what a search has shown.
type Result struct {
	End     End
	Finding *search.Finding // after Found; no game finds anything in fewer ticks
	Depth   int             // every game of so many ticks has been seen
	States  int
	// Positions counts the states again, with those that differ only in the
	// inputs that are held down as one.
	Positions int
	// NativeTicks counts the steps that a native build took.
	NativeTicks int64
	Faults      bool    // on the way to a goal, some game ended in a fault
	Draws       bool    // the rules draw random numbers, so another seed may give another answer
	TickRead    ir.Expr // a place that keeps states of different ticks apart, or nil
}

// TooManyTurns refuses a Form whose turns cannot all be tried.
type TooManyTurns struct{ turns *search.Turns }

func (e TooManyTurns) Error() string {
	count := func(n int) string {
		if n == search.Countless {
			return "over 2 billion"
		}
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("the inputs and host events make %s different turns in each tick, and verify tries at most %d: %s alone has %s values",
		count(e.turns.Count), mostTurns, e.turns.Widest, count(e.turns.WidestCount))
}

// Run searches until it knows the answer, a bound is reached or the context is done.
func Run(ctx context.Context, form *ir.Form, options Options) (_ Result, err error) {
	defer search.Catch(&err)
	sight := merge.See(form, merge.Reads(form), nil)
	turns := search.NewTurns(form, sight, options.Events)
	if turns.Count > mostTurns {
		return Result{}, TooManyTurns{turns}
	}
	build, err := search.Compile(form, lower.NewMarks(nil))
	if err != nil {
		return Result{}, err
	}
	upgrade, err := build.Upgrade(ctx, options.Target, 0)
	if err != nil {
		return Result{}, err
	}
	defer upgrade.Close()
	s := &searcher{Options: options, turns: turns, tree: newTree(), result: Result{Draws: rulewalk.Draws(form), TickRead: sight.Tick.Full}}
	for range max(options.Jobs, 1) {
		game, err := build.Open()
		if err != nil {
			return Result{}, err
		}
		defer game.Close()
		game.Reset(options.Start)
		if err := game.Follow(upgrade); err != nil {
			return Result{}, err
		}
		s.workers = append(s.workers, newWorker(game, sight, options.Events))
	}
	s.result.End = s.search(ctx)
	for _, w := range s.workers {
		s.result.NativeTicks, err = s.result.NativeTicks+w.game.NativeTicks, cmp.Or(err, w.err)
	}
	return s.counted(), err
}

type searcher struct {
	Options
	turns   *search.Turns
	workers []*worker
	tree    *tree
	result  Result
}

func (s *searcher) counted() Result {
	s.result.States, s.result.Positions = len(s.tree.keys), cmp.Or(len(s.tree.positions), len(s.tree.keys))
	return s.result
}

func (s *searcher) search(ctx context.Context) End {
	first := s.workers[0]
	switch halt := first.game.Reset(s.Start); {
	case first.game.Wanted(halt):
		return s.found(nil)
	case halt == search.Failed:
		s.result.Faults = true
	default:
		first.arrive(step{}, halt, s.tree)
		s.tree.add(first.arrivals[0])
	}
	for ; ; s.result.Depth++ {
		level := s.tree.nextLevel()
		if len(level) == 0 {
			return Exhausted
		} else if s.result.Depth >= s.Depth {
			return TooDeep
		}
		if end, done := s.expand(ctx, level); done {
			return end
		}
	}
}

// expand tries each turn in each state of a level. Workers take a batch of steps
// each, and their arrivals enter the tree in order.
func (s *searcher) expand(ctx context.Context, level []open) (_ End, done bool) {
	for next, end := 0, len(level)*s.turns.Count; next < end; {
		var batches sync.WaitGroup
		first, size := next, s.batchSize()
		busy := s.workers[:min(len(s.workers), (end-next+size-1)/size)]
		for i, w := range busy[1:] {
			from := first + (i+1)*size
			batches.Go(func() { w.expand(ctx, level, from, min(from+size, end), s.tree) })
		}
		busy[0].expand(ctx, level, first, min(first+size, end), s.tree)
		if batches.Wait(); ctx.Err() != nil || slices.ContainsFunc(busy, func(w *worker) bool { return w.err != nil }) {
			return Interrupted, true
		}
		for _, w := range busy {
			if s.tree.exceeds(s.Memory) {
				return OutOfMemory, true
			}
			for _, a := range w.arrivals {
				s.tree.add(a)
			}
			if s.result.Faults = s.result.Faults || w.faults; w.wanted != nil {
				return s.found(append(s.tree.path(w.wanted.from), w.wanted.turn)), true
			}
		}
		next = min(first+len(busy)*size, end)
		s.tree.close(level[first/s.turns.Count : next/s.turns.Count])
		if s.Progress != nil {
			s.Progress(s.counted())
		}
	}
	return 0, false
}

// batchSize keeps what a batch can add to about a megabyte.
func (s *searcher) batchSize() int { return min(max(1<<20/(s.tree.largest+1), 1), 4096) }

func (s *searcher) found(path []uint32) End {
	var runs []search.Run
	for i, turn := range path {
		if i > 0 && turn == path[i-1] {
			runs[len(runs)-1].Ticks++
		} else {
			runs = append(runs, search.Run{Turn: s.turns.Append(nil, int(turn)), Ticks: 1})
		}
	}
	game, tape := s.workers[0].game, search.TapeOf(runs...)
	halt, _ := game.Replay(context.Background(), s.Start, tape)
	s.result.Finding = game.Finding(halt)
	s.result.Finding.Start, s.result.Finding.Tape = s.Start, tape
	return Found
}
