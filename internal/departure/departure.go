// Package departure says where each target has left the baseline of a conformance run, and
// puts the departures of one moment together as a finding.
package departure

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Departure is where one target first left the baseline, hung or crashed. The baseline has one if it failed itself.
type Departure struct {
	Target      string
	Moment      int          // orders the departures of one Play, on whichever targets it is played
	Seed        uint64       // of the game
	Tick        int          // the value of tick during the step, or -1 for the start of the game
	Viewer      int          // the player whose scene or patch differs, or -1 if it is something else
	Failure     string       // why the target did not answer, or ""
	Differences []Difference // if it did
}

// Difference is a place that has another value on a target than on the baseline.
type Difference struct {
	Place     string
	Writer    string // the file and line from which the reference last wrote it, or ""
	Want, Got string
}

// Finding is the first tick at which some targets left the baseline, hung or crashed.
type Finding struct {
	Targets []string
	Seed    uint64   // of the game
	Tick    int      // the value of tick during the step, or -1 for the start of the game
	Viewer  int      // the player whose scene or patch differs, or -1 if it is something else
	Details []string // lines that say what differs, with each target's value
}

// String gives the finding as formc conform prints it.
func (f Finding) String() string {
	when := fmt.Sprintf("at tick %d", f.Tick)
	if f.Tick < 0 {
		when = "at the start"
	}
	return fmt.Sprintf("mismatch %s of seed %d on %s\n  %s", when, f.Seed, strings.Join(f.Targets, ", "), strings.Join(f.Details, "\n  "))
}

// Findings makes one finding of the departures at each moment. They may come from several suites
// that had the same baseline and the same Play.
func Findings(baseline string, departures []Departure) (findings []Finding) {
	departures = slices.Clone(departures)
	slices.SortStableFunc(departures, func(a, b Departure) int { return a.Moment - b.Moment })
	for together := range ByMoment(departures, func(d Departure) int { return d.Moment }) {
		findings = append(findings, Together(baseline, together))
	}
	return findings
}

// ByMoment goes through the runs of things that have the same moment.
func ByMoment[T any](things []T, moment func(T) int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for first, end := 0, 0; first < len(things); first = end {
			for end < len(things) && moment(things[end]) == moment(things[first]) {
				end++
			}
			if !yield(things[first:end]) {
				return
			}
		}
	}
}

// Together makes a finding of departures at one moment.
func Together(baseline string, together []Departure) Finding {
	f := Finding{Seed: together[0].Seed, Tick: together[0].Tick, Viewer: -1}
	width := max(len("reference"), len(baseline))
	for _, d := range together {
		width = max(width, len(d.Target))
	}
	row := func(target, value string) string { return fmt.Sprintf("  %-*s  %s", width, target, value) }
	var places []string
	tables := map[string][]string{}
	for _, d := range together {
		f.Targets, f.Viewer = append(f.Targets, d.Target), max(f.Viewer, d.Viewer)
		if d.Failure != "" {
			f.Details = append(f.Details, strings.Split(d.Target+" "+d.Failure, "\n")...)
		}
		for _, difference := range d.Differences {
			place := difference.Place
			if tables[place] == nil {
				places, tables[place] = append(places, place), []string{difference.heading(), row(baseline, difference.Want)}
			}
			tables[place] = append(tables[place], row(d.Target, difference.Got))
		}
	}
	for _, place := range places {
		f.Details = append(f.Details, tables[place]...)
	}
	return f
}

func (d Difference) heading() string {
	if d.Writer == "" {
		return d.Place + ":"
	}
	return d.Place + ", last written at " + d.Writer + ":"
}
