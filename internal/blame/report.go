package blame

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/internal/state"
)

// shown is how many differences a report spells out.
const shown = 10

// Report says where two games differ.
type Report struct {
	Names [2]string
	Tick  int   // of the state in which Found differ, or else the last that was compared
	Found []Row // in the charts, variables and entities; or else in how the games end
	// Before are the first differences in anything else, such as the inputs, the generator or the effects.
	Before     []Row
	BeforeTick int
	Stopped    string // why the games could not be compared to their end
	Still      bool   // whether these are snapshots
	OtherTick  int    // of the second snapshot
}

// Row is a difference, and what each side knows of its writer.
type Row struct {
	state.Difference
	Writers [2]string
}

func rows(differences []state.Difference) (all []Row) {
	for _, d := range differences {
		all = append(all, Row{Difference: d})
	}
	return all
}

// Differ reports whether anything does.
func (r Report) Differ() bool { return r.Found != nil || r.Before != nil || r.Stopped != "" }

// Lines spells the report for people.
func (r Report) Lines() (lines []string) {
	both := r.Names[0] + " and " + r.Names[1]
	switch {
	case r.Still && r.Found == nil:
		return []string{both + " hold the same state"}
	case r.Still && r.Tick != r.OtherTick:
		lines = r.table(fmt.Sprintf("%s differ, at ticks %d and %d", both, r.Tick, r.OtherTick), r.Found)
	case r.Still:
		lines = r.table(fmt.Sprintf("%s differ at tick %d", both, r.Tick), r.Found)
	case r.Found != nil:
		lines = r.table(fmt.Sprintf("%s first differ at tick %d", both, r.Tick), r.Found)
	case r.Before != nil:
		lines = []string{fmt.Sprintf("%s have the same states, variables and entities up to tick %d", both, r.Tick)}
	default:
		lines = []string{fmt.Sprintf("%s agree up to tick %d", both, r.Tick)}
	}
	if r.Before != nil {
		lines = append(lines, r.table(fmt.Sprintf("in other things they first differ at tick %d", r.BeforeTick), r.Before)...)
	}
	if r.Stopped != "" {
		lines = append(lines, r.Stopped)
	}
	return lines
}

func (r Report) table(heading string, rows []Row) []string {
	lines := []string{heading}
	for _, row := range rows[:min(len(rows), shown)] {
		lines = append(lines, "  "+row.Place+":")
		for i, value := range []string{row.A, row.B} {
			cells := fmt.Sprintf("    %-*s  %-*s  %s", wider(r.Names[0], r.Names[1]), r.Names[i], wider(row.A, row.B), value, row.Writers[i])
			lines = append(lines, strings.TrimRight(cells, " "))
		}
	}
	if len(rows) > shown {
		lines = append(lines, fmt.Sprintf("  and %d more", len(rows)-shown))
	}
	return lines
}

func wider(a, b string) int {
	const widest = 100
	return min(max(utf8.RuneCountInString(a), utf8.RuneCountInString(b)), widest)
}
