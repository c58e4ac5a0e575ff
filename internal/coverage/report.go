package coverage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/ir"
)

// tally counts some places.
type tally struct{ reached, all int }

func (t tally) and(reached bool) tally {
	if t.all++; reached {
		t.reached++
	}
	return t
}

func (t tally) String() string { return fmt.Sprintf("%d of %d", t.reached, t.all) }

// gap is something that was not reached.
type gap struct {
	at   ir.Pos
	text string
}

// Report takes a flag for each of the nodes. It gives a line for each gap, in
// the order of the source, and then the totals.
func (p Places) Report(reached []bool) (report []string) {
	var states, transitions tally
	var gaps []gap
	// The code of `on A, B` stands twice in the Form, and once in the source.
	code := map[ir.Pos]bool{}
	for i, node := range p.Nodes {
		at, missed := position(node), ""
		switch n := node.(type) {
		case *ir.State:
			states, missed = states.and(reached[i]), "state "+n.Name+" was never reached"
		case *ir.Transition:
			transitions, missed = transitions.and(reached[i]), "transition "+describe(n)+" was never taken"
		default:
			code[at] = code[at] || reached[i]
		}
		if missed != "" && !reached[i] {
			gaps = append(gaps, gap{at, missed})
		}
	}
	lines, inCode := lineGaps(code)
	gaps = append(gaps, inCode...)
	slices.SortStableFunc(gaps, func(a, b gap) int { return compare(lineOf(a.at), lineOf(b.at)) })
	for _, g := range gaps {
		report = append(report, fmt.Sprintf("%s:%d: %s", p.form.Files[g.at.File], g.at.Line, g.text))
	}
	return append(report, fmt.Sprintf("%s: reached %v states, %v transitions and %v lines", p.form.Files[0], states, transitions, lines))
}

func lineOf(at ir.Pos) ir.Pos { return ir.Pos{File: at.File, Line: at.Line} }

// lineGaps counts a line as reached if all its code was.
func lineGaps(code map[ir.Pos]bool) (total tally, gaps []gap) {
	lines := map[ir.Pos]tally{}
	for at, reached := range code {
		lines[lineOf(at)] = lines[lineOf(at)].and(reached)
	}
	isMissed := func(at ir.Pos, offset int32) bool {
		line, isCode := lines[ir.Pos{File: at.File, Line: at.Line + offset}]
		return isCode && line.reached == 0
	}
	for _, at := range slices.SortedFunc(maps.Keys(lines), compare) {
		line := lines[at]
		total = total.and(line.reached == line.all)
		switch {
		case line.reached == line.all:
		case line.reached > 0:
			gaps = append(gaps, gap{at, "a part of this line was never reached"})
		case isMissed(at, -1):
		case isMissed(at, 1):
			more := int32(1)
			for isMissed(at, more+1) {
				more++
			}
			gaps = append(gaps, gap{at, fmt.Sprintf("lines %d to %d were never reached", at.Line, at.Line+more)})
		default:
			gaps = append(gaps, gap{at, "this line was never reached"})
		}
	}
	return total, gaps
}

func describe(t *ir.Transition) string {
	text := "from " + t.Source.Name
	switch t.Trigger {
	case ir.OnEvent:
		text += " on " + t.Event.Name
	case ir.OnTick:
		text += " on tick"
	case ir.OnDone:
		text += " on done"
	}
	var targets []string
	for _, target := range t.Targets {
		targets = append(targets, target.Name)
	}
	if targets != nil {
		text += " to " + strings.Join(targets, ", ")
	}
	return text
}
