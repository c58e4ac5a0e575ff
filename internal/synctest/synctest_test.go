package synctest_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/synctest"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const counter = `form Counter
input { add: int(0..=3) }
effect Chime(times: int)
var total: int
var purse: int(0..=200)
system count {
  total += input.add
  if tick == 20 { total += 7777 }
  if tick == 30 { emit Chime(8888) }
  if tick == 40 { purse += 250 - total % 2 }
}
`

func run(t *testing.T, on target.Target, form *ir.Form, ticks int) (*synctest.Test, *wire.Fault, error) {
	client := must.Get(must.Get(on.Build(t.Context(), []*ir.Form{form}))(t.Context()))
	defer client.Close()
	test := &synctest.Test{Form: form, Target: client, Depth: 4}
	origin := gamelog.Origin{Start: wire.Start{Seed: 3, Setup: must.Get(play.Setup(form, nil))}}
	fault, err := test.Play(t.Context(), origin, play.Random(form, 3), ticks)
	return test, fault, err
}

func TestEveryTargetStaysInSyncUpToAFault(t *testing.T) {
	for _, on := range target.All {
		if testing.Short() && on.Tools != nil {
			continue
		}
		test, fault, err := run(t, on, formtest.Source(t, counter), 100)
		if err != nil || fault == nil || fault.Tick != 40 || test.Ticks != 41 || test.Replayed != 1+2+3+38*4 {
			t.Errorf("%s: %d ticks, %d replayed, %v, %v", on.Name, test.Ticks, test.Replayed, fault, err)
		}
	}
}

func TestEntitiesAndChartsStayInSync(t *testing.T) {
	if test, _, err := run(t, target.Engine, formtest.File(t, "../../examples/asteroids.form"), 300); err != nil || test.Ticks != 300 {
		t.Error(test.Ticks, err)
	}
}

// Each fault is a number in the emitted Python that grows each time it is used, which is state that no snapshot holds.
func TestStateOutsideTheSnapshotIsCaught(t *testing.T) {
	if testing.Short() {
		t.Skip("needs Python")
	}
	for number, wants := range map[string][]string{
		"7777": {"out of sync at tick 21 of seed 3, after a rollback to tick 17", "total:", "test.form:8"},
		"8888": {"out of sync at tick 31 ", `straight  finished: false, effects: [Chime{"times":8888}]`, `Chime{"times":8890}`},
	} {
		python := must.Get(target.Named("python"))[0]
		sound := python.Emit
		python.Emit = func(form *ir.Form, options emit.Options) ([]emit.File, error) {
			files, err := sound(form, options)
			for i, file := range files {
				if strings.HasSuffix(file.Path, "_rules.py") {
					planted := `next(globals().setdefault("hidden", __import__("itertools").count(` + number + `)))`
					files[i].Content = bytes.ReplaceAll(file.Content, []byte(number), []byte(planted))
				}
			}
			return files, err
		}
		_, _, err := run(t, python, formtest.Source(t, counter), 100)
		if _, caught := errors.AsType[*synctest.Mismatch](err); !caught {
			t.Fatalf("with a fault at %s: %v", number, err)
		}
		for _, want := range wants {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("the report lacks %q:\n%v", want, err)
			}
		}
	}
}
