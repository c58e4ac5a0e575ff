package checker_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// analyze takes another text for the example's own.
func (e example) analyze(source string) *checker.Analysis {
	return checker.Analyze("main.form", func(path string) (string, bool) {
		if path == "main.form" {
			return source, true
		}
		content, found := e.files[filepath.ToSlash(path)]
		return string(content), found
	}, nil)
}

// However wrong a Form is, each of its names can be described, and is declared under that name.
func TestEveryMentionHasADescriptionAndAHome(t *testing.T) {
	if testing.Short() {
		t.Skip("checks every example again")
	}
	for _, e := range examples(t) {
		for _, m := range e.analyze(e.source).Mentions(func(name syntax.Name) bool { return name.Text != "" }) {
			s := m.Symbol
			if s.Footprint(); !strings.Contains(s.Describe().String(), s.Name) {
				t.Errorf("%s: `%s` is described as %q", e.name, s.Name, s.Describe())
			} else if !s.BuiltIn && norm.NFC.String(s.Home.Source.Slice(s.Home.Span)) != s.Name {
				t.Errorf("%s: `%s` is declared as %q", e.name, s.Name, s.Home.Source.Slice(s.Home.Span))
			}
		}
	}
}

// Each fix for an error in the examples removes that error, and adds no error of syntax.
func TestFixesMend(t *testing.T) {
	tried := 0
	for _, e := range examples(t) {
		if testing.Short() && tried > 20 {
			return
		}
		before := e.analyze(e.source).Problems
		for _, problem := range before {
			for _, fix := range problem.Fixes {
				if fix.Source.Path != "main.form" {
					continue
				}
				tried++
				after := e.analyze(e.source[:fix.Start] + fix.Text + e.source[fix.End:]).Problems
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
