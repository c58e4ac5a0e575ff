package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/player"
	"github.com/formc/formc/ir"
)

type playCommand struct {
	File   string     `arg:"" optional:"" help:"The Form. Only --join can do without."`
	Seed   *seed      `placeholder:"S" help:"The seed of the game. The default is 0."`
	Setup  []string   `sep:"none" placeholder:"NAME=VALUE" help:"A setup value. May be repeated."`
	Load   string     `placeholder:"SNAPSHOT" help:"Go on from a saved game."`
	Log    string     `placeholder:"LOG" help:"Watch a log."`
	Port   *port      `placeholder:"N" help:"The port on 127.0.0.1, or 0 for any. The default is 7412 if that is free."`
	NoOpen bool       `help:"Print the address, and open no browser."`
	Bots   botFlags   `embed:""`
	Match  matchFlags `embed:""`
}

func (cmd *playCommand) Run(ctx context.Context, c *console) error {
	if cmd.Log != "" && cmd.choosesStart() {
		return usageError{errors.New("--log cannot be used with --seed, --setup or --load: a log has its own start")}
	}
	if err := cmd.checkCompany(); err != nil {
		return usageError{err}
	} else if cmd.Match.Host || cmd.Match.Join != "" {
		return cmd.playMatch(ctx, c)
	}
	p, err := player.Open(ctx, cmd.File, conditionsOf(cmd.Bots.Reward)...)
	if refusal, ok := errors.AsType[player.Errors](err); ok {
		return c.refuseWatching(cmd.File, rewardFlag, refusal)
	} else if err != nil {
		return err
	}
	start, err := cmd.start(c, p.Form())
	if err != nil {
		return err
	}
	if start.Bots, err = cmd.Bots.seats(p.Form()); err != nil {
		return err
	}
	listener, err := player.Listen((*uint16)(cmd.Port))
	if err != nil {
		return err
	}
	warn := func() { c.warn([]string{cmd.File}, conditionsOf(cmd.Bots.Reward)...) }
	warn()
	url := fmt.Sprintf("http://%s/", listener.Addr())
	c.result("playing %s at %s", cmd.File, url)
	c.note("Save the file to see the change. Ctrl-C stops.")
	cmd.open(c, url)
	return p.Serve(ctx, listener, start, func(err error) {
		if refusal, ok := errors.AsType[player.Errors](err); ok {
			c.diagnose(refusal)
		} else if err != nil {
			c.note("formc: %v", err)
		} else {
			warn()
			c.note("reloaded %s", cmd.File)
		}
	})
}

func (cmd *playCommand) open(c *console, url string) {
	if !cmd.NoOpen {
		if err := player.OpenBrowser(url); err != nil {
			c.note("Open that address yourself, since no browser started: %v", err)
		}
	}
}

func (cmd *playCommand) choosesStart() bool {
	return cmd.Seed != nil || cmd.Setup != nil || cmd.Load != ""
}

func (cmd *playCommand) start(c *console, form *ir.Form) (start player.Start, err error) {
	if cmd.Log != "" {
		log, err := gamelog.ReadFile(cmd.Log)
		if err != nil {
			return start, err
		}
		if start, err = player.Watching(form, log); err != nil {
			return start, fmt.Errorf("%s: %w", cmd.Log, err)
		}
		_ = c.noteFlaw(cmd.Log, log) // its sound part is still worth watching
		return start, nil
	}
	game := gameFlags{Setup: cmd.Setup, Load: cmd.Load}
	if cmd.Seed != nil {
		game.Seed = *cmd.Seed
	}
	for _, assignment := range cmd.Setup {
		name, _, _ := strings.Cut(assignment, "=")
		start.Chosen = append(start.Chosen, name)
	}
	start.Fresh = cmd.choosesStart()
	start.Origin, err = game.origin(form)
	return start, err
}
