package sidecar_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/witness"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/sidecar"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// translated is a recorder's flat program.
type translated struct{ *engine.Instance }

func (t translated) Start(size int)  { t.Call("api Start", size) }
func (t translated) Step(size int)   { t.Call("api Step", size) }
func (t translated) Close()          { t.Call("api Close") }
func (t translated) Answer(size int) { t.Call("api Answer", size) }
func (t translated) Next() int       { return int(t.Call("api Next")) }
func (t translated) Size() int       { return int(t.Call("api Size")) }
func (t translated) Subject() int    { return int(t.Call("api Subject")) }

type stepper interface {
	recorder
	Start(size int)
	Step(size int)
	Close()
}

// compareWithWriter wants the same turns and hashes, though not the same blocks.
func compareWithWriter(t *testing.T, form *ir.Form, r stepper, shared []byte, module *engine.Module) {
	var got, want bytes.Buffer
	game := witness.Game{Instance: must.Get(module.Open())}
	run := func() { pump(r, shared, game.Instance, func(b []byte) { got.Write(b) }) }
	start, player := wire.Start{Seed: 1<<64 - 2, Setup: play.RandomSetup(form, 1)}, play.Random(form, 1)
	game.Run(webassembly.Reset, wire.Start{Setup: start.Setup}.Encode(form)) // or its other exports would refuse
	r.Start(copy(shared, start.Encode(form)))
	run()
	writer := must.Get(gamelog.NewWriter(&want, form, gamelog.Origin{Start: start}, gamelog.Options{Save: game.Snapshot}))
	for tick := 0; tick < 200 && game.Fault() == nil && game.Call(webassembly.Finished) == 0; tick++ {
		turn := player()
		r.Step(copy(shared, turn.Encode(form)))
		run()
		must.Get(0, writer.Step(turn))
	}
	r.Close()
	run()
	must.Get(0, writer.Close(game.Fault()))
	if got, want := describe(form, got.Bytes()), describe(form, want.Bytes()); got != want {
		t.Errorf("%T has written\n%.2000s\nand Go's writer\n%.2000s", r, got, want)
	}
}

func TestTheRecorderWritesWhatGosWriterDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles modules")
	}
	forms := []*ir.Form{
		formtest.File(t, "testdata/rich.form"), formtest.Source(t, "form Bare"),
		formtest.Source(t, "form Stillborn\nvar zero: int\nenter { zero = 1 / zero }"),
		formtest.Source(t, "form Wide\nrate 1000\ninput { cells: [500]int(-99999..=99999) }"),
	}
	for seed := range uint64(4) {
		forms = append(forms, formtest.Source(t, generate.Form(seed)))
	}
	for i, form := range forms {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			module, programs := attended(form)
			native := must.Get(sidecar.NewRecorder(form))
			compareWithWriter(t, form, native, native.Bytes.Data, module)
			if i == 0 {
				r := translated{must.Get(load(must.Get(webassembly.Compile(programs.Recorder))).Open())}
				compareWithWriter(t, form, r, r.Buffer, module)
			}
		})
	}
}

func TestARecorderRefusesMoreHostEventsThanItHasRoomFor(t *testing.T) {
	form := formtest.Source(t, "form Many\nhost event Note(marks: [6]bool)")
	r, note := must.Get(sidecar.NewRecorder(form)), make([]byte, 8+6)
	r.Step(copy(r.Bytes.Data, bytes.Repeat(note, 2049)))
	if r.Next() != sidecar.Idle || wire.Status(r.Status()) != wire.BadInput {
		t.Errorf("2,049 events of 8 numbers have the status %d", r.Status())
	}
	if r.Step(copy(r.Bytes.Data, bytes.Repeat(note, 2048))); r.Next() != sidecar.ConfirmedGame {
		t.Error("2,048 do not reach the game")
	}
}

func TestAFormPastNetplaysLimitsHasOnlyARecorder(t *testing.T) {
	programs := sidecar.Attach(lower.Lower(formtest.Source(t, "form Crowd\nplayers 9"), lower.Options{}))
	if programs.Recorder == nil || programs.Session != nil || !strings.Contains(programs.Note(), "9 players") {
		t.Errorf("it has %+v", programs)
	}
}

func TestAFormPastTheLogsLimitsHasNeither(t *testing.T) {
	programs := sidecar.Attach(lower.Lower(formtest.Source(t, "form Wide\nsetup { walls: [2000, 1000]bool }"), lower.Options{}))
	if programs.Recorder != nil || programs.Session != nil || !strings.HasPrefix(programs.Note(), "There is no recorder and no session") {
		t.Errorf("it has %+v", programs)
	}
}

// solo is a session with its games.
type solo struct {
	*sidecar.Session
	bytes []byte
	games [2]*engine.Instance
}

func newSolo(form *ir.Form, module *engine.Module) solo {
	s := solo{Session: must.Get(sidecar.NewSession(form))}
	s.bytes = sidecar.Bytes(s.Session)
	start := wire.Start{Setup: must.Get(play.Setup(form, nil))}.Encode(form)
	for i := range s.games {
		s.games[i] = must.Get(module.Open())
		s.games[i].Call(webassembly.Reset, copy(s.games[i].Buffer, start))
	}
	s.Start(copy(s.bytes, append(make([]byte, peer.SecretSize), start...)), peer.AnySeat, 1, 0)
	return s
}

func (s solo) poll(now int, take func(request int, bytes []byte)) {
	for request := s.Next(now); request != sidecar.Idle; request = s.Next(now) {
		if request <= sidecar.PredictedGame {
			serve(s, s.bytes, s.games[request-sidecar.ConfirmedGame])
		} else {
			take(request, s.bytes[:s.Size()])
		}
	}
}

func TestASessionCarriesEveryKindOfValue(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a module")
	}
	form := formtest.File(t, "testdata/rich.form")
	module, _ := attended(form)
	s, player := newSolo(form, module), play.Random(form, 2)
	h := hub.New(hub.Options{ID: 1, Timeout: hub.DefaultTimeout, Referee: must.Get(hub.NewRules(form, module)), Notify: func(hub.Notice, string) {}})
	conn := h.Accept(0, true, func(bool) {})
	var log []byte
	var given []string
	predicted, confirmed := map[int]string{}, map[int][]string{}
	for now := 0; s.Phase() != peer.Ended; now += 20 {
		if now%100 == 0 && now < 4000 {
			input := wire.AppendValue(nil, facade.Input(form), player().Input.Items[0])
			s.Input(copy(s.bytes, input))
			given = append(given, string(input))
		} else if now == 4500 {
			s.Leave()
		}
		s.poll(now, func(request int, payload []byte) {
			switch effect := fmt.Sprintf("%d %d %x", s.EffectTick(), s.Subject(), payload); request {
			case sidecar.Send:
				conn.Receive(now, payload)
			case sidecar.Log:
				log = append(log, payload...)
			case sidecar.Predicted:
				predicted[s.EffectID()] = effect
			case sidecar.Confirmed:
				if confirmed[s.EffectTick()] = append(confirmed[s.EffectTick()], string(payload)); predicted[s.EffectID()] != effect {
					t.Fatalf("%s was predicted as %q", effect, predicted[s.EffectID()])
				}
			}
		})
		h.Poll(now)
		for packet := conn.Packet(now); packet != nil; packet = conn.Packet(now) {
			s.Receive(copy(s.bytes, packet))
		}
	}
	read := must.Get(gamelog.Read(bytes.NewReader(log)))
	var played []string
	for tick, turns := 1, read.Turns(form, 0); tick <= read.Last; tick++ {
		input := turns().Input.Items[0]
		played = append(played, string(wire.AppendValue(nil, facade.Input(form), input)))
		drawn := wire.AppendValue(nil, form.Effects[0].Args, ir.Value{Items: input.Items[:2]})
		if !slices.Equal(confirmed[tick], []string{string(drawn), "", ""}) {
			t.Fatalf("tick %d has the effects %x, and has drawn %x", tick, confirmed[tick], drawn)
		}
	}
	if given, played = slices.Compact(given), slices.Compact(played); len(given) < 20 || !slices.Equal(given, played) {
		t.Errorf("it was given %d inputs, and the log has %d, or others", len(given), len(played))
	}
}

// FuzzAHubsWords gives a session any stream. A translated one checks no index, so here Go must find every one within bounds.
func FuzzAHubsWords(f *testing.F) {
	if testing.Short() {
		f.Skip("compiles a module")
	}
	for _, name := range []string{"spectator", "strayed", "fault"} {
		var stream []byte
		for _, line := range only(opening(name, 1000), "receive") {
			packet := peer.Buffer{Data: command(strings.Fields(line)).bytes(1)}
			packet.Hold(len(packet.Data))
			packet.Count()
			packet.Count()
			stream = append(stream, packet.Data[packet.At:]...)
		}
		f.Add(stream)
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		s, now, ends := newSolo(skirmish(), skirmishModule()), 0, 0
		var exchange strings.Builder
		take := func(request int, payload []byte) {
			switch request {
			case sidecar.Log:
				fmt.Fprintf(&exchange, "> log %x\n", payload)
			case sidecar.End:
				ends++
			}
		}
		s.poll(now, take)
		for part := range slices.Chunk(stream, 5) {
			s.Receive(copy(s.bytes, append(binary.AppendUvarint([]byte{0}, uint64(now/10)), part...)))
			now += 10 * len(part)
			s.poll(now, take)
		}
		if s.poll(now+60_000, take); ends != 1 {
			t.Errorf("it has ended %d times", ends)
		}
		for _, log := range logsOf(exchange.String()) {
			if read, err := gamelog.Read(bytes.NewReader(log)); err != nil || read.Flaw != nil {
				t.Errorf("the log %x is not whole: %v", log, err)
			}
		}
		for _, game := range s.games {
			must.Get(0, game.Err())
			must.Get(0, game.Close())
		}
	})
}
