package main

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/formc/formc/internal/diverge"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/target"
)

type divergeCommand struct {
	File    string          `arg:"" help:"The Form."`
	Field   string          `required:"" placeholder:"PLACE" help:"The number to nudge, such as speed or Rock#3.pos.x."`
	Tick    *ticks          `placeholder:"N" help:"The tick of the nudge. By default it is the game's first."`
	By      diverge.Amounts `placeholder:"D|A..=B" help:"The amount, or a range of them. By default, from the least up to a tenth of --visible."`
	Sizes   ticks           `default:"20" help:"How many amounts to take from a range."`
	Visible float64         `default:"0.1" help:"The least difference between two numbers that shows."`
	State   bool            `help:"Compare the states, not the scenes."`
	Ticks   ticks           `default:"10000" help:"How long to wait for a nudge to show."`
	Games   ticks           `default:"1" help:"How many games to play, each with the next seed."`
	Output  string          `short:"o" placeholder:"PLOT.svg" help:"Draw the plot."`
	gameFlags
}

func (cmd *divergeCommand) Validate() error {
	const mostSizes = 200 // each is an instance
	switch {
	case cmd.Sizes < 1 || cmd.Sizes > mostSizes:
		return fmt.Errorf("--sizes must be from 1 to %d", mostSizes)
	case cmd.Games < 1:
		return errors.New("--games must be at least 1")
	case !(cmd.Visible > 0) || math.IsInf(cmd.Visible, 0):
		return errors.New("--visible must be a number above 0")
	}
	return nil
}

func (cmd *divergeCommand) Run(ctx context.Context, c *console) error {
	result, err := cmd.play(ctx, c)
	if _, wrong := errors.AsType[*diverge.Misuse](err); wrong {
		return usageError{err}
	} else if err != nil {
		return err
	}
	for _, line := range result.Lines() {
		c.result("%s", line)
	}
	if cmd.Output == "" {
		return nil
	}
	if err := outdir.WriteFile(cmd.Output, result.Plot()); err != nil {
		return err
	}
	c.result("wrote %s", cmd.Output)
	return nil
}

func (cmd *divergeCommand) play(ctx context.Context, c *console) (result diverge.Result, _ error) {
	forms, err := c.load(cmd.File)
	if err != nil {
		return result, err
	}
	client, err := launch(ctx, c, target.Engine, forms)
	if err != nil {
		return result, err
	}
	defer client.Close()
	result.Form, result.Rate = forms[0].Name, forms[0].Rate
	show := c.progress(cmd.File, int(cmd.Games))
	for game := range int(cmd.Games) {
		run, err := cmd.run(c, forms[0], math.MaxInt)
		if err != nil {
			return result, err
		}
		run.Target, result.Experiment = client, cmd.experiment(run.Tick())
		trials, err := result.Play(ctx, run)
		if err != nil {
			return result, fmt.Errorf("%s, seed %d: %w", cmd.File, cmd.Seed, err)
		}
		result.Games = append(result.Games, trials)
		cmd.Seed++
		show(game + 1)
	}
	return result, nil
}

func (cmd *divergeCommand) experiment(firstTick int) diverge.Experiment {
	e := diverge.Experiment{Field: cmd.Field, Tick: firstTick, Amounts: cmd.By, Ticks: int(cmd.Ticks), Visible: cmd.Visible, InState: cmd.State}
	if cmd.Tick != nil {
		e.Tick = int(*cmd.Tick)
	}
	if e.Amounts.Count = int(cmd.Sizes); e.Amounts.From == 0 {
		e.Amounts.To = cmd.Visible / 10
	}
	return e
}
