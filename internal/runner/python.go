package runner

import (
	"context"
	_ "embed"
	"path/filepath"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/python"
	"github.com/formc/formc/internal/toolchain"
)

// Python imports the packages' rules, each when it is first named, as the modules of one package.
var Python = &Target{Name: "python", Emit: python.Emit, Tools: []*toolchain.Tool{toolchain.Python}, Build: buildPython}

//go:embed drivers/driver.py
var pythonDriver []byte

func buildPython(_ context.Context, packages [][]emit.File) (Command, error) {
	python, err := toolchain.Python.Find()
	if err != nil {
		return Command{}, err
	}
	files := append(gather(packages, "_rules.py", "forms/form%d.py", "forms", "_calls.py", "_harness.py", "_primitives.py"),
		emit.File{Path: "driver.py", Content: pythonDriver}, emit.File{Path: "forms/__init__.py"})
	dir, err := toolchain.Cached(toolchain.Recipe{Name: "python", Files: files}, nil)
	// The flags keep the user's environment and packages out, and the cache as it was made.
	return Command{Path: python.Path, Args: []string{"-E", "-S", "-B", filepath.Join(dir, "driver.py")}}, err
}
