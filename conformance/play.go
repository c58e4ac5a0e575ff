package conformance

import (
	"bytes"
	"context"
	"crypto/sha256"
	"math"
	"slices"

	"github.com/formc/formc/internal/departure"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Play is a stretch of seeded random play, or the game in a log. When a random
// game finishes or faults, the next one starts with the next seed.
type Play struct {
	Ticks int    // of all games together
	Seed  uint64 // of the first game
	// Log, unless it is nil, is a log's content. Its game is played in place of
	// random ones, for at most Ticks, and the baseline must also reach its hashes.
	// Of a log that is cut or damaged, the sound part is played.
	Log []byte
	// SceneEvery so many ticks each viewer's scene and patch are compared. For 0
	// that is every tick, and below 0 never.
	SceneEvery int
	// SnapshotEvery so many ticks, unless it is 0, the targets' snapshots and
	// checksums are compared too, and each goes on from the baseline's snapshot
	// in another instance.
	SnapshotEvery int
	// Progress, unless it is nil, is told now and then how many ticks are done.
	Progress func(ticks int) `json:"-"`
}

// Report is the result of a play.
type Report struct {
	Ticks, Games int
	Faults       int       // how many games ended in one. A fault is no finding if all targets share it
	FirstFault   string    // as formc run prints it
	Findings     []Finding // in the order of play; at most one for each target

	hiddenParts //nolint:unused // hidden.Of reaches it
}

// hiddenParts are what a cluster needs to put the reports of several machines together.
type hiddenParts = hidden.Fields[struct { //nolint:unused // only as that field
	Departures []departure.Departure // the parts of the findings, target by target
	Digest     [sha256.Size]byte     // sums up the hashes that the baseline reached
}]

func (r *Report) count(form *ir.Form, fault *wire.Fault) {
	if fault == nil {
		return
	}
	if r.Faults++; r.Faults == 1 {
		r.FirstFault = fault.Describe(form)
	}
}

// rawDeparture is where a target first did not answer as the baseline did, before it is explained.
type rawDeparture struct {
	moment
	member    *member
	request   wire.Request
	got, want wire.Answer
	err       error // if it did not answer at all
}

// plan is a Play whose log has been read.
type plan struct {
	Play
	log *gamelog.Log
}

func (p Play) plan(form *ir.Form) (plan, error) {
	if p.Log == nil {
		return plan{Play: p}, nil
	}
	log, err := gamelog.Read(bytes.NewReader(p.Log))
	if err != nil {
		return plan{}, err
	}
	p.Seed, p.Ticks = log.Seed, min(p.Ticks, log.Last-log.First)
	return plan{p, log}, log.Check(form)
}

// Play compares every tick's hash, effects, fault and scenes on one of the Forms.
// A target that departs from the baseline drops out, and the others play on. Its
// only errors are the context's, and that of a log which it cannot replay.
func (s *Suite) Play(ctx context.Context, form int, p Play) (Report, error) {
	planned, err := p.plan(s.forms[form])
	if err != nil {
		return Report{}, err
	}
	l := s.leader(form, planned, math.MaxInt)
	departures := s.race(ctx, l, s.members[1:], true)
	s.drop(ctx, form)
	slices.SortStableFunc(departures, func(a, b rawDeparture) int { return a.beat - b.beat })
	parts := hidden.Of(&l.report)
	for together := range departure.ByMoment(departures, func(d rawDeparture) int { return d.beat }) {
		if ctx.Err() == nil {
			parts.Departures = append(parts.Departures, s.explain(ctx, form, planned, together)...)
		}
	}
	for _, f := range departure.Findings(s.members[0].name, parts.Departures) {
		l.report.Findings = append(l.report.Findings, Finding(f))
	}
	return l.report, ctx.Err()
}

func (s *Suite) leader(form int, p plan, limit int) *leader {
	return &leader{plan: p, baseline: s.members[0], form: s.forms[form], number: form, limit: limit, viewers: viewers(s.forms[form])}
}

func (s *Suite) drop(ctx context.Context, form int) {
	sideBySide(s.members, func(_ int, m *member) { m.drop(ctx, form) })
}

// race has the followers repeat each stretch of a play while the leader plays
// the next. Unless it is strict, only a failure to answer is a departure.
func (s *Suite) race(ctx context.Context, l *leader, followers []*member, strict bool) (departures []rawDeparture) {
	alone := len(followers) == 0
	stretch, err := l.next(ctx)
	for len(stretch.requests) > 0 && (alone || len(followers) > 0) {
		left := make(chan []rawDeparture)
		go func(stretch script) { left <- s.follow(ctx, l.number, stretch, followers, strict) }(stretch)
		played := stretch
		if stretch = (script{}); err == nil {
			stretch, err = l.next(ctx)
		} else {
			departures = append(departures, rawDeparture{moment: played.after(played.answers), member: l.baseline, err: err})
		}
		for _, d := range <-left {
			departures = append(departures, d)
			followers = slices.DeleteFunc(slices.Clone(followers), func(m *member) bool { return m == d.member })
		}
		if l.Progress != nil {
			l.Progress(played.ticks)
		}
	}
	return departures
}

func (s *Suite) follow(ctx context.Context, form int, stretch script, followers []*member, strict bool) []rawDeparture {
	departures := make([]rawDeparture, len(followers))
	sideBySide(followers, func(f int, m *member) {
		answers, err := m.exchange(ctx, stretch.requests[:len(stretch.answers)]...)
		decoder := &wire.Decoder{Form: s.forms[form]}
		for i, got := range answers {
			if request, want := stretch.requests[i], stretch.answers[i]; strict && !agree(decoder, request.Op, got, want) {
				departures[f] = rawDeparture{stretch.moments[i], m, request, got, want, nil}
				return
			}
		}
		if err != nil {
			departures[f] = rawDeparture{moment: stretch.after(answers), member: m, err: err}
		}
	})
	return slices.DeleteFunc(departures, func(d rawDeparture) bool { return d.member == nil })
}
