package checker_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
)

func TestAnUncoveredEventSaysWhyEachSenderDoesNotCount(t *testing.T) {
	const prelude = "form T\nevent E\nevent Other\nentity Ship[1] order by spawn { on E { } }\nenter { spawn Ship() }\n"
	const send = "send E to Ship.first()"
	for source, want := range map[string]string{
		"fn f() { SEND }":                                 "this never runs: nothing calls `f`",
		"fn f() { SEND }; fn g() { f() }":                 "this never runs: `f` is called only from code that never runs",
		"state A; state B { during { SEND } }":            "this never runs: the state `B` is never entered",
		"state A { exit { SEND } }":                       "this never runs: no transition ever leaves `A`",
		"on Other { SEND }":                               "this never runs: it waits for `Other`, which never comes",
		"entity K[1] order by spawn { during { SEND } }":  "this never runs: no `K` is ever spawned",
		"system s { if 1 > 2 { SEND } }":                  "this never runs: its condition is always false",
		"system s { return; SEND }":                       "this never runs: it follows a `return`, `break` or `continue`",
		"entity K[1] { }; during { send E to spawn K() }": "this goes only to `K`",
		"during { send E }":                               "with no `to`, this goes to the Form",
		"during { raise E }":                              "a `raise` stays in the chart of `T`",
	} {
		_, got := checker.Check("main.form", []byte(prelude+strings.ReplaceAll(source, "SEND", send)), nil)
		if len(got) == 0 || len(got[0].Related) != 1 || got[0].Related[0].Message != want {
			t.Errorf("%s: got %#v, want the note %q", source, got, want)
		}
	}
}

var (
	mark      = regexp.MustCompile(`mark\((0|who), (\d+)`)
	uncovered = regexp.MustCompile("`Probe` listens for `Mark(\\d+)`")
)

// deadMarks gives each marked block of a random chart an event of its own to send, and lists the
// marks whose event the checker then calls uncovered.
func deadMarks(source string) (dead []string) {
	var events, listeners strings.Builder
	for _, match := range mark.FindAllStringSubmatch(source, -1) {
		fmt.Fprintf(&events, "event Mark%s\n", match[2])
		fmt.Fprintf(&listeners, "on Mark%s { }\n", match[2])
	}
	probed := fmt.Sprintf("%s%sentity Probe[1] order by spawn {\n%s}\nenter { spawn Probe() }",
		mark.ReplaceAllString(source, "send Mark$2 to Probe.first(); $0"), &events, &listeners)
	_, diagnostics := checker.Check("main.form", []byte(probed), nil)
	for _, d := range diagnostics {
		if match := uncovered.FindStringSubmatch(d.Message); match != nil {
			dead = append(dead, match[1])
		}
	}
	return dead
}

func TestWhatCoverageCallsDeadNeverRuns(t *testing.T) {
	charts, found := uint64(150), 0
	if testing.Short() {
		charts = 15
	}
	for seed := range charts {
		source := generate.Chart(seed)
		form, dead := formtest.Source(t, source), deadMarks(source)
		found += len(dead)
		game, player, decoder := interp.New(form), play.Random(form, seed), wire.Decoder{Form: form}
		answer, _ := game.Serve(wire.Reset, wire.Start{Seed: seed}.Encode(form))
		for range 100 {
			outcome, err := decoder.Outcome(answer.Reply)
			if err != nil {
				t.Fatal(err)
			}
			for _, e := range outcome.Effects {
				if what := fmt.Sprint((e.Args.Items[1].N%1000 + 1000) % 1000); e.Effect.Name == "Mark" && slices.Contains(dead, what) {
					t.Fatalf("chart %d runs the mark %s, which was called dead:\n%s", seed, what, source)
				}
			}
			answer, _ = game.Serve(wire.Step, player().Encode(form))
		}
	}
	if found < int(charts) {
		t.Errorf("only %d dead marks in %d charts, which proves little", found, charts)
	}
}
