package checker_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/ir"
)

// withShader checks some declarations beside a file called a.wgsl.
func withShader(declarations, wgsl string) (*ir.Form, []checker.Diagnostic) {
	return checker.Check("main.form", []byte("form T\n"+declarations), fstest.MapFS{"a.wgsl": {Data: []byte(wgsl)}}.ReadFile)
}

func TestAShadersSyntaxErrorIsReportedOnceInItsOwnFile(t *testing.T) {
	_, got := withShader(`material A from "a.wgsl" { s: sampler at 1, 0 }; pass B from "./a.wgsl"`, "\ufeff// é\r\nfn é( {}")
	if len(got) != 1 || got[0].String() != "a.wgsl:2:7: error[syntax]: expected a name, found `{`" || got[0].Related[0].File != "main.form" {
		t.Errorf("got %+v", got)
	}
}

func TestGroupZeroIsHeldAgainstTheRenderers(t *testing.T) {
	const frame = "@group(0) @binding(0) var<uniform> any: F; struct F "
	for wgsl, hint := range map[string]string{
		frame + "{ time: f32 }": "",
		frame + "{ time: f32, tick: i32, resolution: vec2f, eye: vec3f, viewer: i32 }":            "",
		frame + "{ time: f32, tick: i32, resolution: vec2f, eye: vec3f, viewer: i32, more: f32 }": "viewer: i32`",
		frame + "{ tick: i32 }":                              "`time: f32, tick: i32",
		frame + "{ time: i32 }":                              "`time: f32, tick: i32",
		"@group(0) @binding(3) var a: sampler;":              "",
		"@group(0) @binding(1) var a: sampler;":              "binding 1 is a texture",
		"@group(0) @binding(4) var a: texture_2d<f32>;":      "ends at binding 3",
		"@group(0) @binding(0) var<uniform> a: mat4x4<f32>;": "the frame's members are",
		"@group(0) @binding(0) var<uniform> time: f32;":      "the frame's members are",
		"@group(0) @binding(1) var a: texture_cube<f32>;":    "two dimensions",
	} {
		form, got := withShader(`pass A from "a.wgsl"`, wgsl)
		warned := len(got) == 1 && got[0].Code == "renderer-binding" && strings.Contains(got[0].Hint, hint)
		if form == nil || warned != (hint != "") {
			t.Errorf("%s gets %+v", wgsl, got)
		}
	}
}

func TestMaterialsAreNoPartOfTheRules(t *testing.T) {
	const rules = "var n: int\nsystem count { n += 1 }\n"
	bare, _ := withShader(rules, "")
	dressed, got := withShader(`material A from "a.wgsl" { p: uniform { heat: fixed = 1 } at 1, 0 }`+"\n"+rules,
		"struct P { heat: f32 } @group(1) @binding(0) var<uniform> p: P;")
	if dressed == nil || dressed.RulesFingerprint() != bare.RulesFingerprint() {
		t.Errorf("the fingerprint changes: %v", got)
	}
}
