package campaign

import (
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

func sample(forms, charts int) []Program {
	return slices.Concat(Programs("form", generate.Form, 0, forms), Programs("chart", generate.Chart, 0, charts))
}

// mixture has so many charts and Forms with layers, and fewer of each other sort.
func mixture(n int) []Program {
	return slices.Concat(sample(n/2, n), Programs("layered-form", generate.Layered, uint64(n), n), Programs("strict-form", generate.Strict, 0, n/4),
		Programs("maths-form", generate.Maths, 0, n/4))
}

func run(t *testing.T, programs []Program, targets ...string) Summary {
	t.Helper()
	return runFor(t, 30, programs, targets...)
}

func runFor(t *testing.T, ticks int, programs []Program, targets ...string) (summary Summary) {
	t.Helper()
	err := Campaign{Targets: targets, Ticks: ticks, Batch: 200, Jobs: 1}.Run(t.Context(), programs, func(v Verdict) {
		if summary.Add(v); v.Problem != "" {
			t.Errorf("%s: %s\n%s", v.Name, v.Problem, v.Source)
		}
	})
	if err != nil || summary.Programs != len(programs) {
		t.Fatalf("%d of %d programs ran: %v", summary.Programs, len(programs), err)
	}
	t.Log(&summary)
	return summary
}

func TestAllTargetsAgreeOnASample(t *testing.T) {
	if testing.Short() {
		t.Skip("needs every target's tools")
	}
	tooltest.Offer()
	run(t, mixture(20), "all")
}

func TestWasmAgreesOnALargerSample(t *testing.T) {
	programs := mixture(120)
	if testing.Short() {
		programs = sample(1, 2)
	}
	run(t, programs, "reference", "wasm")
}

func TestFormsMeetEveryFaultButMostRunOn(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of programs")
	}
	summary, faulted := run(t, sample(400, 0), "reference"), 0
	for _, kind := range ir.FaultKinds() {
		if faulted += summary.Faults[kind]; summary.Faults[kind] == 0 {
			t.Errorf("no program has a fault of the kind %s", kind)
		}
	}
	if faulted > summary.Programs/2 {
		t.Errorf("%d of %d programs fault", faulted, summary.Programs)
	}
}

func TestARefusedProgramIsAProblem(t *testing.T) {
	var got Verdict
	err := Campaign{Targets: []string{"reference"}}.Run(t.Context(), []Program{{"bad", "form Bad\nvar x: nothing"}}, func(v Verdict) { got = v })
	if err != nil || !strings.Contains(got.Problem, "error[unknown-name]") {
		t.Errorf("got %q, %v", got.Problem, err)
	}
}

func TestATestMustEndAndTraceAlike(t *testing.T) {
	test := &ir.Test{Name: "t"}
	baseline := conformance.Result{Test: test, Target: "reference", Failure: "a fault", Traces: []string{"1"}}
	for _, c := range []struct {
		other conformance.Result
		agree bool
	}{
		{conformance.Result{Test: test, Target: "go", Failure: "a fault", Traces: []string{"1"}}, true},
		{conformance.Result{Test: test, Target: "go", Traces: []string{"1"}}, false},
		{conformance.Result{Test: test, Target: "go", Failure: "a fault"}, false},
	} {
		if got := problem(conformance.Report{}, []conformance.Result{baseline, c.other}); (got == "") != c.agree {
			t.Errorf("%v gives the problem %q", c.other, got)
		}
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	const source = `form Big
var a: int
var b: int
system s {
  b = 2
  if (a > 0) {
    a = max((b + 1), (a % (b * 7)))
  }
}
`
	got := shrink(source, func(smaller string) bool {
		form, _ := check(smaller)
		return form != nil && strings.Contains(smaller, "%")
	})
	if want := "form Big var a: int system s { a = (a % 1) }"; strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("got\n%s\nwant %s", got, want)
	}
}
