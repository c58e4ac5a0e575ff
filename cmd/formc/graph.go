package main

import (
	"bytes"
	"fmt"

	"github.com/formc/formc/internal/graph"
	"github.com/formc/formc/internal/outdir"
)

type graphCommand struct {
	File   string   `arg:"" help:"The Form."`
	Format string   `placeholder:"svg|mermaid" help:"The format. By default the output's extension decides, or else it is svg."`
	Output string   `short:"o" placeholder:"OUT" help:"A .svg, .mmd or .md file. The default is standard output."`
	Only   []string `placeholder:"NAME" help:"Draw only these: systems, charts, or the chart of the Form or the kind with this name."`
}

func (cmd *graphCommand) Run(c *console) error {
	format, err := graph.FormatOf(cmd.Format, cmd.Output)
	if err != nil {
		return usageError{err}
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	if err := outdir.CheckFile(cmd.Output, forms[0].Files...); err != nil {
		return err
	}
	drawing, err := graph.Of(forms[0], cmd.Only...)
	if err != nil {
		return usageError{fmt.Errorf("--only: %w", err)}
	}
	content, err := format(drawing)
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.File, err)
	}
	if cmd.Output == "" {
		c.result("%s", bytes.TrimSuffix(content, []byte("\n")))
		return nil
	}
	if err := outdir.WriteFile(cmd.Output, content); err != nil {
		return err
	}
	c.result("wrote %s", cmd.Output)
	return nil
}
