package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/verify"
	"github.com/formc/formc/internal/work/perform"
	"github.com/formc/formc/internal/work/tally"
	"github.com/formc/formc/ir"
)

type verifyCommand struct {
	searchFlags
	Depth  *ticks `placeholder:"N" help:"How many ticks deep to search. By default it goes on until the memory is used up."`
	Seed   seed   `default:"0" help:"The seed of the game."`
	Events ticks  `default:"1" help:"The most host events to give in one tick."`
}

func (cmd *verifyCommand) Run(ctx context.Context, c *console) error {
	if cmd.Events > ir.MaxHostEvents {
		return usageError{fmt.Errorf("--events: a tick takes at most %d", ir.MaxHostEvents)}
	}
	form, err := cmd.load(c)
	if err != nil {
		return err
	}
	options := cmd.options(c)
	if options.Start.Setup, err = play.Setup(form, cmd.Setup); err != nil {
		return usageError{err}
	}
	defer debug.SetGCPercent(debug.SetGCPercent(20)) // so that garbage adds little to --memory
	c.progress("building", -1)
	result, err := verify.Run(ctx, form, options)
	if _, refused := errors.AsType[verify.TooManyTurns](err); refused {
		return usageError{fmt.Errorf("%s: %w\nNarrow the ranges, or use formc fuzz", cmd.File, err)}
	} else if err != nil {
		return err
	}
	if result.End == verify.Found {
		if err := cmd.report(c, form, result.Finding); err != nil {
			return err
		}
		c.result("no shorter game does that%s", cmd.bound(form))
		return failIf(cmd.Goal == nil)
	}
	cmd.conclude(c, form, result)
	start := play.Assignments(form, options.Start.Setup)
	if result.Draws {
		start = append(start, fmt.Sprint("seed ", cmd.Seed))
	}
	if start != nil {
		c.result("  only games that start with %s were searched", strings.Join(start, ", "))
	}
	return failIf(cmd.Goal != nil)
}

func (cmd *verifyCommand) options(c *console) verify.Options {
	show := c.meter()
	options := verify.Options{Depth: math.MaxInt, Events: int(cmd.Events), Memory: int64(cmd.Memory), Jobs: cmd.Jobs.orAll(), Target: cmd.Target}
	if options.Start.Seed = uint64(cmd.Seed); cmd.Depth != nil {
		options.Depth = int(*cmd.Depth)
	}
	options.Progress = func(r verify.Result) {
		show(func() string { return fmt.Sprintf("depth %d: %s", r.Depth, phrase.Plural(r.States, "state")) })
	}
	return options
}

// bound names the limit on host events, if the Form has any.
func (cmd *verifyCommand) bound(form *ir.Form) string {
	if len(facade.HostEvents(form)) == 0 {
		return ""
	}
	return fmt.Sprintf(", with at most %s in a tick", phrase.Plural(int(cmd.Events), "host event"))
}

func (cmd *verifyCommand) conclude(c *console, form *ir.Form, r verify.Result) {
	all, some := "holds in all %d reachable states%s", "holds to depth %d%s"
	if cmd.Goal != nil {
		all, some = "the goal is met in none of the %d reachable states%s", "the goal is not met up to depth %d%s"
	}
	if r.Faults {
		c.note(tally.FaultsOnTheWay)
	}
	if r.End == verify.Exhausted {
		c.result(all, r.States, cmd.bound(form))
		if r.Positions < r.States {
			c.result("  they are %d positions, leaving aside which buttons are held down", r.Positions)
		}
		return
	}
	c.result(some, r.Depth, cmd.bound(form))
	cause := map[verify.End]string{verify.Interrupted: "an interrupt", verify.TooDeep: "--depth", verify.OutOfMemory: "--memory"}[r.End]
	c.result("  %s stopped the search after %s; nothing is known of longer games", cause, phrase.Plural(r.States, "state"))
	if r.TickRead != nil {
		at := r.TickRead.Position()
		c.result("  %s:%d: this reads the tick in full, so states of different ticks never merge", form.Files[at.File], at.Line)
	}
}

// report prints a finding and saves it.
func (cmd *verifyCommand) report(c *console, form *ir.Form, found *search.Finding) error {
	source, changed := perform.Pack(cmd.File, form) // a long search leaves time for an edit, which must not cost the finding
	record, err := found.Record(func(test string) bool { return changed == nil && source.Accepts(test) })
	if err != nil {
		return err
	}
	text, _, _, err := record.Show(cmd.Output)
	c.result("%s", text)
	return err
}
