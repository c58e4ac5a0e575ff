package player

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// randomLog plays at random with a keyframe at every tick, up to the game's end or its fault.
func randomLog(form *ir.Form, seed uint64, ticks int) []byte {
	game, random := interp.New(form), play.Random(form, seed)
	origin := gamelog.Origin{Start: wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}}
	answer := must.Get(game.Serve(wire.Reset, origin.Encode(form)))
	var out bytes.Buffer
	save := func() []byte { return must.Get(game.Serve(wire.Save, nil)).Reply }
	writer := must.Get(gamelog.NewWriter(&out, form, origin, gamelog.Options{Save: save, Keyframes: 1}))
	for ; ticks > 0 && !wire.Ended(answer.Reply); ticks-- {
		turn := random()
		answer = must.Get(game.Serve(wire.Step, turn.Encode(form)))
		must.Do(writer.Step(turn))
	}
	must.Do(writer.Close(answer.Fault))
	return out.Bytes()
}

// failureOf adds a test block to a Form's file, and runs that test alone.
func failureOf(t *testing.T, path, block string) string {
	t.Helper()
	form, diagnostics := checker.Check(path, append(must.Get(os.ReadFile(path)), "\n"+block...), os.ReadFile)
	if form == nil {
		t.Fatalf("%v\n%s", Errors(diagnostics), block)
	}
	alone := *form
	alone.Tests = form.Tests[len(form.Tests)-1:]
	suite := must.Get(conformance.Open(t.Context(), []*ir.Form{&alone}, conformance.Options{Targets: []string{"reference"}}))
	defer suite.Close()
	return must.Get(suite.Test(t.Context(), 0))[0].Failure
}

func TestARandomRunPassesAsATest(t *testing.T) {
	paths := []string{"../web/testdata/sink.form"}
	if !testing.Short() {
		paths = append(paths, formtest.Corpus(t)...)
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			form := formtest.File(t, path)
			block := must.Get(testBlock(form, must.Get(gamelog.Read(bytes.NewReader(randomLog(form, 5, 25))))))
			if failure := failureOf(t, path, block); failure != "" {
				t.Errorf("%s\n%s", failure, block)
			}
		})
	}
}

func TestATestBlockNoticesOtherRules(t *testing.T) {
	const source = "form Walk\ninput { move: int(-1..=1) }\nvar x: int\nsystem walk { x += input.move + 2 }\n"
	form := formtest.Source(t, source)
	block := must.Get(testBlock(form, must.Get(gamelog.Read(bytes.NewReader(randomLog(form, 1, 100))))))
	if failureOf(t, write(t.TempDir(), "walk.form", strings.Replace(source, "2", "3", 1)), block) == "" {
		t.Errorf("it passes under other rules:\n%s", block)
	}
}

func TestARunThatFaultsIsATestOfItsFault(t *testing.T) {
	for _, rule := range []string{"system rise { x += 1 }", "enter { x = random(4..=5) }"} {
		path := write(t.TempDir(), "rise.form", "form Rise\nvar x: int(0..=3)\n"+rule+"\n")
		form := formtest.File(t, path)
		block := must.Get(testBlock(form, must.Get(gamelog.Read(bytes.NewReader(randomLog(form, 1, 100))))))
		if failure := failureOf(t, path, block); failure != "" || !strings.Contains(block, "faults range") {
			t.Errorf("%s\n%s", failure, block)
		}
	}
}
