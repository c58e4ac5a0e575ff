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

// The refusals, for [errors.Is]. The error that wraps one tells the cause.
var (
	// ErrInput refuses a setup, an input or a host event that does not fit the Form.
	ErrInput = errors.New("bad input")
	// ErrSnapshot refuses a snapshot that is damaged or has another layout.
	ErrSnapshot = errors.New("bad snapshot")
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
	return g.run(webassembly.Reset, wire.Start{Seed: seed, Setup: value}.Encode(g.rules), ErrInput)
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
	return g.run(webassembly.Step, turn.Encode(g.rules), ErrInput)
}

// run calls an export that takes bytes and gives a status.
func (g *Game) run(export string, payload []byte, refusal error) (*Fault, error) {
	copy(g.instance.Buffer, payload)
	switch status := flat.Status(g.instance.Call(export, len(payload))); status {
	case flat.Done:
		return nil, g.instance.Err()
	case flat.Faulted:
		return g.Fault(), nil
	default:
		return nil, fmt.Errorf("%w: %s", refusal, flat.Refusals[status])
	}
}

// Fault gives the fault that has ended the run, or nil. Until the game is reset
// or restored, it then shows initial values, and no entities or effects.
func (g *Game) Fault() *Fault {
	f := g.instance.Fault()
	if f == nil {
		return nil
	}
	return &Fault{Kind: string(f.Kind), Tick: f.Tick, File: f.File, Line: f.Line, Message: f.Message}
}

// Tick gives the number of finished ticks.
func (g *Game) Tick() int { return int(g.instance.Call(webassembly.Tick)) }

// Finished reports whether the Form's chart has reached a final state at its root.
func (g *Game) Finished() bool { return g.instance.Call(webassembly.Finished) != 0 }

// Close frees the game's memory, which the Form would otherwise hold on to.
// Afterwards methods give [ErrClosed], or zero values if they have no error.
func (g *Game) Close() error { return g.instance.Close() }
