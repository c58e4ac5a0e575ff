package checker_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/formc/formc/internal/checker"
)

// Each fix for an error in the examples removes that error, and adds no error of syntax.
func TestFixesMend(t *testing.T) {
	tried := 0
	for _, e := range examples(t) {
		if testing.Short() && tried > 20 {
			return
		}
		analyze := func(source string) []checker.Problem {
			return checker.Analyze("main.form", func(path string) (string, bool) {
				if path == "main.form" {
					return source, true
				}
				content, found := e.files[filepath.ToSlash(path)]
				return string(content), found
			}, nil).Problems
		}
		before := analyze(e.source)
		for _, problem := range before {
			for _, fix := range problem.Fixes {
				if fix.Source.Path != "main.form" {
					continue
				}
				tried++
				after := analyze(e.source[:fix.Start] + fix.Text + e.source[fix.End:])
				count := func(problems []checker.Problem, counts func(checker.Problem) bool) int {
					return len(problems) - len(slices.DeleteFunc(slices.Clone(problems), counts))
				}
				same := func(p checker.Problem) bool { return p.Message == problem.Message }
				ofSyntax := func(p checker.Problem) bool { return p.Code == "syntax" }
				if count(after, same) >= count(before, same) || count(after, ofSyntax) > count(before, ofSyntax) {
					line, _ := fix.Source.Position(fix.Start)
					t.Errorf("%s: %q for %q does not mend %q in\n%s", e.name, fix.Text, fix.Source.Slice(fix.Span), problem.Message, fix.Source.Line(line))
				}
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d fixes were tried", tried)
	}
}
