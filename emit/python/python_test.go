package python

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

var randomForms = flag.Int("forms", 2, "how many random Forms, and random charts, the linters check")

// folder holds emitted packages side by side.
type folder struct{ formtest.Folder }

func newFolder(t *testing.T) folder { return folder{formtest.NewFolder(t, "Python")} }

// add replaces the last package's README and pyproject.toml, and gives the README.
func (f folder) add(form *ir.Form, options emit.Options) string {
	f.Add("", must.Get(Emit(form, options))...)
	return f.Read("README.md")
}

func (f folder) python(code string) {
	f.Helper()
	f.Use(toolchain.Python, "-W", "error", "-c", code)
}

func (f folder) runExamples(markdown string) {
	for _, code := range formtest.Blocks(markdown, "python") {
		f.python(code)
	}
}

func TestLintersAcceptThePackages(t *testing.T) {
	f := newFolder(t)
	for i, path := range formtest.Corpus(t) {
		form := formtest.File(t, path)
		form.Name += fmt.Sprint("_", i) // two may have one name
		f.add(form, harness.Options(i%4 == 0))
	}
	for _, name := range []string{"hostile", "hostile_view", "nested", "shop", "stage", "tank"} {
		f.add(formtest.Sample(t, name), emit.Options{})
	}
	f.add(formtest.Source(t, "form struct"), emit.Options{})
	for _, form := range formtest.Random(t, *randomForms, generate.Form, generate.Chart) {
		f.add(form, emit.Options{})
	}
	f.Exec("ruff", "check", "--output-format=concise", ".")
	f.Exec("mypy", "--strict", ".")
}

func TestAHostRuns(t *testing.T) {
	f := newFolder(t)
	for _, name := range []string{"shop", "sums", "stage", "tank"} {
		f.add(formtest.Sample(t, name), emit.Options{})
	}
	for _, name := range []string{"host", "scenes", "floats"} {
		f.python(must.Read("testdata/" + name + ".py"))
	}
}

func TestTheExamplesRun(t *testing.T) {
	f := newFolder(t)
	for _, path := range []string{"../../examples/asteroids.form", "../testdata/hostile.form", "../testdata/hostile_view.form", "../testdata/nested.form"} {
		f.runExamples(f.add(formtest.File(t, path), emit.Options{}))
	}
	f.runExamples(must.Read("../../docs/targets/python.md"))
}

func TestDeepCodeStaysWithinPythonsLimits(t *testing.T) {
	f := newFolder(t)
	f.add(formtest.Source(t, formtest.Deep(1500, "f%d()", 3000)), emit.Options{})
	f.python("import deep; game = deep.Game(); game.step([deep.Input()]); assert game.vars.n == 2")
}

func TestRefusalsAreWordedAsOnEveryTarget(t *testing.T) {
	source := must.Read("src/_calls.py")
	for _, message := range flat.Refusals[flat.BadInput:] {
		if !strings.Contains(source, quote(message)) {
			t.Errorf("src/_calls.py lacks %q", message)
		}
	}
}
