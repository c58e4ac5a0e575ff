package checker_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/checker"
	"github.com/formc/formc/internal/report"
)

var (
	section = regexp.MustCompile("(?s)### `([a-z-]+)`\n.*?```form\n(.*?)```")
	sample  = regexp.MustCompile("(?s)```text\n(.*?)```")
)

func TestTheManualHasAnExampleOfEachCode(t *testing.T) {
	manual := read(t, "../docs/errors.md")
	documented := map[string]bool{}
	for _, match := range section.FindAllStringSubmatch(manual, -1) {
		code, source := match[1], match[2]
		documented[code] = true
		if _, got := checker.Check("game.form", []byte("form Game\n"+source), nil); len(got) != 1 || got[0].Code != code {
			t.Errorf("the example of %s gets %v", code, got)
		}
	}
	for _, e := range examples(t) {
		for _, wanted := range expectations(e.source) {
			if _, code, _ := strings.Cut(strings.TrimSuffix(wanted.kind, "]"), "["); !documented[code] {
				t.Errorf("the manual lacks %s", code)
			}
		}
	}
}

func TestTheManualShowsARealDiagnostic(t *testing.T) {
	const source = "form Game\n\nvar score: int\nfn award(): bool { score += 1; return true }\nstate Serve { when award() -> Serve }"
	_, diagnostics := checker.Check("game.form", []byte(source), nil)
	var got strings.Builder
	if err := report.Text(&got, diagnostics, false); err != nil {
		t.Fatal(err)
	}
	if want := sample.FindStringSubmatch(read(t, "../docs/errors.md"))[1]; got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}
