// Package target is the table of targets: how to emit each, and how to start
// it behind the harness protocol, in this process or in another.
package target

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/gymnasium"
	"github.com/formc/formc/emit/shaders"
	"github.com/formc/formc/emit/wasm"
	"github.com/formc/formc/emit/web"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// All lists the targets in the order of reports.
var All = []Target{
	Reference,
	external(runner.Go),
	external(runner.Rust),
	external(runner.Python),
	external(runner.XState),
	external(runner.SCXML),
	Wasm,
	rustWasm(false),
	external(runner.TypeScript),
	external(runner.C),
	external(runner.CSharp),
	external(runner.Godot),
	external(runner.Lua),
	external(runner.Luau),
	external(runner.Rhai),
}

// Variants lists targets of All on a second runtime. They can be named, and are no part of All.
var Variants = []Target{external(runner.CSharpOnMono), external(runner.LuaJIT)}

// optimized lists the targets that have another build for long plays.
var optimized = []Target{external(runner.OptimizedRust), Engine, rustWasm(true), external(runner.OptimizedC)}

// EmitOnly lists the targets that run no game, and so are no part of All.
var EmitOnly = []Target{
	{Name: "shaders", Emit: shaders.Emit, Tools: []*toolchain.Tool{toolchain.Naga, toolchain.Slang}},
	{Name: "web", Emit: web.Emit},
	{Name: "gymnasium", Emit: gymnasium.Emit},
}

// The targets that run in this process.
var (
	Reference = Target{Name: "reference", Prepare: interpret}
	Wasm      = Target{Name: "wasm", Emit: wasm.Emit, Prepare: loadWasm}
	// Engine is Wasm built for speed: it cannot be stopped in the middle of a
	// tick, and leaves the hash to Go.
	Engine = Target{Name: "wasm", Prepare: compileWasm}
)

// Target is one way to run a Form.
type Target struct {
	Name    string
	Emit    Emitter // nil for one that has no package
	Tools   []*toolchain.Tool
	Prepare func(ctx context.Context, forms []*ir.Form, emitter Emitter) (Starter, error)
}

// Emitter gives the files of a Form's package.
type Emitter = func(*ir.Form, emit.Options) ([]emit.File, error)

// Starter starts a built target, any number of times. It ends with the context.
type Starter func(ctx context.Context) (*wire.Client, error)

// Names lists the names of some targets.
func Names(targets []Target) []string {
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = t.Name
	}
	return names
}

// Named finds targets by their names, each once. The name "all" stands for [All].
func Named(names ...string) (targets []Target, err error) {
	if len(names) == 0 {
		return nil, errors.New("no target is named")
	}
	known := slices.Concat(All, Variants, ARM64)
	for _, name := range names {
		found := All
		if slices.Contains(Names(EmitOnly), name) {
			return nil, fmt.Errorf("the target %s can only be emitted", name)
		} else if name != "all" {
			i, err := state.Lookup("target", name, Names(known))
			if err != nil {
				return nil, err
			}
			found = known[i : i+1]
		}
		for _, t := range found {
			if !slices.Contains(Names(targets), t.Name) {
				targets = append(targets, t)
			}
		}
	}
	return targets, nil
}

// Emittable finds a target that has a package by its name.
func Emittable(name string) (Target, error) {
	targets := slices.Concat(All, EmitOnly)
	if name == "all" {
		return Target{}, errors.New("this command takes one target at a time")
	}
	i, err := state.Lookup("target", name, Names(targets))
	if err != nil {
		return Target{}, err
	} else if targets[i].Emit == nil {
		return Target{}, fmt.Errorf("the target %s is part of formc, and has nothing to emit", name)
	}
	return targets[i], nil
}

// Optimized gives the target's fastest build. That may take longer to make, and
// in this process it cannot be stopped in the middle of a tick.
func (t Target) Optimized() Target {
	if i := slices.Index(Names(optimized), t.Name); i >= 0 {
		return optimized[i]
	}
	return t
}

// Check wraps a *toolchain.MissingError for the first tool that is missing.
func (t Target) Check() error {
	for _, tool := range t.Tools {
		if _, err := tool.Find(); err != nil {
			return fmt.Errorf("target %s: %w", t.Name, err)
		}
	}
	return nil
}

// Build makes one build of all the Forms. A Form's number is its index.
func (t Target) Build(ctx context.Context, forms []*ir.Form) (Starter, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	start, err := t.Prepare(ctx, forms, t.Emit)
	if err != nil {
		return nil, fmt.Errorf("building the target %s: %w", t.Name, err)
	}
	return start, nil
}

func external(t *runner.Target) Target {
	prepare := func(ctx context.Context, forms []*ir.Form, emitter Emitter) (Starter, error) {
		packages, err := harnesses(forms, emitter)
		if err != nil {
			return nil, err
		}
		command, err := t.Build(ctx, packages)
		start := wire.Process
		if command.Calls {
			start = wire.Caller
		}
		return func(ctx context.Context) (*wire.Client, error) { return start(command.Cmd(ctx)) }, err
	}
	return Target{Name: t.Name, Emit: t.Emit, Tools: t.Tools, Prepare: prepare}
}

func harnesses(forms []*ir.Form, emitter Emitter) (_ [][]emit.File, err error) {
	packages := make([][]emit.File, len(forms))
	for i, form := range forms {
		if packages[i], err = emitter(form, harness.Options(true)); err != nil {
			return nil, fmt.Errorf("%s: %w", form.Files[0], err)
		}
	}
	return packages, nil
}
