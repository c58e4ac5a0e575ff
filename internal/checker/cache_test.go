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
	"github.com/formc/formc/internal/syntax"
)

// findings spells all that an analysis says of places.
func findings(a *checker.Analysis) (lines []string) {
	for _, p := range a.Problems {
		lines = append(lines, fmt.Sprint(p.Span, p.Code, p.Message, p.Hint))
		for _, remark := range p.Related {
			lines = append(lines, fmt.Sprint(remark.Span, remark.Message))
		}
	}
	for _, m := range a.Mentions(func(syntax.Name) bool { return true }) {
		lines = append(lines, fmt.Sprint(m.Span, m.Symbol.Name, m.Symbol.Home.Span, m.Writes))
	}
	return lines
}

func TestACacheChangesNoAnalysis(t *testing.T) {
	if testing.Short() {
		t.Skip("it checks a thousand texts")
	}
	forms := formtest.Long(30)
	typed := []string{"", "", "\n", "\n\n", "{", "}", "(", "[", ".", ",", `"`, `"""`, "/*", " x", " 1", " + ", " -> ", ": "}
	property.Check(t, func(t *rapid.T) {
		form := forms[rapid.IntRange(0, len(forms)-1).Draw(t, "form")]
		files := map[string]string{"main.form": "form Main\nimport \"part.form\"\n", "part.form": strings.TrimPrefix(form.Text, "form Large\n")}
		shader, _ := form.Overlay("lava0.wgsl")
		files["lava0.wgsl"] = strings.Replace(shader, "heat", "warmth", 1) // for errors that point into it
		overlay := func(path string) (string, bool) {
			if text, ok := files[path]; ok {
				return text, true
			}
			return form.Overlay(path)
		}
		var cache checker.Cache
		for range 6 {
			if got, want := findings(checker.Analyze("main.form", overlay, &cache)), findings(checker.Analyze("main.form", overlay, nil)); !slices.Equal(got, want) {
				t.Fatalf("got\n%q\nand not\n%q\nfor\n%s", got, want, files)
			}
			path := rapid.SampledFrom([]string{"part.form", "part.form", "part.form", "main.form", "lava0.wgsl"}).Draw(t, "file")
			text := files[path]
			at := place(t, text)
			end := min(at+rapid.SampledFrom([]int{0, 1, 5}).Draw(t, "removed"), len(text))
			files[path] = text[:at] + rapid.SampledFrom(typed).Draw(t, "typed") + text[end:]
		}
	})
}
