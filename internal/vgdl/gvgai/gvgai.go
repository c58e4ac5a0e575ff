// Package gvgai holds imported games against what the GVGAI engine does with them, and against
// each other on every target.
//
// It reads a folder of games, traces and statistics that is not part of the project;
// docs/vgdl.md describes it. Start at [Corpus].
package gvgai

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/vgdl"
)

// Corpus is the folder with games/, traces/ and statistics.tsv.
type Corpus string

// Entry is one of its games.
type Entry struct {
	Corpus
	Set, Name string
}

func (e Entry) String() string { return e.Set + "/" + e.Name }

// Path gives the game's description.
func (e Entry) Path() string { return filepath.Join(string(e.Corpus), "games", e.Set, e.Name+".txt") }

// Games lists those that match any of the patterns, such as zelda or two-player/*, or else all.
func (c Corpus) Games(patterns ...string) (entries []Entry, err error) {
	files, _ := filepath.Glob(filepath.Join(string(c), "games", "*", "*_lvl0.txt"))
	for _, file := range files {
		e := Entry{c, filepath.Base(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), "_lvl0.txt")}
		if e.matches(patterns) {
			entries = append(entries, e)
		}
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("no such games in %s", filepath.Join(string(c), "games"))
	}
	return entries, nil
}

func (e Entry) matches(patterns []string) bool {
	for _, pattern := range patterns {
		whole, _ := path.Match(pattern, e.String())
		if name, _ := path.Match(pattern, e.Name); whole || name {
			return true
		}
	}
	return len(patterns) == 0
}

// Import imports a game. A warning about its Form is an error here, since the translation is to blame.
func Import(path string) (*vgdl.Imported, error) {
	imported, diagnostics := vgdl.Import(path, vgdl.Options{})
	var failures []error
	for _, d := range diagnostics {
		if d.Severity == checker.Error || filepath.Ext(d.File) == ".form" {
			failures = append(failures, fmt.Errorf("%s\n\t%s", d, strings.TrimSpace(d.Source)))
		}
	}
	return imported, errors.Join(failures...)
}
