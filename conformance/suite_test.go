package conformance

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// patient is far more than any answer takes, even on a busy machine.
const patient = 5 * time.Minute

// sample is the number of frozen/formats/sample.form in the corpus.
const sample = 0

var shared struct {
	once  sync.Once
	suite *Suite
	err   error
}

func TestMain(m *testing.M) {
	m.Run()
	if shared.suite != nil {
		shared.suite.Close()
	}
}

func targetNames() []string {
	if testing.Short() {
		return []string{"reference", "wasm"}
	}
	return []string{"all"}
}

// corpus gives one build of the sample and all the repository's Forms, or under -short some.
func corpus(t *testing.T) *Suite {
	t.Helper()
	shared.once.Do(func() {
		var forms []*ir.Form
		for _, path := range slices.Concat([]string{"../frozen/formats/sample.form"}, formtest.Some(5, formtest.Corpus(t))) {
			forms = append(forms, formtest.File(t, path))
		}
		shared.suite, shared.err = Open(context.Background(), forms, Options{Targets: targetNames(), Timeout: patient})
	})
	if shared.suite == nil {
		t.Fatalf("the corpus was not built: %v", shared.err)
	}
	return shared.suite
}

// unanimous gives the answers to some requests, on which all targets must agree.
func unanimous(t *testing.T, s *Suite, requests ...wire.Request) []wire.Answer {
	t.Helper()
	answers, failures := make([][]wire.Answer, len(s.members)), make([]error, len(s.members))
	sideBySide(s.members, func(i int, m *member) { answers[i], failures[i] = m.exchange(t.Context(), requests...) })
	for i, m := range s.members {
		if failures[i] != nil {
			t.Fatalf("%s, at request %d: %v", m.name, len(answers[i]), failures[i])
		}
		for n, request := range requests {
			if d := compare(&wire.Decoder{Form: s.forms[request.Form]}, request.Op, answers[0][n], answers[i][n]); d != nil {
				t.Fatalf("request %d: %s is %s on the reference and %s on %s", n, d.Place, d.A, d.B, m.name)
			}
		}
	}
	return answers[0]
}

// game gives the requests that start the sample and play it at random, each followed by a hash.
func game(s *Suite, instance int, seed uint64, ticks int) []wire.Request {
	form := s.forms[sample]
	start := wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}
	return append(hashed(wire.Reset, instance, start.Encode(form)), steps(s, instance, play.Random(form, seed), ticks)...)
}

func steps(s *Suite, instance int, player play.Player, ticks int) (requests []wire.Request) {
	for range ticks {
		requests = append(requests, hashed(wire.Step, instance, player().Encode(s.forms[sample]))...)
	}
	return requests
}

func hashed(op wire.Op, instance int, payload []byte) []wire.Request {
	return []wire.Request{{Op: op, Instance: instance, Payload: payload}, {Op: wire.Hash, Instance: instance}}
}

func sameAnswers(t *testing.T, got, want []wire.Answer) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b wire.Answer) bool { return slices.Equal(a.Reply, b.Reply) && a.Fault.Equal(b.Fault) }) {
		t.Error("the two runs differ")
	}
}
