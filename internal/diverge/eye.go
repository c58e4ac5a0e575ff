package diverge

import (
	"bytes"
	"context"
	"fmt"
	"math"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// eye tells whether two games look different: in the first player's scene, or in their state.
type eye struct {
	form    *ir.Form
	codec   *state.Codec
	visible float64
	request wire.Request // for what it looks at
}

func newEye(form *ir.Form, e Experiment) eye {
	request := wire.Request{Op: wire.Scene, Payload: wire.AppendInt(nil, 0)}
	if e.InState || form.View == nil {
		request = wire.Request{Op: wire.Save}
	}
	return eye{form, state.NewCodec(form), e.Visible, request}
}

// sight is one game after a move.
type sight struct {
	ended     bool
	condition string // how it has ended, or how its view has failed
	scene     scene.Scene
	state     *state.State
}

// look makes a move in each of some instances.
func (e eye) look(ctx context.Context, target *wire.Client, moves []wire.Request) ([]sight, error) {
	var requests []wire.Request
	for _, move := range moves {
		e.request.Instance = move.Instance
		requests = append(requests, move, e.request)
	}
	answers, err := target.Exchange(ctx, requests...)
	sights := make([]sight, len(moves))
	for i := 0; i < len(moves) && err == nil; i++ {
		moved, seen := answers[2*i], answers[2*i+1]
		if i > 0 && seen.Fault == nil && bytes.Equal(moved.Reply, answers[0].Reply) && bytes.Equal(seen.Reply, answers[1].Reply) {
			sights[i] = sights[0]
		} else {
			sights[i], err = e.decode(moved, seen)
		}
	}
	return sights, err
}

func (e eye) decode(moved, seen wire.Answer) (s sight, err error) {
	outcome, err := (&wire.Decoder{Form: e.form}).Outcome(moved.Reply)
	switch {
	case err != nil:
		return s, err
	case outcome.Status > wire.Faulted:
		return s, fmt.Errorf("a nudged game was refused: %s", flat.Refusals[outcome.Status])
	case moved.Fault != nil:
		return sight{ended: true, condition: moved.Fault.String()}, nil
	}
	if s.ended, s.condition = outcome.Finished, "going on"; s.ended {
		s.condition = "over"
	}
	if e.request.Op == wire.Save {
		s.state, err = e.codec.Decode(seen.Reply[wire.HeaderSize:])
		return s, err
	}
	result, fault, err := seen.Result(outcome.Tick)
	if fault != nil || err != nil {
		s.condition = fmt.Sprintf("without a scene (%v)", fault)
		return s, err
	}
	s.scene, err = scene.Decode(e.form, result)
	return s, err
}

// compare gives the first difference that shows, or nil. It may change b.
func (e eye) compare(a, b sight) *state.Difference {
	if a.condition != b.condition {
		return &state.Difference{Place: "the game", A: a.condition, B: b.condition}
	}
	if a.state == nil {
		return e.compareScenes(a.scene, b.scene)
	}
	return e.compareStates(a.state, b.state)
}

func (e eye) compareStates(a, b *state.State) *state.Difference {
	others := map[string]part{}
	for _, p := range parts(e.form, b) {
		others[p.place] = p
	}
	for _, p := range parts(e.form, a) {
		if other, shared := others[p.place]; shared {
			if d := e.blur(p.Type, p.value, other.value); d != nil {
				d.Place = p.place + d.Place
				return d
			}
		}
	}
	pair := state.Pair{Forms: [2]*ir.Form{e.form, e.form}, States: [2]*state.State{a, b}}
	if found := pair.Declared(); len(found) > 0 {
		return &found[0]
	}
	return nil
}

// compareScenes looks at numbers as far as the nodes pair up, and then at all else.
func (e eye) compareScenes(a, b scene.Scene) *state.Difference {
	for i := 0; i < min(len(a), len(b)) && a[i].Path == b[i].Path; i++ {
		x, y := a[i].Components, b[i].Components
		for j := 0; j < min(len(x), len(y)) && x[j].SceneComponent == y[j].SceneComponent; j++ {
			for k, field := range x[j].Fields {
				if d := e.blur(field.Type, &x[j].Values[k].Value, &y[j].Values[k].Value); d != nil {
					d.Place = fmt.Sprintf("%s.%s%s of the node %q", x[j].Name, field.Name, d.Place, a[i].Path)
					return d
				}
			}
		}
	}
	return scene.FirstDifference(e.form, a, b)
}

// blur makes each number of b equal to that of a, until it meets a difference
// that shows. It gives that one, with its place within the value.
func (e eye) blur(t *ir.Type, a, b *ir.Value) *state.Difference {
	if isNumber(t) {
		if math.Abs(number(t.Class, a.N)-number(t.Class, b.N)) >= e.visible {
			return &state.Difference{A: wire.Format(e.form, t, *a), B: wire.Format(e.form, t, *b)}
		}
		b.N = a.N
	}
	for i := range min(len(a.Items), len(b.Items)) {
		if d := e.blur(t.Item(i), &a.Items[i], &b.Items[i]); d != nil {
			d.Place = state.ItemPlace("", t, i) + d.Place
			return d
		}
	}
	return nil
}
