package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/internal/work/perform"
	"github.com/formc/formc/ir"
)

type conformCommand struct {
	Files         []string `arg:"" name:"file" help:"The Forms."`
	Targets       []string `aliases:"target" placeholder:"T" help:"Some of ${targets}, or all. By default, those whose tools are installed."`
	Against       string   `default:"reference" help:"The target with which the others are compared."`
	Arch          string   `default:"native" enum:"native,arm64" help:"With arm64, go, rust and c are built for ARM64 and run emulated, and are the default targets."`
	Ticks         *ticks   `placeholder:"N" help:"How many ticks to play of each Form, over as many games as that takes. The default is 1000, or a whole log or trace."`
	Seed          seed     `default:"0" help:"The seed of the first game. Each later game takes the next."`
	Log           string   `placeholder:"LOG" help:"Play the game in a log, in place of random ones."`
	Inputs        string   `default:"random" help:"${inputs} With any but random, one game is played."`
	Setup         []string `sep:"none" placeholder:"NAME=VALUE" help:"A setup value of that game. May be repeated."`
	SceneEvery    ticks    `default:"1" placeholder:"N" help:"Compare scenes every N ticks, or for 0 never. The default is 1."`
	SnapshotEvery ticks    `placeholder:"N" help:"Every N ticks, compare snapshots too and go on from a restored one."`
	Timeout       timeout  `default:"30s" help:"How long a target may take over one tick before it counts as hung."`
	pixelFlags
	Optimize bool `help:"Build slowly and play fast. A tick that hangs on wasm or rust-wasm then cannot be stopped."`
	campaignFlags
}

func (cmd *conformCommand) Run(ctx context.Context, c *console) error {
	if cmd.pixelFlags != (pixelFlags{}) {
		if cmd.asked() {
			return usageError{errors.New("--pixels runs only here, and reports only as text")}
		}
		return cmd.comparePixels(ctx, c)
	}
	if err := cmd.check(append([]string{cmd.Log, cmd.Inputs}, cmd.Files...), true); err != nil {
		return err
	}
	names, err := cmd.targets(c)
	if err != nil {
		return err
	}
	forms, err := c.load(cmd.Files...)
	if err != nil {
		return err
	}
	p, damage, err := cmd.play(c, forms)
	if err != nil {
		return err
	}
	plays, err := cmd.plays(ctx, c, forms, p)
	if err != nil {
		return err
	}
	spec := perform.Conform{
		Against: names[0], Targets: names[1:], CPUs: cmd.CPU, Timeout: time.Duration(cmd.Timeout), Optimize: cmd.Optimize,
		Log: cmd.Log, Inputs: cmd.Inputs, Setup: cmd.Setup, Damage: damage,
	}
	for _, form := range forms {
		spec.Files = append(spec.Files, form.Files[0])
	}
	var sources []perform.Source
	if cmd.Temporal != "" {
		if sources, err = perform.PackAll(cmd.Files, forms); err != nil {
			return err
		}
	}
	return cmd.run(ctx, &campaign{console: c}, spec.Job(), spec.Units(sources, plays), func(take func(work.Result) error) error {
		c.progress("building", -1)
		return spec.Here(ctx, forms, func(form int) conformance.Play {
			plays[form].Progress = c.progress(cmd.Files[form], plays[form].Ticks)
			return plays[form]
		}, take)
	})
}

// play refuses a log before anything is built.
func (cmd *conformCommand) play(c *console, forms []*ir.Form) (p conformance.Play, damage string, err error) {
	p = conformance.Play{Ticks: 1000, Seed: uint64(cmd.Seed), SceneEvery: cmp.Or(int(cmd.SceneEvery), -1), SnapshotEvery: int(cmd.SnapshotEvery)}
	if cmd.Log != "" && (cmd.Inputs != "random" || cmd.Seed != 0) {
		return p, "", usageError{errors.New("--seed and --inputs cannot be used with --log: a log has its own")}
	} else if cmd.Setup != nil && cmd.Inputs == "random" {
		return p, "", usageError{errors.New("--setup needs --inputs: random play draws its own, and a log has one")}
	}
	if cmd.Log != "" {
		var run *play.Run
		for _, form := range forms {
			if run, err = replayOf(form, cmd.Log); err != nil {
				return p, "", err
			}
		}
		if p.Ticks = run.Ticks; c.noteFlaw(cmd.Log, run.Log) != nil {
			damage = run.Log.Soundness()
		}
		p.Log, err = os.ReadFile(cmd.Log)
	}
	if cmd.Ticks != nil {
		p.Ticks = int(*cmd.Ticks)
	}
	return p, damage, err
}

// plays gives each Form its play. Inputs that are not random become a log, by a game on the baseline.
func (cmd *conformCommand) plays(ctx context.Context, c *console, forms []*ir.Form, p conformance.Play) ([]conformance.Play, error) {
	plays := slices.Repeat([]conformance.Play{p}, len(forms))
	if cmd.Inputs == "random" {
		return plays, nil
	}
	baseline, err := oneTarget(cmd.Against)
	if err != nil {
		return nil, err
	}
	for i, form := range forms {
		run, err := (&gameFlags{Seed: cmd.Seed, Setup: cmd.Setup, Inputs: cmd.Inputs}).run(c, form, cmd.Ticks.orUsual())
		if err != nil {
			return nil, err
		}
		if run.Target, err = launch(ctx, c, baseline, forms[i:i+1]); err != nil {
			return nil, err
		}
		plays[i].Ticks = run.Ticks
		plays[i].Log, err = run.Record(ctx)
		if run.Target.Close(); err != nil {
			return nil, blameTarget(baseline.Name, err)
		}
	}
	return plays, nil
}

// targets gives the names of the targets to play on, the baseline first.
func (cmd *conformCommand) targets(c *console) ([]string, error) {
	if _, err := oneTarget(cmd.Against); err != nil {
		return nil, err
	}
	wanted, err := cmd.wanted(c)
	if err != nil {
		return nil, usageError{err}
	}
	targets, err := target.Named(append([]string{cmd.Against}, wanted...)...)
	if err == nil && len(targets) == 1 {
		err = errors.New("there is no other target to compare with " + cmd.Against)
	}
	if err != nil {
		return nil, usageError{err}
	}
	return target.Names(targets), nil
}

func (cmd *conformCommand) wanted(c *console) ([]string, error) {
	switch {
	case cmd.Arch == "arm64":
		return target.OnARM64(cmd.Targets...)
	case cmd.Targets == nil:
		return installed(c), nil
	}
	return cmd.Targets, nil
}

func installed(c *console) (names []string) {
	for _, t := range target.All {
		if err := t.Check(); err != nil {
			c.note("skipping %v", err)
		} else {
			names = append(names, t.Name)
		}
	}
	return names
}
