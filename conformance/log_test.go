package conformance

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

type memory struct{ bytes.Buffer }

func (*memory) Close() error { return nil }

// recorded gives the log of a random game on the reference.
func recorded(t *testing.T, form *ir.Form, ticks int) []byte {
	t.Helper()
	const seed = 1<<63 + 1
	start, err := target.Reference.Build(t.Context(), []*ir.Form{form})
	if err != nil {
		t.Fatal(err)
	}
	var log memory
	run := play.Run{Form: form, Player: play.Random(form, seed), Ticks: ticks}
	run.Start = wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}
	run.Recording = &play.Recording{Open: func() (io.WriteCloser, error) { return &log, nil }, Keyframes: 100}
	if run.Target, err = start(t.Context()); err == nil {
		defer run.Target.Close()
		_, err = run.Play(t.Context(), nil)
	}
	if err := errors.Join(err, run.EndRecording()); err != nil {
		t.Fatal(err)
	}
	return log.Bytes()
}

// scripts/long-replays does this with whole matches and an hour of play.
func TestALogOfEachExampleReplaysOnEveryTarget(t *testing.T) {
	s := corpus(t)
	for i, form := range s.forms {
		if filepath.Base(filepath.Dir(form.Files[0])) != "examples" {
			continue
		}
		report, err := s.Play(t.Context(), i, Play{Log: recorded(t, form, 150), Ticks: math.MaxInt, SceneEvery: -1})
		if err != nil || report.Ticks == 0 || report.Games != 1 || report.Findings != nil {
			t.Errorf("%s: %+v, %v", form.Files[0], report, err)
		}
	}
}

// Like the files of golden_test.go, this one is not to be regenerated.
func TestAStoredLogOfVersion1StillReplays(t *testing.T) {
	stored, err := os.ReadFile("../frozen/formats/sample.v1.log")
	if err != nil {
		t.Fatal(err)
	}
	report, err := corpus(t).Play(t.Context(), sample, Play{Log: stored, Ticks: math.MaxInt})
	if err != nil || report.Ticks != 130 || report.Findings != nil {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestABaselineThatLeavesItsLogIsAFinding(t *testing.T) {
	log := recorded(t, formtest.Source(t, counter), 400)
	s := openWith(t, counter, patient, variant(t, "more", "count += 1", "count += 2"), target.Reference)
	got := findings(t, s, Play{Log: log, Ticks: 400})
	if len(got) != 2 || !strings.Contains(got[0], "at tick 350") || !strings.Contains(got[1], "more departs from the log: mismatch at tick 360") {
		t.Errorf("got %q", got)
	}
	other := openWith(t, strings.Replace(counter, "350", "351", 1), patient, target.Reference)
	if _, err := other.Play(t.Context(), 0, Play{Log: log}); !errors.Is(err, gamelog.ErrOtherRules) {
		t.Errorf("got %v", err)
	}
}
