package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/coverage"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

type testCommand struct {
	Files    []string `arg:"" name:"file" help:"The Forms."`
	Target   []string `aliases:"targets" default:"wasm" placeholder:"T" help:"Some of ${targets}, or all. The default is wasm."`
	Timeout  timeout  `default:"2m" help:"How long a target may take over one test before it counts as hung."`
	Coverage bool     `help:"List the states, transitions and lines that no test reaches."`
}

func (cmd *testCommand) Run(ctx context.Context, c *console) error {
	if _, err := target.Named(cmd.Target...); err != nil {
		return usageError{err}
	}
	forms, err := c.load(cmd.Files...)
	if err != nil {
		return err
	}
	c.progress("building", -1)
	suite, err := conformance.Open(ctx, forms, conformance.Options{Targets: cmd.Target, Timeout: time.Duration(cmd.Timeout)})
	if err != nil {
		return err
	}
	defer suite.Close()
	ran, failed := 0, 0
	for i, form := range forms {
		if len(form.Tests) == 0 && len(forms) == 1 {
			c.note("%s has no tests; one is written as test \"name\" { step 1; expect … }", cmd.Files[i])
		}
		c.progress(cmd.Files[i], -1)
		results, err := suite.Test(ctx, i)
		if err != nil {
			return err
		}
		ran, failed = ran+len(results), failed+printResults(c, form, results)
		if cmd.Coverage {
			report, err := coverage.OfTests(ctx, form, time.Duration(cmd.Timeout))
			if err != nil {
				return fmt.Errorf("measuring the coverage of %s: %w", cmd.Files[i], err)
			}
			c.result("%s", strings.Join(report, "\n"))
		}
	}
	if failed > 0 {
		c.warn(cmd.Files)
	}
	c.result("%d passed, %d failed", ran-failed, failed)
	return failIf(failed > 0)
}

// printResults prints each failure, and each test's traces on the first target.
func printResults(c *console, form *ir.Form, results []conformance.Result) (failed int) {
	for _, r := range results {
		if r.Target == results[0].Target {
			for _, line := range r.Traces {
				c.note("%s", line)
			}
		}
		if r.Failure != "" {
			failed++
			c.result("%s:%d: test %q failed on %s", form.Files[r.Test.Pos.File], r.Test.Pos.Line, r.Test.Name, r.Target)
			c.result("  %s", strings.ReplaceAll(r.Failure, "\n", "\n  "))
		}
	}
	return failed
}
