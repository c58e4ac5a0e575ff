package checker_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/report"
)

var (
	section    = regexp.MustCompile("(?s)### `([a-z-]+)`\n.*?```form\n(.*?)```")
	shaderText = regexp.MustCompile("`(\\w+\\.wgsl)` declares\\s`(.*)`")
	sample     = regexp.MustCompile("(?s)```text\n(.*?)```")
)

func TestTheManualHasAnExampleOfEachCode(t *testing.T) {
	manual := read(t, "../../docs/errors.md")
	documented, shaders := map[string]bool{}, example{files: map[string][]byte{}}
	for _, match := range shaderText.FindAllStringSubmatch(manual, -1) {
		shaders.files[match[1]] = []byte(match[2])
	}
	for _, match := range section.FindAllStringSubmatch(manual, -1) {
		code, source := match[1], match[2]
		documented[code] = true
		if _, got := checker.Check("game.form", []byte("form Game\n"+source), shaders.read); len(got) != 1 || got[0].Code != code {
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
	if want := sample.FindStringSubmatch(read(t, "../../docs/errors.md"))[1]; got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}

func TestTheManualHasEveryBuiltInField(t *testing.T) {
	manual := read(t, "../../docs/language/scenes.md")
	source := regexp.MustCompile(`\s*//.*`).ReplaceAllString(read(t, "scene.form"), "")
	field := regexp.MustCompile(`(\w+): (list\S+|\w+(?:\(.*?\))?(?: = [\w#.]+(?:\(.*?\))?)?)`)
	for _, component := range regexp.MustCompile(`(?s)scene component (\w+) \{(.*?)\}`).FindAllStringSubmatch(source, -1) {
		rows := regexp.MustCompile("\\| `" + component[1] + "` \\|.*(\n\\| \\|.*)*").FindString(manual)
		for _, f := range field.FindAllStringSubmatch(component[2], -1) {
			if strings.HasPrefix(f[2], "list") {
				f[0] = f[1]
			}
			if !strings.Contains(rows, "`"+f[0]+"`") {
				t.Errorf("the manual's %s lacks %s", component[1], f[0])
			}
		}
	}
}
