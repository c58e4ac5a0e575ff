package golang_test

import (
	"bytes"
	"fmt"
	"go/format"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	golang "github.com/formc/formc/emit/go"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

const (
	shop    = "testdata/shop.form"
	hostile = "testdata/hostile.form"

	stage       = "../testdata/stage.form"
	tank        = "../testdata/tank.form"
	hostileView = "../testdata/hostile_view.form"
	swarm       = "../testdata/swarm.form"
)

const getLinter = "go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest"

var linter = &toolchain.Tool{
	Name: "golangci-lint", Commands: []string{"golangci-lint"}, VersionArgs: []string{"version"}, Minimum: "2",
	Install: toolchain.Install{Debian: getLinter, MacOS: getLinter, Windows: getLinter},
}

func emitted(form *ir.Form) []emit.File { return must.Get(golang.Emit(form, emit.Options{})) }

func newFolder(t *testing.T) formtest.Folder { return formtest.NewFolder(t, "the go command") }

func TestOutputIsFormatted(t *testing.T) {
	for _, source := range formtest.Some(4, []string{shop, hostile, hostileView, swarm}) {
		files := emitted(formtest.File(t, source))
		for _, f := range append(files, emit.File{Path: "example.go", Content: []byte(formtest.Blocks(formtest.Content(files, "README.md"), "go")[0])}) {
			if path.Ext(f.Path) != ".go" {
				continue
			}
			if formatted, err := format.Source(f.Content); !bytes.Equal(formatted, f.Content) {
				t.Errorf("%s: %s is not formatted (%v)", source, f.Path, err)
			}
		}
	}
}

func TestModuleIsNamedAfterTheForm(t *testing.T) {
	for name, want := range map[string]string{
		"Space_Race": "spacerace", "Time": "time", "Go": "goform", "Internal": "internalform", "V2": "v2form",
	} {
		got := formtest.Content(emitted(formtest.Source(t, "form "+name)), "go.mod")
		if !strings.HasPrefix(got, "module form/"+want+"\n") {
			t.Errorf("form %s gives %q", name, got)
		}
	}
}

func TestTypedAPI(t *testing.T) {
	for source, name := range map[string]string{shop: "shop_test.go", stage: "stage_test.go", tank: "tank_test.go"} {
		f := newFolder(t)
		f.Add("", emitted(formtest.File(t, source))...)
		f.Write(name, must.Read("testdata/"+name))
		f.Use(toolchain.Go, "test", ".")
	}
}

func TestReadmeRuns(t *testing.T) {
	for _, source := range []string{"../../examples/asteroids.form", hostile, hostileView} {
		f := newFolder(t)
		files := emitted(formtest.File(t, source))
		readme := formtest.Content(files, "README.md")
		command := strings.Fields(formtest.Blocks(readme, "sh")[0])
		_, folder, _ := strings.Cut(command[len(command)-1], "=./")
		f.Add(folder, files...)
		f.Write("main.go", formtest.Blocks(readme, "go")[0])
		f.Use(toolchain.Go, "mod", "init", "host")
		f.Use(toolchain.Go, command[1:]...)
		f.Use(toolchain.Go, "run", ".")
	}
}

func TestManualRuns(t *testing.T) {
	f := newFolder(t)
	page := must.Read("../../docs/targets/go.md")
	f.Add("", emitted(formtest.Source(t, formtest.Blocks(page, "form")[0]))...)
	example := fmt.Sprintf("package main\nfunc Example() {\nmain()\n/* Output:\n%s*/\n}\n", formtest.Blocks(page, "text")[0])
	f.Write("host/main.go", formtest.Blocks(page, "go")[0])
	f.Write("host/main_test.go", example)
	f.Use(toolchain.Go, "test", "./host")
}

func TestLintersPass(t *testing.T) {
	f := newFolder(t)
	forms := []*ir.Form{formtest.Source(t, "form Bare"), formtest.Source(t, "form Huge\nvar cells: [8000, 8000]vec2")}
	for _, source := range []string{shop, hostile, stage, tank, hostileView, swarm, "../../examples/asteroids.form", "../../examples/tetris.form", "../../testdata/rules/names.form"} {
		forms = append(forms, formtest.File(t, source))
	}
	f.Write("go.mod", "module all\n\ngo 1.21\n")
	for i, form := range forms {
		for _, file := range emitted(form) {
			if path.Ext(file.Path) == ".go" {
				f.Add(strconv.Itoa(i), file)
			}
		}
	}
	f.Use(toolchain.Go, "build", "./...")
	f.Use(toolchain.Go, "vet", "./...")
	f.Use(linter, "run", "--allow-parallel-runners", "./...")
}

func TestThreadsAreCleanUnderTheRaceDetector(t *testing.T) {
	f := formtest.NewFolder(t, "the go command", "CGO_ENABLED=1")
	f.Add("", emitted(formtest.File(t, swarm))...)
	f.Write("swarm_test.go", must.Read("testdata/swarm_test.go"))
	f.Use(toolchain.Go, "test", "-race", ".")
}
