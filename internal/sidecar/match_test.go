package sidecar_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/sidecar/sidecartest"
	"github.com/formc/formc/ir"
)

var (
	soundRules = sync.OnceValue(func() *hub.Rules { return must.Get(hub.NewRules(skirmish(), skirmishModule())) })
	// portedRules claim to be the same, and go another way at tick 20.
	portedRules = sync.OnceValue(func() *hub.Rules {
		ported := checked(strings.Replace(sidecartest.Source, "story * 3 +", "story * 3 + int(tick == 19) +", 1))
		return must.Get(hub.NewRules(skirmish(), must.Get(engine.Compile(ported))))
	})
)

// match is a plan for a hub, a session and another player, on a simulated network. Times are in milliseconds.
type match struct {
	seed                  uint64
	referee, other        func() *hub.Rules // nil for no referee, and for sound rules
	seat, quorum          int
	length, walls         int
	joinsAt, otherJoinsAt int

	udp             bool
	latency, jitter int
	loss            float64
	outages         [][2]int         // of the session's line
	extra           map[int][]string // commands for the session, by the time of their frames
}

const frame = 40

// world plays a match. Go's client is given all that the session is, and must do the same.
type world struct {
	match
	*testing.T
	now     int
	random  *rand.Rand
	agenda  map[int][]func()
	hub     *hub.Hub
	lines   []*line
	session driver
	twin    *client
	ended   bool
	text    strings.Builder // the exchange

	logged, loggedAt int // the tick at which the log was last written, and the last time that no other waited
}

// member is a peer with its connection.
type member struct {
	do      func(command string) []string
	line    *line
	outages [][2]int
}

type line struct {
	*member
	conn  *hub.Conn
	token []byte // nil for a WebSocket
	cut   bool
}

func (m match) play(t *testing.T) (exchange string) {
	w := &world{match: m, T: t, random: rand.New(rand.NewPCG(m.seed, 0)), agenda: map[int][]func(){}}
	options := hub.Options{ID: 1, Timeout: hub.DefaultTimeout, Spectators: 1, Notify: func(hub.Notice, string) {}}
	other := &client{rules: soundRules(), secret: "other"}
	if m.referee != nil {
		options.Referee = m.referee()
	}
	if m.other != nil {
		other.rules = m.other()
	}
	w.hub, w.twin = hub.New(options), &client{rules: soundRules(), secret: "own", folder: t.TempDir()}
	w.join(&member{do: w.compare, outages: m.outages}, m.joinsAt, m.seat, m.extra)
	w.join(&member{do: other.do}, m.otherJoinsAt, 1, nil)
	for ; !w.ended; w.now++ {
		for i := 0; i < len(w.agenda[w.now]); i++ {
			w.agenda[w.now][i]()
		}
		if delete(w.agenda, w.now); w.now%10 == 0 {
			w.hub.Poll(w.now)
			w.drain()
		}
		if w.now > 200_000 {
			t.Fatalf("the match is stuck at tick %d", w.hub.Tick())
		}
	}
	w.compare("status")
	w.hub.Close()
	w.compareLogs()
	return w.text.String()
}

func (w *world) at(time int, action func()) { w.agenda[time] = append(w.agenda[time], action) }

func (w *world) join(m *member, at, seat int, extra map[int][]string) {
	secret := sha256.Sum256([]byte("own"))
	var next func()
	next = func() {
		w.frame(m, extra[w.now])
		w.at(w.now+frame, next)
	}
	w.at(at, func() {
		m.do(fmt.Sprintf("session %d %d %d %d %d %d %x", seat, w.quorum, map[bool]int{true: 1}[w.udp], w.seed, w.length, w.walls, secret[:peer.SecretSize]))
		next()
	})
}

func (w *world) frame(m *member, extra []string) {
	r := w.random
	for r.IntN(4) == 0 { // at times twice, which is a tap
		m.do(fmt.Sprint("input ", r.IntN(3)-1, r.IntN(2), r.IntN(2)*(r.IntN(2e6<<16)-1e6<<16)))
	}
	for r.IntN(12) == 0 {
		m.do(fmt.Sprint("drop ", 1+r.IntN(8)))
	}
	for _, command := range extra {
		m.do(command)
	}
	for _, printed := range m.do(fmt.Sprint("poll ", w.now)) {
		switch words := command(strings.Fields(printed)); words[0] {
		case "connect":
			m.line = &line{member: m}
			if w.udp {
				m.line.token = fmt.Appendf(nil, "%08d", w.now)
			}
		case "send":
			l := m.line
			w.carry(l, func() { w.arrive(l, words.bytes(1)) })
		}
	}
	if r.IntN(10) == 0 {
		m.do("status")
	}
}

func (w *world) carry(l *line, arrive func()) {
	down := slices.ContainsFunc(l.outages, func(span [2]int) bool { return span[0] <= w.now && w.now < span[1] })
	if w.udp {
		for copies := 1 + w.random.IntN(20)/19; copies > 0; copies-- {
			if !down && w.random.Float64() >= w.loss {
				w.at(w.now+w.latency+w.random.IntN(w.jitter+1), arrive)
			}
		}
	} else if down {
		w.hangUp(l)
	} else if !l.cut {
		w.at(w.now+w.latency, arrive)
	}
}

func (w *world) hangUp(l *line) {
	if !l.cut && !w.udp {
		l.cut = true
		w.at(w.now+w.latency, func() { l.tell("disconnected") })
	}
}

func (l *line) tell(command string) {
	if l.line == l {
		l.do(command)
	}
}

func (w *world) arrive(l *line, datagram []byte) {
	packet, known := bytes.CutPrefix(datagram, l.token)
	if !known {
		w.reply(l, nil)
		return
	}
	if l.conn == nil {
		l.conn, w.lines = w.hub.Accept(w.now, !w.udp, func(bool) {}), append(w.lines, l)
	}
	l.conn.Receive(w.now, packet)
	w.drain()
}

func (w *world) reply(l *line, packet []byte) {
	command := "receive " + hex.EncodeToString(slices.Concat(l.token, packet))
	w.carry(l, func() { l.tell(command) })
}

func (w *world) drain() {
	w.lines = slices.DeleteFunc(w.lines, func(l *line) bool {
		for packet := l.conn.Packet(w.now); packet != nil; packet = l.conn.Packet(w.now) {
			w.reply(l, packet)
		}
		if !l.conn.Done() && !l.cut {
			return false
		}
		l.conn.Close(w.now)
		w.hangUp(l)
		return true
	})
}

// only gives the lines that start with one of some words.
func only(lines []string, words ...string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !slices.Contains(words, strings.Fields(line)[0]) })
}

func (w *world) compare(command string) []string {
	got, want := w.session.do(command), w.twin.do(command)
	write(&w.text, command, got)
	w.watchLog(len(only(got, "log")) > 0)
	alike := append(only(got, "connect", "send", "full", "status", "game"), only(got, "predicted", "confirmed", "cancelled")...)
	if !slices.Equal(alike, want) && (command != "status" || want != nil) {
		w.Fatalf("after %.80q the session has printed\n%s\nand Go's client\n%s", command, strings.Join(alike, "\n"), strings.Join(want, "\n"))
	}
	if w.ended = w.ended || len(only(got, "end")) > 0; w.ended != (w.twin.Reason != 0) {
		w.Fatalf("after %.80q only one of the session and Go's client has ended", command)
	}
	return got
}

// watchLog wants a confirmed tick in the log within half a second and a frame, even if no other follows.
func (w *world) watchLog(written bool) {
	switch tick := w.twin.Confirmed(); {
	case written || tick == w.twin.Origin:
		w.logged, w.loggedAt = tick, w.now
	case tick == w.logged:
		w.loggedAt = w.now
	case w.now-w.loggedAt > 500+2*frame:
		w.Fatalf("at %d ms the ticks from %d to %d have waited since %d", w.now, w.logged, tick, w.loggedAt)
	}
}

func write(exchange *strings.Builder, command string, printed []string) {
	exchange.WriteString(strings.Join(append([]string{command}, printed...), "\n> ") + "\n")
}

// compareLogs wants the same turns and hashes, though not the same blocks.
func (w *world) compareLogs() {
	if err := w.twin.Close(); err != nil {
		w.Fatal(err)
	}
	var got, want []string
	for _, log := range logsOf(w.text.String()) {
		got = append(got, describe(skirmish(), log))
	}
	for _, path := range w.twin.Files {
		if strings.HasSuffix(path, ".log") {
			want = append(want, describe(skirmish(), must.Get(os.ReadFile(path))))
		}
	}
	if !slices.Equal(got, want) {
		w.Errorf("the session has the logs\n%v\nand Go's client\n%v", got, want)
	}
}

func logsOf(exchange string) (logs [][]byte) {
	for line := range strings.Lines(exchange) {
		if words := command(strings.Fields(line)); len(words) == 3 && words[1] == "log" {
			if gamelog.HasMagic(words.bytes(2)) {
				logs = append(logs, nil)
			}
			logs[len(logs)-1] = append(logs[len(logs)-1], words.bytes(2)...)
		}
	}
	return logs
}

func describe(form *ir.Form, file []byte) string {
	log := must.Get(gamelog.Read(bytes.NewReader(file)))
	text, turns := fmt.Sprint(log.Rules, log.Origin, log.First, log.Last, log.Hashes, log.Fault, log.Flaw), log.Turns(form, log.First)
	for range log.Last - log.First {
		text += hex.EncodeToString(turns().Encode(form))
	}
	return text
}

func TestASessionDoesAllAsGosClientDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles modules")
	}
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		m := match{
			seed: seed, seat: []int{0, 0, peer.AnySeat, peer.Spectator}[r.IntN(4)], quorum: 1 + r.IntN(2), length: 100 + r.IntN(500), walls: r.IntN(2) * 300,
			joinsAt: frame * r.IntN(40), udp: r.IntN(2) == 0, latency: r.IntN(200), jitter: r.IntN(100), loss: r.Float64() / 4,
			extra: map[int][]string{frame * r.IntN(200): {fmt.Sprint("tune ", r.IntN(31), r.IntN(61))}, 60_000: {"leave"}},
		}
		if r.IntN(2) == 0 {
			m.referee = soundRules
		}
		for from := 0; r.IntN(2) == 0; {
			from += r.IntN(8000)
			m.outages = append(m.outages, [2]int{from, from + r.IntN(6000)})
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { m.play(t) })
	}
}
