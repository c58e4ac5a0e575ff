package player

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/report"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/internal/web"
	"github.com/formc/formc/ir"
)

// Errors are the checker's diagnostics for a Form that it refuses.
type Errors []checker.Diagnostic

func (e Errors) Error() string {
	var text strings.Builder
	_ = report.Text(&text, e, false) // a Builder cannot fail
	return text.String()
}

// build is a version of the Form that can be played.
type build struct {
	form *ir.Form
	*web.Bundle
	module func() (*engine.Module, error) // for bots
}

// build notes every file that it reads or misses.
func (p *Player) build(ctx context.Context) (*build, error) {
	p.files = stamps{}
	form, diagnostics := p.check()
	if form == nil {
		return nil, Errors(slices.DeleteFunc(diagnostics, func(d checker.Diagnostic) bool { return d.Severity != checker.Error }))
	}
	bundle, err := web.Build(ctx, form, web.Options{Inspection: true, Watched: true, Reading: p.files.note})
	if err != nil {
		return nil, err
	}
	return &build{form, bundle, sync.OnceValues(func() (*engine.Module, error) { return engine.Compile(form) })}, nil
}

func (p *Player) check() (*ir.Form, []checker.Diagnostic) {
	source, err := p.read(p.path)
	if vgdl.IsGame(p.path) {
		p.noteLevels()
	} else if err == nil {
		return checker.Check(p.path, source, p.read, p.rewards...)
	}
	return vgdl.CheckFile(p.path, p.rewards...)
}

// noteLevels notes the files beside a VGDL game whose names start as its own does, and their folder.
func (p *Player) noteLevels() {
	folder := filepath.Dir(p.path)
	p.files.note(folder)
	entries, _ := os.ReadDir(folder) // the importer says what is wrong with it
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), strings.TrimSuffix(filepath.Base(p.path), filepath.Ext(p.path))) {
			p.files.note(filepath.Join(folder, entry.Name()))
		}
	}
}

// read gives a file to the checker, or enough of it to be refused as too large.
func (p *Player) read(path string) ([]byte, error) {
	const tooLarge = 16<<20 + 1
	p.files.note(path)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, tooLarge))
	return content, errors.Join(err, file.Close())
}
