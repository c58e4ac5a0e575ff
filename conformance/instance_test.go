package conformance

import (
	"slices"
	"testing"

	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// broken plays an instance into a fault.
func broken(t *testing.T, s *Suite, instance int) {
	t.Helper()
	form := s.forms[sample]
	turn := play.Idle(form)()
	turn.Events = []wire.HostEvent{{Event: form.Events[3], Args: ir.Value{Items: []ir.Value{{N: 5}}}}}
	answers := unanimous(t, s, append(game(s, instance, 5, 201), hashed(wire.Step, instance, turn.Encode(form))...)...)
	if last := answers[len(answers)-1]; last.Fault == nil || len(last.Reply) > 0 {
		t.Fatalf("expected a fault and no hash, got %v", last)
	}
}

func TestResetEqualsANewInstance(t *testing.T) {
	s := corpus(t)
	s.drop(t.Context(), sample)
	fresh := unanimous(t, s, game(s, 0, 7, 60)...)
	unanimous(t, s, game(s, 1, 8, 90)...)
	sameAnswers(t, unanimous(t, s, game(s, 1, 7, 60)...), fresh)
	broken(t, s, 1)
	sameAnswers(t, unanimous(t, s, game(s, 1, 7, 60)...), fresh)
}

func TestTwoInstancesDoNotTouchEachOther(t *testing.T) {
	s := corpus(t)
	games := [][]wire.Request{game(s, 0, 1, 80), game(s, 1, 2, 80)}
	var mixed []wire.Request
	for i := range games[0] {
		mixed = append(mixed, games[0][i], games[1][i])
	}
	var together [2][]wire.Answer
	for i, answer := range unanimous(t, s, mixed...) {
		together[i%2] = append(together[i%2], answer)
	}
	for i, requests := range games {
		sameAnswers(t, together[i], unanimous(t, s, requests...))
	}
}

func TestAFaultStaysUntilARestore(t *testing.T) {
	s := corpus(t)
	snapshot := snapshotAt(t, s, 30)
	broken(t, s, 0)
	answers := unanimous(t, s, slices.Concat(
		steps(s, 0, play.Idle(s.forms[sample]), 1),
		[]wire.Request{{Op: wire.Step}, {Op: wire.Save}, {Op: wire.Checksum}, {Op: wire.Restore, Payload: snapshot[:50]}},
		hashed(wire.Restore, 0, snapshot))...)
	for i, answer := range answers {
		if restored := i >= len(answers)-2; restored != (answer.Fault == nil) {
			t.Errorf("answer %d has %v", i, answer.Fault)
		}
	}
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	s := corpus(t)
	form := s.forms[sample]
	idle := play.Idle(form)().Encode(form)
	event := func(ints ...int) []byte {
		payload := slices.Clone(idle)
		for _, n := range ints {
			payload = wire.AppendInt(payload, n)
		}
		return payload
	}
	const deal, pause = 0, 1
	refused := map[string]wire.Request{
		"no input":             {Op: wire.Step},
		"cut input":            {Op: wire.Step, Payload: idle[1:]},
		"input past its range": {Op: wire.Step, Payload: slices.Concat(wire.AppendScalar(nil, ir.FixedType, ir.One+1), idle[8:])},
		"a bool of 2":          {Op: wire.Step, Payload: slices.Concat(idle[:16], []byte{2}, idle[17:])},
		"unknown event":        {Op: wire.Step, Payload: event(99, 0)},
		"negative event":       {Op: wire.Step, Payload: event(-1, 0)},
		"unknown sender":       {Op: wire.Step, Payload: event(pause, 2)},
		"cut event":            {Op: wire.Step, Payload: event(pause, 0, deal, 0, 1)},
		"unknown member":       {Op: wire.Step, Payload: event(deal, 0, 3, 1, 0)},
		"argument past range":  {Op: wire.Step, Payload: event(deal, 0, 0, 0, 0)},
		"long list":            {Op: wire.Step, Payload: append(event(deal, 0, 0, 1, 3), 0, 0, 0)},
		"too many events":      {Op: wire.Step, Payload: event(slices.Repeat([]int{pause, 0}, ir.MaxHostEvents+1)...)},
		"cut seed":             {Op: wire.Reset, Payload: make([]byte, 7)},
		"long setup":           {Op: wire.Reset, Payload: make([]byte, 17)},
		"setup past its range": {Op: wire.Reset, Payload: wire.AppendInt(wire.AppendInt(make([]byte, 8), 5), 0)},
	}
	before := unanimous(t, s, game(s, 0, 3, 20)...)
	for name, request := range refused {
		t.Run(name, func(t *testing.T) {
			answers := unanimous(t, s, request, wire.Request{Op: wire.Hash})
			sameAnswers(t, answers, []wire.Answer{{Reply: []byte{byte(wire.BadInput)}}, before[len(before)-1]})
		})
	}
}
