package conformance

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// explain describes departures that happened at the same moment.
func (s *Suite) explain(ctx context.Context, number int, p Play, departures []departure) Finding {
	form, first := s.forms[number], departures[0]
	finding := Finding{Seed: first.seed, Tick: first.tick}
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
	t := table{baseline: s.members[0].name, writes: &writes{form: form}}
	snapshots := s.replay(ctx, number, p, answered, t.writes)
	for _, d := range answered {
		inState := compareStates(form, snapshots[s.members[0]], snapshots[d.member])
		if inState == nil || d.request.Op != wire.Hash {
			t.add(d.member.name, compare(&wire.Decoder{Form: form}, d.request.Op, d.want, d.got))
		}
		t.add(d.member.name, inState)
	}
	finding.Details = append(finding.Details, t.lines()...)
	return finding
}

// replay plays again as far as the departures, and gives each target's snapshot
// there. Saving every tick in the first place would slow all plays down.
func (s *Suite) replay(ctx context.Context, form int, p Play, departures []departure, w *writes) map[*member][]byte {
	defer s.drop(ctx, form)
	witness := &member{start: w.start, patience: s.members[0].patience}
	defer witness.stop()
	followers := []*member{witness}
	for _, d := range departures {
		followers = append(followers, d.member)
	}
	p.Progress = nil
	s.race(ctx, s.leader(form, p, departures[0].index/2*2+2), followers, false)
	snapshots := map[*member][]byte{}
	for _, m := range append(followers[1:], s.members[0]) {
		if answers, err := m.exchange(ctx, wire.Request{Op: wire.Save, Form: form, Instance: departures[0].request.Instance}); err == nil {
			snapshots[m] = answers[0].Reply
		}
	}
	return snapshots
}

// writes has the reference tell which line last wrote each variable and field,
// during the latest step.
type writes struct {
	form  *ir.Form
	lines map[string]ir.Pos // by "score" or "3.pos"
}

func (w *writes) start(context.Context) (*wire.Client, error) {
	return wire.Local(func(int) (wire.Server, error) {
		instance := interp.New(w.form)
		instance.Observe = func(write interp.Write) {
			if write.Entity != 0 {
				write.Name = fmt.Sprintf("%d.%s", write.Entity, write.Name)
			}
			w.lines[write.Name] = write.At
		}
		return observed{instance, w}, nil
	}), nil
}

type observed struct {
	wire.Server
	writes *writes
}

func (o observed) Serve(op wire.Op, payload []byte) (wire.Answer, error) {
	if op <= wire.Test {
		o.writes.lines = map[string]ir.Pos{}
	}
	return o.Server.Serve(op, payload)
}

// find says where a place, such as Rock#3.pos.x or size(hand), was written.
func (w *writes) find(place string) (string, bool) {
	place = strings.TrimPrefix(place, "size(")
	parts := strings.FieldsFunc(place, func(r rune) bool { return strings.ContainsRune(".[)", r) })
	key := parts[0]
	if _, id, ofEntity := strings.Cut(key, "#"); ofEntity && len(parts) > 1 {
		key = id + "." + parts[1]
	}
	at, found := w.lines[key]
	return fmt.Sprintf("%s:%d", w.form.Files[at.File], at.Line), found
}

// table gathers differences from the baseline, place by place.
type table struct {
	baseline string
	writes   *writes
	places   []string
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
	if !slices.Contains(t.places, d.Place) {
		t.places, t.rows[d.Place] = append(t.places, d.Place), []string{row(t.baseline, d.A)}
	}
	t.rows[d.Place] = append(t.rows[d.Place], row(target, d.B))
}

func (t *table) lines() (lines []string) {
	for _, place := range t.places {
		heading := place
		if line, found := t.writes.find(place); found {
			heading += ", last written at " + line
		}
		lines = append(append(lines, heading+":"), t.rows[place]...)
	}
	return lines
}
