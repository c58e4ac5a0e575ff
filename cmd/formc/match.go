package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/formc/formc/internal/bot"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/netplay/witness"
	"github.com/formc/formc/internal/player"
	"github.com/formc/formc/internal/web"
	"github.com/formc/formc/ir"
)

// matchFlags are those with which `play` plays online.
type matchFlags struct {
	Host     bool         `help:"Open a match, and print a link for friends."`
	Join     string       `placeholder:"LINK" help:"Play in the match of a link."`
	Listen   string       `placeholder:"HOST:PORT" help:"With --host, where guests connect. 0.0.0.0:7650 is every network. The default is this machine alone."`
	Relay    relayAddress `placeholder:"ADDRESS" help:"With --host, hold the match on this relay, such as wss://relay.example.com."`
	Quorum   ticks        `placeholder:"N" help:"With --host, how many players start the match. The default is all."`
	Logs     *string      `placeholder:"DIR" help:"With --host, where the match leaves its log. The default is matches, and empty is nowhere."`
	Seat     *int         `placeholder:"P" help:"The player to be in a match. The default is the first that is free."`
	Spectate bool         `help:"Only watch the match."`
	Delay    *int         `placeholder:"TICKS" help:"The input delay in a match. The default is 1/30 of a second."`
	Window   *int         `placeholder:"TICKS" help:"How far to predict in a match, or 0 for lockstep. The default is 1/5 of a second."`
}

type relayAddress web.Relay

func (r *relayAddress) UnmarshalText(text []byte) error {
	address, err := web.ParseRelay(string(text))
	*r = relayAddress(address)
	return err
}

// query gives what follows the page's address, for this player alone.
func (f *matchFlags) query() string {
	query := url.Values{}
	for name, flag := range map[string]*int{"seat": f.Seat, "delay": f.Delay, "window": f.Window} {
		if flag != nil {
			query.Set(name, strconv.Itoa(*flag))
		}
	}
	if f.Spectate {
		query.Set("seat", "watch")
	}
	return strings.TrimSuffix("?"+query.Encode(), "?")
}

// botFlags give seats to the computer.
type botFlags struct {
	Bot    []ticks  `sep:"none" placeholder:"P" help:"A player whom the computer plays. May be repeated."`
	Reward []string `sep:"none" placeholder:"CEL" help:"The value that it searches ahead to raise: one for each --bot."`
}

const rewardFlag = "--reward"

func conditionsOf(rewards []string) (conditions []checker.Condition) {
	for _, text := range rewards {
		conditions = append(conditions, checker.Condition{Name: rewardFlag, Text: text, Number: true})
	}
	return conditions
}

// loadRewarded is load for one Form, whose watches are the rewards.
func (c *console) loadRewarded(file string, rewards []string) ([]*ir.Form, error) {
	if rewards == nil {
		return c.load(file)
	}
	forms, diagnostics := check([]string{file}, conditionsOf(rewards)...)
	if forms == nil {
		return nil, c.refuseWatching(file, rewardFlag, diagnostics)
	}
	return forms, nil
}

func (f *botFlags) seats(form *ir.Form) (seats []int, err error) {
	for _, seat := range f.Bot {
		if int(seat) >= form.Players {
			return nil, usageError{fmt.Errorf("--bot: %d is outside 0..<%d, the players of %s", seat, form.Players, form.Name)}
		} else if slices.Contains(seats, int(seat)) {
			return nil, usageError{fmt.Errorf("--bot: %d is given twice", seat)}
		}
		seats = append(seats, int(seat))
	}
	return seats, nil
}

// checkCompany refuses flags for matches and bots that do not go together.
func (cmd *playCommand) checkCompany() error {
	m := &cmd.Match
	online, ownRelay := m.Host || m.Join != "", m.Listen != "" || m.Logs != nil
	for _, rule := range []struct {
		broken bool
		says   string
	}{
		{cmd.File == "" && m.Join == "", `expected "<file>"`},
		{m.Host && m.Join != "", "--host and --join cannot be used together"},
		{!m.Host && (ownRelay || m.Relay != "" || m.Quorum > 0), "--listen, --relay, --quorum and --logs need --host"},
		{!online && m.query() != "", "--seat, --spectate, --delay and --window need --host or --join"},
		{m.Spectate && m.Seat != nil, "a spectator has no seat"},
		{m.Relay != "" && ownRelay, "--listen and --logs cannot be used with --relay, which has its own"},
		{m.Listen != "" && cmd.Port != nil, "--port cannot be used with --listen, which has a port"},
		{online && (cmd.Load != "" || cmd.Log != ""), "a match cannot start from --load or --log"},
		{cmd.File == "" && (cmd.choosesStart() || cmd.Port != nil || cmd.Bots.Bot != nil), "--seed, --setup, --port and --bot need a Form"},
		{len(cmd.Bots.Bot) != len(cmd.Bots.Reward), "each --bot needs one --reward"},
		{m.Seat != nil && slices.Contains(cmd.Bots.Bot, ticks(*m.Seat)), "--seat and --bot name the same player"},
	} {
		if rule.broken {
			return errors.New(rule.says)
		}
	}
	return netplay.CheckTuning(given(m.Delay, 0), given(m.Window, 0))
}

func (cmd *playCommand) playMatch(ctx context.Context, c *console) error {
	match, err := cmd.Match.match(c)
	if err != nil {
		return usageError{err}
	} else if cmd.File == "" {
		return cmd.follow(c, match)
	}
	rules, err := c.loadForNetplay(cmd.File, cmd.Bots.Reward...)
	if err != nil {
		return err
	}
	start, err := cmd.start(c, rules.Form)
	if err != nil {
		return err
	}
	options := netplay.Options{Quorum: match.Quorum, Start: start.Start}
	if err := options.Choose(rules.Form, cmd.Match.Seat, cmd.Match.Spectate); err != nil {
		return usageError{err}
	}
	bots, err := cmd.Bots.seats(rules.Form)
	if err = cmp.Or(err, witness.Folder{Path: match.Options.Logs}.Check()); err != nil {
		return err
	}
	listener, err := cmd.listen()
	if err != nil {
		return err
	}
	match.Start, match.Options.Referee = &start.Start, rules
	serve, err := match.Prepare(ctx, rules.Form, listener)
	if err != nil {
		return err
	}
	page, link := match.Addresses(listener)

	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	served := make(chan error, 1)
	go func() { served <- serve(ctx) }()
	held := page
	if match.Relay != "" {
		held = link
	}
	address, _ := netplay.ParseAddress(held) // it was made to be parsed
	for reward, seat := range bots {
		options.Seat, options.Secret = seat, rand.Text()
		seatBot(ctx, &running, rules, address, options, reward, match.Options.Tell)
	}
	cmd.announce(c, page, link)
	return <-served
}

// seatBot returns once the bot has its seat, so that no page takes that first.
func seatBot(ctx context.Context, running *sync.WaitGroup, rules *hub.Rules, address netplay.Address, options netplay.Options, reward int, tell func(match, news string)) {
	settled := make(chan struct{})
	settle := sync.OnceFunc(func() { close(settled) })
	running.Go(func() {
		defer settle()
		if err := bot.Attend(ctx, rules, address, options, reward, settle); ctx.Err() == nil {
			tell(address.Match(), fmt.Sprintf("the computer has stopped playing %s: %v", witness.Side(options.Seat), err))
		}
	})
	<-settled
}

func (f *matchFlags) match(c *console) (*player.Match, error) {
	m := &player.Match{Name: player.NewMatchName(), Online: web.Online{Relay: web.Relay(f.Relay), Quorum: int(f.Quorum)}}
	m.Options = relay.Options{Logs: *cmp.Or(f.Logs, new("matches")), Tell: c.matchNews()}
	if f.Join != "" {
		return m, m.Follow(f.Join)
	}
	if f.Listen == "" {
		return m, nil
	}
	var err error
	if m.Host, _, err = net.SplitHostPort(f.Listen); err != nil {
		return nil, fmt.Errorf("--listen: expected HOST:PORT, such as 0.0.0.0:7650, found %q", f.Listen)
	}
	return m, nil
}

func (cmd *playCommand) listen() (net.Listener, error) {
	if cmd.Match.Listen != "" {
		return net.Listen("tcp", relay.Loopback(cmd.Match.Listen))
	}
	return player.Listen((*uint16)(cmd.Port))
}

// follow opens the page that a link's own server has.
func (cmd *playCommand) follow(c *console, match *player.Match) error {
	page := match.PageOnRelay() + cmd.Match.query()
	c.result("playing at %s", page)
	cmd.open(c, page)
	return nil
}

func (cmd *playCommand) announce(c *console, page, link string) {
	page += cmd.Match.query()
	c.result("playing %s at %s", cmd.File, page)
	if m := &cmd.Match; m.Host {
		c.result("friends join at %s", link)
		if m.Relay != "" {
			c.note("Unless that relay serves the page, they need the Form: formc play FILE --join LINK")
		} else if m.Listen == "" {
			c.note("That link works on this machine alone. Add --listen 0.0.0.0:7650 for your network, or --relay for the internet.")
		}
	}
	c.note("Ctrl-C stops.")
	cmd.open(c, page)
}
