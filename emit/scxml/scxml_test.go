package scxml_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/scxml"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/xmltree"
	"github.com/formc/formc/ir"
)

func emitted(form *ir.Form) []emit.File { return must.Get(scxml.Emit(form, emit.Options{})) }

func written(t *testing.T, files []emit.File) string {
	dir := t.TempDir()
	must.Do(toolchain.WriteFiles(dir, files))
	return dir
}

func needsTools(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs outside tools")
	}
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd.Args[0], err, output)
	}
	return string(output)
}

// sample gives the repository's Forms, this package's, and some random charts.
func sample(t *testing.T, charts uint64) (forms []*ir.Form) {
	t.Helper()
	own, _ := filepath.Glob("testdata/*.form") // the pattern is valid
	for _, path := range append(formtest.Corpus(t), own...) {
		forms = append(forms, formtest.File(t, path))
	}
	for seed := range charts {
		forms = append(forms, formtest.Source(t, generate.Chart(seed)))
	}
	return forms
}

func TestAPackageHasNoHarnessAndNoFileThatWindowsReserves(t *testing.T) {
	files := emitted(formtest.File(t, "testdata/hostile.form"))
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
		if bytes.Contains(file.Content, []byte("host.serve")) {
			t.Errorf("%s has the harness", file.Path)
		}
	}
	if want := "form.scxml form.js README.md entities/con_.scxml entities/con_2.scxml"; strings.Join(paths, " ") != want {
		t.Errorf("got %v, want %s", paths, want)
	}
}

func TestTheDocumentHoldsTheFormsOwnChart(t *testing.T) {
	form := formtest.Source(t, `form Door
		host event Push
		on Push -> Last
		state Shut { when Tight -> internal Ajar; state Tight {}; state Ajar { on tick -> Left, Right } }
		parallel Open { deep history Last; on done -> Gone; state Left {}; state Right {} }
		final Gone`)
	document, err := xmltree.Parse([]byte(formtest.Content(emitted(form), "form.scxml")))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	document.Named("state")[0].Named("state")[1].Walk(func(e *xmltree.Element) {
		words := []string{e.Name, e.Get("id"), e.Get("event"), e.Get("type"), e.Get("target")}
		line := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
		if line != e.Name && !strings.HasSuffix(line, "-restoring") && !strings.Contains(e.Get("cond"), "wants") {
			got = append(got, line)
		}
	})
	want := []string{
		"state Door-root", "transition event.Push internal Last",
		"state Shut", "transition internal Ajar", "state Tight", "state Ajar", "transition tick Left Right",
		"parallel Open", "transition done.state.Open Gone", "history Last deep", "transition Left Right", "state Left", "state Right",
		"final Gone",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestEveryDocumentIsValidByTheSchema(t *testing.T) {
	needsTools(t)
	const schema = "../../../shared/scxml-tests/xsd/scxml.xsd"
	if _, err := os.Stat(schema); err != nil {
		t.Skip("the SCXML schema is not beside the repository")
	}
	args := []string{"--nonet", "--noout", "--schema", schema}
	for _, form := range sample(t, 40) {
		files := emitted(form)
		dir := written(t, files)
		for _, file := range files {
			if strings.HasSuffix(file.Path, ".scxml") {
				args = append(args, filepath.Join(dir, file.Path))
			}
		}
	}
	cmd := exec.CommandContext(t.Context(), "xmllint", args...)
	cmd.Env = append(cmd.Environ(), "XML_CATALOG_FILES=testdata/catalog.xml")
	run(t, cmd)
}

func TestTheReadmesExampleRuns(t *testing.T) {
	needsTools(t)
	files := emitted(formtest.File(t, "../../examples/pong.form"))
	blocks := regexp.MustCompile("(?s)```cpp\n(.*?)```.*```sh\n(.*?)```").FindStringSubmatch(formtest.Content(files, "README.md"))
	cmd := exec.CommandContext(t.Context(), "sh", "-c", blocks[2])
	cmd.Dir = written(t, append(files, emit.File{Path: "main.cpp", Content: []byte(blocks[1])}))
	output := run(t, cmd)
	for _, want := range []string{`"states":\["Rally"\]`, `"tick":60`, `"paddle":\[16,9\]`, `(?m)^[0-9a-f]{64}$`} {
		if !regexp.MustCompile(want).MatchString(output) {
			t.Errorf("no %s in\n%s", want, output)
		}
	}
}
