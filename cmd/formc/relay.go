package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"path"
	"time"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/netplay/witness"
	"github.com/formc/formc/internal/player"
	"github.com/formc/formc/internal/web"
)

type relayCommand struct {
	File           string        `arg:"" optional:"" help:"A Form to referee. Without one, any Form can be played."`
	Listen         string        `default:"127.0.0.1:7650" placeholder:"HOST:PORT" help:"Where to listen. 0.0.0.0:7650 is every network."`
	TLSCert        string        `name:"tls-cert" and:"tls" placeholder:"FILE" help:"A certificate chain in PEM, to serve wss://."`
	TLSKey         string        `name:"tls-key" and:"tls" placeholder:"FILE" help:"Its private key."`
	Origin         []string      `placeholder:"HOST" help:"A further host whose pages may connect, such as *.example.com or *. May be repeated."`
	Page           bool          `help:"Serve the Form's game to browsers too, at /match/NAME/."`
	Logs           string        `default:"matches" placeholder:"DIR" help:"Where each match leaves its log. Empty for nowhere."`
	Timeout        timeout       `default:"2s" help:"How long a player may hold a match up."`
	Grace          time.Duration `default:"0s" help:"How long running matches may go on after an interrupt."`
	MaxMatches     ticks         `default:"1000" help:"How many matches may be open."`
	MaxConnections ticks         `default:"4000" help:"How many connections."`
	MaxSpectators  ticks         `default:"32" help:"How many spectators a match may have."`
}

func (cmd *relayCommand) Run(ctx context.Context, c *console) error {
	options, err := cmd.options(c)
	if err != nil {
		return err
	}
	scheme, certificate := "ws", (*tls.Certificate)(nil)
	if cmd.TLSCert != "" {
		pair, err := tls.LoadX509KeyPair(cmd.TLSCert, cmd.TLSKey)
		if err != nil {
			return fmt.Errorf("%s and %s: %w", cmd.TLSCert, cmd.TLSKey, err)
		}
		scheme, certificate = "wss", &pair
	}
	server := relay.New(options)
	if cmd.Page {
		if err := player.AddPages(ctx, server, options.Referee.Form, web.Online{}); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp", relay.Loopback(cmd.Listen))
	if err != nil {
		return err
	}
	c.result("listening at %s://%s/match/NAME", scheme, listener.Addr())
	return cmp.Or[error](c.flush(), server.Serve(ctx, listener, certificate, cmd.Grace), status(fine))
}

func (cmd *relayCommand) options(c *console) (o relay.Options, err error) {
	if cmd.MaxMatches == 0 || cmd.MaxConnections == 0 {
		return o, usageError{errors.New("--max-matches and --max-connections must be at least 1")}
	} else if cmd.Page && cmd.File == "" {
		return o, usageError{errors.New("--page needs a Form")}
	}
	for _, pattern := range cmd.Origin {
		if _, err := path.Match(pattern, ""); err != nil {
			return o, usageError{fmt.Errorf("--origin %q is no pattern: %w", pattern, err)}
		}
	}
	o = relay.Options{
		Timeout: time.Duration(cmd.Timeout), Logs: cmd.Logs, Origins: cmd.Origin, Tell: c.matchNews(),
		Matches: int(cmd.MaxMatches), Connections: int(cmd.MaxConnections), Spectators: cmp.Or(int(cmd.MaxSpectators), -1),
	}
	if cmd.File != "" {
		o.Referee, err = c.loadForNetplay(cmd.File)
	}
	return o, cmp.Or(err, witness.Folder{Path: cmd.Logs}.Check())
}

// matchNews gives a function that any goroutine may call.
func (c *console) matchNews() func(match, news string) {
	logger := log.New(c.err, "", log.LstdFlags)
	return func(match, news string) { logger.Printf("%s: %s", match, news) }
}

func (c *console) loadForNetplay(file string, rewards ...string) (*hub.Rules, error) {
	forms, err := c.loadRewarded(file, rewards)
	if err != nil {
		return nil, err
	}
	module, err := engine.Compile(forms[0])
	if err != nil {
		return nil, err
	}
	return hub.NewRules(forms[0], module)
}
