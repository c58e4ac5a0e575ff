package checker_test

import (
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/report"
	"github.com/formc/formc/ir"
)

func seeds(tb testing.TB) (sources []string) {
	for _, e := range examples(tb) {
		if !strings.HasPrefix(e.name, "limits") {
			sources = append(sources, e.source)
		}
	}
	for _, path := range formtest.Corpus(tb) {
		sources = append(sources, read(tb, path))
	}
	return sources
}

func FuzzCheck(f *testing.F) {
	for _, source := range seeds(f) {
		f.Add(source)
	}
	f.Fuzz(checkIsSound)
}

// FuzzEdits swaps whole words within a seed, so that most of what it makes gets past the parser.
func FuzzEdits(f *testing.F) {
	sources := seeds(f)
	for i := range sources {
		f.Add(uint8(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, seed uint8, edits uint64) {
		checkIsSound(t, edited(sources[int(seed)%len(sources)], edits))
	})
}

// checkIsSound demands either located errors or a Form with nothing invalid in it.
func checkIsSound(t *testing.T, source string) {
	form, diagnostics := checker.Check("main.form", []byte(source), nil)
	refused := slices.ContainsFunc(diagnostics, func(d checker.Diagnostic) bool { return d.Severity == checker.Error })
	if refused != (form == nil) {
		t.Fatalf("a Form: %v, with %v, for\n%s", form != nil, diagnostics, source)
	}
	for _, d := range diagnostics {
		if d.Line < 1 || d.Column < 1 || d.Code == "" || strings.Contains(d.Message, "%!") && !strings.Contains(source, "%!") {
			t.Fatalf("malformed %v for\n%s", d, source)
		}
	}
	checker.Analyze("main.form", func(path string) (string, bool) { // which goes on where the nesting is in doubt
		return map[string]string{"main.form": source}[path], true
	}, nil)
	if err := report.Text(io.Discard, diagnostics, true); err != nil {
		t.Fatal(err)
	}
	for _, code := range codeOf(form) {
		ir.Inspect(code, func(node any) bool {
			if e, ok := node.(ir.Expr); ok && e.Type() != nil && e.Type().Class > ir.Float {
				t.Fatalf("an invalid expression was accepted in\n%s", source)
			}
			return true
		})
	}
}

func codeOf(form *ir.Form) (code []any) {
	if form == nil {
		return nil
	}
	for _, f := range form.Funcs {
		code = append(code, f.Body)
	}
	for _, test := range form.Tests {
		code = append(code, test.Body)
	}
	for _, stage := range form.Stages {
		if systems, ok := stage.(*ir.Systems); ok {
			for _, system := range systems.List {
				code = append(code, system.While, system.Body)
			}
		}
	}
	for _, script := range form.Scripts() {
		for _, rule := range script.Rules {
			code = append(code, rule.Body)
		}
	}
	if form.View != nil {
		code = append(code, form.View.Body)
	}
	for _, state := range form.Chart.States {
		for _, t := range state.Transitions {
			code = append(code, t.Guard, t.Body)
		}
	}
	return code
}

var words = regexp.MustCompile(`[\w.]*\w`)

// edited drops the lines that are meant to fail half of the time, and replaces a few words of the
// source by others of its own.
func edited(source string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var lines []string
	clean := random.IntN(2) == 0
	for line := range strings.Lines(source) {
		if code, comment, _ := strings.Cut(line, "//"); !clean || !strings.Contains(comment, "error[") {
			lines = append(lines, strings.TrimSuffix(code, "\n"))
		}
	}
	source = strings.Join(lines, "\n")
	for range 1 + random.IntN(4) {
		if found := words.FindAllStringIndex(source, -1); found != nil {
			old, other := found[random.IntN(len(found))], found[random.IntN(len(found))]
			source = source[:old[0]] + source[other[0]:other[1]] + source[old[1]:]
		}
	}
	return source
}
