// Package diverge measures how fast a game forgets its state: it nudges one
// number by several amounts, and times each until the difference shows.
//
// Start at [Experiment.Play]. fitOf relates the times to the amounts, and a
// [Result] prints and plots both. docs/diverge.md gives the method.
package diverge

import (
	"context"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
)

// Experiment says what is nudged, and what counts as showing.
type Experiment struct {
	Field   string // as a difference's place is spelled: "Rock#3.pos.x"
	Tick    int    // how many ticks have finished at the nudge
	Amounts Amounts
	Ticks   int     // how long to wait
	Visible float64 // the least difference between two numbers that shows
	InState bool    // compare the states, though the Form has a view
}

// Trial is one nudge.
type Trial struct {
	Amount float64 // what the number really changed by
	// After so many ticks the difference showed, or else the trial was given up.
	After int
	Shown *state.Difference // nil if it was given up
}

// Play takes a run that has not begun, and gives a trial for each amount that
// changes the field differently. The nudged games are further instances of the
// run's target, which play in step with it on the same inputs.
func (e Experiment) Play(ctx context.Context, run *play.Run) ([]Trial, error) {
	snapshot, err := e.reach(ctx, run)
	if err != nil {
		return nil, err
	}
	nudges, err := nudge(run.Form, snapshot, e.Field, e.Amounts)
	if err != nil {
		return nil, err
	}
	trials, waiting := make([]Trial, len(nudges)), []int{0} // the instances, the unchanged game first
	moves := []wire.Request{{Op: wire.Restore, Payload: snapshot}}
	for i, n := range nudges {
		trials[i].Amount, waiting = n.amount, append(waiting, i+1)
		moves = append(moves, wire.Request{Op: wire.Restore, Instance: i + 1, Payload: n.snapshot})
	}
	eye := newEye(run.Form, e)
	for after := 0; len(waiting) > 1; after++ {
		sights, err := eye.look(ctx, run.Target, moves)
		if err != nil {
			return nil, err
		}
		for i, instance := range waiting[1:] {
			trials[instance-1].After, trials[instance-1].Shown = after, eye.compare(sights[0], sights[i+1])
		}
		if after == e.Ticks || sights[0].ended {
			break
		}
		waiting = slices.DeleteFunc(waiting, func(instance int) bool { return instance > 0 && trials[instance-1].Shown != nil })
		moves = steps(waiting, run.Player().Encode(run.Form))
	}
	return trials, nil
}

// reach gives the snapshot to be nudged.
func (e Experiment) reach(ctx context.Context, run *play.Run) ([]byte, error) {
	if e.Tick < run.Tick() {
		return nil, &Misuse{fmt.Errorf("the game starts at tick %d, after the nudge", run.Tick())}
	}
	last, err := run.PlayTo(ctx, e.Tick, nil)
	switch {
	case err != nil:
		return nil, err
	case last.Fault != nil:
		return nil, fmt.Errorf("the game faults before the nudge: %v", last.Fault)
	case last.Finished:
		return nil, fmt.Errorf("the game is over at tick %d, before the nudge can act", last.Tick)
	}
	return run.Save(ctx)
}

func steps(instances []int, turn []byte) []wire.Request {
	moves := make([]wire.Request, len(instances))
	for i, instance := range instances {
		moves[i] = wire.Request{Op: wire.Step, Instance: instance, Payload: turn}
	}
	return moves
}

// Misuse is an experiment that does not fit its Form.
type Misuse struct{ error }
