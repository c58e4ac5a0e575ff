package library_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/formc/formc"
	"github.com/formc/formc/internal/coverage"
	"github.com/formc/formc/internal/formtest"
)

const caller = `form Caller
input { deep: bool, far: bool }
var cells: [4, 4]int
var seen: bool
fn cost(cell: int): int {
  return input.deep ? 1 / cell : 1
}
system near { seen = line_of_sight(cells, cost, vec2(), vec2(3, 3)) }
system far { seen = line_of_sight(cells, cost, vec2(), vec2(1, 1) * (input.far ? 2_000_000 : 1)) }
`

func TestAFaultIsAtTheCallerOrInItsOwnFunction(t *testing.T) {
	form, err := formc.LoadSource("caller.form", caller)
	if err != nil {
		t.Fatal(err)
	}
	for input, want := range map[string]string{"deep": "6: divide-by-zero", "far": "9: overflow"} {
		game, err := form.New(0, nil)
		if err != nil {
			t.Fatal(err)
		}
		if fault, err := game.Step(map[string]any{input: true}); fault == nil || fmt.Sprintf("%d: %s", fault.Line, fault.Kind) != want {
			t.Errorf("got %v and %v, want %s", fault, err, want)
		}
	}
}

func TestCoverageCountsOnlyTheFormsOwnLines(t *testing.T) {
	if got := len(coverage.Of(formtest.Source(t, caller)).Nodes); got != 3 {
		t.Errorf("%d places", got)
	}
}

func TestTheFingerprintHoldsTheNameAndTheWalls(t *testing.T) {
	want := formtest.Source(t, caller).RulesFingerprint()
	for _, edit := range [][2]string{{"1 / cell", "2 / cell"}, {"line_of_sight", "overlap_tiles"}} {
		if formtest.Source(t, strings.ReplaceAll(caller, edit[0], edit[1])).RulesFingerprint() == want {
			t.Errorf("%v changes nothing", edit)
		}
	}
	if formtest.Source(t, strings.ReplaceAll(caller, "cost", "toll")).RulesFingerprint() != want {
		t.Error("a function's name counts")
	}
}
