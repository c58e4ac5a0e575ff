package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/formc/formc/internal/lsp"
	"github.com/formc/formc/internal/work"
)

type lspCommand struct {
	Stdio bool `help:"Changes nothing: it is the only way to talk to the server, and many editors ask for it."`
}

func (lspCommand) Run(ctx context.Context) error {
	debug.SetGCPercent(400) // each edit leaves a whole checked Form behind
	return lsp.Serve(ctx, os.Stdin, os.Stdout, work.Version())
}
