package blame_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/formc/formc/internal/blame"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const source = `form F
enum Side { left, right }
effect Ping(n: int)
var lives = 3
var at: vec2
var bag: list[4]int
var by: [Side]int
entity Rock[2] order by spawn { state Whole { after 200 -> Gone }; final Gone }
fn bump(inout n: int) { n += 1 }
enter { spawn Rock() }
during { if tick == 5 { at.x = 1 }; if tick == 150 { at.x = at.x } }
during { at.y += 1 }
during { if tick == 20 { bag.push(7) } }
during { if tick == 20 { bag.push(8) } }
during { if tick == 30 { bump(by[Side.right]) } }
during { if tick == 40 && chance(0.0) { lives = 0 } }
during { if tick == 50 { emit Ping(1) }; assert tick != 999 }
during { for rock in Rock { if tick == 888 { despawn rock } } }
parallel Both {
  state A { state A1 { after 70 -> A2 }; state A2 {} }
  state B { state B1 { after 70 -> B2 }; state B2 {} }
}`

func idleLog(t *testing.T, form *ir.Form) *gamelog.Log {
	t.Helper()
	var file bytes.Buffer
	w, err := gamelog.NewWriter(&file, form, gamelog.Origin{Start: wire.Start{Setup: form.Setup.Type.Initial(nil)}}, gamelog.Options{})
	for player, tick := play.Idle(form), 0; err == nil && tick < 300; tick++ {
		err = w.Step(player())
	}
	if err != nil || w.Close(nil) != nil {
		t.Fatal(err)
	}
	log, err := gamelog.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func compile(t *testing.T, source string) *blame.Version {
	t.Helper()
	v, err := blame.Compile(formtest.Source(t, source))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestEachSortOfChangeIsBlamedOnItsLine(t *testing.T) {
	old := compile(t, source)
	log := idleLog(t, old.Form)
	for _, c := range [][3]string{
		{"lives = 3", "lives = 4", "tick 0 lives: a 3 never written, and declared at :4 b 4 never written, and declared at :4"},
		{"at.x = at.x", "at.x = 2", "tick 151 at.x: a 1 last written at :11 b 2 last written at :11"},
		{"if tick == 150 { at.x = at.x }", "", "agree up to tick 300"},
		{"at.y += 1", "at.y += 1; if tick == 140 { at.x = 2 }", "tick 141 at.x: a 1 last written at :11, in the step to tick 6 b 2 last written at :12"},
		{"push(7)", "push(6)", "tick 21 bag[0]: a 7 last written at :13 b 6 last written at :13"},
		{"bag.push(8)", "", "tick 21 size(bag): a 2 last written at :14 b 1 last written at :13"},
		{"n += 1", "n += 2", "tick 31 by[Side.right]: a 1 last written at :15 b 2 last written at :15"},
		{"left, right", "right, up, left", "agree up to tick 300"},
		{"after 200", "after 100", "tick 100 Rock#1: a alive last written at :10, at the start b absent last written at :8"},
		{"888", "60", "tick 61 Rock#1: a alive last written at :10, at the start b absent last written at :18"},
		{"70 -> A2", "71 -> A2", "tick 70 the states of F: a [Both, A, A2, B, B2] last written at :20 b [Both, A, A1, B, B2] last written at :21"},
		{"999", "80", "tick 81 the fault: a no fault b :17: fault[assert] at tick 80: assertion failed"},
		{"Ping(1)", "Ping(2)", "up to tick 300 in other things they first differ at tick 51 the effects: a [Ping(n: 1)] b [Ping(n: 2)]"},
		{"tick == 40 &&", "tick == 41 &&", "first differ at tick 41 the random generator:"},
	} {
		sides, err := blame.Under([2]*blame.Version{old, compile(t, strings.Replace(source, c[0], c[1], 1))}, log)
		if err != nil {
			t.Fatal(err)
		}
		sides[0].Name, sides[1].Name = "a", "b"
		report, err := blame.Compare(t.Context(), sides, nil)
		got := strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(report.Lines(), " "), "test.form", "")), " ")
		if err != nil || !strings.Contains(got, c[2]) || report.Differ() == strings.HasPrefix(c[2], "agree") {
			t.Errorf("with %q: got %q, %v", c[1], got, err)
		}
	}
}
