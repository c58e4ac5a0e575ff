package sidecar_test

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/sidecar"
	"github.com/formc/formc/internal/sidecar/sidecartest"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func checked(source string) *ir.Form {
	form, diagnostics := checker.Check("skirmish.form", []byte(source), nil)
	if form == nil {
		panic(fmt.Sprint(diagnostics))
	}
	return form
}

func load(binary []byte) *engine.Module {
	return must.Get(engine.Load([]emit.File{{Path: webassembly.File, Content: binary}}))
}

// attended compiles a game that a sidecar can drive.
func attended(form *ir.Form) (*engine.Module, sidecar.Programs) {
	program := lower.Lower(form, lower.Options{HostHash: true})
	programs := sidecar.Attach(program)
	return load(must.Get(webassembly.Compile(program))), programs
}

var (
	skirmish       = sync.OnceValue(func() *ir.Form { return checked(sidecartest.Source) })
	skirmishModule = sync.OnceValue(func() *engine.Module {
		module, _ := attended(skirmish())
		return module
	})
)

// core is what the recorder and the session have in common.
type core interface {
	Size() int
	Subject() int
	Answer(size int)
}

func serve(c core, bytes []byte, game *engine.Instance) {
	copy(game.Buffer[:c.Size()], bytes)
	size := game.Call("api attend", c.Subject(), c.Size())
	c.Answer(copy(bytes[:size], game.Buffer))
}

// command is a line of a script.
type command []string

func (c command) number(i int) int { return must.Get(strconv.Atoi(c[i])) }

func (c command) bytes(i int) []byte { return must.Get(hex.DecodeString(strings.Trim(c[i], "-"))) }

func (c command) ints(from, to int) (b []byte) {
	for i := from; i < to; i++ {
		b = wire.AppendInt(b, c.number(i))
	}
	return b
}

func (c command) long(i int) []byte {
	return binary.LittleEndian.AppendUint64(nil, uint64(c.number(i)))
}

func (c command) start(i int) []byte { return append(c.long(i), c.ints(i+1, i+3)...) }

func (c command) input(i int) []byte {
	return slices.Concat(c.ints(i, i+1), []byte{byte(c.number(i + 1))}, c.long(i+2))
}

// transcript gathers the lines that a command prints.
type transcript struct{ lines []string }

func (t *transcript) say(words ...any) {
	for i, word := range words {
		if bytes, is := word.([]byte); is {
			words[i] = cmp.Or(hex.EncodeToString(bytes), "-")
		}
	}
	t.lines = append(t.lines, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (t *transcript) take() (lines []string) {
	lines, t.lines = t.lines, nil
	return lines
}

func (t *transcript) sayEffect(stage string, id, tick int, effect wire.Effect) {
	words := []any{stage, id, tick, effect.Effect.Name}
	for _, argument := range effect.Args.Items {
		words = append(words, argument.N)
	}
	t.say(words...)
}

type status interface {
	Phase() int
	Seat() int
	Taken() int
	Present() int
	Ping() int
	Delay() int
	Window() int
	Rollbacks() int
	Progress() int
}

func (t *transcript) sayStatus(s status, games ...*engine.Instance) {
	t.say("status", s.Phase(), s.Seat(), s.Taken(), s.Present(), s.Ping(), s.Delay(), s.Window(), s.Rollbacks(), s.Progress())
	for _, game := range games {
		t.say("game", game.Call(webassembly.Tick), hashOf(game.Buffer[:game.Call(webassembly.Save)]))
	}
}

// driver plays sidecartest's scripts on the sidecars as Go runs them, where every index is checked.
type driver struct {
	transcript
	session  *sidecar.Session
	recorder *sidecar.Recorder
	games    [2]*engine.Instance
}

func (d *driver) do(line string) []string {
	c := command(strings.Fields(line))
	switch c[0] {
	case "record", "resume", "step", "flush", "close":
		d.record(c)
	default:
		if result := d.play(c); result != 0 {
			d.say([]string{1: "full", 2: "refused"}[result])
		}
	}
	return d.take()
}

func (d *driver) newGames(start []byte) {
	for i := range d.games {
		if d.games[i] == nil {
			d.games[i] = must.Get(skirmishModule().Open())
		}
		d.games[i].Call(webassembly.Reset, copy(d.games[i].Buffer, start))
	}
}

func (d *driver) play(c command) int {
	s, put := d.session, func(payload []byte) int { return copy(sidecar.Bytes(d.session), payload) }
	switch c[0] {
	case "session":
		d.session = must.Get(sidecar.NewSession(skirmish()))
		d.newGames(c.start(4))
		return d.session.Start(put(append(c.bytes(7), c.start(4)...)), c.number(1), c.number(2), c.number(3))
	case "input":
		return s.Input(put(c.input(1)))
	case "drop":
		return s.Event(put(append(make([]byte, 8), c.ints(1, 2)...)))
	case "tune":
		return s.Tune(c.number(1), c.number(2))
	case "receive":
		s.Receive(put(c.bytes(1)))
	case "disconnected":
		s.Disconnected()
	case "leave":
		s.Leave()
	case "status":
		d.sayStatus(s, d.games[:]...)
	case "poll":
		for request := s.Next(c.number(1)); request != sidecar.Idle; request = s.Next(c.number(1)) {
			d.obey(request)
		}
	}
	return 0
}

func (d *driver) obey(request int) {
	s, shared := d.session, sidecar.Bytes(d.session)
	switch bytes := shared[:s.Size()]; request {
	case sidecar.ConfirmedGame, sidecar.PredictedGame:
		serve(s, shared, d.games[request-sidecar.ConfirmedGame])
		return
	case sidecar.Log:
		d.say("log", bytes)
	case sidecar.NewLog:
		d.say("newlog", s.Subject())
	case sidecar.Connect:
		d.say("connect")
	case sidecar.Send:
		d.say("send", bytes)
	case sidecar.Predicted, sidecar.Confirmed:
		declared := skirmish().Effects[s.Subject()]
		effect := wire.Effect{Effect: declared, Args: (&wire.Reader{Rest: bytes}).Value(declared.Args)}
		d.sayEffect(map[bool]string{true: "predicted", false: "confirmed"}[request == sidecar.Predicted], s.EffectID(), s.EffectTick(), effect)
	case sidecar.Cancelled:
		d.say("cancelled", s.EffectID())
	case sidecar.Desync:
		d.say("desync", s.Subject(), s.Opponent(), s.Strayed(), bytes[:s.OwnSize()], bytes[s.OwnSize():])
	case sidecar.End:
		d.say("end", s.Subject(), bytes)
	}
	clear(shared[:1000]) // as a host may, with any call between two polls
}

func (d *driver) record(c command) {
	if c[0] == "record" || c[0] == "resume" {
		d.recorder = must.Get(sidecar.NewRecorder(skirmish()))
	}
	r := d.recorder
	switch c[0] {
	case "record":
		d.newGames(c.start(1))
		r.Start(copy(r.Bytes.Data, c.start(1)))
	case "resume":
		r.Resume()
	case "step":
		turn := append(c.input(1), c.input(4)...)
		for i := 7; i < len(c); i += 2 {
			turn = slices.Concat(turn, make([]byte, 4), c.ints(i, i+2))
		}
		r.Step(copy(r.Bytes.Data, turn))
	case "flush":
		r.Flush()
	case "close":
		r.Close()
	}
	pump(r, r.Bytes.Data, d.games[0], func(bytes []byte) { d.say("log", bytes) })
	switch status := wire.Status(r.Status()); {
	case c[0] == "flush" || c[0] == "close":
	case status == wire.Faulted && c[0] == "step":
		d.say("fault", d.games[0].Fault().Kind)
	case status != wire.Done:
		d.say("refused")
	}
}

type recorder interface {
	core
	Next() int
}

func pump(r recorder, bytes []byte, game *engine.Instance, sink func([]byte)) {
	for request := r.Next(); request != sidecar.Idle; request = r.Next() {
		if request == sidecar.Log {
			sink(bytes[:r.Size()])
		} else {
			serve(r, bytes, game)
		}
	}
}
