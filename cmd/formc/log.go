package main

import (
	"errors"
	"fmt"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/play"
)

type logCommand struct {
	Show logShowCommand `cmd:"" help:"Print a log's inputs and host events as an inputs file."`
	Info logInfoCommand `cmd:"" help:"Say what a log holds, and how its game started."`
}

// logArguments name a log, which describes itself. A Form before it is only checked against it.
type logArguments struct {
	Files []string `arg:"" name:"log" help:"The log. A Form may stand before it, and must then have its rules."`
}

func (a logArguments) path() string { return a.Files[len(a.Files)-1] }

func (a logArguments) read(c *console) (*gamelog.Log, error) {
	switch len(a.Files) {
	case 1:
		return gamelog.ReadFile(a.path())
	case 2:
		forms, err := c.load(a.Files[0])
		if err != nil {
			return nil, err
		}
		run, err := replayOf(forms[0], a.path())
		if err != nil {
			return nil, err
		}
		return run.Log, nil
	}
	return nil, usageError{errors.New("this command takes one log at a time")}
}

type logShowCommand struct{ logArguments }

func (cmd *logShowCommand) Run(c *console) error {
	log, err := cmd.read(c)
	if err != nil {
		return err
	}
	for line := range play.Lines(log) {
		c.result("%s", line)
	}
	return c.noteFlaw(cmd.path(), log)
}

type logInfoCommand struct{ logArguments }

func (cmd *logInfoCommand) Run(c *console) error {
	log, err := cmd.read(c)
	if err != nil {
		return err
	}
	row := func(name, format string, args ...any) { c.result("%-10s %s", name, fmt.Sprintf(format, args...)) }
	row("form", "%q, %s, %d ticks a second", log.Outline.Name, phrase.Plural(log.Outline.Players, "player"), log.Outline.Rate)
	row("rules", "%x", log.Rules)
	if log.Snapshot == nil {
		row("start", "--seed %d%s", log.Seed, phrase.Flags("--setup", play.Assignments(log.Outline, log.Setup)...))
	} else {
		row("start", "a saved game")
	}
	row("ticks", "%d to %d", log.First, log.Last)
	row("hashes", "%d", len(log.Hashes))
	row("keyframes", "%d", len(log.Keyframes))
	if log.Fault != "" {
		row("fault", "%s", log.Fault)
	}
	return c.noteFlaw(cmd.path(), log)
}
