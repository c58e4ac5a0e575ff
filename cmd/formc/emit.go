package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/outdir"
)

type emitCommand struct {
	File   string `arg:"" help:"The Form."`
	Target string `required:"" placeholder:"T" help:"The language: go, rust, python, xstate, scxml or wasm."`
	Output string `short:"o" placeholder:"DIR" help:"The package's folder. For pong.form and go the default is pong-go."`
}

func (cmd *emitCommand) Run(c *console) error {
	t, err := oneTarget(cmd.Target)
	if err != nil {
		return err
	}
	if t.Emit == nil {
		return usageError{fmt.Errorf("the target %s is part of formc, and has nothing to emit", t.Name)}
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	files, err := t.Emit(forms[0], emit.Options{})
	if err != nil {
		return err
	}
	dir := cmp.Or(cmd.Output, strings.TrimSuffix(filepath.Base(cmd.File), filepath.Ext(cmd.File))+"-"+t.Name)
	if err := outdir.Write(dir, files); err != nil {
		return err
	}
	c.result("wrote %s to %s", plural(len(files), "file"), dir)
	return nil
}
