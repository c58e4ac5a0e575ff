package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
)

const original = `form Game
rate 60
players 1
enum Side { left, right }
struct Stats { hits: int = 2, side: Side }
const SPEED = 4
input { move: int(-1..=1) }
effect Say(text: string)
var stats: Stats
var lives: int(0..=9) = 3
var path: list[4]vec2
fn twice(n: int): int { return n * 2 }
state Playing {
  history Resume
  state Fast { after 5 -> Slow }
  state Slow {}
}
entity Rock[8] order by spawn { size: int }
system play {
  let step = twice(input.move) * SPEED
  assert step < 100
  if step > 0 { }
  emit Say("hello")
}
`

func TestWhatChangesTheFingerprints(t *testing.T) {
	const nothing, rules, both = "nothing", "rules", "layout and rules"
	base := formtest.Source(t, original)
	for _, c := range []struct{ old, changed, changes string }{
		{"form Game", "// A comment.\n\nform   Game", nothing},
		{"step < 100", "step<100", nothing},
		{"step", "stride", nothing},
		{"twice", "double_it", nothing},
		{"SPEED", "PACE", nothing},
		{"if step > 0 { }", `if step > 0 { trace "step {step}" }`, nothing},
		{"  assert", "  trace \"{twice(1)}\"\n  assert", nothing},
		{"enum Side", "struct Only { n: int }\nfn helper(): int { emit Say(\"first\"); return Only(1).n }\ntest \"t\" { expect helper() == 1 }\nenum Side", nothing},
		{"SPEED = 4", "SPEED = 5", rules},
		{"n * 2", "n + 2", rules},
		{"hello", "bye", rules},
		{"rate 60", "rate 30", rules},
		{"= 3", "= 4", rules},
		{"hits: int = 2", "hits: int = 1", rules},
		{"0..=9", "0..=8", rules},
		{"Rock[8]", "Rock[9]", rules},
		{"order by spawn", "order by size", rules},
		{"after 5", "after 6", rules},
		{"-> Slow", "-> Fast", rules},
		{"history Resume", "history Resume; initial Slow", rules},
		{"lives", "hearts", both},
		{"size: int", "size: fixed", both},
		{"left, right", "right, left", both},
		{"list[4]", "list[5]", both},
		{"list[4]", "[4]", both},
		{"history Resume", "deep history Resume", both},
		{"state Slow {}", "state Slow { state Slower {} }", both},
		{"{ size: int }", "{ size: int; state Idle {} }", both},
	} {
		changed := formtest.Source(t, strings.ReplaceAll(original, c.old, c.changed))
		got := nothing
		if changed.RulesFingerprint() != base.RulesFingerprint() {
			got = rules
		}
		if changed.LayoutFingerprint() != base.LayoutFingerprint() {
			got = "layout and " + got
		}
		if got != c.changes {
			t.Errorf("%q for %q changes %s, not %s", c.changed, c.old, got, c.changes)
		}
	}
}

func TestFingerprintsIgnoreTheFileName(t *testing.T) {
	moved, _ := checker.Check("elsewhere/other.form", []byte(original), nil)
	if base := formtest.Source(t, original); moved.RulesFingerprint() != base.RulesFingerprint() {
		t.Error("the rules fingerprint changed")
	}
}

func TestFingerprintsSeeTheBottomOfDeeplySharedTypes(t *testing.T) {
	source := "form Deep\nstruct S0 { a: bool }\nvar v: list[1]S13\n"
	for i := range 13 {
		source += fmt.Sprintf("struct S%d { a: S%d, b: S%d }\n", i+1, i, i)
	}
	a, b := formtest.Source(t, source), formtest.Source(t, strings.Replace(source, "bool", "int", 1))
	if a.LayoutFingerprint() == b.LayoutFingerprint() || a.RulesFingerprint() == b.RulesFingerprint() {
		t.Error("a fingerprint stayed the same")
	}
}
