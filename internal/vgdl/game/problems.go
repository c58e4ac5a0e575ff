package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/phrase"
)

// The codes of diagnostics. That of every warning is ignored.
const (
	badSyntax   = "syntax"
	badImport   = "import"
	badValue    = "type"
	unknownName = "unknown-name"
	unsupported = "unsupported"
	pastLimit   = "limit"
	ignored     = "ignored"
)

const mostDiagnostics = 200 // of each severity

type problems struct {
	found            []*checker.Diagnostic
	errors, warnings int
}

func (p *problems) errorAt(at word, code, format string, args ...any) *checker.Diagnostic {
	return p.add(&p.errors, &checker.Diagnostic{Location: at.location(), Severity: checker.Error, Code: code, Message: fmt.Sprintf(format, args...)})
}

func (p *problems) warnAt(at word, format string, args ...any) *checker.Diagnostic {
	return p.add(&p.warnings, &checker.Diagnostic{Location: at.location(), Severity: checker.Warning, Code: ignored, Message: fmt.Sprintf(format, args...)})
}

// add says each thing once, though all the types that inherit a parameter come upon it.
func (p *problems) add(count *int, d *checker.Diagnostic) *checker.Diagnostic {
	same := func(other *checker.Diagnostic) bool {
		return other.Location == d.Location && other.Message == d.Message
	}
	if *count < mostDiagnostics && !slices.ContainsFunc(p.found, same) {
		*count++
		p.found = append(p.found, d)
	}
	return d
}

func (p *problems) sorted() (all []checker.Diagnostic) {
	for _, d := range p.found {
		all = append(all, *d)
	}
	slices.SortStableFunc(all, func(a, b checker.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return all
}

// hint offers the known name that is most like a wrong one.
func hint(wrong string, known []string, otherwise string) string {
	if name, found := phrase.Closest(wrong, known); found {
		return "did you mean `" + name + "`?"
	}
	return otherwise
}
