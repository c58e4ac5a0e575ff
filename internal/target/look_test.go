package target_test

import (
	"fmt"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Each harness spells the fault of a view or a watch by itself.
func TestEveryHarnessAnswersScenesPatchesAndWatches(t *testing.T) {
	const source = "form Looks\nvar n: int\nsystem count { n += 1; assert n < 2 }\nview { node \"{1 / (viewer - n)}\" {} }\nplayers 2"
	form, problems := checker.Check("é.form", []byte(source), nil, checker.Condition{Name: "--until", Text: "1 / n == 1"})
	if form == nil {
		t.Fatal(problems)
	}
	look := func(op wire.Op, number int) wire.Request {
		return wire.Request{Op: op, Payload: wire.AppendInt(nil, number)}
	}
	const none, fault = "\xff\xff\xff\xff", "\x01\x00\x00\x00divide-by-zero\t%s\tdivision by zero"
	exchanges := []struct {
		wire.Request
		reply string
	}{
		{Request: wire.Request{Op: wire.Reset, Payload: make([]byte, 8)}},
		{look(wire.Scene, 0), fmt.Sprintf(fault, "4\té.form")},
		{look(wire.Patch, 0), fmt.Sprintf(fault, "4\té.form")},
		{look(wire.Watch, 0), fmt.Sprintf(fault, "1\t--until")},
		{look(wire.Scene, 2), none},
		{look(wire.Watch, 1), none},
		{Request: wire.Request{Op: wire.Step}},
		{look(wire.Watch, 0), "\x00\x00\x00\x00\x01"},
		{Request: wire.Request{Op: wire.Step}},
		{look(wire.Patch, 0), ""},
	}
	requests := make([]wire.Request, len(exchanges))
	for i, e := range exchanges {
		requests[i] = e.Request
	}
	for _, on := range target.All {
		if testing.Short() && on.Tools != nil {
			continue
		}
		for i, answer := range exchange(t, on, form, requests) {
			if e := exchanges[i]; e.Op >= wire.Scene && string(answer.Reply) != e.reply {
				t.Errorf("%s, request %d: got %q, want %q", on.Name, i, answer.Reply, e.reply)
			}
		}
	}
}

func exchange(t *testing.T, on target.Target, form *ir.Form, requests []wire.Request) []wire.Answer {
	t.Helper()
	start, err := on.Build(t.Context(), []*ir.Form{form})
	if err != nil {
		t.Fatal(err)
	}
	client, err := start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	answers, err := client.Exchange(t.Context(), requests...)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}
