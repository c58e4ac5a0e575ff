package checker_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
)

// unit is 25 lines of a game, with # for its number.
const unit = `
const SPEED# = 4.5 + #
event Hit#(damage: int)
var score#: int(0..=999_999)
fn damage#(base: int, armor: int): int {
  let reduced = base - armor * 2
  if reduced < 1 { return 1 }
  return min(reduced, 100)
}
entity Rock#[16]: Body order by spawn {
  hp: int = 10
  state Drifting {
    during { pos += vel * SPEED# * dt }
    on Hit#(amount) if hp > amount -> Stunned { hp -= damage#(amount, 1) }
  }
  state Stunned { after 500ms -> Drifting }
}
system collide# {
  for rock in Rock#.near(vec2(0, 0), 5) {
    if rock.hp > 0 && length(rock.vel) > 2.5 {
      send Hit#(3) to rock
      score# = min(score# + 10, 999_999)
    }
  }
}`

func generated(lines int) []byte {
	var source strings.Builder
	source.WriteString("form Big\ncomponent Body { pos: vec2, vel: vec2 }")
	for i := range lines / strings.Count(unit, "\n") {
		source.WriteString(strings.ReplaceAll(unit, "#", fmt.Sprint(i)))
	}
	return []byte(source.String())
}

func BenchmarkCheck(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		source := generated(lines)
		b.Run(fmt.Sprint(lines, "_lines"), func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			for b.Loop() {
				if _, diagnostics := checker.Check("big.form", source, nil); diagnostics != nil {
					b.Fatal(diagnostics[0])
				}
			}
		})
	}
}
