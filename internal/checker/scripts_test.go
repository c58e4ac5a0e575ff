package checker_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/wire"
)

const scripted = `form T
var n = 3
var größe: fixed
var xs: list[4]int
action act(n: int, s: string = "") {}
fn twice(k: int): int { return 2 * k }
fn bump(): int { n += 1; return n }
`

func TestAnErrorInCELMarksItsPlaceInTheFile(t *testing.T) {
	for _, rule := range []string{
		`when «scroe» > 1 do act(1)`,
		`/* 日本 */ when größe > 1 && «größer» > 1 do act(1)`,
		`when '😀é' == "é" && «nope» do act(1)`,
		"when n > 1 && // é\n\t\tgröße > 2 &&\n  «nope»\n do act(1)",
		"when '''é\né''' == 'é' && n > «)» do act(1)",
		`when true do act(1, 'é'), act(«(größe + 1) * (2)»)`,
		`when true do act(«-0.5»)`,
		`when «xs[(0)] + xs.size()» do act(1)`,
		`when größe.«x» > 1 do act(1)`,
		`when 'é' «+» 1 > 1 do act(1)`,
		`when größe > «2s» do act(1)`,
		`when größe > 1 «1» do act(1)`,
		`when größe > «>» 1 do act(1)`,
		`when größe > 1 do «atc»(1)`,
		`when !!«n» do act(1)`,
		`when «- -n» do act(1)`,
		`when «n - --2» do act(1)`,
	} {
		before, rest, _ := strings.Cut(scripted+"script S {\n  "+rule+"\n}", "«")
		marked, after, _ := strings.Cut(rest, "»")
		line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n"):])
		_, got := checker.Check("main.form", []byte(before+marked+after), nil)
		if len(got) != 1 || got[0].Line != line || got[0].Column != column || got[0].Width != utf8.RuneCountInString(marked) {
			t.Errorf("%s: got %+v, want %d:%d", rule, got, line, column)
		}
	}
}

// Where both languages have a spelling, it means the same: the typed trees have one fingerprint.
func TestCELMeansWhatAFormDoes(t *testing.T) {
	numbers := []string{
		"%s + %s", "%s - %s", "%s * %s", "%s / %s", "%s %% %s", "(%s) * -(%s)", "- - %s - - - - %s",
		"min(%s, %s)", "xs.sum(k, %s) - xs[int(%s)]", "(%s < %s ? 1 : n)",
	}
	var number func(t *rapid.T, depth int) string
	number = func(t *rapid.T, depth int) string {
		if depth == 0 {
			return rapid.SampledFrom([]string{"n", "größe", "2", "-3", "0.1", "-2147483648", "0xfffffffe", "0.00002288818359375", "dt"}).Draw(t, "operand")
		}
		return fmt.Sprintf(rapid.SampledFrom(numbers).Draw(t, "operator"), number(t, depth-1), number(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
	}
	property.Check(t, func(t *rapid.T) {
		condition := number(t, 3) + " >= " + number(t, 1)
		own, _ := checker.Check("main.form", []byte(scripted+`invariant "" `+condition), nil)
		viaCEL, _ := checker.Check("main.form", []byte(scripted+`invariant "" true`), nil, checker.Condition{Name: "--goal", Text: condition})
		if own == nil && viaCEL == nil {
			return
		} else if own == nil || viaCEL == nil {
			t.Fatalf("only one accepts %s", condition)
		}
		if viaCEL.Invariants[0].Cond = viaCEL.Watches[0].Value; viaCEL.RulesFingerprint() != own.RulesFingerprint() {
			t.Fatalf("they differ on %s", condition)
		}
	})
}

func TestConditions(t *testing.T) {
	plain := formtest.Source(t, scripted)
	for text, want := range map[string]string{
		"twice(n) == 6 &&\n  !(n in xs)":               "true",
		"25e-1 == 2.5 && .5E+1 == 5 && 1e-999999 == 0": "true",
		"'é\\u00e9' != \"éé\"":                         "false",
		"xs[n] > 0":                                    "fault[index] in --until",
		"n":                                            "--until:1:1: error[type]",
		"größe > m":                                    "--until:1:9: error[unknown-name]",
		"bump() > 0":                                   "--until:1:1: error[impure]",
		"n > 1 }":                                      "--until:1:7: error[syntax]",
		"n > 1; true":                                  "--until:1:6: error[syntax]",
		"n >":                                          "--until:1:4: error[syntax]",
		"":                                             "--until:1:1: error[syntax]",
		"\xff":                                         "--until:1:1: error[syntax]",
		strings.Repeat("n + ", 1000) + "n > 0":         "--until:1:1: error[limit]",
		strings.Repeat("(", 51) + strings.Repeat(")", 51): "--until:1:51: error[limit]",
	} {
		form, diagnostics := checker.Check("main.form", []byte(scripted), nil, checker.Condition{Name: "--until", Text: text})
		var got string
		if form == nil {
			got = diagnostics[0].String()
		} else if value, fault := formtest.Ask(t, form, wire.Watch, 0); fault != nil {
			got = fmt.Sprintf("fault[%s] in %s", fault.Kind, fault.File)
		} else {
			got = fmt.Sprint(value[0] == 1)
		}
		if !strings.HasPrefix(got, want) || form != nil && form.RulesFingerprint() != plain.RulesFingerprint() {
			t.Errorf("%.50s: got %s, want %s and the same rules", text, got, want)
		}
	}
}

func FuzzCondition(f *testing.F) {
	for _, text := range []string{
		"n > 1 && !(größe in [1, -2.5e1])", "xs.exists_one(x, x == twice(n)) ? 'a' == r\"b\" : null != none", "--xs.size() < .n[0]",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		form, diagnostics := checker.Check("main.form", []byte(scripted), nil, checker.Condition{Name: "--goal", Text: text})
		if form != nil {
			formtest.Ask(t, form, wire.Watch, 0)
		} else if diagnostics[0].File != "--goal" {
			t.Errorf("got %v", diagnostics[0])
		}
	})
}
