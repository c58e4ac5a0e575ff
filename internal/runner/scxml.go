package runner

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/scxml"
	"github.com/formc/formc/internal/runner/qt"
	"github.com/formc/formc/internal/toolchain"
)

// SCXML runs the documents on Qt's engine, adapted to where that departs from Appendix D.
var SCXML = &Target{Name: "scxml", Emit: scxml.Emit, Tools: qtTools, Build: buildSCXML}

var (
	qtTools = []*toolchain.Tool{qtSCXML, cmake, toolchain.CXX}

	// The library is known by the compiler that comes with it.
	qtSCXML = &toolchain.Tool{
		Name: "Qt SCXML", VersionArgs: []string{"--version"}, Minimum: "6.2",
		Commands: []string{
			"/usr/lib/qt6/libexec/qscxmlc", "/usr/lib64/qt6/libexec/qscxmlc", "/usr/lib/qt6/qscxmlc",
			"/opt/homebrew/opt/qt/share/qt/libexec/qscxmlc", "/usr/local/opt/qt/share/qt/libexec/qscxmlc", "qscxmlc",
		},
		Install: toolchain.Install{
			Debian:  "sudo apt install qt6-scxml-dev qt6-base-dev qt6-declarative-dev",
			MacOS:   "brew install qt",
			Windows: "install Qt 6 with Qt State Machines from https://www.qt.io, and put its bin folder on PATH",
		},
	}
	cmake = &toolchain.Tool{
		Name: "cmake", Commands: []string{"cmake"}, VersionArgs: []string{"--version"}, Minimum: "3.16",
		Install: toolchain.Install{
			Debian:  "sudo apt install cmake make",
			MacOS:   "brew install cmake",
			Windows: "winget install Kitware.CMake",
		},
	}

	//go:embed drivers/scxml/driver.cpp
	qtDriver []byte
	//go:embed drivers/scxml/CMakeLists.txt
	qtProject []byte
)

func buildSCXML(ctx context.Context, packages [][]emit.File) (Command, error) {
	driver, err := buildQtDriver(ctx)
	if err != nil {
		return Command{}, err
	}
	var files []emit.File
	for i, emitted := range packages {
		adapted, err := adaptToQt(emitted)
		if err != nil {
			return Command{}, err
		}
		files = append(files, under(strconv.Itoa(i), adapted)...)
	}
	dir, err := toolchain.Cached(toolchain.Recipe{Name: "scxml", Files: files}, nil)
	return Command{Path: driver, Args: []string{dir}}, err
}

// adaptToQt gives the files of a package that Qt needs.
func adaptToQt(emitted []emit.File) (files []emit.File, err error) {
	for _, file := range emitted {
		if file.Path == "form.scxml" {
			if file.Content, err = qt.Adapt(file.Content); err != nil {
				return nil, fmt.Errorf("%s: %w", file.Path, err)
			}
		}
		if slices.Contains([]string{"form.scxml", "form.js"}, file.Path) {
			files = append(files, file)
		}
	}
	return files, nil
}

func buildQtDriver(ctx context.Context) (string, error) {
	files := []emit.File{{Path: "driver.cpp", Content: qtDriver}, {Path: "CMakeLists.txt", Content: qtProject}}
	dir, err := toolchain.Cached(toolchain.Recipe{Name: "qt", Files: files, Tools: qtTools}, func(dir string) error {
		if err := cmake.Run(ctx, dir, nil, "-S", ".", "-B", "build", "-DCMAKE_BUILD_TYPE=Release"); err != nil {
			return err
		}
		if err := cmake.Run(ctx, dir, nil, "--build", "build", "--config", "Release"); err != nil {
			return err
		}
		return os.RemoveAll(filepath.Join(dir, "build"))
	})
	return filepath.Join(dir, Executable("driver")), err
}
