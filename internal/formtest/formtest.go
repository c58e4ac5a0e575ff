// Package formtest gives tests their checked Forms, from text ([Source]), from disk ([File], [Corpus],
// [Sample]) or at random; what the reference makes of one ([IdleHash], [Outline]); and a [Folder] in
// which outside tools work on emitted packages.
package formtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/report"
	"github.com/formc/formc/ir"
)

// Source checks the text of a Form as the file test.form, and ends the test if it has an error.
func Source(tb testing.TB, text string) *ir.Form {
	tb.Helper()
	form, diagnostics := checker.Check("test.form", []byte(text), nil)
	return accepted(tb, form, diagnostics)
}

// File checks a Form on disk, and ends the test if it has an error.
func File(tb testing.TB, path string) *ir.Form {
	tb.Helper()
	form, diagnostics := checker.CheckFile(path)
	return accepted(tb, form, diagnostics)
}

func accepted(tb testing.TB, form *ir.Form, diagnostics []checker.Diagnostic) *ir.Form {
	tb.Helper()
	if form == nil {
		var text strings.Builder
		_ = report.Text(&text, diagnostics, false) // a Builder takes everything
		tb.Fatalf("the Form was refused:\n%s", &text)
	}
	return form
}

// Corpus lists the Forms under the repository's examples and testdata folders, by paths that
// open from the test's own folder. It leaves out the [Patterns], which are many and alike, and
// the [Large] games, which are slow to build and play on every target.
func Corpus(tb testing.TB) (paths []string) {
	tb.Helper()
	patterns, large := filepath.Join(root(tb), "examples", "patterns"), Large(tb)
	for _, folder := range []string{"examples", "testdata"} {
		err := filepath.WalkDir(filepath.Join(root(tb), folder), func(path string, _ fs.DirEntry, err error) error {
			if path == patterns {
				return fs.SkipDir
			} else if filepath.Ext(path) == ".form" && !slices.Contains(large, path) {
				paths = append(paths, path)
			}
			return err
		})
		if err != nil {
			tb.Fatal(err)
		}
	}
	return paths
}

// Some gives all the items, but under -short only every nth.
func Some[T any](n int, items []T) (some []T) {
	for i, item := range items {
		if i%n == 0 || !testing.Short() {
			some = append(some, item)
		}
	}
	return some
}

// Games lists the Forms in the examples folder itself.
func Games(tb testing.TB) []string { return formsIn(tb, "examples") }

// Large lists the games with the most code or entities.
func Large(tb testing.TB) []string {
	paths := formsIn(tb, "examples/gamerule")
	for _, name := range []string{"fighter", "platformer", "survivors"} {
		paths = append(paths, filepath.Join(root(tb), "examples", name+".form"))
	}
	return paths
}

// Patterns lists the Forms in examples/patterns.
func Patterns(tb testing.TB) []string { return formsIn(tb, "examples/patterns") }

func formsIn(tb testing.TB, folder string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(root(tb), folder, "*.form"))
	if err != nil || paths == nil {
		tb.Fatalf("no Forms in %s: %v", folder, err)
	}
	return paths
}

// root finds the repository's root, relative to the working folder.
func root(tb testing.TB) string {
	tb.Helper()
	const deepest = 8
	for up := range deepest {
		folder := filepath.Clean(strings.Repeat("../", up))
		if _, err := os.Stat(filepath.Join(folder, "examples", "pong.form")); err == nil {
			return folder
		}
	}
	tb.Fatal("the test is not running inside the repository")
	return ""
}
