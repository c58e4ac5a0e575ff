package docs_test

import (
	"fmt"
	"io/fs"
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
	// imported marks an example that is a file for later ones to import.
	imported = regexp.MustCompile(`^// (\S+\.form)\n`)
	marker   = regexp.MustCompile(`// (error\[.*\])$`)
)

// A Form that its page saves as a file is left to the commands that use it.
func TestEveryFormChecksAndPassesItsTests(t *testing.T) {
	for _, page := range pages {
		files := files{"hero.png": "", "walk_left.png": "", "walk_right.png": "", "tower.glb": ""}
		for i, block := range page.Blocks {
			if file, _ := block.File(); block.Language != "form" || elsewhere[page.Path+" form"] != "" || file != "" && uses(page, file) {
				continue
			} else if name := imported.FindStringSubmatch(block.Text); name != nil {
				files[name[1]] = block.Text
				continue
			}
			var scene *string
			if i+1 < len(page.Blocks) && page.Blocks[i+1].Language == "scene" {
				scene = &page.Blocks[i+1].Text
			}
			t.Run(fmt.Sprint(page.Name(), ":", block.Line), func(t *testing.T) { check(t, block.Text, scene, files) })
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

// check wants just the diagnostics that are marked: no warnings either. A scene is the outline of the first one.
func check(t *testing.T, source string, scene *string, files files) {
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
	if outline := formtest.Outline(t, form, 0); scene != nil && outline != *scene {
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
