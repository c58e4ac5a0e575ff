package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

type runCommand struct {
	File   string `arg:"" help:"The Form."`
	Target string `default:"wasm" help:"One of ${targets}."`
	Ticks  *ticks `placeholder:"N" help:"How many ticks to play, unless the game ends first. The default is 1000, or a whole trace."`
	gameFlags
	reportFlags
	Record    string `placeholder:"LOG" help:"Write a log of the game."`
	Keyframes ticks  `placeholder:"N" help:"Put a snapshot in the log every N ticks, for seeking."`
	HashEvery *ticks `placeholder:"N" help:"Put a hash in the log every N ticks. The default is 60."`
}

func (cmd *runCommand) Run(ctx context.Context, c *console) error {
	t, err := oneTarget(cmd.Target)
	if err != nil {
		return err
	}
	if cmd.Record == "" && (cmd.Keyframes != 0 || cmd.HashEvery != nil) {
		return usageError{errors.New("--keyframes and --hash-every need --record")}
	} else if cmd.HashEvery != nil && *cmd.HashEvery == 0 {
		return usageError{errors.New("--hash-every must be at least 1")}
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkViewer(forms[0], cmd.Viewer), cmd.checkFiles(forms[0])); err != nil {
		return err
	}
	run, err := cmd.run(c, forms[0], cmd.Ticks.orUsual())
	if err != nil {
		return err
	}
	forms[0] = cmd.needed(forms[0], t)
	run.Form = forms[0]
	if run.Target, err = launch(ctx, c, t, forms); err != nil {
		return err
	}
	defer run.Target.Close()
	if cmd.Record != "" {
		create := func() (io.WriteCloser, error) { return os.Create(cmd.Record) }
		run.Recording = &play.Recording{Open: create, Hashes: int(*cmp.Or(cmd.HashEvery, new(ticks))), Keyframes: int(cmd.Keyframes)}
	}
	last, err := run.Play(ctx, cmd.follow(c, run, run.End()))
	if err = cmp.Or(err, run.EndRecording()); err == nil {
		err = cmd.conclude(ctx, c, run, last, last.Summary())
	}
	return blameTarget(t.Name, err)
}

// checkFiles lets a save replace the game that was loaded, and no output any other file in use.
func (cmd *runCommand) checkFiles(form *ir.Form) error {
	read := append(cmd.inputsFile(), form.Files...)
	return cmp.Or(outdir.CheckFile(cmd.Save, read...), outdir.CheckFile(cmd.Record, append(read, cmd.Load, cmd.Save)...))
}

// blameTarget names the target before an error that is its own.
func blameTarget(name string, err error) error {
	if errors.Is(err, wire.ErrCrashed) || errors.Is(err, wire.ErrMalformed) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}
