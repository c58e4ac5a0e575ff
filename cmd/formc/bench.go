package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/timing"
	"github.com/formc/formc/ir"
)

type benchCommand struct {
	File   string `arg:"" help:"The Form."`
	Target string `default:"wasm" help:"One of go, rust, python, xstate, wasm, rust-wasm, lua, luajit, luau, rhai, typescript, c, csharp, godot."`
	Ticks  ticks  `default:"1000" help:"How many ticks to time. A game that ends sooner is followed by another, unless its inputs are a file."`
	JSON   bool   `name:"json" help:"Print the figures as a line of JSON."`
	gameFlags
}

func (cmd *benchCommand) Validate() error {
	switch {
	case cmd.Ticks < 1 || cmd.Ticks > timing.MostTicks:
		return fmt.Errorf("--ticks must be from 1 to %d", timing.MostTicks)
	case cmd.Target == target.Reference.Name || cmd.Target == runner.SCXML.Name:
		return fmt.Errorf("the target %s cannot be timed", cmd.Target)
	}
	return nil
}

func (cmd *benchCommand) Run(ctx context.Context, c *console) error {
	t, err := oneTarget(cmd.Target)
	if err != nil {
		return err
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	experiment, err := cmd.experiment(c, forms[0])
	if err != nil {
		return err
	}
	if experiment.Target, err = launch(ctx, c, t.Optimized(), timing.Forms(forms[0])); err != nil {
		return err
	}
	defer experiment.Target.Close()
	c.hideProgress() // a spinner would take time of its own
	report, err := experiment.Run(ctx)
	if fault, ok := errors.AsType[*timing.Fault](err); ok {
		c.note("%s (with --seed %d)", fault.Describe(forms[0]), fault.Seed)
		return status(finding)
	} else if err != nil {
		return fmt.Errorf("%s: %w", cmd.File, blameTarget(t.Name, err))
	}
	if report.Target = t.Name; cmd.JSON {
		c.result("%s", report.JSON())
	} else {
		c.result("%s on %s: %s of %s\n\n%s", report.Form, t.Name, phrase.Plural(report.Ticks, "tick"), phrase.Plural(report.Games, "game"), report.Text())
	}
	return nil
}

func (cmd *benchCommand) experiment(c *console, form *ir.Form) (e timing.Experiment, err error) {
	e.Form, e.Ticks = form, int(cmd.Ticks)
	run, err := cmd.run(c, form, e.Ticks)
	if err != nil {
		return e, err
	}
	e.Origin = run.Origin
	e.Player = func(seed uint64) play.Player {
		switch {
		case seed == uint64(cmd.Seed):
			return run.Player
		case cmd.Inputs == "random":
			return play.Random(form, seed).From(run.Tick())
		case cmd.Inputs == "none":
			return play.Idle(form)
		}
		return nil
	}
	return e, nil
}
