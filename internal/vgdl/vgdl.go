// Package vgdl imports games that are written in GVGAI's Video Game Description Language.
//
// Package game reads the files, and package translate writes the Form. docs/vgdl.md says what is
// supported. Start at [Import].
package vgdl

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/vgdl/game"
	"github.com/formc/formc/internal/vgdl/translate"
	"github.com/formc/formc/ir"
)

// MostCapacity is the most that a capacity can be raised to.
const MostCapacity = 100_000

// IsGame tells a VGDL file from a Form by its name.
func IsGame(path string) bool {
	return slices.Contains([]string{".txt", ".vgdl"}, strings.ToLower(filepath.Ext(path)))
}

// Imported is a game as a Form.
type Imported struct {
	Game   *game.Game
	Source string
	Form   *ir.Form
}

// Options change an import.
type Options struct {
	Capacities translate.Capacities
	// Files has the game and its levels; if it is nil they are on disk.
	Files      fs.FS
	Conditions []checker.Condition
}

// Import translates a game with the levels beside it, and checks the result. It gives nil if
// there is an error among the diagnostics.
func Import(path string, options Options) (*Imported, []checker.Diagnostic) {
	files := folder{options.Files}
	content, err := files.Read(path)
	if err != nil {
		return nil, []checker.Diagnostic{refusal(path, "import", "cannot read this file: "+game.Reason(err).Error())}
	}
	g, diagnostics := game.Read(path, content, files)
	if g == nil {
		return nil, diagnostics
	}
	for _, name := range slices.Sorted(maps.Keys(options.Capacities)) {
		if name != "" && name != translate.Alarms && !slices.ContainsFunc(g.Types, func(t *game.Type) bool { return t.Name == name }) {
			return nil, append(diagnostics, refusal(path, "unknown-name", "there is no sprite `"+name+"` to raise the capacity of"))
		}
	}
	source, err := translate.Form(g, options.Capacities)
	if err != nil {
		return nil, append(diagnostics, refusal(path, "limit", err.Error()))
	}
	if tidy, errs := syntax.Format(syntax.NewSource(path, []byte(source), 0)); errs == nil { // which the checker reports
		source = tidy
	}
	// Faults have lines of the Form, so they must not name the VGDL file.
	form, more := checker.Check(path+".form", []byte(source), nil, options.Conditions...)
	if form == nil {
		return nil, append(diagnostics, more...)
	}
	return &Imported{g, source, form}, append(diagnostics, more...)
}

// CheckFile is [checker.CheckFile] for a Form or a VGDL game.
func CheckFile(path string, conditions ...checker.Condition) (*ir.Form, []checker.Diagnostic) {
	if !IsGame(path) {
		return checker.CheckFile(path, conditions...)
	}
	return Check(path, Options{Conditions: conditions})
}

// Check is [Import] for those who want only the checked Form.
func Check(path string, options Options) (*ir.Form, []checker.Diagnostic) {
	imported, diagnostics := Import(path, options)
	if imported == nil {
		return nil, diagnostics
	}
	return imported.Form, diagnostics
}

func refusal(path, code, message string) checker.Diagnostic {
	return checker.Diagnostic{Location: checker.Location{File: path, Line: 1, Column: 1}, Severity: checker.Error, Code: code, Message: message}
}

// folder reads from a file system, or from disk if that is nil.
type folder struct{ fs.FS }

func (f folder) List(dir string) (names []string, err error) {
	var entries []fs.DirEntry
	if f.FS == nil {
		entries, err = os.ReadDir(dir)
	} else {
		entries, err = fs.ReadDir(f.FS, filepath.ToSlash(dir))
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

// Read opens only a plain file, and takes no more of it than shows that it is too large.
func (f folder) Read(path string) ([]byte, error) {
	stat, open := os.Stat, func(path string) (fs.File, error) { return os.Open(path) }
	if f.FS != nil {
		path = filepath.ToSlash(path)
		stat, open = func(path string) (fs.FileInfo, error) { return fs.Stat(f.FS, path) }, f.Open
	}
	if info, err := stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, game.MostBytes+1))
}
