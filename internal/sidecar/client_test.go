package sidecar_test

import (
	"bytes"
	"crypto/sha256"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/witness"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func hashOf(snapshot []byte) []byte {
	if len(snapshot) == 0 {
		return nil
	}
	sum := sha256.Sum256(snapshot[wire.HeaderSize:])
	return sum[:]
}

// client plays a session's commands on Go's own host of a peer, which shares no code with
// the sidecar. It prints effects after the rest, and nothing of logs, desyncs and the end.
type client struct {
	transcript
	*netplay.Client
	rules  *hub.Rules
	folder string
	secret string // whose digest the command has

	latch       netplay.Latch
	udp, closed bool
	token       []byte
}

func (c *client) Connect() {
	c.closed, c.token = false, nil
	c.say("connect")
}

func (c *client) Send(packet []byte) {
	if c.udp {
		packet = append(append(bytes.Clone(c.token), make([]byte, 8-len(c.token))...), packet...)
	}
	c.say("send", packet)
}

func (c *client) do(line string) []string {
	form, words := c.rules.Form, command(strings.Fields(line))
	value := func(t *ir.Type, bytes []byte) ir.Value { return (&wire.Reader{Rest: bytes}).Value(t) }
	switch words[0] {
	case "session":
		c.Client, c.udp = must.Get(netplay.NewClient(c.rules)), words.number(3) == 1
		c.latch.Set(value(facade.Input(form), c.rules.Peer.Idle))
		c.Join(c, !c.udp, netplay.Options{
			Seat: words.number(1), Quorum: words.number(2), Secret: c.secret, Start: must.Get(wire.DecodeStart(form, words.start(4))),
			Folder: witness.Folder{Path: c.folder, Match: "match"},
		})
	case "input":
		c.latch.Set(value(facade.Input(form), words.input(1)))
	case "drop":
		if c.Client.Send(wire.HostEvent{Event: form.Events[0], Args: value(form.Events[0].Args, words.ints(1, 2))}) != nil {
			c.say("full")
		}
	case "tune":
		c.Tune(words.number(1), words.number(2))
	case "receive":
		c.receive(words.bytes(1))
	case "disconnected":
		c.closed = true
	case "leave":
		c.Leave()
	case "status":
		if c.Phase() != peer.Connecting && c.Snapshot() != nil {
			c.sayStatus(c, c.ConfirmedGame.Instance, c.PredictedGame.Instance)
		}
	case "poll":
		c.poll(words.number(1))
	}
	return c.take()
}

func (c *client) receive(packet []byte) {
	if !c.udp {
		c.Deliver(packet)
		return
	}
	if c.token == nil {
		c.token = packet[:8]
	}
	if rest, ours := bytes.CutPrefix(packet, c.token); ours && len(rest) > 0 {
		c.Deliver(rest)
	}
}

func (c *client) poll(now int) {
	input := func() []byte { return wire.AppendValue(nil, facade.Input(c.rules.Form), c.latch.Take()) }
	if c.Run(now, input); c.closed {
		c.closed = false
		c.Disconnected()
		c.Run(now, input)
	}
	for _, e := range c.TakeEffects() {
		if e.Stage == netplay.Cancelled {
			c.say("cancelled", e.ID)
		} else {
			c.sayEffect([]string{"predicted", "confirmed"}[e.Stage], e.ID, e.Tick, e.Effect)
		}
	}
}
