package conformance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/blame"
	"github.com/formc/formc/internal/departure"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// explain describes departures that happened at the same moment.
func (s *Suite) explain(ctx context.Context, number int, p plan, departures []rawDeparture) (explained []departure.Departure) {
	var ledger blame.Ledger
	var views map[*member]view
	if answered := slices.DeleteFunc(slices.Clone(departures), func(d rawDeparture) bool { return d.err != nil }); len(answered) > 0 {
		views = s.revisit(ctx, number, p, answered, &ledger)
	}
	form := s.forms[number]
	for _, d := range departures {
		e := departure.Departure{Target: d.member.name, Moment: d.beat, Seed: d.seed, Tick: d.tick, Viewer: -1}
		if d.err != nil {
			e.Failure = d.err.Error()
		} else {
			describe(&e, form, d, views[s.members[0]], views[d.member], &ledger)
		}
		explained = append(explained, e)
	}
	return explained
}

func describe(e *departure.Departure, form *ir.Form, d rawDeparture, want, got view, ledger *blame.Ledger) {
	add := func(found *state.Difference) {
		if found == nil {
			return
		}
		difference := departure.Difference{Place: found.Place, Want: found.A, Got: found.B}
		if at, _, known := ledger.Find(*found); known {
			difference.Writer = fmt.Sprintf("%s:%d", form.Files[at.File], at.Line)
		}
		e.Differences = append(e.Differences, difference)
	}
	inAnswer, inState := compare(&wire.Decoder{Form: form}, d.request.Op, d.want, d.got), compareStates(form, want.snapshot, got.snapshot)
	switch {
	case d.request.Op >= wire.Scene:
		e.Viewer = (&wire.Reader{Rest: d.request.Payload}).Int()
		inScene := cmp.Or(compare(&wire.Decoder{Form: form}, wire.Scene, want.scene, got.scene), inAnswer)
		inScene.Place += fmt.Sprintf(", for viewer %d", e.Viewer)
		add(inScene)
	case inState == nil || d.request.Op != wire.Hash:
		add(inAnswer)
	}
	add(inState)
}

// view is what a target has at a departure. The scene is there only if that is about one.
type view struct {
	snapshot []byte
	scene    wire.Answer
}

// revisit plays again as far as the departures, and gives what each target has
// there. Saving every tick in the first place would slow all plays down.
func (s *Suite) revisit(ctx context.Context, form int, p plan, departures []rawDeparture, ledger *blame.Ledger) map[*member]view {
	defer s.drop(ctx, form)
	first, followers := departures[0], []*member{}
	for _, d := range departures {
		followers = append(followers, d.member)
	}
	viewed := append(slices.Clone(followers), s.members[0])
	if interp.Fits(s.forms[form]) == nil {
		witness := &member{patience: s.members[0].patience, start: func(context.Context) (*wire.Client, error) {
			return wire.Local(func(int) (wire.Server, error) { return ledger.Open(s.forms[form]), nil }), nil
		}}
		defer witness.stop()
		followers = append(followers, witness)
	}
	p.Progress = nil
	s.race(ctx, s.leader(form, p, first.beat+1), followers, false)

	requests := []wire.Request{{Op: wire.Save, Form: form, Instance: first.request.Instance}}
	if scene := first.request; scene.Op >= wire.Scene {
		scene.Op = wire.Scene
		requests = append(requests, scene)
	}
	views := map[*member]view{}
	for _, m := range viewed {
		if answers, err := m.exchange(ctx, requests...); err == nil {
			views[m] = view{answers[0].Reply, answers[len(answers)-1]}
		}
	}
	return views
}
