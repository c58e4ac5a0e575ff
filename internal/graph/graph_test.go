package graph

import (
	"bytes"
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/xmltree"
	"github.com/formc/formc/ir"
)

func drawing(t *testing.T, form *ir.Form, only ...string) *Drawing {
	t.Helper()
	d, err := Of(form, only...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachStepHasWhatItReadsAndWrites(t *testing.T) {
	var got []string
	for _, s := range stepsOf(formtest.File(t, "testdata/all.form")) {
		var names []string
		for _, u := range s.uses {
			names = append(names, []string{reads: "<", writes: ">", reads | writes: "<>"}[u.access]+strings.ReplaceAll(u.name, " of ", "/"))
		}
		got = append(got, phrase(s.title, s.note)+":"+strings.Join(append([]string{""}, names...), " "))
	}
	want := []string{
		"take the inputs: >input",
		// A delivery settles the chart, and Quit leaves Playing.
		"host events Quit, Buy: <input <>states/Donjon <>gold <>heat >_spare_ <>bag <得点",
		// Entering Jump raises Landed. No transition of a tick leaves Playing.
		"chart Donjon: <input <>states/Donjon <gold <>heat <得点",
		"entity Bat while Playing: <states/Donjon <population/Bat <>states/Bat <Bat.hp",
		"parallel system move while Playing && !Legs || gold > 0: <states/Donjon <gold " +
			"<population/Bat <>Bat.pos <Bat.vel <Bat.hp <population/Coin <>Coin.pos <Coin.vel",
		"parallel system climate: <>heat",
		"system breed: <>random <>population/Bat >Bat.pos",
		"drain new Bat: >states/Bat",
		"commit:",
		"system bite: <population/Bat <Bat.pos <Bat.hp",
		// The script hears Died too.
		"drain Hit, Died: <input <>states/Donjon <>gold <>heat >_spare_ <得点 >population/Bat <>states/Bat <>Bat.hp >effect Ouch",
		"script Bonus while Playing: <states/Donjon <>gold <>Bonus_once_1",
		"settle Donjon: <input <>states/Donjon <gold <>heat <得点",
		"commit:",
		"invariants: <gold",
		"view between ticks: <gold",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the steps are\n%s", strings.Join(got, "\n"))
	}
}

func TestArrowsAreLabelledAsWritten(t *testing.T) {
	var got []string
	for _, a := range drawing(t, formtest.File(t, "testdata/all.form"), "Donjon").charts[0].arrows {
		line := phrase(a.from.title, a.label, "->")
		for _, target := range a.to {
			line += " " + target.title
		}
		got = append(got, line)
	}
	for _, want := range []string{
		"-> Title", "form Donjon on Quit -> Over", "Stand on Buy(slot) if gold >= slot -> Stand", "Jump after 500ms if heat < 1 -> Stand",
		"Idle on tick if pressed(input.jump) -> Swing", "Swing on done -> Idle",
		"H* Back -> Jump", "Paused on tick if input.jump -> H Resume Swing",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among\n%s", want, strings.Join(got, "\n"))
		}
	}
}

// Every line of the flowcharts that we write has one of these forms, in which a text holds nothing with a meaning.
var mermaidLine = regexp.MustCompile(strings.NewReplacer(
	"TEXT", `"([^"#<>&|%*:;$\x60\\]|#\d+;|: |<br>)+"`, "ID", `[st]\d+(_self)?`).Replace(
	`^ *(flowchart TB|direction TB|end|subgraph (ID|tick)\[TEXT\]|ID[(\[]+TEXT[)\]]+|ID (-->|-\.->)(\|TEXT\|)? ID|` +
		`ID( & ID)* ==> ID( & ID)*|class ID \w+|classDef \w+ [\w:#, -]+)\n$`))

func fromMermaid(text string) string {
	return html.UnescapeString(strings.NewReplacer("<br>", "", "#", "&#").Replace(text))
}

func TestEveryStateAndGuardIsInBothDrawings(t *testing.T) {
	var forms []*ir.Form
	for _, path := range append(formtest.Corpus(t), "testdata/all.form") {
		if !testing.Short() || strings.Contains(path, "rules") {
			forms = append(forms, formtest.File(t, path))
		}
	}
	for seed := range uint64(10) {
		forms = append(forms, formtest.Source(t, generate.Chart(seed)), formtest.Source(t, generate.Layered(seed)))
	}
	for _, form := range forms {
		d := drawing(t, form)
		svg, err := d.svg()
		if again, _ := drawing(t, form).svg(); err != nil || !bytes.Equal(svg, again) || bytes.Contains(svg, []byte("NaN")) {
			t.Fatalf("%s: the picture is not sound, or not always the same (%v)", form.Files[0], err)
		}
		root, err := xmltree.Parse(svg)
		if err != nil {
			t.Fatal(err)
		}
		var shown strings.Builder
		root.Walk(func(e *xmltree.Element) { shown.WriteString(e.Text) })
		for line := range bytes.Lines(d.mermaid()) {
			if !mermaidLine.Match(line) {
				t.Errorf("%s: Mermaid has %s", form.Files[0], line)
			}
		}
		squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
		for _, text := range []string{squeeze(shown.String()), squeeze(fromMermaid(string(d.mermaid())))} {
			for _, want := range wordsOf(form) {
				if len(want) < 200 && !strings.Contains(text, squeeze(want)) {
					t.Errorf("%s: %q is missing", form.Files[0], want)
				}
			}
		}
	}
}

func wordsOf(form *ir.Form) (words []string) {
	for _, c := range chartsOf(form) {
		for _, s := range c.States {
			words = append(words, s.Name)
			for _, t := range s.Transitions {
				words = append(words, t.GuardText)
			}
		}
	}
	return words
}

func TestTextStaysTextInMermaid(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("a_1 \"#;<>&|%*:`$\\[]()é\n")), 1, 12, -1).Draw(t, "text")
		if quoted := quote(text); !mermaidLine.MatchString("s0["+quoted+"]\n") || fromMermaid(quoted) != `"`+text+`"` {
			t.Fatalf("it is %s", quoted)
		}
	})
}

func TestALongTextIsWrappedAndThenCut(t *testing.T) {
	if lines := wrap("when " + strings.Repeat("得", 15) + " < 1"); len(lines) != 2 || lines[0] != "when" {
		t.Errorf("the lines are %q", lines)
	}
	if lines := wrap(strings.Repeat("x", 1<<20)); len(lines) != 13 || lines[12] != "…" {
		t.Errorf("there are %d lines", len(lines))
	}
}

func TestTheManualsPictureSaysWhatANewOneWould(t *testing.T) {
	want, _ := drawing(t, formtest.File(t, "../../examples/asteroids.form")).svg()
	got, err := os.ReadFile("../../docs/asteroids.svg")
	if tags := regexp.MustCompile(`<[^>]*>`); err != nil || !bytes.Equal(tags.ReplaceAll(got, nil), tags.ReplaceAll(want, nil)) {
		t.Error("run: formc graph examples/asteroids.form -o docs/asteroids.svg", err)
	}
}
