// Command planted times fuzz on the bugs of package planted. docs/search.md describes it.
package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/signal"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	"github.com/formc/formc/internal/search/fuzz"
	"github.com/formc/formc/internal/search/planted"
	"github.com/formc/formc/ir"
)

type command struct {
	Only     *regexp.Regexp `default:"." help:"The bugs whose names match this."`
	Examples string         `default:"examples" help:"The folder of the games."`
	Limit    time.Duration  `default:"1m" help:"How long fuzz may play for each bug."`
	Random   time.Duration  `help:"How long random play then tries for each bug."`
	Seed     uint64         `help:"The seed of the searches."`
	Jobs     int            `default:"2" help:"How many cores to use."`
}

func main() {
	parsed := kong.Parse(&command{}, kong.Description("Plant bugs in the example games, and fuzz for each."))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	tried, found := 0, 0
	for _, bug := range planted.Bugs() {
		if !c.Only.MatchString(bug.Name) || ctx.Err() != nil {
			continue
		}
		form, _, err := bug.Plant(c.Examples)
		if err != nil {
			return err
		}
		hit, err := c.fuzz(ctx, bug, form)
		if err == nil && c.Random > 0 {
			err = c.playAtRandom(ctx, form)
		}
		if err != nil {
			return err
		}
		if tried++; hit {
			found++
		}
	}
	fmt.Printf("found %d of %d\n", found, tried)
	return nil
}

func (c *command) fuzz(ctx context.Context, bug planted.Bug, form *ir.Form) (hit bool, err error) {
	starts, err := fuzz.Starts(form, nil, nil)
	if err != nil {
		return false, err
	}
	began := time.Now()
	fuzzer, err := fuzz.New(form)
	if err != nil {
		return false, err
	}
	r, err := fuzzer.Run(ctx, fuzz.Options{
		Seed: c.Seed, Start: starts, Duration: c.Limit, First: true, Memory: 1 << 30, Jobs: c.Jobs, Shrinking: fuzz.DefaultShrinking,
	})
	outcome := "not found"
	if len(r.Findings) > 0 {
		hit = bug.Causes(r.Findings[0])
		outcome = fmt.Sprintf("%s at tick %d", r.Findings[0].Kind, r.Findings[0].Tick)
	}
	fmt.Printf("%-48s %5.1f s %11d ticks  %s\n", bug.Name, time.Since(began).Seconds(), r.Ticks, outcome)
	return hit, err
}

func (c *command) playAtRandom(ctx context.Context, form *ir.Form) error {
	ctx, stop := context.WithTimeout(ctx, c.Random)
	defer stop()
	var players errgroup.Group
	var total atomic.Int64
	var hit atomic.Bool
	began := time.Now()
	for job := range uint64(c.Jobs) {
		players.Go(func() error {
			faulted, ticks, err := planted.PlayAtRandom(ctx, form, c.Seed+job<<32, math.MaxInt64)
			if total.Add(ticks); faulted {
				hit.Store(true)
				stop()
			}
			return err
		})
	}
	err := players.Wait()
	fmt.Printf("%-48s %5.1f s %11d ticks  faulted: %t\n", "  random play", time.Since(began).Seconds(), total.Load(), hit.Load())
	return err
}
