package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"github.com/formc/formc/internal/bot"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/netplay/witness"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

type botCommand struct {
	File     string   `arg:"" help:"The Form."`
	Join     string   `xor:"where" required:"" placeholder:"ADDRESS" help:"The match: ws://HOST/match/NAME, wss://… or udp://HOST:PORT."`
	Listen   string   `xor:"where" required:"" placeholder:"HOST:PORT" help:"Open a match of its own at this address, over UDP."`
	Seat     *int     `placeholder:"P" help:"The player to be. The default is the first that is free."`
	Spectate bool     `help:"Only watch."`
	Secret   string   `env:"FORMC_SECRET" placeholder:"TEXT" help:"The seat's secret, to take it back later."`
	Seed     seed     `default:"0" help:"The seed of random inputs, and of the match if this is its first player."`
	Setup    []string `sep:"none" placeholder:"NAME=VALUE" help:"A setup value, if this is the first player. May be repeated."`
	Quorum   ticks    `placeholder:"N" help:"How many players start the match, if this is the first. The default is all."`
	Inputs   string   `default:"random" help:"${inputs}"`
	Reward   *string  `placeholder:"CEL" help:"Search ahead to raise this value, in place of following --inputs."`
	Ticks    ticks    `placeholder:"N" help:"Leave when this tick is confirmed. The default is the game's end."`
	Delay    *int     `placeholder:"TICKS" help:"The input delay. The default is 1/30 of a second."`
	Window   *int     `placeholder:"TICKS" help:"How far to predict, or 0 for lockstep. The default is 1/5 of a second."`
	Logs     string   `default:"matches" placeholder:"DIR" help:"Where to leave the match's log. Empty for nowhere."`
}

func (cmd *botCommand) Run(ctx context.Context, c *console) error {
	var rewards []string
	if cmd.Reward != nil {
		if rewards = []string{*cmd.Reward}; cmd.Spectate || cmd.Inputs != "random" {
			return usageError{errors.New("--reward cannot be used with --spectate or --inputs")}
		}
	}
	rules, err := c.loadForNetplay(cmd.File, rewards...)
	if err != nil {
		return err
	}
	options, err := cmd.options(rules.Form)
	if err != nil {
		return usageError{err}
	}
	run, err := (&gameFlags{Seed: cmd.Seed, Setup: cmd.Setup, Inputs: cmd.Inputs}).run(c, rules.Form, 0)
	if err = cmp.Or(err, options.Folder.Check()); err != nil {
		return err
	}
	options.Start = run.Start
	session, err := cmd.open(ctx, c, rules, options)
	if err != nil {
		return err
	}
	c.note("joined %s as %s", session.Address, witness.Side(session.Seat()))
	session.Tune(given(cmd.Delay, session.Delay()), given(cmd.Window, session.Window()))
	if cmd.Reward != nil {
		err = bot.Play(ctx, rules, session, 0, int(cmd.Ticks))
	} else {
		err = session.Play(ctx, run.Player, int(cmd.Ticks))
	}
	err = cmd.conclude(c, rules.Form, session, err)
	err = errors.Join(err, session.Close())
	for _, file := range session.Files {
		c.note("wrote %s", file)
	}
	return err
}

func given(flag *int, otherwise int) int { return *cmp.Or(flag, &otherwise) }

func (cmd *botCommand) options(form *ir.Form) (o netplay.Options, err error) {
	o = netplay.Options{Secret: cmp.Or(cmd.Secret, rand.Text()), Quorum: int(cmd.Quorum), Folder: witness.Folder{Path: cmd.Logs}}
	if cmd.Listen != "" && cmd.Spectate {
		return o, netplay.ErrHostWatches
	}
	err = cmp.Or(o.Choose(form, cmd.Seat, cmd.Spectate), netplay.CheckTuning(given(cmd.Delay, 0), given(cmd.Window, 0)))
	return o, err
}

func (cmd *botCommand) open(ctx context.Context, c *console, rules *hub.Rules, options netplay.Options) (*netplay.Session, error) {
	if cmd.Listen != "" {
		return netplay.Host(ctx, rules, cmd.Listen, relay.Options{Tell: c.matchNews()}, options)
	}
	address, err := netplay.ParseAddress(cmd.Join)
	if err != nil {
		return nil, usageError{err}
	}
	return netplay.Join(ctx, rules, address, options)
}

func (cmd *botCommand) conclude(c *console, form *ir.Form, session *netplay.Session, err error) error {
	if err != nil {
		return err
	}
	if fault := session.ConfirmedGame.Fault(); fault != nil {
		c.note("%s", fault.Describe(form))
		return status(finding)
	}
	how, tick := "finished", session.Confirmed()
	if session.Reason != peer.Finished {
		how = "left"
		if asked := max(int(cmd.Ticks), session.Origin); cmd.Ticks > 0 && session.SnapshotOf(asked) != nil {
			tick = asked
		}
	}
	c.result("%s at tick %d with the hash %x", how, tick, sha256.Sum256(session.SnapshotOf(tick)[wire.HeaderSize:]))
	return nil
}
