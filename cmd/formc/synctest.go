package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/synctest"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

type synctestCommand struct {
	File   string   `arg:"" help:"The Form."`
	Target []string `aliases:"targets" default:"wasm" placeholder:"T" help:"Some of ${targets}, or all. The default is wasm."`
	Ticks  *ticks   `placeholder:"N" help:"How many ticks to play. The default is 1000, or a whole trace."`
	Depth  ticks    `default:"8" placeholder:"TICKS" help:"How far each rollback goes. The default is 8."`
	Seed   seed     `default:"0" help:"The seed of the first game, and of its random inputs."`
	Setup  []string `sep:"none" placeholder:"NAME=VALUE" help:"A setup value. May be repeated."`
	Load   string   `placeholder:"SNAPSHOT" help:"Go on from a saved game."`
	Inputs string   `default:"random" help:"${inputs}"`
}

func (cmd *synctestCommand) Run(ctx context.Context, c *console) error {
	targets, err := target.Named(cmd.Target...)
	if err != nil {
		return usageError{err}
	} else if cmd.Depth < 1 || cmd.Depth > peer.Horizon {
		return usageError{fmt.Errorf("the depth %d is outside 1..=%d", cmd.Depth, peer.Horizon)}
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	found := false
	for _, t := range targets {
		err := cmd.test(ctx, c, t, forms[0])
		if _, mismatch := errors.AsType[*synctest.Mismatch](err); mismatch {
			c.result("%s: %s is %v", cmd.File, t.Name, err)
			found = true
		} else if err != nil {
			return err
		}
	}
	return failIf(found)
}

// test plays as many random games as the ticks take, or one game with other inputs.
func (cmd *synctestCommand) test(ctx context.Context, c *console, t target.Target, form *ir.Form) error {
	game := gameFlags{Seed: cmd.Seed, Setup: cmd.Setup, Load: cmd.Load, Inputs: cmd.Inputs}
	run, err := game.run(c, form, cmd.Ticks.orUsual())
	if err != nil {
		return err
	}
	total := run.Ticks
	test := synctest.Test{Form: form, Depth: int(cmd.Depth)}
	if test.Target, err = launch(ctx, c, t, []*ir.Form{form}); err != nil {
		return err
	}
	defer test.Target.Close()
	test.Progress = c.progress(t.Name, total)
	for faulted := false; ; {
		before := test.Ticks
		fault, err := test.Play(ctx, run.Origin, run.Player, total-before)
		if err != nil {
			return err
		}
		if fault != nil && !faulted {
			c.note("the game of seed %d ends in %s", game.Seed, fault.Describe(form))
			faulted = true
		}
		if test.Ticks == total || test.Ticks == before || cmd.Inputs != "random" {
			break
		}
		game.Seed++
		if run, err = game.run(c, form, 0); err != nil {
			return err
		}
	}
	c.result("%s: %s is in sync over %s, with %d replayed", cmd.File, t.Name, phrase.Plural(test.Ticks, "tick"), test.Replayed)
	return nil
}
