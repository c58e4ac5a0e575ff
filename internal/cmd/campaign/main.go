// Command campaign compares the targets on generated Forms and charts.
// docs/conformance.md describes it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"

	"github.com/formc/formc/internal/campaign"
	"github.com/formc/formc/internal/generate"
)

type command struct {
	Forms   uint     `default:"5000" help:"How many random Forms to run."`
	Charts  uint     `default:"2000" help:"How many random charts to run."`
	Layered uint     `help:"How many random Forms with a script and a view to run."`
	Strict  uint     `help:"How many random Forms on floats to run."`
	Crowds  uint     `help:"How many random Forms with enough entities for a spatial index to run."`
	Forks   uint     `help:"How many random Forms with parallel loops and blocks to run. FORMC_THREADS=always puts them all on threads."`
	Maths   uint     `help:"How many random Forms that call the game maths to run."`
	Seed    uint64   `help:"The seed of the first program of each sort."`
	Targets []string `default:"all" help:"The targets to compare, the baseline first."`
	Ticks   int      `default:"30" help:"Ticks of random play for each program."`
	Batch   int      `default:"100" help:"How many programs share a build."`
	Jobs    int      `default:"2" help:"How many batches are under way at once."`
	Shrink  bool     `help:"Shrink each program that has a problem. Each step is a build, so name just two targets."`
	Out     string   `type:"path" help:"The folder for programs that have a problem. The default is a new temporary one."`
}

func main() {
	parsed := kong.Parse(&command{}, kong.Description("Compare the targets on generated programs."))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return errors.Join(
		c.run(ctx, "form", generate.Form, c.Forms),
		c.run(ctx, "chart", generate.Chart, c.Charts),
		c.run(ctx, "layered-form", generate.Layered, c.Layered),
		c.run(ctx, "strict-form", generate.Strict, c.Strict),
		c.run(ctx, "crowd", generate.Crowd, c.Crowds),
		c.run(ctx, "parallel", generate.Parallel, c.Forks),
		c.run(ctx, "maths-form", generate.Maths, c.Maths),
	)
}

func (c *command) run(ctx context.Context, sort string, generator func(uint64) string, count uint) error {
	if count == 0 {
		return nil
	}
	settings := campaign.Campaign{Targets: c.Targets, Ticks: c.Ticks, Batch: c.Batch, Jobs: c.Jobs}
	var summary campaign.Summary
	var unsaved error
	start := time.Now()
	err := settings.Run(ctx, campaign.Programs(sort, generator, c.Seed, int(count)), func(v campaign.Verdict) {
		if summary.Add(v); summary.Programs%500 == 0 {
			fmt.Fprintf(os.Stderr, "%d of %d %ss\n", summary.Programs, count, sort)
		}
		if v.Problem == "" {
			return
		}
		if c.Shrink {
			v = settings.Shrink(ctx, v)
		}
		fmt.Printf("%s: %s\n%s\n", v.Name, v.Problem, v.Source)
		unsaved = errors.Join(unsaved, c.save(v.Program))
	})
	if err != nil {
		return err
	}
	fmt.Printf("%ss in %v: %v\n", sort, time.Since(start).Round(time.Second), &summary)
	if summary.Problems > 0 {
		return errors.Join(fmt.Errorf("the %ss with a problem are in %s", sort, c.Out), unsaved)
	}
	return nil
}

func (c *command) save(p campaign.Program) (err error) {
	if c.Out == "" {
		c.Out, err = os.MkdirTemp("", "formc-campaign-")
	} else {
		err = os.MkdirAll(c.Out, 0o777)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Out, p.Name+".form"), []byte(p.Source), 0o666)
}
