package target_test

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/target"
)

func TestTheSameFormGivesTheSameBytesWhereverItLies(t *testing.T) {
	if testing.Short() {
		t.Skip("emits every package six times")
	}
	for _, name := range []string{"hostile", "scripted", "stage"} {
		path := "../../emit/testdata/" + name + ".form"
		first, second := formtest.File(t, path), formtest.File(t, must.Get(filepath.Abs(path)))
		for _, on := range slices.Concat(target.All, target.EmitOnly) {
			if on.Emit == nil || on.Name == "shaders" || on.Name == "rust-wasm" { // no materials; the package of rust
				continue
			}
			if !reflect.DeepEqual(must.Get(on.Emit(first, emit.Options{})), must.Get(on.Emit(second, emit.Options{}))) {
				t.Errorf("%s gives two different packages for %s", name, on.Name)
			}
		}
	}
}

func TestEveryPackageCanBeWrittenOnWindows(t *testing.T) {
	if testing.Short() {
		t.Skip("emits every package")
	}
	const source = `form Com1
		entity Lpt9[1] order by spawn { state A }
		entity LPT9[1] order by spawn { state A }
		material Nul from "a.wgsl" {}
		material NUL from "a.wgsl" {}`
	shader := fstest.MapFS{"a.wgsl": {Data: []byte("@fragment fn shade() -> @location(0) vec4f { return vec4f(); }")}}
	form, diagnostics := checker.Check("main.form", []byte(source), shader.ReadFile)
	if form == nil {
		t.Fatal(diagnostics)
	}
	// A package's name becomes a folder's or a library's when it is installed.
	device, installed := regexp.MustCompile(`(^|/)(com1|lpt9|nul)($|[./])`), regexp.MustCompile(`(?im)\bname\W+com1"|/com1$`)
	for _, on := range slices.Concat(target.All, target.EmitOnly) {
		if on.Emit == nil {
			continue
		}
		taken := map[string]bool{}
		for _, file := range must.Get(on.Emit(form, emit.Options{})) {
			folded := strings.ToLower(file.Path)
			isManifest := slices.Contains([]string{"cargo.toml", "go.mod", "package.json", "pyproject.toml"}, folded)
			if taken[folded] || device.MatchString(folded) || isManifest && installed.Match(file.Content) {
				t.Errorf("%s has %s", on.Name, file.Path)
			}
			taken[folded] = true
		}
	}
}
