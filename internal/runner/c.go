package runner

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/c"
	"github.com/formc/formc/internal/toolchain"
)

// C compiles each Form's rules by themselves, and links them into one program.
var C = cTarget(comparing)

// OptimizedC builds slowly and runs fast, as a game that is shipped would.
var OptimizedC = cTarget(shipping)

//go:embed drivers/driver.c
var cDriver []byte

// CWith gives the C target with flags that overrule its own.
func CWith(flags ...string) *Target { return cTarget(comparing, flags...) }

func cTarget(use purpose, flags ...string) *Target {
	build := func(ctx context.Context, packages [][]emit.File) (Command, error) {
		program, err := compileC(ctx, toolchain.CC, packages, use, Executable("harness"), flags...)
		return Command{Path: program}, err
	}
	return &Target{Name: "c", Emit: c.Emit, Tools: []*toolchain.Tool{toolchain.CC}, Build: build}
}

// compileC gives the path of the program.
func compileC(ctx context.Context, compiler *toolchain.Tool, packages [][]emit.File, use purpose, program string, flags ...string) (string, error) {
	files := gather(packages, "harness.c", "forms/form%d.c", "", "harness.h")
	flags = slices.Concat([]string{"-pipe", "-I.", cOptimisation(use, len(packages))}, flags)
	var declarations, entries []byte
	for i := range packages {
		declarations = fmt.Appendf(declarations, "extern const formc_Harness form%d;\n", i)
		entries = fmt.Appendf(entries, "&form%d,", i)
	}
	index := fmt.Appendf(declarations, "static const formc_Harness *const forms[] = {%s NULL};\n", entries)
	files = append(files, emit.File{Path: "forms.h", Content: index}, emit.File{Path: "main.c", Content: cDriver})

	recipe := toolchain.Recipe{Name: "c", Files: files, Tools: []*toolchain.Tool{compiler}, Settings: flags}
	dir, err := toolchain.Cached(recipe, func(dir string) error {
		var objects []string
		compilers, stop := errgroup.WithContext(ctx)
		compilers.SetLimit(runtime.GOMAXPROCS(0))
		for i := range packages {
			name := fmt.Sprint("form", i)
			objects = append(objects, "forms/"+name+".o")
			args := slices.Concat(flags, []string{"-DFORMC_HARNESS=" + name, "-c", "forms/" + name + ".c", "-o", objects[i]})
			compilers.Go(func() error { return compiler.Run(stop, dir, nil, args...) })
		}
		if err := compilers.Wait(); err != nil {
			return err
		}
		if err := compiler.Run(ctx, dir, nil, slices.Concat(flags, objects, []string{"main.c", "-pthread", "-lm", "-o", program})...); err != nil {
			return err
		}
		return os.RemoveAll(filepath.Join(dir, "forms"))
	})
	return filepath.Join(dir, program), err
}

// cOptimisation spares a large batch even the little that -Og adds to a build.
func cOptimisation(use purpose, forms int) string {
	switch {
	case use == shipping, use == emulating && forms < largeBatch:
		return "-O2" // from this level on, gcc fuses what it may
	case forms >= largeBatch:
		return "-O0"
	}
	return "-Og"
}
