package checker_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/ir"
)

func TestTheCornersOfViews(t *testing.T) {
	form := formtest.File(t, "../../testdata/rules/views.form")
	want := strings.ReplaceAll(read(t, "../../testdata/rules/views.scene"), "\r\n", "\n")
	if got := formtest.Outline(t, form, 1); got != want {
		t.Errorf("got\n%s", got)
	}
	if want := []string{"pièces/écu.png", "pièces/épée.png"}; !slices.Equal(form.View.Assets, want) {
		t.Errorf("got the assets %q", form.View.Assets)
	}
}

func TestViewsChangeNoFingerprint(t *testing.T) {
	const rules = `form T
		%s
		effect Say(text: string)
		var n: int
		entity Rock[2] { hp: int; %s }
		state Idle { during { n += 1; emit Say("hello") }; %s }`
	bare := formtest.Source(t, fmt.Sprintf(rules, "", "", ""))
	shown := formtest.Source(t, fmt.Sprintf(rules, `nodes 9
		const WORDS = ["before", "hello"]
		enum Mood { calm }
		fn word(m: Mood, a: Align): string { return WORDS[n % 2] }
		scene component Glow { text: string = "other" }
		prefab P { Glow }
		view { node "a": P { Text(text: word(Mood.calm, Align.left)) } }`, "view { Circle(radius: hp) }", `view { node "{age}" }`))
	if bare.RulesFingerprint() != shown.RulesFingerprint() || bare.LayoutFingerprint() != shown.LayoutFingerprint() {
		t.Error("a fingerprint has changed")
	}
	said := shown.Chart.States[1].During[0][1].(*ir.Emit).Args[0].Value.(*ir.Const)
	if got := shown.Strings[said.Value.N]; got != "hello" {
		t.Errorf("the effect says %q", got)
	}
}

func TestASceneHasRoomForWhatItsViewsCanMake(t *testing.T) {
	for source, want := range map[string]int{
		`view {}`:                                                              0,
		`view { node 1 { node 1; node 2 } }`:                                   3,
		`view { for r in Rock { node r } }`:                                    10,
		`view { for i in 0..<few { node i } }`:                                 5,
		`view { for i in 0..<n { node i } }`:                                   4096,
		`view { if n > 0 { node 1; node 2 } else { node 1 } }`:                 2,
		`view { let m = min(n, 3); for i in 0..=m { node i } }`:                4,
		`view { for i in 0..<4 { for j in 0..<i { node "{i} {j}" } } }`:        12,
		`view { for i in 0..<n { for j in 0..<n { node "{i} {j}" } } }`:        65536 + 8*10,
		`nodes 100; view { for i in 0..<n { for j in 0..<n { node i + j } } }`: 100,
		`nodes 70_000; view { for i in 0..<n { node i } }`:                     70_000,
		`nodes 100; view { node 1 }`:                                           1,
	} {
		form := formtest.Source(t, "form T; var n: int; var few: int(0..=5); entity Rock[10] order by spawn {}; "+source)
		if form.View.Capacity != want {
			t.Errorf("%s: got room for %d nodes, want %d", source, form.View.Capacity, want)
		}
	}
}

// A back end gives each node statement just the room that the checker says it needs.
func TestNoLoopRunsMoreOftenThanItsBound(t *testing.T) {
	forms := []string{
		"(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "(%s %% %s)", "(%s & %s)", "min(%s, %s)", "max(%s, %s)", "mod(%s, %s)",
		"clamp(%s, -1, %s)", "(-abs(%s) + %s)", "(a > b ? %s : %s)", "(%s..=%s).count(k, k != 1)",
	}
	var number func(t *rapid.T, depth int) string
	number = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return rapid.SampledFrom([]string{"a", "b", "a", "b", "3", "-2", "size(xs)"}).Draw(t, "operand")
		}
		return fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "operator"), number(t, depth-1), number(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
	}
	property.Check(t, func(r *rapid.T) {
		low := rapid.IntRange(-4, 4).Draw(r, "low")
		source := fmt.Sprintf("form T; nodes 1000; var a: int(%d..=%d) = %d; var b: int(-3..=3) = %d; var xs: list[2]int = [1, 2]\n",
			low, low+1, low+rapid.IntRange(0, 1).Draw(r, "a"), rapid.IntRange(-3, 3).Draw(r, "b"))
		value := number(r, rapid.IntRange(1, 2).Draw(r, "depth"))
		for _, turns := range []string{"-300..<" + value, value + "..=300"} {
			form, _ := checker.Check("main.form", []byte(source+"view { for i in "+turns+" { node i } }"), nil)
			if form == nil { // a constant fault
				return
			}
			most := form.View.Body[0].(*ir.For).Body[0].(*ir.SceneNode).Most
			if outline := formtest.Outline(t, form, 0); most < 1000 && strings.HasPrefix(outline, "fault[capacity]") {
				r.Fatalf("%s has more than %d turns, with %s", turns, most, source)
			}
		}
	})
}

func TestKeysThatClashOnlySometimesAreAFault(t *testing.T) {
	form := formtest.Source(t, "form T\nvar n = 1\nview {\nnode 1\nnode n\n}")
	if got := formtest.Outline(t, form, 0); got != "fault[duplicate-key] at line 5\n" {
		t.Errorf("got %s", got)
	}
}

func TestRunawayViewsAreRefused(t *testing.T) {
	for name, source := range map[string]string{
		"doubling prefabs": "prefab P0 { Circle }\n" + numbered(60, "prefab P%[2]d: P%[1]d, P%[1]d") + "view { node 1: P60 }",
		"deep prefabs":     "prefab P0 { Circle }\n" + numbered(300, "prefab P%[2]d { node 1: P%[1]d }") + "view { P300() }",
		"doubling text":    "view { let s0 = \"{tick}\"\n" + numbered(60, `let s%[2]d = "{s%[1]d}{s%[1]d}"`) + "node s60 }",
		"a long choice":    "view { node " + strings.Repeat(`tick > 0 ? "a" : `, 300) + `"{tick}" }`,
	} {
		if _, got := checker.Check("main.form", []byte("form T\n"+source), nil); len(got) != 1 || got[0].Code != "limit" {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
