package main

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/vgdl"
)

type importCommand struct {
	File     string     `arg:"" help:"The game, GAME.txt, with GAME_lvl0.txt and its other levels beside it."`
	Output   string     `short:"o" placeholder:"FILE" help:"Where to write the Form. The default is standard output."`
	Capacity []capacity `placeholder:"[SPRITE=]N" help:"Make room for at least N sprites of a type, or of each. May be repeated."`
}

type capacity struct {
	sprite string // empty for each
	least  int
}

func (c *capacity) UnmarshalText(text []byte) error {
	number := string(text)
	if sprite, after, named := strings.Cut(number, "="); named {
		c.sprite, number = sprite, after
	}
	least, err := decimal([]byte(number), vgdl.MostCapacity)
	c.least = int(least)
	return err
}

func (cmd *importCommand) Run(c *console) error {
	if vgdl.IsGame(cmd.Output) {
		return usageError{fmt.Errorf("%s would be taken for a VGDL file; name the output GAME.form", cmd.Output)}
	}
	capacities := map[string]int{}
	for _, capacity := range cmd.Capacity {
		capacities[capacity.sprite] = capacity.least
	}
	imported, diagnostics := vgdl.Import(cmd.File, vgdl.Options{Capacities: capacities})
	if c.diagnose(diagnostics); imported == nil {
		return status(finding)
	}
	if cmd.Output == "" {
		c.result("%s", strings.TrimSuffix(imported.Source, "\n"))
		return nil
	}
	if err := outdir.WriteFile(cmd.Output, []byte(imported.Source)); err != nil {
		return err
	}
	c.result("wrote %s, with %s", cmd.Output, phrase.Plural(len(imported.Game.Levels), "level"))
	return nil
}
