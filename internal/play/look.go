package play

import (
	"context"
	"errors"
	"fmt"

	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
)

func (r *Run) ask(ctx context.Context, op wire.Op, payload []byte) (wire.Answer, error) {
	answers, err := r.Target.Exchange(ctx, wire.Request{Op: op, Payload: payload})
	if err != nil {
		return wire.Answer{}, err
	}
	return answers[0], nil
}

// Save gives a snapshot of the game as it is now, or nothing after a fault.
func (r *Run) Save(ctx context.Context) ([]byte, error) {
	answer, err := r.ask(ctx, wire.Save, nil)
	return answer.Reply, err
}

// State gives the state of a game that has no fault.
func (r *Run) State(ctx context.Context) (*state.State, error) {
	snapshot, err := r.Save(ctx)
	if err != nil {
		return nil, err
	}
	return state.FromSnapshot(r.Form, snapshot)
}

// Scene gives what a player sees now, or else the view's or the game's fault.
func (r *Run) Scene(ctx context.Context, viewer int) (scene.Scene, *wire.Fault, error) {
	result, fault, err := r.result(ctx, wire.Scene, viewer)
	if errors.Is(err, wire.ErrNoSuch) {
		return nil, nil, fmt.Errorf("the viewer %d is outside 0..<%d", viewer, r.Form.Players)
	}
	if fault != nil || err != nil {
		return nil, fault, err
	}
	s, err := scene.Decode(r.Form, result)
	return s, nil, err
}

func (r *Run) result(ctx context.Context, op wire.Op, number int) ([]byte, *wire.Fault, error) {
	answer, err := r.ask(ctx, op, wire.AppendInt(nil, number))
	if err != nil {
		return nil, nil, err
	}
	return answer.Result(r.last.Tick)
}

// PlayUntil is [Run.PlayTo], but stops at the first state in which the Form's
// first watch holds, and reports whether there was one. A fault in the watch
// stops it too, and is put in the frame.
func (r *Run) PlayUntil(ctx context.Context, tick int, show func(Frame)) (last Frame, held bool, err error) {
	for next := r.Tick(); next <= min(tick, r.End()) && !last.Ended(); next++ {
		if last, err = r.PlayTo(ctx, next, show); err != nil {
			return last, false, err
		}
		var value []byte
		if value, last.Fault, err = r.result(ctx, wire.Watch, 0); err != nil || len(value) > 0 && value[0] == 1 {
			return last, err == nil, err
		}
	}
	return last, false, nil
}
