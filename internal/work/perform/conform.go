package perform

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/departure"
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/ir"
)

// Conform compares targets with a baseline. A unit is one Form on one target and one sort of CPU.
type Conform struct {
	Files    []string // the Forms' names
	Against  string
	Targets  []string // the others
	CPUs     []string // or none, for any
	Timeout  time.Duration
	Optimize bool

	// These are the flags that chose the games, for the command that shows a finding.
	Log, Inputs string
	Setup       []string
	Damage      string // of that log, or ""
}

// Played is the result of such a unit.
type Played struct {
	Ticks, Games, Faults int
	FirstFault           string
	Digest               string
	Departures           []Departure // the target's, the baseline's, or both
}

// Departure has the command that plays its game as far as itself.
type Departure struct {
	departure.Departure
	Rerun string
}

// Places lists where each Form is played, in the order of its units.
func (c Conform) Places() (places []work.Need) {
	cpus := c.CPUs
	if cpus == nil {
		cpus = []string{""}
	}
	for _, name := range c.Targets {
		for _, cpu := range cpus {
			places = append(places, work.Need{Target: name, CPU: cpu})
		}
	}
	return places
}

// Job gives the job. A unit goes to a worker that offers its target, or its baseline if only that needs tools.
func (c Conform) Job() work.Job {
	job := newJob(ConformCommand, c)
	job.Needs = c.Places()
	job.Units = len(c.Files) * len(job.Needs)
	for i, need := range job.Needs {
		if pair, _ := target.Named(c.Against, need.Target); len(pair) == 2 && pair[0].Tools != nil && pair[1].Tools == nil {
			job.Needs[i].Target = c.Against
		}
	}
	return job
}

type conformUnit struct {
	Form   Source
	Play   conformance.Play
	Target string
}

// Units gives them Form by Form.
func (c Conform) Units(sources []Source, plays []conformance.Play) work.Units {
	return func(yield func(work.Unit) bool) {
		for i, source := range sources {
			for _, place := range c.Places() {
				name := fmt.Sprintf("%s on %v", c.Files[i], place)
				if !yield(work.Unit{Name: name, Data: encode(conformUnit{source, plays[i], place.Target})}) {
					return
				}
			}
		}
	}
}

func (c *Conform) open(context.Context, work.Job) (work.Doer, error) {
	return func(ctx context.Context, unit work.Unit) (result work.Result, err error) {
		var u conformUnit
		if err := json.Unmarshal(unit.Data, &u); err != nil {
			return result, fmt.Errorf("%s: %w", unit.Name, err)
		}
		_, noBaseline := installed(c.Against)
		_, noTarget := installed(u.Target)
		form, err := u.Form.form()
		if err = cmp.Or(noBaseline, noTarget, err); err != nil {
			return result, err
		}
		one := *c
		one.Targets = []string{u.Target}
		err = one.Here(ctx, []*ir.Form{form}, func(int) conformance.Play { return u.Play }, func(r work.Result) error {
			result = r
			return nil
		})
		if err != nil {
			err = fmt.Errorf("%s: %w", unit.Name, err)
		}
		return result, err
	}, nil
}

// Here does the units of some Forms in this process. They share what they can: each target
// is built once for all the Forms, and the baseline plays each Form once for all the targets.
func (c Conform) Here(ctx context.Context, forms []*ir.Form, playOf func(form int) conformance.Play, take func(work.Result) error) error {
	options := conformance.Options{Targets: append([]string{c.Against}, c.Targets...), Timeout: c.Timeout, Optimize: c.Optimize}
	suite, err := conformance.Open(ctx, forms, options)
	if err != nil {
		return err
	}
	defer suite.Close()
	for i, form := range forms {
		report, err := suite.Play(ctx, i, playOf(i))
		if err != nil {
			return err
		}
		for _, name := range c.Targets {
			if err := take(work.Result{Data: encode(c.played(form, report, name))}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c Conform) played(form *ir.Form, r conformance.Report, name string) Played {
	parts := hidden.Of(&r)
	p := Played{Ticks: r.Ticks, Games: r.Games, Faults: r.Faults, FirstFault: r.FirstFault, Digest: hex.EncodeToString(parts.Digest[:])}
	for _, d := range parts.Departures {
		if slices.Contains([]string{name, c.Against}, d.Target) {
			p.Departures = append(p.Departures, Departure{d, c.rerun(form, d)})
		}
	}
	return p
}

func (c Conform) rerun(form *ir.Form, d departure.Departure) string {
	file, shown := phrase.Quote(form.Files[0]), "--state"
	if d.Viewer >= 0 {
		shown = fmt.Sprintf("--scene --viewer %d", d.Viewer)
	}
	if c.Log != "" {
		return fmt.Sprintf("formc replay %s %s --target %s --to %d %s", file, phrase.Quote(c.Log), d.Target, d.Tick+1, shown)
	}
	setup := c.Setup
	if c.Inputs == "random" {
		setup = play.Assignments(form, play.RandomSetup(form, d.Seed))
	}
	return fmt.Sprintf("formc run %s --target %s --seed %d --inputs %s --ticks %d %s%s",
		file, d.Target, d.Seed, phrase.Quote(c.Inputs), d.Tick+1, shown, phrase.Flags("--setup", setup...))
}
