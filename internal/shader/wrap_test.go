package shader

import (
	"strings"
	"testing"

	"github.com/formc/formc/internal/syntax"
)

func TestWrappingMovesAnEntryPointsAttributesToItsCaller(t *testing.T) {
	const text = `struct Out { @builtin(frag_depth) z: f32, @location(1 - 1) ink: vec4f }
alias Result = Out;
@vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
@diagnostic(off, derivative_uniformity) @fragment
fn été(@location(0) /* é */ @interpolate(
  linear) uv: vec2<f32>) -> Result { return Out(); }
@fragment fn second() -> @location(0) vec4f { return vec4f(); }
`
	wrapped, err := Wrap(syntax.NewSource("a.wgsl", []byte(text), 7))
	if err != nil {
		t.Fatal(err)
	}
	module, errs := Read(WGSL, syntax.NewSource("b.wgsl", []byte(wrapped), 0))
	if errs != nil || len(module.Entries) != 3 || module.Entries[1].Name != "second" || module.Entries[2].Name != "formc_main" {
		t.Fatalf("%v %v in\n%s", module, errs, wrapped)
	}
	for _, part := range []string{
		"@diagnostic(off, derivative_uniformity)     ",
		"(formc_mask: FormcMask, @location(0) @interpolate(\n  linear) formc_0: vec2<f32>) -> Result {",
		"formc_result.ink = formc_finish(formc_result.ink, formc_mask);",
	} {
		if !strings.Contains(wrapped, part) {
			t.Errorf("%q is not in\n%s", part, wrapped)
		}
	}
	if strings.Index(wrapped, "fn second") != strings.Index(text, "fn second") {
		t.Error("the source has moved")
	}
}

func TestWrappingNeedsAColour(t *testing.T) {
	for _, text := range []string{"fn f() {}", "@fragment fn f() {}", "@fragment fn f() -> @location(1) vec4f { return vec4f(); }"} {
		if _, err := Wrap(syntax.NewSource("a.wgsl", []byte(text), 0)); err == nil {
			t.Errorf("%s was wrapped", text)
		}
	}
}
