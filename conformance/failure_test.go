package conformance

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const counter = `form Counter
effect Rang(times: int)
var count: int
state Counting { after 400 -> Over }
final Over
entity Bell[1] order by spawn { swing: vec2 }
enter { spawn Bell() }
system ring {
  for bell in Bell { bell.swing.y += 1 }
  if tick == 300 { emit Rang(1) }
  if tick == 350 { count += 1 }
  assert tick != 500
}
test "rings" { step 301; expect emitted(Rang) == 1 }`

type serverFunc func(op wire.Op, payload []byte) (wire.Answer, error)

func (f serverFunc) Serve(op wire.Op, payload []byte) (wire.Answer, error) { return f(op, payload) }

// fake gives a target whose instances are those that open gives.
func fake(name string, open func() wire.Server) target.Target {
	start := func(context.Context) (*wire.Client, error) {
		return wire.Local(func(int) (wire.Server, error) { return open(), nil }), nil
	}
	return target.Target{Name: name, Prepare: func(context.Context, []*ir.Form, target.Emitter) (target.Starter, error) { return start, nil }}
}

// variant gives a target that runs the counter with a changed line.
func variant(t *testing.T, name, old, changed string) target.Target {
	t.Helper()
	form := formtest.Source(t, strings.Replace(counter, old, changed, 1))
	return fake(name, func() wire.Server { return interp.New(form) })
}

// failing gives a target that stops serving at an instance's nth step.
func failing(t *testing.T, name string, n int, failure func() error) target.Target {
	t.Helper()
	form := formtest.Source(t, counter)
	return fake(name, func() wire.Server {
		instance, left := interp.New(form), n
		return serverFunc(func(op wire.Op, payload []byte) (wire.Answer, error) {
			if op == wire.Step {
				if left--; left < 0 {
					return wire.Answer{}, failure()
				}
			}
			return instance.Serve(op, payload)
		})
	})
}

func openWith(t *testing.T, source string, patience time.Duration, targets ...target.Target) *Suite {
	t.Helper()
	s, err := open(t.Context(), []*ir.Form{formtest.Source(t, source)}, targets, patience)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func findings(t *testing.T, s *Suite, p Play) (texts []string) {
	t.Helper()
	report, err := s.Play(t.Context(), 0, p)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		texts = append(texts, f.String())
	}
	return texts
}

func TestFindingsNameTickTargetsPlaceAndValues(t *testing.T) {
	s := openWith(t, counter, patient, target.Reference,
		variant(t, "same", "", ""),
		variant(t, "faulty", "500", "360"),
		variant(t, "more", "count += 1", "count += 2"),
		variant(t, "less", "count += 1", "count -= 1"),
		variant(t, "loud", "Rang(1)", "Rang(2)"),
		variant(t, "swinging", "y += 1", "y += tick == 7 ? 0.5 : 1"),
		variant(t, "empty", "spawn Bell()", ""))
	want := []string{`mismatch at the start of seed 6 on empty
  Bell#1, last written at test.form:7:
    reference  alive
    empty      absent`, `mismatch at tick 7 of seed 6 on swinging
  Bell#1.swing.y, last written at test.form:9:
    reference  8
    swinging   7.5`, `mismatch at tick 300 of seed 6 on loud
  effect 0:
    reference  Rang(times: 1)
    loud       Rang(times: 2)`, `mismatch at tick 350 of seed 6 on more, less
  count, last written at test.form:11:
    reference  1
    more       2
    less       -1`, `mismatch at tick 360 of seed 6 on faulty
  the fault:
    reference  no fault
    faulty     test.form:12: fault[assert] at tick 360: assertion failed`}
	if got := findings(t, s, Play{Ticks: 1000, Seed: 6}); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestEachGameTakesTheNextSeed(t *testing.T) {
	for source, want := range map[string]Report{
		counter:                            {Ticks: 1000, Games: 3},
		"form Still\nfinal Over":           {Ticks: 1000, Games: 1000},
		"form Bad\nenter { assert false }": {Ticks: 1000, Games: 1000, Faults: 1000},
	} {
		got, err := openWith(t, source, patient, target.Reference, target.Wasm).Play(t.Context(), 0, Play{Ticks: 1000})
		if err != nil || got.Ticks != want.Ticks || got.Games != want.Games || got.Faults != want.Faults || got.Findings != nil {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	}
	s := openWith(t, counter, patient, target.Reference, failing(t, "late", 810, func() error { return errors.New("boom") }))
	if got := findings(t, s, Play{Ticks: 1000, Seed: 20}); !slices.Equal(got, []string{"mismatch at tick 10 of seed 22 on late\n  late crashed: boom"}) {
		t.Errorf("got %q", got)
	}
}

func TestHungAndCrashedTargetsAreReportedAndStartedAgain(t *testing.T) {
	s := openWith(t, counter, patient, target.Reference,
		failing(t, "stuck", 20, func() error { <-t.Context().Done(); return errors.New("too late") }),
		failing(t, "wild", 30, func() error { panic("boom") }),
		variant(t, "more", "count += 1", "count += 2"))
	s.members[1].patience = 300 * time.Millisecond
	got := findings(t, s, Play{Ticks: 400})
	for i, want := range []string{"at tick 20 of seed 0 on stuck\n  stuck hung", "at tick 30 of seed 0 on wild\n  wild crashed: boom", "at tick 350"} {
		if len(got) != 3 || !strings.Contains(got[i], want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
	s.members[1].patience = patient
	if got := findings(t, s, Play{Ticks: 10}); got != nil {
		t.Errorf("a second play found %q", got)
	}
}

func TestACrashedBaselineEndsThePlay(t *testing.T) {
	s := openWith(t, counter, patient, failing(t, "weak", 300, func() error { return errors.New("boom") }), target.Reference)
	if got := findings(t, s, Play{Ticks: 1000}); !slices.Equal(got, []string{"mismatch at tick 300 of seed 0 on weak\n  weak crashed: boom"}) {
		t.Errorf("got %q", got)
	}
}

func TestEndlessWasmIsStopped(t *testing.T) {
	const endless = `form Endless
		var n: int
		system spin { for a in 0..<2000000000 { for b in 0..<2000000000 { n = n ^ a ^ b } } }`
	s := openWith(t, endless, 300*time.Millisecond, target.Wasm)
	if got := findings(t, s, Play{Ticks: 1}); len(got) != 1 || !strings.Contains(got[0], "wasm hung") {
		t.Errorf("got %q", got)
	}
}

func TestATestFailsWhereItsStateDiffersFromTheBaseline(t *testing.T) {
	s := openWith(t, counter, patient, target.Reference, variant(t, "far", "y += 1", "y += 2"), variant(t, "mute", "emit Rang(1)", ""))
	results, err := s.Test(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		"", "Bell#1.swing.y:\n  reference  301\n  far        602", "test.form:14: fault[expect] at tick 301: expected emitted(Rang) == 1",
	} {
		if results[i].Failure != want {
			t.Errorf("%s: got %q, want %q", results[i].Target, results[i].Failure, want)
		}
	}
}
