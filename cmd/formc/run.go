package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/signal"

	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

type runCommand struct {
	File   string   `arg:"" help:"The Form."`
	Target string   `default:"wasm" help:"One of ${targets}."`
	Ticks  ticks    `default:"1000" help:"How many ticks to play, unless the game ends first."`
	Seed   seed     `default:"0" help:"The seed of the game, and of random inputs."`
	Setup  []string `sep:"none" placeholder:"NAME=VALUE" help:"A setup value. May be repeated."`
	Inputs string   `default:"none" help:"none, random, or a file of JSON Lines."`
	Hashes bool     `help:"Print TICK HASH for every state, from tick 0 on."`
	State  bool     `help:"Print the last state as a line of JSON."`
}

func (cmd *runCommand) Run(ctx context.Context, c *console) error {
	t, err := oneTarget(cmd.Target)
	if err != nil {
		return err
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	run := play.Run{Form: forms[0], Start: wire.Start{Seed: uint64(cmd.Seed)}, Ticks: int(cmd.Ticks), Hashes: cmd.Hashes}
	if run.Start.Setup, err = play.Setup(run.Form, cmd.Setup); err != nil {
		return usageError{err}
	}
	if run.Player, err = cmd.player(c, run.Form); err != nil {
		return err
	}
	if run.Target, err = launch(ctx, c, t, forms); err != nil {
		return err
	}
	defer run.Target.Close()
	if err := cmd.play(ctx, c, &run); err != nil {
		return fmt.Errorf("%s: %w", t.Name, err)
	}
	return nil
}

func (cmd *runCommand) player(c *console, form *ir.Form) (play.Player, error) {
	switch cmd.Inputs {
	case "none":
		return play.Idle(form), nil
	case "random":
		return play.Random(form, uint64(cmd.Seed)), nil
	}
	file, err := os.Open(cmd.Inputs)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	changes, err := play.ReadFile(form, cmd.Inputs, file)
	if err != nil {
		c.note("%v", err)
	}
	return play.Recorded(form, changes), failIf(err != nil)
}

// launch starts a target that may take as long as it likes over a tick.
func launch(ctx context.Context, c *console, t target.Target, forms []*ir.Form) (*wire.Client, error) {
	if t.Name == target.Engine.Name {
		t = target.Engine
		// During one of its ticks the garbage collector can stall all else, a signal's handler too.
		signal.Reset(stopSignals...)
	}
	c.progress("building", -1)
	start, err := t.Build(ctx, forms)
	if err != nil {
		return nil, err
	}
	client, err := start(ctx)
	if err != nil {
		return nil, err
	}
	client.Patience = math.MaxInt64
	return client, nil
}

func (cmd *runCommand) play(ctx context.Context, c *console, run *play.Run) error {
	progress := c.progress(cmd.File, run.Ticks)
	last, err := run.Play(ctx, func(frame play.Frame) {
		if frame.Tick%play.Batch == 0 {
			progress(frame.Tick)
		}
		for _, line := range frame.TraceLines(run.Form) {
			c.note("%s", line)
		}
		if len(frame.Hash) > 0 {
			c.result("%d %x", frame.Tick, frame.Hash)
		}
	})
	switch {
	case err != nil:
		return err
	case last.Fault != nil:
		c.note("%s", last.Fault.Describe(run.Form))
		return status(finding)
	case cmd.State:
		state, err := run.State(ctx)
		if err != nil {
			return err
		}
		c.result("%s", state.JSON(run.Form))
	case cmd.Hashes:
	case last.Finished:
		c.result("finished after %s", plural(last.Tick, "tick"))
	default:
		c.result("still running after %s", plural(last.Tick, "tick"))
	}
	return nil
}
