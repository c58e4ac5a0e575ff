// Package engine runs a Form's Wasm build under wazero, in this process.
//
// A [Module] is compiled once and opens any number of independent instances. An
// [Instance] offers the module's exports, and serves the harness protocol if the
// module was built for that. Start at [Compile].
package engine

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/ir"
)

// Module is a Form as machine code. It is safe for concurrent use, and is
// collected like any value once it and its instances are out of reach.
type Module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	sites    []flat.Site

	calls   context.Context // of every call into an instance
	abandon context.CancelFunc
}

// Compile builds a Form whose instances have the functions of flat.API, except
// Hash, which Go computes several times faster.
func Compile(form *ir.Form) (*Module, error) {
	return build(lower.Lower(form, lower.Options{HostHash: true}))
}

// CompileHarness builds a Form with its tests and traces, whose instances can
// [Instance.Serve] and nothing else.
func CompileHarness(form *ir.Form) (*Module, error) {
	program := lower.Lower(form, lower.Options{Harness: true, HostHash: true})
	program.API = flat.API{Serve: program.API.Serve, Faulted: program.API.Faulted, Tick: program.API.Tick}
	program.Link()
	return build(program)
}

func build(program *flat.Program) (*Module, error) {
	binary, err := webassembly.Compile(program)
	if err != nil {
		return nil, err
	}
	return load(binary, false)
}

// Load takes a package that was emitted with a harness, to put it on
// trial: its instances compute their own hash, and [Module.Close] stops one that
// hangs, at the price of slower loops.
func Load(files []emit.File) (*Module, error) {
	i := slices.IndexFunc(files, func(file emit.File) bool { return file.Path == webassembly.File })
	if i < 0 {
		return nil, fmt.Errorf("the package has no %s", webassembly.File)
	}
	return load(files[i].Content, true)
}

func load(binary []byte, stoppable bool) (*Module, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0))
	config := wazero.NewRuntimeConfig().WithCustomSections(true).WithCloseOnContextDone(stoppable)
	m := &Module{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	var err error
	if m.compiled, err = m.runtime.CompileModule(ctx, binary); err != nil {
		return nil, fmt.Errorf("compiling the Wasm module: %w", err)
	}
	if m.sites, err = sites(m.compiled.CustomSections()); err != nil {
		return nil, fmt.Errorf("reading the Wasm module's section %s: %w", webassembly.SitesSection, err)
	}
	m.calls, m.abandon = context.WithCancel(context.Background())
	return m, nil
}

func sites(sections []api.CustomSection) ([]flat.Site, error) {
	var content []byte
	for _, section := range sections {
		if section.Name() == webassembly.SitesSection {
			content = section.Data()
		}
	}
	return webassembly.DecodeSites(content)
}

// Close ends the instances of a module from [Load], even in the middle of a call.
func (m *Module) Close() { m.abandon() }
