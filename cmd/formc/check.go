package main

import "github.com/formc/formc/internal/report"

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"The Forms."`
	JSON  bool     `help:"Print the diagnostics as a JSON list, on standard output."`
}

func (cmd *checkCommand) Run(c *console) error {
	forms, diagnostics := check(cmd.Files)
	if !cmd.JSON {
		c.diagnose(diagnostics)
	} else if err := report.JSON(c.out, diagnostics); err != nil {
		return err
	}
	return failIf(forms == nil)
}
