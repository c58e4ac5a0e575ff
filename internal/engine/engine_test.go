package engine_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/wasm"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const dice = `form Dice
input { sides: int(0..=6) }
effect Rolled(pips: int)
var share: int(1..=6) = 1
entity Die[2] order by spawn { state Rolling { after 1 -> Still }; final Still }
system roll {
  emit Rolled(random(1..=input.sides) / share)
  spawn Die()
}
test "no sides" faults domain { step 1 }`

func emitted(form *ir.Form) *engine.Module {
	return must.Get(engine.Load(must.Get(wasm.Emit(form, harness.Options(true)))))
}

func TestBothBuildsAnswerAsTheReference(t *testing.T) {
	form := formtest.Source(t, dice)
	modules := []*engine.Module{must.Get(engine.CompileHarness(form)), emitted(form)}
	tooLong := make([]byte, 1<<24)
	property.Check(t, func(t *rapid.T) {
		reference, instance := interp.New(form), must.Get(rapid.SampledFrom(modules).Draw(t, "module").Open())
		defer func() { _ = instance.Close() }()
		ask := func(op wire.Op, payload []byte) []byte {
			got, want := must.Get(instance.Serve(op, payload)), must.Get(reference.Serve(op, payload))
			if !bytes.Equal(got.Reply, want.Reply) || !got.Fault.Equal(want.Fault) {
				t.Fatalf("operation %d: got %v, want %v", op, got, want)
			}
			return got.Reply
		}
		ask(wire.Reset, make([]byte, 8))
		snapshot := ask(wire.Save, nil)
		t.Repeat(map[string]func(*rapid.T){
			"step":     func(t *rapid.T) { ask(wire.Step, wire.AppendInt(nil, rapid.IntRange(0, 7).Draw(t, "sides"))) },
			"test":     func(*rapid.T) { ask(wire.Test, wire.AppendInt(nil, 0)) },
			"save":     func(*rapid.T) { snapshot = ask(wire.Save, nil) },
			"restore":  func(*rapid.T) { ask(wire.Restore, snapshot) },
			"overlong": func(t *rapid.T) { ask(rapid.SampledFrom([]wire.Op{wire.Reset, wire.Restore}).Draw(t, "op"), tooLong) },
			"":         func(*rapid.T) { ask(wire.Hash, nil); ask(wire.Checksum, nil) },
		})
	})
}

func TestNoCallTraps(t *testing.T) {
	module := emitted(formtest.Source(t, dice))
	plain := []string{
		webassembly.Save, webassembly.Canonical, webassembly.Tick, webassembly.Finished, webassembly.Faulted, webassembly.Effects,
		webassembly.Setup, webassembly.Input, webassembly.Ages, webassembly.VarPrefix + "share", webassembly.CountPrefix + "Die",
	}
	numbered := []string{
		webassembly.Reset, webassembly.Step, webassembly.Restore, webassembly.Hash, webassembly.Checksum,
		webassembly.Effect, webassembly.FindPrefix + "Die", webassembly.ReadPrefix + "Die",
	}
	property.Check(t, func(t *rapid.T) {
		instance := must.Get(module.Open())
		defer func() { _ = instance.Close() }()
		size := len(instance.Buffer)
		numbers := rapid.SampledFrom([]int{0, 1, 2, 4, 8, flat.HeaderSize, size, size + 1, math.MaxInt32, math.MinInt32, -1})
		t.Repeat(map[string]func(*rapid.T){
			"write":    func(t *rapid.T) { copy(instance.Buffer, wire.AppendInt(nil, numbers.Draw(t, "n"))) },
			"plain":    func(t *rapid.T) { instance.Call(rapid.SampledFrom(plain).Draw(t, "export")) },
			"numbered": func(t *rapid.T) { instance.Call(rapid.SampledFrom(numbered).Draw(t, "export"), numbers.Draw(t, "n")) },
		})
		if err := instance.Err(); err != nil {
			t.Fatal(err)
		}
	})
}

func TestCloseStopsAHungModule(t *testing.T) {
	module := emitted(formtest.Source(t, `form Slow
var n: int
enter { for i in 0..<2_000_000_000 { for j in 0..<2_000_000_000 { n ^= i & j } } }`))
	instance := must.Get(module.Open())
	time.AfterFunc(10*time.Millisecond, module.Close)
	if _, err := instance.Serve(wire.Reset, make([]byte, 8)); err == nil {
		t.Error("the reset came to an end")
	}
}

func TestLoadRefusesWhatIsNoModule(t *testing.T) {
	for _, file := range []emit.File{
		{Path: "README.md"},
		{Path: webassembly.File, Content: []byte("junk")},
		{Path: webassembly.File, Content: []byte("\x00asm\x01\x00\x00\x00")},
	} {
		if _, err := engine.Load([]emit.File{file}); err == nil {
			t.Errorf("loaded %q", file)
		}
	}
}

func BenchmarkCompileAsteroids(b *testing.B) {
	form := formtest.File(b, "../../examples/asteroids.form")
	for b.Loop() {
		must.Get(engine.CompileHarness(form))
	}
}
