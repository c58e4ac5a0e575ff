package conformance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/blame"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// explain describes departures that happened at the same moment.
func (s *Suite) explain(ctx context.Context, number int, p plan, departures []departure) Finding {
	form, first := s.forms[number], departures[0]
	finding := Finding{Seed: first.seed, Tick: first.tick, Viewer: -1}
	var answered []departure
	for _, d := range departures {
		finding.Targets = append(finding.Targets, d.member.name)
		if d.err == nil {
			answered = append(answered, d)
		} else {
			finding.Details = append(finding.Details, strings.Split(fmt.Sprintf("%s %v", d.member.name, d.err), "\n")...)
		}
	}
	if answered == nil {
		return finding
	}
	if request := answered[0].request; request.Op >= wire.Scene {
		finding.Viewer = (&wire.Reader{Rest: request.Payload}).Int()
	}
	t := table{baseline: s.members[0].name, form: form}
	views := s.revisit(ctx, number, p, answered, &t.ledger)
	for _, d := range answered {
		inAnswer, want, got := compare(&wire.Decoder{Form: form}, d.request.Op, d.want, d.got), views[s.members[0]], views[d.member]
		inState := compareStates(form, want.snapshot, got.snapshot)
		switch {
		case d.request.Op >= wire.Scene:
			inScene := cmp.Or(compare(&wire.Decoder{Form: form}, wire.Scene, want.scene, got.scene), inAnswer)
			inScene.Place += fmt.Sprintf(", for viewer %d", finding.Viewer)
			t.add(d.member.name, inScene)
		case inState == nil || d.request.Op != wire.Hash:
			t.add(d.member.name, inAnswer)
		}
		t.add(d.member.name, inState)
	}
	finding.Details = append(finding.Details, t.lines()...)
	return finding
}

// view is what a target has at a departure. The scene is there only if that is about one.
type view struct {
	snapshot []byte
	scene    wire.Answer
}

// revisit plays again as far as the departures, and gives what each target has
// there. Saving every tick in the first place would slow all plays down.
func (s *Suite) revisit(ctx context.Context, form int, p plan, departures []departure, ledger *blame.Ledger) map[*member]view {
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

// table gathers differences from the baseline, place by place.
type table struct {
	baseline string
	form     *ir.Form
	ledger   blame.Ledger
	places   []state.Difference
	rows     map[string][]string
}

func (t *table) add(target string, d *state.Difference) {
	if d == nil {
		return
	}
	row := func(target, value string) string { return fmt.Sprintf("  %-9s  %s", target, value) }
	if t.rows == nil {
		t.rows = map[string][]string{}
	}
	if t.rows[d.Place] == nil {
		t.places, t.rows[d.Place] = append(t.places, *d), []string{row(t.baseline, d.A)}
	}
	t.rows[d.Place] = append(t.rows[d.Place], row(target, d.B))
}

func (t *table) lines() (lines []string) {
	for _, d := range t.places {
		heading := d.Place
		if at, _, found := t.ledger.Find(d); found {
			heading += fmt.Sprintf(", last written at %s:%d", t.form.Files[at.File], at.Line)
		}
		lines = append(append(lines, heading+":"), t.rows[d.Place]...)
	}
	return lines
}
