// Package timing measures what a Form costs on a target: its ticks, each of its
// systems, and saving, restoring and hashing its state.
//
// The games are played in three ways. The first play warms the target up, keeps
// the turns and times the state. The second times whole ticks. The third is on a
// build that runs a tick piece by piece. The target's own process holds the
// clock, so no time includes a pipe. Start at [Experiment].
package timing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// MostTicks bounds an experiment, which keeps each turn.
const MostTicks = 1_000_000

// The numbers of the Forms in a build.
const (
	whole = iota
	piecemeal
)

// Forms gives what a target must be built with.
func Forms(form *ir.Form) []*ir.Form {
	pieces := *form
	hidden.Of(&pieces).Piecemeal = true
	return []*ir.Form{whole: form, piecemeal: &pieces}
}

// Experiment is some play to time.
type Experiment struct {
	Form   *ir.Form
	Target *wire.Client // built with [Forms]
	Origin gamelog.Origin
	// Player gives the turns for a seed, from the origin's tick on. After the first game it may give nil, for no further one.
	Player func(seed uint64) play.Player
	Ticks  int // of all games together; each further game has the next seed
}

// Fault is the error of a game that faults.
type Fault struct {
	*wire.Fault
	Seed uint64
}

func (f *Fault) Error() string { return f.String() }

// game is what the first play has kept of one.
type game struct {
	opening  wire.Request
	turns    [][]byte
	checksum []byte // of its last state
}

// Run gives the costs.
func (e Experiment) Run(ctx context.Context) (*Report, error) {
	state := &stateCosts{}
	games, err := e.rehearse(ctx, state)
	if err != nil {
		return nil, err
	}
	// A request that is refused at once shows what serving one costs by itself.
	refusals, _, err := e.clock(ctx, slices.Repeat([]wire.Request{{Op: wire.Restore}}, 200))
	if err != nil {
		return nil, err
	}
	var ticks, empty []time.Duration
	if err := e.replay(ctx, games, whole, 1, func(times []time.Duration) { ticks = append(ticks, times[0]) }); err != nil {
		return nil, err
	}
	parts := partsOf(e.Form)
	err = e.replay(ctx, games, piecemeal, 1+len(parts.ofPiece), func(times []time.Duration) {
		empty = append(empty, times[0])
		parts.add(times[1:])
	})
	if err != nil {
		return nil, err
	}
	r := &Report{Form: e.Form.Files[0], Ticks: len(ticks), Games: len(games), Parts: parts.costs(len(ticks), median(empty))}
	r.Tick = spreadOf(ticks, median(refusals))
	state.report(r, median(refusals))
	return r, nil
}

// rehearse plays until the ticks are spent, and stops ten times to look at the state.
func (e Experiment) rehearse(ctx context.Context, state *stateCosts) (games []game, _ error) {
	stride := max(1, e.Ticks/10)
	for origin, played := e.Origin, 0; played < e.Ticks; origin.Seed++ {
		player := e.Player(origin.Seed)
		if player == nil {
			break
		}
		g := game{opening: play.Opening(e.Form, origin)}
		run := &play.Run{Form: e.Form, Target: e.Target, Origin: origin, Ticks: e.Ticks - played, Player: func() wire.Turn {
			turn := player()
			g.turns = append(g.turns, turn.Encode(e.Form))
			return turn
		}}
		length := 0
		for ended := false; !ended && length < run.Ticks; {
			last, err := run.PlayTo(ctx, origin.Tick()+length+stride-(played+length)%stride, nil)
			if err != nil {
				return nil, err
			} else if last.Fault != nil {
				return nil, &Fault{last.Fault, origin.Seed}
			}
			length, ended = last.Tick-origin.Tick(), last.Finished
			if (played+length)%stride == 0 || len(state.sizes) == 0 {
				if err := state.measure(ctx, e); err != nil {
					return nil, err
				}
			}
		}
		if length == 0 {
			break
		}
		last, err := e.Target.Exchange(ctx, wire.Request{Op: wire.Checksum})
		if err != nil {
			return nil, err
		}
		g.turns, g.checksum = slices.Clone(g.turns[:length]), last[0].Reply
		games, played = append(games, g), played+length
	}
	if len(games) == 0 {
		return nil, errors.New("the game is over before its first tick, so there is nothing to time")
	}
	return games, nil
}

// replay sends each turn as so many steps, and hands over their times. Two instances play, and
// the shorter time counts, for the machine seldom interrupts the same step twice.
func (e Experiment) replay(ctx context.Context, games []game, form, steps int, take func([]time.Duration)) error {
	for _, g := range games {
		g.opening.Form = form
		if _, err := e.clockTwice(ctx, []wire.Request{g.opening}); err != nil {
			return err
		}
		for turns := range slices.Chunk(g.turns, 1+play.Batch/steps) {
			var requests []wire.Request
			for _, turn := range turns {
				requests = append(requests, slices.Repeat([]wire.Request{{Op: wire.Step, Form: form, Payload: turn}}, steps)...)
			}
			times, err := e.clockTwice(ctx, requests)
			if err != nil {
				return err
			}
			for tick := range slices.Chunk(times, steps) {
				take(tick)
			}
		}
	}
	last, err := e.Target.Exchange(ctx, wire.Request{Op: wire.Checksum, Form: form},
		wire.Request{Op: wire.Drop, Form: form}, wire.Request{Op: wire.Drop, Form: form, Instance: 1})
	if err == nil && !slices.Equal(last[0].Reply, games[len(games)-1].checksum) {
		return errors.New("the same turns have led to another state, which is a bug in formc")
	}
	return err
}

func (e Experiment) clockTwice(ctx context.Context, requests []wire.Request) ([]time.Duration, error) {
	both := slices.Clone(requests)
	for _, request := range requests {
		request.Instance = 1
		both = append(both, request)
	}
	times, _, err := e.clock(ctx, both)
	if err != nil {
		return nil, err
	}
	for i, again := range times[len(requests):] {
		times[i] = min(times[i], again)
	}
	return times[:len(requests)], nil
}

// clock gives the time that the target takes over each request, and its last reply.
func (e Experiment) clock(ctx context.Context, requests []wire.Request) (times []time.Duration, last []byte, _ error) {
	var clocked []wire.Request
	for _, request := range requests {
		clocked = append(clocked, request, wire.Request{Op: wire.Clock})
	}
	answers, err := e.Target.Exchange(ctx, clocked...)
	if err != nil {
		return nil, nil, err
	}
	for pair := range slices.Chunk(answers, 2) {
		took, err := wire.DecodeClock(pair[1].Reply)
		if err != nil {
			return nil, nil, fmt.Errorf("reading the target's clock: %w", err)
		}
		times, last = append(times, took), pair[0].Reply
	}
	return times, last, nil
}
