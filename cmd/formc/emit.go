package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/shader/compiler"
	"github.com/formc/formc/internal/target"
)

type emitCommand struct {
	File   string       `arg:"" help:"The Form."`
	Target string       `required:"" placeholder:"T" help:"The language: go, rust, python, xstate, scxml, wasm, lua, luau, rhai, typescript, c, csharp or godot; shaders, for the materials; gymnasium, for reinforcement learning; or web, for a site that plays the game."`
	Output string       `short:"o" placeholder:"DIR" help:"The package's folder. For pong.form and go the default is pong-go."`
	Panel  bool         `help:"With the target web, add the panel of the play command."`
	Relay  relayAddress `placeholder:"ADDRESS" help:"With the target web, let visitors play online through this relay."`
	Godot3 bool         `name:"godot3" help:"With the target godot, write the project for Godot 3 and not for Godot 4."`
	taskFlags
}

func (cmd *emitCommand) Run(c *console) error {
	t, err := target.Emittable(cmd.Target)
	if err != nil {
		return usageError{err}
	}
	if cmd.Panel && t.Name != "web" {
		return usageError{errors.New("--panel is only for the target web")}
	} else if cmd.Relay != "" && t.Name != "web" {
		return usageError{errors.New("--relay is only for the target web")}
	} else if cmd.Godot3 && t.Name != "godot" {
		return usageError{errors.New("--godot3 is only for the target godot")}
	}
	forms, err := c.load(cmd.File)
	if err != nil {
		return err
	}
	options := emit.Options{Panel: cmd.Panel, Relay: string(cmd.Relay), Godot3: cmd.Godot3}
	if hidden.Of(&options).Task, err = cmd.task(c, cmd.File, t.Name); err != nil {
		return err
	}
	files, err := t.Emit(forms[0], options)
	if refusal, ok := errors.AsType[compiler.Errors](err); ok {
		c.diagnose(refusal)
		return status(finding)
	} else if err != nil {
		return err
	}
	dir := cmp.Or(cmd.Output, strings.TrimSuffix(filepath.Base(cmd.File), filepath.Ext(cmd.File))+"-"+t.Name)
	if err := outdir.Write(dir, files); err != nil {
		return err
	}
	c.result("wrote %s to %s", phrase.Plural(len(files), "file"), dir)
	return nil
}
