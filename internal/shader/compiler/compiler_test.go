package compiler

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
)

func source(name, text string) *syntax.Source { return syntax.NewSource(name, []byte(text), 0) }

func mustCompile(t *testing.T, name, text string) *Program {
	t.Helper()
	tooltest.Use(t)
	p, err := Compile(t.Context(), source(name, text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func contains(t *testing.T, output []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !bytes.Contains(output, []byte(part)) {
			t.Errorf("%q is not in\n%s", part, output)
		}
	}
}

func TestBindingsSurviveNagasRenaming(t *testing.T) {
	p := mustCompile(t, "a.wgsl", `
		struct P { tint: vec4f }
		@group(2) @binding(5) var<uniform> device: P;
		@group(1) @binding(3) var tex_1: texture_2d<f32>;
		@group(1) @binding(1) var tex: texture_2d<f32>;
		@group(1) @binding(0) var unused: sampler;
		@group(3) @binding(2) var été: sampler;
		fn half(tex: f32) -> f32 { return tex / 2; }
		@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
			return device.tint * half(1) * textureSample(tex, été, uv) * textureSample(tex_1, été, uv);
		}
		@vertex fn vertex2() -> @builtin(position) vec4f { return device.tint; }`)
	contains(t, p.MSL, "device_ [[buffer(0)]]", "tex_1_ [[texture(1)]]", "u00e9_ [[sampler(1)]]", " [[texture(0)]]", " main_(", " vertex2_(")
	contains(t, p.HLSL, "register(b5, space2)", "register(t3, space1)", "u00e9_ : register(s2, space3);")
	if bytes.Contains(p.MSL, []byte("fake")) || bytes.Contains(p.HLSL, []byte("nagaS")) || bytes.Contains(p.HLSL, []byte("nagaGroup")) {
		t.Errorf("naga's own bindings are left in\n%s\n%s", p.MSL, p.HLSL)
	}
	var entries []string
	for _, e := range p.Entries {
		entries = append(entries, fmt.Sprint(e.Stage, " ", e.Name, " ", e.MSL, " ", e.HLSL))
		contains(t, e.GLSL, "#version 310 es", "void main()")
	}
	if want := []string{"fragment main main_ main", "vertex vertex2 vertex2_ vertex2_"}; !slices.Equal(entries, want) {
		t.Errorf("the entry points are %q", entries)
	}

	// What was written compiles again: the HLSL with Slang, and the SPIR-V with naga.
	dir := t.TempDir()
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "a.hlsl"), p.HLSL, 0o666), os.WriteFile(filepath.Join(dir, "a.spv"), p.SPIRV, 0o666),
		toolchain.Slang.Run(t.Context(), dir, nil, "a.hlsl", "-entry", "main", "-stage", "fragment", "-target", "wgsl", "-o", "a.wgsl"),
		toolchain.Naga.Run(t.Context(), dir, nil, "a.spv"),
	)
	if err != nil {
		t.Error(err)
	}
}

func TestSlangKeepsItsPlacesAndTheOrderOfItsInputs(t *testing.T) {
	p := mustCompile(t, "a.slang", `
		cbuffer Params : register(b3, space2) { float heat; float3 ramp[2]; float2 shift; }
		Texture2D rock : register(t1, space1);
		[[vk::binding(2, 0)]] SamplerState bilinear;
		float4 main(float2 uv : TEXCOORD0, float4 color : COLOR, float3 position : POSITION, float3 normal : NORMAL) : SV_Target {
			return rock.Sample(bilinear, uv + shift) * heat * dot(ramp[1], normal);
		}`)
	module, errs := shader.Read(shader.WGSL, source("", string(p.WGSL)))
	if errs != nil {
		t.Fatal(errs[0].Message)
	}
	var places []string
	for _, r := range module.Resources {
		places = append(places, fmt.Sprint(r.Kind, " ", r.Group, " ", r.Binding))
	}
	if slices.Sort(places); !slices.Equal(places, []string{"sampler 0 2", "texture 1 1", "uniform 2 3"}) {
		t.Errorf("it binds %q", places)
	}
	contains(t, p.WGSL, "@location(0) uv", "@location(1) color", "@location(2) position", "@location(3) normal")
	contains(t, p.MSL, "[[buffer(0)]]", "[[texture(0)]]", "[[sampler(0)]]")
}

func TestComplaintsAreLocated(t *testing.T) {
	tooltest.Use(t)
	const shade = "@fragment fn shade() -> @location(0) vec4f "
	for _, c := range []struct{ name, text, want string }{
		{"name.wgsl", shade + "{\n\tlet é = 1; return nope;\n}", "^name.wgsl:2:20: .*naga: no definition .*`nope`"},
		{"type.wgsl", shade + "{\n  let é = 1u;\n\treturn vec4f().xy;\n}", "^type.wgsl:3:9: .*does not match"},
		{"backend.wgsl", "override n: f32;\n" + shade + "{ return vec4f(n); }", "^backend.wgsl:2:14: .*naga: .*(?i:missing value)"},
		{"none.wgsl", "fn f() {}", "^none.wgsl:1:1: .*no fragment entry point"},
		{"two.slang", "float4 main() : SV_Target {\n\t/* é */ float a = b;\n  return c;\n}", "^two.slang:2:20: .*'b'\ntwo.slang:3:10: .*'c'$"},
		{"half.slang", "\nfloat4 main(float2 uv : UV) : SV_Target { return half4(uv.x); }", "^half.slang:2:8: .*naga: "},
	} {
		_, err := Compile(t.Context(), source(c.name, c.text))
		if _, located := errors.AsType[Errors](err); !located || !regexp.MustCompile(c.want).MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestOneLineComplaintsAreRead(t *testing.T) {
	got := parseComplaints("shader.slang(3): warning 30081: implicit conversion\nshader.slang(7): error 30015: undefined identifier 'x'.\nreturn x;\n       ^")
	if len(got) != 1 || got[0].line != 7 || !strings.HasPrefix(got[0].details[0], "undefined identifier") {
		t.Errorf("got %+v", got)
	}
}

func TestABindingThatTheCheckerMissedIsRefused(t *testing.T) {
	j := &job{source: source("a.slang", "float4 main() : SV_Target { return 1; }")}
	j.module, _ = shader.Read(shader.Slang, j.source)
	if _, err := j.confirm(source("", "@group(0) @binding(0) var hidden: sampler;")); err == nil || !strings.Contains(err.Error(), "`hidden`") {
		t.Errorf("got %v", err)
	}
}
