package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"runtime"
	"slices"

	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/internal/work/perform"
)

type workerCommand struct {
	clusterFlags
	Queue   string   `placeholder:"NAME" help:"Take only the campaigns that were started with this --queue."`
	Targets []string `aliases:"target" placeholder:"T" help:"Offer some of ${targets}, or all. By default, those whose tools are installed."`
	Jobs    cores    `placeholder:"N" help:"How many cores to use. The default is all."`
}

func (cmd *workerCommand) Run(ctx context.Context, c *console) error {
	offer, err := cmd.offer(c)
	if err != nil {
		return err
	}
	request, err := cmd.request()
	if err != nil {
		return err
	}
	request.Work, request.Queue = &offer, cmp.Or(cmd.Queue, defaultQueue)
	if err := (&campaign{console: c}).follow(ctx, cmd.clusterFlags, request, nil); err != nil {
		return err
	}
	return status(fine)
}

func (cmd *workerCommand) offer(c *console) (o work.Offer, err error) {
	o = work.Offer{CPU: runtime.GOARCH, Cores: cmd.Jobs.orAll()}
	if o.Program, err = os.Executable(); err != nil {
		return o, err
	} else if cmd.Targets == nil {
		emulated := slices.DeleteFunc(slices.Clone(target.ARM64), func(t target.Target) bool { return t.Check() != nil })
		o.Targets = append(installed(c), target.Names(emulated)...)
		return o, nil
	}
	targets, err := target.Named(cmd.Targets...)
	if err != nil {
		return o, usageError{err}
	}
	for _, t := range targets {
		o.Targets, err = append(o.Targets, t.Name), cmp.Or(err, t.Check())
	}
	return o, err
}

// unitsCommand is what a worker, and a local campaign over logs, start for each core.
type unitsCommand struct{}

func (*unitsCommand) Run(ctx context.Context) error {
	signal.Reset(stopSignals...) // so that a signal to the whole group cannot pass for a target's crash
	ballast()
	return work.Serve(ctx, os.Stdin, os.Stdout, perform.Open)
}
