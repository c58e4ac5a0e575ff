package main

import (
	"errors"
	"path/filepath"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/starter"
)

type newCommand struct {
	Name     string `arg:"" help:"The game's folder, which names the Form in it; or the Form's file, if it ends in .form."`
	Template string `default:"arcade" enum:"arcade,puzzle,versus" help:"arcade, for one player in real time; puzzle, on a grid; or versus, for two."`
}

func (cmd *newCommand) Run(c *console) error {
	if cmd.Name == "" {
		return usageError{errors.New("the name is empty")}
	}
	path, err := starter.Make(cmd.Name, cmd.Template)
	if err != nil {
		return err
	}
	c.result("wrote %s; now try\n  formc play %[2]s\n  formc test %[2]s", path, phrase.Quote(filepath.ToSlash(path)))
	return nil
}
