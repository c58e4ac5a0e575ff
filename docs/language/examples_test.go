// Package language_test checks the examples in the manual of the language.
package language_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

var (
	// example may be followed by the outline of its first scene.
	example = regexp.MustCompile("(?s)```form\n(.*?)```(?:\n\n```scene\n(.*?)```)?")
	// imported marks an example that is a file for later ones to import.
	imported = regexp.MustCompile(`^// (\S+\.form)\n`)
	marker   = regexp.MustCompile(`// (error\[.*\])$`)
)

func TestExamples(t *testing.T) {
	pages, err := filepath.Glob("*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../language.md", "../targets/go.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		examples := example.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r\n", "\n"), -1)
		if len(examples) == 0 {
			t.Errorf("%s has no examples", page)
		}
		files := files{"hero.png": "", "walk_left.png": "", "walk_right.png": "", "tower.glb": ""}
		for _, match := range examples {
			source := match[1]
			if name := imported.FindStringSubmatch(source); name != nil {
				files[name[1]] = source
				continue
			}
			title, _, _ := strings.Cut(source, "\n")
			t.Run(title, func(t *testing.T) { check(t, source, match[2], files) })
		}
	}
}

type files map[string]string

func (f files) read(path string) ([]byte, error) {
	if text, ok := f[filepath.ToSlash(path)]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

// check wants just the diagnostics that are marked: no warnings either.
func check(t *testing.T, source, scene string, files files) {
	var got, want []string
	for i, line := range strings.Split(source, "\n") {
		if mark := marker.FindStringSubmatch(line); mark != nil {
			want = append(want, fmt.Sprintf("%d: %s", i+1, mark[1]))
		}
	}
	form, diagnostics := checker.Check("example.form", []byte(source), files.read)
	for _, d := range diagnostics {
		got = append(got, fmt.Sprintf("%d: %s[%s]", d.Line, d.Severity, d.Code))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
		for _, d := range diagnostics {
			t.Log(d.Message)
		}
	}
	if form == nil {
		return
	}
	runTests(t, form)
	if outline := formtest.Outline(t, form, 0); outline != scene {
		t.Errorf("got the scene\n%s", outline)
	}
}

func runTests(t *testing.T, form *ir.Form) {
	for number, test := range form.Tests {
		answer, err := interp.New(form).Serve(wire.Test, wire.AppendInt(nil, number))
		var kind ir.FaultKind
		if answer.Fault != nil {
			kind = answer.Fault.Kind
		}
		if err != nil || kind != test.Faults {
			t.Errorf("%q: fault %v, error %v", test.Name, answer.Fault, err)
		}
	}
}
