package target_test

import (
	"crypto/sha256"
	"debug/elf"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/runner"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func needsEmulator(t *testing.T) {
	if testing.Short() {
		t.Skip("needs qemu, and Go, Rust and gcc for ARM64")
	}
}

func crossForms(t *testing.T) []*ir.Form {
	needsEmulator(t)
	return []*ir.Form{formtest.File(t, "../../examples/asteroids.form"), formtest.File(t, "../../examples/physics/tumbler.form")}
}

func TestAnEmulatedARM64AgreesWithTheReference(t *testing.T) {
	forms := crossForms(t)
	suite, err := conformance.Open(t.Context(), forms, conformance.Options{Targets: append([]string{"reference"}, target.Names(target.ARM64)...)})
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	for i, form := range forms {
		report, err := suite.Play(t.Context(), i, conformance.Play{Ticks: 500, SnapshotEvery: 97})
		if err != nil || report.Ticks != 500 || len(report.Findings) > 0 {
			t.Errorf("%s, after %d ticks: %v %v", form.Name, report.Ticks, report.Findings, err)
		}
	}
}

func TestWhatIsEmulatedIsARM64Code(t *testing.T) {
	forms := crossForms(t)
	for _, emulated := range []*runner.Target{runner.GoARM64, runner.RustARM64, runner.CARM64} {
		var packages [][]emit.File
		for _, form := range forms {
			files, err := emulated.Emit(form, harness.Options(true))
			if err != nil {
				t.Fatal(err)
			}
			packages = append(packages, files)
		}
		command, err := emulated.Build(t.Context(), packages)
		if err != nil {
			t.Fatal(err)
		}
		program, err := elf.Open(command.Args[0])
		if err != nil {
			t.Fatal(err)
		}
		if err := program.Close(); err != nil || program.Machine != elf.EM_AARCH64 || !strings.Contains(emulated.Name, "emulated") {
			t.Errorf("%s runs code for %v (%v)", emulated.Name, program.Machine, err)
		}
	}
}

const fused = `form Fused
	numeric strict
	var x: float = 0.3
	var wave: float
	system churn { x = 3.9 * x * (1 - x); wave = sin(x * 40) + exp(x) * x - x / 2 }`

// Go fuses a product and a sum on ARM64 unless a conversion stands between
// them. The second run takes those away, to show that the first would notice.
func TestGoRoundsEachProductOnARM64(t *testing.T) {
	needsEmulator(t)
	form := formtest.Source(t, fused)
	want := digestOf(t, target.Reference, form)
	guarded := target.ARM64[0]
	if digestOf(t, guarded, form) != want {
		t.Error("Go on ARM64 disagrees with the reference")
	}
	unguarded := guarded
	unguarded.Emit = func(form *ir.Form, options emit.Options) ([]emit.File, error) {
		files, err := guarded.Emit(form, options)
		rules := slices.IndexFunc(files, func(f emit.File) bool { return f.Path == "rules.go" })
		files[rules].Content = regexp.MustCompile(`\bfloat64 *\(`).ReplaceAll(files[rules].Content, []byte("("))
		return files, err
	}
	if digestOf(t, unguarded, form) == want {
		t.Error("the Form does not show whether products are fused")
	}
}

// digestOf digests the hashes of a Form's first ticks.
func digestOf(t *testing.T, on target.Target, form *ir.Form) (digest [sha256.Size]byte) {
	requests := []wire.Request{{Op: wire.Reset, Payload: make([]byte, 8)}}
	for range 200 {
		requests = append(requests, wire.Request{Op: wire.Step}, wire.Request{Op: wire.Hash})
	}
	for _, answer := range exchange(t, on, form, requests) {
		digest = sha256.Sum256(append(digest[:], answer.Reply...))
	}
	return digest
}

func TestARM64TakesThePlacesOfTheNativeTargets(t *testing.T) {
	for given, want := range map[string]string{
		"":            "go-arm64-emulated rust-arm64-emulated c-arm64-emulated",
		"python rust": "python rust-arm64-emulated",
		"python wasm": "",
		"java":        "",
	} {
		got, err := target.OnARM64(strings.Fields(given)...)
		if !slices.Equal(got, strings.Fields(want)) || (err != nil) != (want == "") {
			t.Errorf("%q gives %q (%v), want %q", given, got, err, want)
		}
	}
}

func TestRustWasmIsStoppedWhenItHangs(t *testing.T) {
	if testing.Short() {
		t.Skip("needs Rust for wasm32")
	}
	form := formtest.Source(t, `form Slow
		var n: int
		test "ages" { for a in 0..<2000000000 { for b in 0..<2000000000 { n = (n ^ b) % 1000 } } }`)
	suite, err := conformance.Open(t.Context(), []*ir.Form{form}, conformance.Options{Targets: []string{"rust-wasm"}, Timeout: 100 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	results, err := suite.Test(t.Context(), 0)
	if err != nil || len(results) != 1 || !strings.Contains(results[0].Failure, wire.ErrHung.Error()) {
		t.Errorf("got %+v (%v)", results, err)
	}
}
