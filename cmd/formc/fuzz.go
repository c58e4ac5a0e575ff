package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/search/fuzz"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/internal/work/perform"
)

type fuzzCommand struct {
	searchFlags
	Seconds    seconds `placeholder:"N" help:"How long to play. The default is 60, unless there is --ticks."`
	Ticks      *ticks  `placeholder:"N" help:"About how many ticks to play. With --jobs 1 the result is then the same each time."`
	First      bool    `help:"Stop at the first finding."`
	Seed       *seed   `placeholder:"S" help:"The seed of every game. By default each has its own."`
	SearchSeed seed    `placeholder:"S" help:"The seed of the search's own choices."`
	campaignFlags
}

type seconds time.Duration

func (s *seconds) UnmarshalText(text []byte) error {
	const most = 1e9
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil || !(0.001 <= n && n <= most) {
		return fmt.Errorf("expected a number of seconds above 0, found %q", text)
	}
	*s = seconds(n * float64(time.Second))
	return nil
}

func (cmd *fuzzCommand) Run(ctx context.Context, c *console) error {
	form, err := cmd.load(c)
	if err != nil {
		return err
	}
	if _, err = fuzz.Starts(form, nil, cmd.Setup); err != nil {
		return usageError{err}
	}
	spec := cmd.spec()
	spec.Form, err = perform.Pack(cmd.File, form)
	if err = cmp.Or(cmd.check(form.Files, false), err); err != nil {
		return err
	}
	shown := &campaign{console: c, findings: cmd.Output}
	return cmd.run(ctx, shown, spec.Job(int(cmd.Jobs), cmd.cpu()), nil, func(take func(work.Result) error) error {
		c.progress("building", -1)
		searcher, err := spec.Searcher(form)
		if err != nil {
			return err
		}
		show := c.meter()
		return searcher.Here(ctx, cmd.Jobs.orAll(), func(r fuzz.Result) {
			show(func() string {
				return fmt.Sprintf("%d ticks, %d leads, %s", r.Ticks, r.Leads, phrase.Plural(len(r.Findings), "finding"))
			})
		}, take)
	})
}

func (cmd *fuzzCommand) spec() perform.Fuzz {
	spec := perform.Fuzz{
		Goal: cmd.Goal, Setup: cmd.Setup, Seed: (*uint64)(cmd.Seed), SearchSeed: uint64(cmd.SearchSeed),
		Duration: time.Duration(cmd.Seconds), First: cmd.First, Memory: int64(cmd.Memory), Target: cmd.Target,
	}
	if cmd.Ticks != nil {
		spec.Ticks = max(int64(*cmd.Ticks), 1)
	} else if cmd.Seconds == 0 {
		spec.Duration = time.Minute
	}
	return spec
}
