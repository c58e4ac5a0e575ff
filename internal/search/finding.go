package search

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// The kinds of finding that are no faults.
const (
	SoftLock ir.FaultKind = "soft-lock"
	Goal     ir.FaultKind = "goal"
)

// Finding is a game that ends in a fault, a soft-lock or the goal.
type Finding struct {
	wire.Fault
	Start wire.Start
	Tape  Tape
	// Unproved marks a soft-lock in which only some of the turns were tried.
	Unproved bool

	build *Build
}

// Sort is what findings are merged by.
type Sort struct {
	Kind ir.FaultKind
	File string
	Line int
}

// Sort gives the finding's kind and line.
func (f *Finding) Sort() Sort { return Sort{f.Kind, f.File, f.Line} }

// Finding describes the game as it is now, after a halt. One that is Paused
// counts as soft-locked. The caller fills in the start and the tape.
func (g *Game) Finding(halt Halt) *Finding {
	fault, tick := g.machine.status()
	if halt == Failed {
		return &Finding{Fault: *g.module.FaultAt(fault, tick), build: g.Build}
	}
	f := &Finding{Fault: wire.Fault{Kind: Goal, Tick: tick}, build: g.Build}
	if halt == Met {
		return f
	}
	at, where := g.Form.Pos, ""
	if leaves := activeLeaves(g.Form.Chart, g.Decoded().Chart); leaves != nil {
		at, where = leaves[0].Pos, " in "+strings.Join(stateNames(leaves), ", ")
	}
	f.Kind, f.File, f.Line = SoftLock, relativeName(g.Form, at), int(at.Line)
	f.Message = "no input changes anything" + where + ", and the game has not ended in a `final` state"
	return f
}

// Decoded gives the state as values.
func (g *Game) Decoded() *state.State {
	decoded, err := state.NewCodec(g.Form).Decode(g.State())
	if err != nil {
		panic(err) // the game wrote them
	}
	return decoded
}

func activeLeaves(chart *ir.Chart, ages state.Chart) (leaves []*ir.State) {
	for _, s := range chart.States[1:] {
		if ages.IsActive(s) && len(s.Children) == 0 {
			leaves = append(leaves, s)
		}
	}
	return leaves
}

func stateNames(states []*ir.State) (names []string) {
	for _, s := range states {
		names = append(names, s.Name)
	}
	return names
}

func relativeName(form *ir.Form, at ir.Pos) string {
	name, err := filepath.Rel(filepath.Dir(form.Files[0]), form.Files[at.File])
	if err != nil {
		return filepath.Base(form.Files[at.File])
	}
	return filepath.ToSlash(name)
}

// String gives the finding on one line.
func (f *Finding) String() string {
	form := f.build.Form
	switch f.Kind {
	case Goal:
		return fmt.Sprintf("%s: the goal holds at tick %d", form.Files[0], f.Tick)
	case SoftLock:
		format := "%s:%d: soft-lock at tick %d: %s"
		if f.Unproved {
			format = "%s:%d: possible soft-lock at tick %d: %s, as far as was tried"
		}
		return fmt.Sprintf(format, filepath.Join(filepath.Dir(form.Files[0]), f.File), f.Line, f.Tick, f.Message)
	}
	return f.Describe(form)
}

// Log gives the finding's game as a log.
func (f *Finding) Log() ([]byte, error) {
	g, err := f.build.Open()
	if err != nil {
		return nil, err
	}
	defer g.Close()
	g.Reset(f.Start)
	var log bytes.Buffer
	save := func() []byte { return bytes.Clone(g.wasm.Buffer[:g.wasm.call(webassembly.Save)]) }
	w, err := gamelog.NewWriter(&log, g.Form, gamelog.Origin{Start: f.Start}, gamelog.Options{Save: save})
	if err != nil {
		return nil, err
	}
	for run := range f.Tape.Runs() {
		turn, tick := decodeTurn(g.Form, run.Turn), TapeOf(Run{run.Turn, 1})
		for range run.Ticks {
			g.Play(context.Background(), tick, nil) // even after an interrupt, so as to keep what was found
			_ = w.Step(turn)                        // Close gives the error too
		}
	}
	err = w.Close(g.wasm.Fault())
	return log.Bytes(), err
}

func decodeTurn(form *ir.Form, payload []byte) wire.Turn {
	turn, err := wire.DecodeTurn(form, payload)
	if err != nil {
		panic(err) // a search makes only sound turns
	}
	return turn
}
