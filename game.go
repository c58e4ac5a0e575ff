package formc

import (
	"errors"
	"fmt"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// The errors, for [errors.Is]. The error that wraps one tells the cause.
var (
	// ErrInput refuses a setup, an input, a host event, a name, a viewer or a tick that does not fit the Form,
	// and a session's address or option that makes no sense.
	ErrInput = errors.New("bad input")
	// ErrSnapshot refuses a snapshot that is damaged or has another layout.
	ErrSnapshot = errors.New("bad snapshot")
	// ErrLog refuses a log that cannot be read, is damaged or has other rules.
	ErrLog = errors.New("bad log")
	// ErrMismatch says that a replay has not gone as its log says.
	ErrMismatch = errors.New("the replay departs from its log")
	// ErrFaulted refuses to save or hash a game that has a fault.
	ErrFaulted = errors.New("the game has faulted: reset or restore it first")
	// ErrClosed refuses to use a game after [Game.Close].
	ErrClosed = engine.ErrClosed
)

// Game is one running instance of a Form. Games are independent, and may run in
// different goroutines; one Game is not for concurrent use.
type Game struct {
	rules    *ir.Form
	instance *engine.Instance
	start    *wire.Start // of the last reset, until the game is stepped or restored
	moves    int         // how many resets, restores and steps it has taken
	recorder *Recorder
	shared   bool // a session plays it
}

// Fault is what ended a run, and where.
type Fault struct {
	Kind    string // such as "overflow" or "invariant"
	Tick    int
	File    string // relative to the folder of the Form's main file
	Line    int
	Message string
}

// String gives the fault as file:line: fault[kind] at tick N: message.
func (f *Fault) String() string {
	if f == nil {
		return "no fault"
	}
	return (&wire.Fault{Kind: ir.FaultKind(f.Kind), Tick: f.Tick, File: f.File, Line: f.Line, Message: f.Message}).String()
}

// New starts a game. The setup is an object, or nil for the defaults. The rules
// may fault before the first tick: see [Game.Fault].
func (f *Form) New(seed uint64, setup any) (*Game, error) {
	instance, err := f.module.Open()
	if err != nil {
		return nil, err
	}
	g := &Game{rules: f.rules, instance: instance}
	if _, err := g.Reset(seed, setup); err != nil {
		return nil, errors.Join(err, g.Close())
	}
	return g, nil
}

// Reset makes the game equal to a new one.
func (g *Game) Reset(seed uint64, setup any) (*Fault, error) {
	value, err := convert("setup", g.rules.Setup.Type, setup)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInput, err)
	}
	return g.reset(wire.Start{Seed: seed, Setup: value})
}

func (g *Game) reset(start wire.Start) (*Fault, error) {
	fault, err := g.begin(webassembly.Reset, start.Encode(g.rules), ErrInput)
	if err == nil {
		g.start = &start
	}
	return fault, err
}

// begin resets or restores, which ends a recording.
func (g *Game) begin(export string, payload []byte, refusal error) (*Fault, error) {
	endRecording := g.recorder.ending()
	fault, err := g.run(export, payload, refusal)
	if err == nil {
		endRecording()
	}
	return fault, err
}

// Step runs one tick. The inputs are a list with an object for each player, from
// player 0 on; a Form for one player also takes the object alone. What is nil or
// left out has its default, whatever it was in the tick before.
//
// A game that has a fault gives it again, and one that is finished stays as it is.
func (g *Game) Step(inputs any, events ...Event) (*Fault, error) {
	turn, err := convertTurn(g.rules, inputs, events)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInput, err)
	}
	return g.step(turn)
}

func (g *Game) step(turn wire.Turn) (*Fault, error) {
	recorded := g.recorder != nil && !g.Finished() && g.instance.Fault() == nil
	fault, err := g.run(webassembly.Step, turn.Encode(g.rules), ErrInput)
	if recorded && err == nil {
		_ = g.recorder.writer.Step(turn) // the recorder keeps its error, and the game goes on
	}
	return fault, err
}

// run calls an export that takes bytes and gives a status.
func (g *Game) run(export string, payload []byte, refusal error) (*Fault, error) {
	if g.shared {
		return nil, ErrShared
	}
	copy(g.instance.Buffer, payload)
	status := flat.Status(g.instance.Call(export, len(payload)))
	if status > flat.Faulted {
		return nil, fmt.Errorf("%w: %s", refusal, flat.Refusals[status])
	}
	g.start = nil
	if g.moves++; status == flat.Faulted {
		return g.Fault(), nil
	}
	return nil, g.instance.Err()
}

// Fault gives the fault that has ended the run, or nil. Until the game is reset
// or restored, it then shows initial values, and no entities or effects.
func (g *Game) Fault() *Fault { return publicFault(g.instance.Fault()) }

func publicFault(f *wire.Fault) *Fault {
	if f == nil {
		return nil
	}
	return &Fault{Kind: string(f.Kind), Tick: f.Tick, File: f.File, Line: f.Line, Message: f.Message}
}

// Tick gives the number of finished ticks.
func (g *Game) Tick() int { return int(g.instance.Call(webassembly.Tick)) }

// Finished reports whether the Form's chart has reached a final state at its root.
func (g *Game) Finished() bool { return g.instance.Call(webassembly.Finished) != 0 }

// Close ends a recording, and frees the game's memory, which the Form would otherwise hold on to.
// Afterwards methods give [ErrClosed], or zero values if they have no error.
func (g *Game) Close() (err error) {
	if g.shared {
		return ErrShared
	}
	if g.recorder != nil {
		err = g.recorder.Close()
	}
	return errors.Join(err, g.instance.Close())
}
