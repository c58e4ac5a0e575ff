// Package campaign runs generated programs on several targets, many in each
// build, and finds and shrinks those on which the targets disagree.
package campaign

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

// Campaign says how programs are run.
type Campaign struct {
	Targets []string // the baseline first
	Ticks   int      // of random play for each program
	Batch   int      // how many programs share a build
	Jobs    int      // how many batches are under way at once
}

// Program is a generated Form.
type Program struct{ Name, Source string }

// Programs gives those of a generator for so many seeds, from the first on.
func Programs(name string, generator func(seed uint64) string, first uint64, count int) (programs []Program) {
	for i := range uint64(count) {
		programs = append(programs, Program{fmt.Sprintf("%s-%d", name, first+i), generator(first + i)})
	}
	return programs
}

// Verdict is how one program went.
type Verdict struct {
	Program
	conformance.Report
	// Problem says how the targets disagreed, or why the program was refused or
	// could not be built. It is empty if all is well.
	Problem string
}

// Run hands over a verdict for each program, one at a time and in no fixed order.
func (c Campaign) Run(ctx context.Context, programs []Program, take func(Verdict)) error {
	targets, err := target.Named(c.Targets...)
	if err != nil {
		return err
	}
	for _, t := range targets {
		if err := t.Check(); err != nil {
			return err
		}
	}
	var group errgroup.Group
	var turn sync.Mutex
	group.SetLimit(max(c.Jobs, 1))
	for batch := range slices.Chunk(programs, max(c.Batch, 1)) {
		group.Go(func() error {
			return c.batch(ctx, batch, func(v Verdict) {
				turn.Lock()
				defer turn.Unlock()
				take(v)
			})
		})
	}
	return group.Wait()
}

func (c Campaign) batch(ctx context.Context, programs []Program, take func(Verdict)) error {
	var accepted []Program
	var forms []*ir.Form
	for _, p := range programs {
		if form, refusal := check(p.Source); form == nil {
			take(Verdict{Program: p, Problem: refusal})
		} else {
			accepted, forms = append(accepted, p), append(forms, form)
		}
	}
	return c.play(ctx, accepted, forms, take)
}

func check(source string) (form *ir.Form, refusal string) {
	form, diagnostics := checker.Check("generated.form", []byte(source), nil)
	if i := slices.IndexFunc(diagnostics, func(d checker.Diagnostic) bool { return d.Severity == checker.Error }); i >= 0 {
		refusal = diagnostics[i].String()
	}
	return form, refusal
}

// play halves a batch that does not build, until it has the program to blame.
func (c Campaign) play(ctx context.Context, programs []Program, forms []*ir.Form, take func(Verdict)) error {
	if len(forms) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	suite, err := conformance.Open(ctx, forms, conformance.Options{Targets: c.Targets})
	if half := len(forms) / 2; err != nil && half > 0 {
		if err := c.play(ctx, programs[:half], forms[:half], take); err != nil {
			return err
		}
		return c.play(ctx, programs[half:], forms[half:], take)
	}
	if err != nil {
		take(Verdict{Program: programs[0], Problem: err.Error()})
		return ctx.Err()
	}
	defer suite.Close()
	for i, p := range programs {
		report, err := suite.Play(ctx, i, conformance.Play{Ticks: c.Ticks, SnapshotEvery: c.Ticks/3 + 1})
		if err != nil {
			return err
		}
		results, err := suite.Test(ctx, i)
		if err != nil {
			return err
		}
		take(Verdict{p, report, problem(report, results)})
	}
	return nil
}

// problem lets a generated test fail, as long as it fails alike everywhere.
func problem(report conformance.Report, results []conformance.Result) string {
	var lines []string
	for _, finding := range report.Findings {
		lines = append(lines, finding.String())
	}
	var baseline conformance.Result
	for _, r := range results {
		switch {
		case r.Test != baseline.Test:
			baseline = r
		case r.Failure != baseline.Failure:
			lines = append(lines, fmt.Sprintf("test %q ends with %q on %s, and with %q on %s", r.Test.Name, r.Failure, r.Target, baseline.Failure, baseline.Target))
		case !slices.Equal(r.Traces, baseline.Traces):
			lines = append(lines, fmt.Sprintf("test %q traces %q on %s, and %q on %s", r.Test.Name, r.Traces, r.Target, baseline.Traces, baseline.Target))
		}
	}
	return strings.Join(lines, "\n")
}
