package coverage_test

import (
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/internal/coverage"
	"github.com/formc/formc/internal/formtest"
)

const source = `form F
host event Left
host event Right
var n: int(0..=5)
fn shown(): int { return n }
fn clipped(x: int): int {
  for i in 0..<2 {
    if x < 0 {
      break
    } else if x < 9 {
      continue
    } else if x < 99 {
      return 1
    }
  }
  return x
}
action bump() { n += 1 }
state A {
  on Left, Right { n = clipped(1) }
  every 100 { n = 0 }
  on tick if n == 5 -> B {
    n += 1
    n = 0
  }
}
state B {}
entity E[1] order by spawn { state Idle {} }
script S { when n == 4 do bump() }
view { node "n" { Text(text: "{shown()}") } }
test "left" { send Left; step }
test "overflows" faults range { n = 5; step }`

const want = `test.form:9: this line was never reached
test.form:12: lines 12 to 13 were never reached
test.form:18: this line was never reached
test.form:20: transition from A on Right was never taken
test.form:21: a part of this line was never reached
test.form:24: this line was never reached
test.form:27: state B was never reached
test.form:28: state Idle was never reached
test.form:29: a part of this line was never reached
test.form: reached 1 of 3 states, 2 of 3 transitions and 7 of 14 lines`

func TestWhatTestsLeaveOut(t *testing.T) {
	report, err := coverage.OfTests(t.Context(), formtest.Source(t, source), time.Minute)
	if got := strings.Join(report, "\n"); got != want || err != nil {
		t.Errorf("%v\n%s", err, got)
	}
}
