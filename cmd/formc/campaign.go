package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/internal/work/perform"
	"github.com/formc/formc/internal/work/tally"
)

// tallyFlags say in which formats a campaign reports.
type tallyFlags struct {
	JSON  bool   `help:"Print the report as JSON."`
	JUnit string `name:"junit" placeholder:"FILE" help:"Write the report as JUnit XML too."`
}

// clusterFlags say where a cluster is.
type clusterFlags struct {
	Temporal string `group:"cluster" placeholder:"HOST:PORT" help:"The Temporal server of a cluster."`
	Store    string `group:"cluster" placeholder:"DIR|s3://BUCKET" help:"Where the cluster's files go. The default is FORMC_STORE, or else a folder in the cache."`
}

// campaignFlags are what conform, fuzz, replay and diff share.
type campaignFlags struct {
	tallyFlags
	clusterFlags
	Queue     string   `group:"cluster" placeholder:"NAME" help:"Use the workers that were started with this --queue."`
	CPU       []string `group:"cluster" placeholder:"ARCH" help:"Use only workers with this CPU, such as amd64 or arm64. conform takes several, and plays on each."`
	Detach    bool     `group:"cluster" help:"Print the campaign's ID, and leave it running."`
	LostAfter timeout  `group:"cluster" placeholder:"D" help:"How long a worker may be silent before its units go to another. The default is 30s."`
}

// logsFlags are those of a campaign over logs.
type logsFlags struct {
	campaignFlags
	Jobs    cores   `placeholder:"N" help:"With many logs, how many local cores to use. The default is all."`
	Timeout timeout `placeholder:"D" help:"With many logs, how long one may take. The default is 1h."`
}

const defaultQueue = "formc"

// asked tells whether any of the flags is given.
func (f *campaignFlags) asked() bool {
	return f.JSON || f.JUnit != "" || f.Temporal != "" || f.clustered()
}

func (f *logsFlags) asked() bool { return f.campaignFlags.asked() || f.Jobs != 0 || f.Timeout != 0 }

func (f *campaignFlags) clustered() bool {
	return f.Store != "" || f.Queue != "" || f.CPU != nil || f.Detach || f.LostAfter != 0
}

// check takes the files that the command reads, and whether it can play on several sorts of CPU.
func (f *campaignFlags) check(read []string, severalCPUs bool) (err error) {
	f.CPU, err = work.CPUs(f.CPU)
	switch {
	case err != nil:
	case f.Temporal == "" && f.clustered():
		err = errors.New("--store, --queue, --cpu, --detach and --lost-after need --temporal")
	case f.Detach && (f.JSON || f.JUnit != ""):
		err = errors.New("with --detach there is no report yet: give --json or --junit to formc attach")
	case len(f.CPU) > 1 && !severalCPUs:
		err = errors.New("--cpu: only conform takes several")
	case f.LostAfter != 0 && time.Duration(f.LostAfter) < time.Second:
		err = errors.New("--lost-after: expected at least 1s")
	default:
		return outdir.CheckFile(f.JUnit, read...)
	}
	return usageError{err}
}

func (f *campaignFlags) cpu() string { return cmp.Or(f.CPU...) }

func (f *clusterFlags) request() (r work.Request, err error) {
	r = work.Request{Address: f.Temporal, Store: cmp.Or(f.Store, os.Getenv("FORMC_STORE"))}
	if r.Store == "" {
		r.Store, err = toolchain.CacheDir()
		r.Store = filepath.Join(r.Store, "store")
	}
	return r, err
}

// campaign is one of them, as the console shows it.
type campaign struct {
	*console
	tallyFlags
	findings string // the folder for those of a search
	tally    *tally.Tally
}

func (c *campaign) begin(job work.Job) (err error) {
	options := tally.Options{
		Print: func(text string) { c.result("%s", text) }, Note: func(text string) { c.note("%s", text) }, JUnit: c.JUnit, Findings: c.findings,
	}
	if c.JSON {
		options.JSON = c.out
	}
	c.tally, err = tally.New(job, options)
	return err
}

// take flushes, so that an interrupt keeps what is known so far.
func (c *campaign) take(results ...work.Result) error {
	for _, result := range results {
		if err := c.tally.Take(result); err != nil {
			return err
		}
	}
	return c.flush()
}

func (c *campaign) end(ctx context.Context, err error) error {
	if ctx.Err() != nil && err != nil {
		err = errors.New("interrupted")
	} else if ctx.Err() != nil {
		err = work.ErrCancelled // a search that has ended with what it knows
	}
	found := false
	if c.tally != nil {
		found, err = c.tally.Close(err)
	}
	if errors.Is(err, work.ErrCancelled) && ctx.Err() == nil {
		c.note("formc: %v", err)
		return status(interrupted)
	}
	return cmp.Or(err, failIf(found))
}

// run does a job on the cluster, or else with here.
func (f *campaignFlags) run(ctx context.Context, c *campaign, job work.Job, units work.Units, here func(take func(work.Result) error) error) error {
	if c.tallyFlags = f.tallyFlags; !f.Detach {
		if err := c.begin(job); err != nil {
			return err
		}
	}
	if f.Temporal == "" {
		return c.end(ctx, here(func(result work.Result) error { return c.take(result) }))
	}
	request, err := f.request()
	request.Start, request.Queue, request.Detach = &job, cmp.Or(f.Queue, defaultQueue), f.Detach
	if request.LostAfter = cmp.Or(time.Duration(f.LostAfter), 30*time.Second); err == nil {
		err = c.follow(ctx, f.clusterFlags, request, units)
	}
	return c.end(ctx, err)
}

func (c *campaign) follow(ctx context.Context, where clusterFlags, request work.Request, units work.Units) error {
	id, show := request.Attach, c.meter()
	err := work.HandOver(ctx, request, units, func(e work.Event) error {
		switch {
		case e.Note != "":
			c.note("%s", e.Note)
		case e.Progress != nil:
			show(func() string { return fmt.Sprintf("%d of %d %s", e.Progress.Done, e.Progress.Total, e.Progress.What) })
		case e.Started != "" && request.Detach:
			c.result("%s", e.Started)
		case e.Started != "":
			id = e.Started
			c.note("started the campaign %s", id)
		case e.Job != nil:
			return c.begin(*e.Job)
		case e.Results != nil:
			return c.take(e.Results...)
		}
		return nil
	})
	if ctx.Err() != nil && err != nil && id != "" {
		named := phrase.Quote(id) + phrase.Flags("--temporal", where.Temporal)
		c.note("the campaign goes on\n  to follow it: formc attach %s%s\n  to end it: formc cancel %[1]s", named, phrase.Flags("--store", where.Store))
	}
	return err
}

// run checks some logs, each in a process of its own core's or on the cluster.
func (f *logsFlags) run(ctx context.Context, c *console, paths []string, jobOf func(perform.Logs) work.Job) error {
	logs := perform.Logs{Paths: paths, Timeout: cmp.Or(time.Duration(f.Timeout), time.Hour), CPU: f.cpu()}
	job := jobOf(logs)
	return f.campaignFlags.run(ctx, &campaign{console: c}, job, logs.Units, func(take func(work.Result) error) error {
		program, err := os.Executable()
		if err != nil {
			return err
		}
		done, show := 0, c.meter()
		c.progress("building", -1)
		return work.Run(ctx, program, job, logs.Units, f.Jobs.orAll(), func(result work.Result) error {
			done++
			defer show(func() string { return fmt.Sprintf("%d of %d logs done", done, len(paths)) })
			return take(result)
		})
	})
}
