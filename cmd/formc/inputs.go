package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/formc/formc/internal/gamecraft"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/saved"
	"github.com/formc/formc/ir"
)

const inputsHelp = "none, random, a file of JSON Lines, or a GameCraft-Bench trace."

// gameFlags say how a game starts, and who plays it.
type gameFlags struct {
	Seed   seed     `default:"0" help:"The seed of the game, and of random inputs."`
	Setup  []string `sep:"none" placeholder:"NAME=VALUE" help:"A setup value. May be repeated."`
	Load   string   `placeholder:"SNAPSHOT" help:"Go on from a saved game."`
	Inputs string   `default:"none" help:"${inputs}"`

	// What a file of inputs holds. It may be a pipe, and so is read only once.
	isRead  bool
	changes []play.Change
	trace   *gamecraft.Trace
}

// usualTicks asks for a run as long as its trace, or else of defaultTicks.
const usualTicks, defaultTicks = -1, 1000

func (t *ticks) orUsual() int {
	if t == nil {
		return usualTicks
	}
	return int(*t)
}

// run gives a run that still needs its Target.
func (f *gameFlags) run(c *console, form *ir.Form, ticks int) (_ *play.Run, err error) {
	if err := f.read(c, form); err != nil {
		return nil, err
	}
	run, usual := &play.Run{Form: form, Ticks: ticks}, defaultTicks
	if run.Origin, err = f.origin(form); err != nil {
		return nil, err
	}
	switch {
	case f.trace != nil:
		usual = f.trace.Ticks(form)
		run.Player, err = f.trace.Player(form, run.Origin)
	case f.Inputs == "random":
		run.Player = play.Random(form, uint64(f.Seed)).From(run.Tick())
	default:
		run.Player = play.Recorded(form, f.changes).From(run.Tick())
	}
	if ticks == usualTicks {
		run.Ticks = usual
	}
	return run, err
}

func (f *gameFlags) origin(form *ir.Form) (o gamelog.Origin, err error) {
	o.Seed = uint64(f.Seed)
	if f.Load == "" {
		if o.Setup, err = play.Setup(form, f.Setup); err != nil {
			return o, usageError{err}
		}
		return o, nil
	}
	if f.Setup != nil {
		return o, usageError{errors.New("--setup cannot be used with --load: a saved game has its own")}
	}
	game, err := saved.ReadFile(form, f.Load)
	if err != nil {
		return o, err
	}
	o.Setup, o.Snapshot = game.Setup, game.Snapshot
	return o, nil
}

// inputsFile lists the file that --inputs names, if it names one.
func (f *gameFlags) inputsFile() []string {
	if f.Inputs == "none" || f.Inputs == "random" {
		return nil
	}
	return []string{f.Inputs}
}

// read reads that file. A trace's scenario goes before the --setup flags, which override it.
func (f *gameFlags) read(c *console, form *ir.Form) error {
	if f.isRead || f.inputsFile() == nil {
		return nil
	}
	file, err := os.Open(f.Inputs)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()                              // it was only read
	head, _ := io.ReadAll(io.LimitReader(file, gamecraft.MaxSize+1)) // play.ReadFile meets any error again
	if gamelog.HasMagic(head) {
		return fmt.Errorf("%s is a log and no inputs file: formc replay plays it, and formc log show prints its inputs", f.Inputs)
	} else if gamecraft.Is(f.Inputs, head) {
		f.trace, err = gamecraft.Read(f.Inputs, head)
	} else {
		f.changes, err = play.ReadFile(form, f.Inputs, io.MultiReader(bytes.NewReader(head), file))
	}
	if f.isRead = true; err != nil {
		c.note("%v", err)
		return status(finding)
	}
	if f.trace == nil || f.trace.Scenario == "" || f.Load != "" {
		return nil
	}
	if assignment, ok := gamecraft.Scenario(form, f.trace.Scenario); ok {
		f.Setup = append([]string{assignment}, f.Setup...)
	} else {
		c.note("%s: the scenario %.40q is no setup of %s, which starts as usual", f.Inputs, f.trace.Scenario, form.Name)
	}
	return nil
}
