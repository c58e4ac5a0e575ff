package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/formc/formc/internal/export"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/ir"
)

type exportCommand struct {
	File   string `arg:"" help:"The Form."`
	Format string `placeholder:"gltf|usd" help:"The format. By default the output's extension decides."`
	Output string `short:"o" required:"" placeholder:"OUT" help:"A .gltf, .glb, .usda, .usd or .usdz file."`
	Log    string `placeholder:"LOG" help:"Take the game from a log."`
	Tick   *ticks `placeholder:"N" help:"The tick to write. By default the first."`
	To     *ticks `placeholder:"M" help:"Write an animation that ends at this tick."`
	Viewer ticks  `placeholder:"P" help:"The player whose scenes are written. The default is 0."`
	gameFlags
}

func (cmd *exportCommand) Run(ctx context.Context, c *console) error {
	format, err := export.FormatOf(cmd.Format, cmd.Output)
	if err != nil {
		return usageError{err}
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	run, err := cmd.game(c, forms[0])
	if err != nil {
		return err
	}
	var flaw error
	if run.Log != nil {
		flaw = c.noteFlaw(cmd.Log, run.Log)
	}
	shot, err := cmd.shot(run)
	if err != nil {
		return err
	}
	if run.Target, err = launch(ctx, c, target.Engine, forms); err != nil {
		return err
	}
	defer run.Target.Close()
	return cmp.Or(cmd.write(ctx, c, run, shot, format), flaw)
}

func (cmd *exportCommand) game(c *console, form *ir.Form) (*play.Run, error) {
	read := slices.Concat(form.Files, cmd.inputsFile(), []string{cmd.Log, cmd.Load})
	if err := cmp.Or(checkViewer(form, cmd.Viewer), outdir.CheckFile(cmd.Output, read...)); err != nil {
		return nil, err
	}
	switch {
	case cmd.Log == "":
		return cmd.run(c, form, math.MaxInt)
	case cmd.Seed != 0 || cmd.Setup != nil || cmd.Load != "" || cmd.Inputs != "none":
		return nil, usageError{errors.New("--seed, --setup, --load and --inputs cannot be used with --log: a log has its own")}
	}
	return replayOf(form, cmd.Log)
}

func (cmd *exportCommand) shot(run *play.Run) (export.Shot, error) {
	first := cmp.Or(cmd.Tick, new(ticks(run.Tick())))
	shot := export.Shot{First: int(*first), Last: int(*cmp.Or(cmd.To, first)), Viewer: int(cmd.Viewer)}
	switch source := cmp.Or(cmd.Log, cmd.Load); {
	case shot.Last < shot.First:
		return shot, usageError{fmt.Errorf("--to %d is before the first tick, %d", shot.Last, shot.First)}
	case shot.First < run.Tick():
		return shot, fmt.Errorf("%s starts at tick %d, after tick %d", source, run.Tick(), shot.First)
	case shot.First > run.End():
		return shot, fmt.Errorf("%s ends at tick %d, before tick %d", source, run.End(), shot.First)
	}
	return shot, nil
}

func (cmd *exportCommand) write(ctx context.Context, c *console, run *play.Run, shot export.Shot, format export.Format) error {
	progress := c.progress(cmd.File, min(shot.Last, run.End()))
	movie, fault, err := shot.Film(ctx, run, func(frame play.Frame) { progress(frame.Tick) })
	if _, mismatch := errors.AsType[*gamelog.Mismatch](err); mismatch || errors.Is(err, play.ErrRefused) {
		return fmt.Errorf("%s: %w", cmp.Or(cmd.Log, cmd.Load, cmd.File), err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", cmd.File, err)
	} else if fault != nil {
		c.note("%s", fault.Describe(run.Form))
		return status(finding)
	}
	if run.Form.View == nil {
		c.note("%s has no view, so its scenes are empty", cmd.File)
	}
	if movie.Last < shot.Last {
		c.note("the game ends at tick %d, before tick %d", movie.Last, shot.Last)
	}
	if err := format.Write(cmd.Output, movie); err != nil {
		return err
	}
	if movie.First == movie.Last {
		c.result("wrote tick %d to %s", movie.First, cmd.Output)
	} else {
		c.result("wrote ticks %d to %d to %s", movie.First, movie.Last, cmd.Output)
	}
	return nil
}
