package python

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

var randomForms = flag.Int("forms", 2, "how many random Forms, and random charts, the linters check")

// folder holds emitted packages side by side.
type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder {
	if testing.Short() {
		t.Skip("needs Python")
	}
	return folder{t, t.TempDir()}
}

// add replaces the last package's README and pyproject.toml, and gives the README.
func (f folder) add(form *ir.Form, options emit.Options) string {
	if err := toolchain.WriteFiles(f.dir, emitted(f.T, form, options)); err != nil {
		f.Fatal(err)
	}
	return read(f.T, f.dir+"/README.md")
}

func (f folder) python(code string) {
	if err := toolchain.Python.Run(f.Context(), f.dir, nil, "-W", "error", "-c", code); err != nil {
		f.Error(err)
	}
}

var example = regexp.MustCompile("(?s)```python\n(.*?)```")

func (f folder) runExamples(markdown string) {
	matches := example.FindAllStringSubmatch(markdown, -1)
	if matches == nil {
		f.Fatalf("no example in:\n%s", markdown)
	}
	for _, match := range matches {
		f.python(match[1])
	}
}

func emitted(t *testing.T, form *ir.Form, options emit.Options) []emit.File {
	files, err := Emit(form, options)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestLintersAcceptThePackages(t *testing.T) {
	f := newFolder(t)
	for i, path := range formtest.Corpus(t) {
		form := formtest.File(t, path)
		form.Name += fmt.Sprint("_", i) // two may have one name
		f.add(form, emit.Options{Harness: i%4 == 0})
	}
	for _, name := range []string{"hostile", "hostile_view", "nested", "shop", "stage", "tank"} {
		f.add(formtest.File(t, "../testdata/"+name+".form"), emit.Options{})
	}
	f.add(formtest.Source(t, "form struct"), emit.Options{})
	for seed := range uint64(*randomForms) {
		for i, source := range []string{generate.Form(seed), generate.Chart(seed)} {
			form := formtest.Source(t, source)
			form.Name = fmt.Sprintf("random_%d_%d", i, seed)
			f.add(form, emit.Options{})
		}
	}
	for _, args := range [][]string{{"ruff", "check", "--output-format=concise", "."}, {"mypy", "--strict", "."}} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = f.dir
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", args[0], err, output)
		}
	}
}

func TestAHostRuns(t *testing.T) {
	f := newFolder(t)
	for _, name := range []string{"shop", "sums", "stage", "tank"} {
		f.add(formtest.File(t, "../testdata/"+name+".form"), emit.Options{})
	}
	for _, name := range []string{"host", "scenes", "floats"} {
		f.python(read(t, "testdata/"+name+".py"))
	}
}

func TestTheExamplesRun(t *testing.T) {
	f := newFolder(t)
	for _, path := range []string{"../../examples/asteroids.form", "../testdata/hostile.form", "../testdata/hostile_view.form", "../testdata/nested.form"} {
		f.runExamples(f.add(formtest.File(t, path), emit.Options{}))
	}
	f.runExamples(read(t, "../../docs/targets/python.md"))
}

func TestDeepCodeStaysWithinPythonsLimits(t *testing.T) {
	var source strings.Builder
	source.WriteString("form Deep\nvar n: int\nfn f0() { n += 1 }\n")
	for i := range 1500 {
		fmt.Fprintf(&source, "fn f%d() { f%d() }\n", i+1, i)
	}
	source.WriteString("system count {\nf1500()\n")
	for i := range 60 {
		fmt.Fprintf(&source, "for i%d in 0..<1 { if n > 0 {\n", i)
	}
	source.WriteString("n = n" + strings.Repeat(" % 7 / 1 ^ 0 | n", 200) + "\nif n == 0 { n = 0 }")
	for i := range 3000 {
		fmt.Fprintf(&source, " else if n == %d { n += 1 }", 3000-i)
	}
	source.WriteString(strings.Repeat("\n} }", 60) + "\n}\n")

	f := newFolder(t)
	f.add(formtest.Source(t, source.String()), emit.Options{})
	f.python("import deep; game = deep.Game(); game.step([deep.Input()]); assert game.vars.n == 2")
}

func TestTheSameFormGivesTheSameBytes(t *testing.T) {
	for _, path := range []string{"../../examples/asteroids.form", "../testdata/hostile.form"} {
		first, second := emitted(t, formtest.File(t, path), emit.Options{}), emitted(t, formtest.File(t, path), emit.Options{})
		if !reflect.DeepEqual(first, second) {
			t.Errorf("%s gave two different packages", path)
		}
	}
}

func TestRefusalsAreWordedAsOnEveryTarget(t *testing.T) {
	source := read(t, "src/_calls.py")
	for _, message := range flat.Refusals[flat.BadInput:] {
		if !strings.Contains(source, quote(message)) {
			t.Errorf("src/_calls.py lacks %q", message)
		}
	}
}
