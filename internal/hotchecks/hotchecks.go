// Package hotchecks tells a Form's author which checks the optimizer has left
// in the loops of a tick, and what would remove them.
package hotchecks

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/flat/optimize"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/ir"
)

// note is the severity of a check, which is nothing wrong.
const note checker.Severity = "note"

// hints has the checks that a Form can prove needless. The others, such as an
// assert or a kind's capacity, are its rules.
var hints = map[ir.FaultKind]string{
	"overflow":       "declare ranges for the variables and fields that it reads, as in `fixed(-100..=100)`, or `clamp` the operands",
	"range":          "`clamp` the value to the range, or test it with an `if` first",
	"index":          "give the index a range that fits, loop over the collection, or test it first with `<`, `size` or `inside`",
	"divide-by-zero": "give the divisor a range without 0, or test it with an `if` first",
	"domain":         "bound the argument with a range, `max` or `clamp`, or test it with an `if` first",
}

// Of gives a note for each check, in the order of the source. Its code is the kind of fault.
func Of(form *ir.Form) (notes []checker.Diagnostic) {
	sources := map[string]*source{}
	for _, site := range optimize.HotChecks(lower.Lower(form, lower.Options{HostHash: true})) {
		// What has no line is inside a built-in function, and shows at its call.
		if site.Line == 0 || hints[site.Kind] == "" || isCounter(site.Message) {
			continue
		}
		at := checker.Location{File: filepath.Join(filepath.Dir(form.Files[0]), site.File), Line: site.Line, Column: 1}
		if _, read := sources[at.File]; !read {
			sources[at.File] = readSource(at.File)
		}
		if s := sources[at.File]; s != nil && site.Line <= s.lines {
			markLine(&at, s.Line(site.Line))
		}
		notes = append(notes, checker.Diagnostic{
			Location: at, Severity: note, Code: string(site.Kind), Message: "checked in a loop: " + site.Message, Hint: hints[site.Kind],
		})
	}
	return notes
}

// isCounter tells the overflows that come from no arithmetic of the Form's.
func isCounter(message string) bool {
	return message == ir.Fault{Cause: ir.IDOverflow}.Message() || message == ir.Fault{Cause: ir.TickOverflow}.Message()
}

// source knows its length, since the file may have changed since it was checked.
type source struct {
	*syntax.Source
	lines int
}

// readSource gives nil for a file that cannot be read, or whose lines are not the Form's.
func readSource(path string) *source {
	text, err := os.ReadFile(path)
	if err != nil || vgdl.IsGame(path) {
		return nil
	}
	s := syntax.NewSource(path, text, 0)
	return &source{s, strings.Count(s.Text, "\n") + 1}
}

// markLine marks all but the space around a line, since a fault has no column.
func markLine(at *checker.Location, line string) {
	code := strings.TrimLeft(line, " \t")
	at.Source, at.Column, at.Width = line, len(line)-len(code)+1, utf8.RuneCountInString(strings.TrimSpace(code))
}
