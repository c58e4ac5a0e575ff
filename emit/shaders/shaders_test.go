package shaders_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/shaders"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

// emitted gives the paths of a Form's files, and its manifest.
func emitted(t *testing.T, form *ir.Form, diagnostics []checker.Diagnostic) (paths []string, manifest string) {
	t.Helper()
	if form == nil {
		t.Fatal(diagnostics)
	}
	files, err := shaders.Emit(form, emit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if paths = append(paths, file.Path); file.Path == "shaders.json" {
			manifest = string(file.Content)
		}
	}
	return paths, manifest
}

func TestTheManifestKeepsItsFormat(t *testing.T) {
	tooltest.Use(t)
	want, err := os.ReadFile("testdata/shaders.json")
	if err != nil {
		t.Fatal(err)
	}
	form, diagnostics := checker.CheckFile("../../examples/materials/forge.form")
	paths, manifest := emitted(t, form, diagnostics)
	if manifest != string(want) {
		t.Errorf("got\n%s", manifest)
	}
	for _, path := range paths {
		if path != "shaders.json" && !strings.Contains(manifest, `"`+path+`"`) {
			t.Errorf("the manifest lacks %s", path)
		}
	}
}

func TestMaterialsThatShareAShaderKeepTheirOwnFilesAndDefaults(t *testing.T) {
	tooltest.Use(t)
	files := fstest.MapFS{
		"art/a.png": {Data: []byte("\x89PNG\r\n\x1a\n")},
		"art/a.wgsl": {Data: []byte(`@group(1) @binding(0) var rock: texture_2d<f32>;
			@fragment fn shade() -> @location(0) vec4f { return vec4f(); }`)},
		"art/materials.form": {Data: []byte(`material Rock from "a.wgsl" { rock: texture = "a.png" at 1, 0 }
			material ROCK from "a.wgsl" { rock: texture at 1, 0 }`)},
	}
	form, diagnostics := checker.Check("main.form", []byte("form T\nimport \"art/materials.form\""), files.ReadFile)
	paths, text := emitted(t, form, diagnostics)
	if !slices.Contains(paths, "Rock.spv") || !slices.Contains(paths, "ROCK-2.spv") {
		t.Errorf("the files are %q", paths)
	}
	var manifest struct {
		Materials []struct {
			Source   string
			Bindings []struct{ Image string }
		}
	}
	if err := json.Unmarshal([]byte(text), &manifest); err != nil {
		t.Fatal(err)
	}
	if m := manifest.Materials; m[0].Source != "art/a.wgsl" || m[0].Bindings[0].Image != "art/a.png" || m[1].Bindings[0].Image != "" {
		t.Errorf("got\n%s", text)
	}
}

func TestAFormWithoutMaterialsNeedsNoCompiler(t *testing.T) {
	t.Setenv("PATH", "")
	form, diagnostics := checker.Check("main.form", []byte("form T"), nil)
	if paths, manifest := emitted(t, form, diagnostics); len(paths) != 1 || !strings.Contains(manifest, `"materials": []`) {
		t.Errorf("got %q and\n%s", paths, manifest)
	}
}
