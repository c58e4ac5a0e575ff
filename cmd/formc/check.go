package main

import (
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/hotchecks"
	"github.com/formc/formc/internal/report"
)

type checkCommand struct {
	Files  []string `arg:"" name:"file" help:"The Forms."`
	JSON   bool     `help:"Print the diagnostics as a JSON list, on standard output."`
	Checks bool     `help:"List the run-time checks that are left in the loops of a tick."`
}

func (cmd *checkCommand) Run(c *console) error {
	forms, diagnostics := check(cmd.Files)
	var notes []checker.Diagnostic
	if cmd.Checks {
		for _, form := range forms {
			notes = append(notes, hotchecks.Of(form)...)
		}
	}
	if cmd.JSON {
		if err := report.JSON(c.out, append(diagnostics, notes...)); err != nil {
			return err
		}
		return failIf(forms == nil)
	}
	c.diagnose(diagnostics)
	if !cmd.Checks || forms == nil {
		return failIf(forms == nil)
	}
	err := report.Text(c.out, notes, false)
	c.result("checks left in loops: %d", len(notes))
	return err
}
