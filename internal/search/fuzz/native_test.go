package fuzz

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/planted"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

// told is all of a result that a user sees.
func told(r Result) string {
	text := fmt.Sprintln(r.Ticks, r.Faults, r.Leads, r.Coverage)
	for _, found := range slices.Concat(r.Findings, r.Doubts) {
		text += fmt.Sprintf("%v %v %x\n", found, found.Start, found.Tape)
	}
	return text
}

func TestANativeBuildFindsTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the go command")
	}
	forms := map[*ir.Form]int64{formtest.Source(t, generate.Crowd(3)): 4000}
	for _, bug := range planted.Bugs() {
		isBug := func(name string) bool { return strings.HasPrefix(bug.Name, name) }
		if slices.ContainsFunc([]string{"asteroids/pause", "sokoban/undo"}, isBug) {
			form, _, err := bug.Plant(examples)
			if err != nil {
				t.Fatal(err)
			}
			forms[form] = 150_000
		}
	}
	findings := 0
	for form, ticks := range forms {
		fuzzer := must.Get(New(form))
		on := func(target search.Target) Result {
			return must.Get(fuzzer.Run(t.Context(), Options{
				Start: must.Get(Starts(form, nil, nil)), Ticks: ticks, Memory: 1 << 28, Shrinking: 20_000, Target: target,
			}))
		}
		wasm, native, both := on(search.Wasm), on(search.Go), on(search.Alternating)
		if findings += len(wasm.Findings); told(native) != told(wasm) || told(both) != told(wasm) {
			t.Errorf("%s on Wasm:\n%s\nnative:\n%s\non both in turn:\n%s", form.Name, told(wasm), told(native), told(both))
		}
		if wasm.NativeTicks != 0 || native.NativeTicks != native.Ticks || both.NativeTicks == 0 || both.NativeTicks == both.Ticks {
			t.Errorf("%s: %d, %d and %d of %d ticks were native", form.Name, wasm.NativeTicks, native.NativeTicks, both.NativeTicks, wasm.Ticks)
		}
	}
	if findings == 0 {
		t.Error("nothing was found")
	}
}

func TestANativeSearchOfSlowTicksEndsOnTime(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the go command")
	}
	// A unit takes many seconds.
	form := formtest.Source(t, "form Slow\nvar n: int\nsystem spin { for i in 0..<1000000 { n = (n * 31 + i) % 1000003 } }")
	r := run(t, form, Options{Duration: time.Second, Target: search.Go})
	if r.Ticks >= enoughTicks || r.NativeTicks != r.Ticks {
		t.Errorf("it played %d ticks, %d of them native", r.Ticks, r.NativeTicks)
	}
}

func TestOnlyTheTargetGoNeedsTheToolchain(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	form := formtest.Source(t, "form F\nvar n: int(0..=9)\nsystem count { n += 1 }")
	if r := run(t, form, Options{First: true, Target: search.Auto}); len(r.Findings) != 1 {
		t.Errorf("it found %v", r.Findings)
	}
	_, err := must.Get(New(form)).Run(t.Context(), Options{Start: must.Get(Starts(form, nil, nil)), Target: search.Go})
	if _, missing := errors.AsType[*toolchain.MissingError](err); !missing {
		t.Errorf("got %v", err)
	}
}
