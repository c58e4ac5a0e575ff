package play

import (
	"context"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Batch is how many ticks are sent to a target at once, so that it need not
// wait for us between them.
const Batch = 256

// Run is one game, of Form 0 of a target.
type Run struct {
	Form   *ir.Form
	Target *wire.Client
	Start  wire.Start
	Player Player
	Ticks  int
	Hashes bool // whether frames have a Hash
}

// Frame is what the start or one tick of a game gave.
type Frame struct {
	wire.Outcome
	Fault *wire.Fault
	Hash  []byte // of the state after it
}

// Play shows each frame, until the game ends or the ticks run out, and gives the last.
func (r *Run) Play(ctx context.Context, show func(Frame)) (last Frame, err error) {
	decoder := &wire.Decoder{Form: r.Form}
	moves := []wire.Request{{Op: wire.Reset, Payload: r.Start.Encode(r.Form)}}
	for left := r.Ticks; len(moves) > 0; left -= len(moves) {
		answers, failure := r.exchange(ctx, moves)
		for _, answer := range answers {
			if last, err = frame(decoder, answer); err != nil {
				return last, err
			}
			if show(last); last.Finished || last.Fault != nil {
				return last, nil
			}
		}
		if failure != nil {
			return last, failure
		}
		moves = make([]wire.Request, min(left, Batch))
		for i := range moves {
			moves[i] = wire.Request{Op: wire.Step, Payload: r.Player().Encode(r.Form)}
		}
	}
	return last, nil
}

// exchange gives each move's answer, and after it the hash if that is wanted.
func (r *Run) exchange(ctx context.Context, moves []wire.Request) ([][]wire.Answer, error) {
	requests := make([]wire.Request, 0, 2*len(moves))
	for _, move := range moves {
		if requests = append(requests, move); r.Hashes {
			requests = append(requests, wire.Request{Op: wire.Hash})
		}
	}
	answers, err := r.Target.Exchange(ctx, requests...)
	each := len(requests) / len(moves)
	return slices.Collect(slices.Chunk(answers[:len(answers)/each*each], each)), err
}

func frame(decoder *wire.Decoder, answers []wire.Answer) (f Frame, err error) {
	if f.Outcome, err = decoder.Outcome(answers[0].Reply); err != nil {
		return f, fmt.Errorf("reading the target's answer: %w", err)
	}
	if f.Status > wire.Faulted {
		return f, fmt.Errorf("the target refused a request: %v", f.Status)
	}
	if f.Fault = answers[0].Fault; len(answers) > 1 {
		f.Hash = answers[1].Reply
	}
	return f, nil
}

// State gives the state that Play left, unless that ended in a fault.
func (r *Run) State(ctx context.Context) (*state.State, error) {
	answers, err := r.Target.Exchange(ctx, wire.Request{Op: wire.Save})
	if err != nil {
		return nil, err
	}
	return state.FromSnapshot(r.Form, answers[0].Reply)
}
