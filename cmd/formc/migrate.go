package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/saved"
)

type migrateCommand struct {
	Old      string            `arg:"" help:"The Form that saved the game."`
	New      string            `arg:"" help:"The Form that is to load it."`
	Snapshot string            `arg:"" help:"The saved game."`
	Output   string            `short:"o" required:"" placeholder:"OUT" help:"Where the new snapshot goes. It may be the old one's file."`
	Rename   map[string]string `mapsep:"," placeholder:"OLD=NEW" help:"The new name of a variable, field, kind, state or enum member. May be repeated."`
}

func (cmd *migrateCommand) Run(c *console) error {
	forms, err := c.load(cmd.Old, cmd.New)
	if err != nil {
		return err
	}
	if err := outdir.CheckFile(cmd.Output, slices.Concat(forms[0].Files, forms[1].Files)...); err != nil {
		return err
	}
	old, err := saved.ReadFile(forms[0], cmd.Snapshot)
	if errors.Is(err, saved.ErrOtherLayout) {
		return fmt.Errorf("%s does not have the layout of %s: name first the Form that saved it", cmd.Snapshot, cmd.Old)
	} else if err != nil {
		return err
	}
	game, notes, err := saved.Migrate(forms[0], forms[1], old.State, cmd.Rename)
	if err != nil {
		return fmt.Errorf("%s cannot be carried over to %s:\n  %w", cmd.Snapshot, cmd.New, err)
	}
	if err := outdir.WriteFile(cmd.Output, game.Snapshot); err != nil {
		return err
	}
	for _, note := range notes {
		c.result("%s", note)
	}
	return nil
}
