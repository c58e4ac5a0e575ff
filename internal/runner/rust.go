package runner

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/rust"
	"github.com/formc/formc/internal/toolchain"
)

// Rust compiles the crates' rules as the modules of one program.
var Rust = rustTarget(comparing)

// OptimizedRust builds slowly and runs fast, as a game that is shipped would.
var OptimizedRust = rustTarget(shipping)

//go:embed drivers/driver.rs
var rustDriver []byte

func rustTarget(use purpose) *Target {
	build := func(ctx context.Context, packages [][]emit.File) (Command, error) {
		program, err := compileRust(ctx, packages, use, rustDriver, Executable("harness"), `--cfg=feature="threads"`)
		return Command{Path: program}, err
	}
	return &Target{Name: "rust", Emit: rust.Emit, Tools: []*toolchain.Tool{toolchain.Rustc}, Build: build}
}

// compileRust gives the path of the program, which is for this platform unless the flags name another.
func compileRust(ctx context.Context, packages [][]emit.File, use purpose, driver []byte, program string, flags ...string) (string, error) {
	files := gather(packages, "rules.rs", "forms/form%d.rs", "", "fault.rs", "harness.rs", "primitives.rs")
	files = append(files, gather(packages, "threads.rs", "forms/form%d/threads.rs", "")...)
	var modules, constructors []byte
	for i := range packages {
		modules = fmt.Appendf(modules, "mod form%d;\n", i)
		constructors = fmt.Appendf(constructors, "form%d::instance,", i)
	}
	index := fmt.Appendf(modules, "pub static FORMS: &[fn() -> Box<dyn crate::Harness>] = &[%s];\n", constructors)
	files = append(files, emit.File{Path: "forms.rs", Content: index}, emit.File{Path: "main.rs", Content: driver})

	args := []string{"main.rs", "-o", program, "--edition=2021", "--cap-lints=allow", "-Cpanic=abort", "-Cstrip=symbols", "-Cembed-bitcode=no"}
	args = slices.Concat(args, rustOptimisation(use, len(packages), files), flags)
	recipe := toolchain.Recipe{Name: "rust", Files: files, Tools: []*toolchain.Tool{toolchain.Rustc}, Settings: args}
	dir, err := toolchain.Cached(recipe, func(dir string) error { return toolchain.Rustc.Run(ctx, dir, nil, args...) })
	return filepath.Join(dir, program), err
}

// rustOptimisation optimises a few Forms, which may run for long, and not a batch, whose build is most of its cost.
// A batch so keeps Rust's overflow checks, which no rules may trip.
func rustOptimisation(use purpose, forms int, files []emit.File) []string {
	const mostForms, mostBytes = 4, 1 << 20
	size := 0
	for _, file := range files {
		size += len(file.Content)
	}
	switch {
	case use == shipping:
		return []string{"-Copt-level=2"}
	case forms <= mostForms && size <= mostBytes:
		return []string{"-Copt-level=1"}
	case use == emulating && forms < largeBatch:
		return []string{"-Copt-level=1", "-Coverflow-checks=yes"}
	}
	return []string{"-Copt-level=0", "-Cdebug-assertions=no", "-Coverflow-checks=yes"}
}
