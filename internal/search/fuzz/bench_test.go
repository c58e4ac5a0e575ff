//go:build unix

package fuzz

import (
	"syscall"
	"testing"
	"time"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// cpuTime is that of the whole process, so it has the garbage collector's too, and of its children that have ended.
func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // the arguments are sound
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// BenchmarkTickRate compares a tick of a whole search on one core with a plain step of the engine.
func BenchmarkTickRate(b *testing.B) {
	const ticks = 4_000_000
	for _, game := range []string{"pong", "asteroids", "tetris", "sokoban", "tower", "tictactoe"} {
		b.Run(game, func(b *testing.B) {
			form := formtest.File(b, "../../../examples/"+game+".form")
			fuzzer, plain := must.Get(New(form)), plainPlay(form)
			var fuzzing, stepping time.Duration
			var played int64
			for seed := uint64(0); b.Loop(); seed++ {
				began := cpuTime()
				result := must.Get(fuzzer.Run(b.Context(), Options{Seed: seed, Start: must.Get(Starts(form, nil, nil)), Ticks: ticks, Memory: 1 << 30}))
				middle := cpuTime()
				plain(int(result.Ticks))
				fuzzing, stepping, played = fuzzing+middle-began, stepping+cpuTime()-middle, played+result.Ticks
			}
			b.ReportMetric(float64(fuzzing)/float64(played), "fuzz-ns/tick")
			b.ReportMetric(float64(stepping)/float64(played), "plain-ns/tick")
			b.ReportMetric(float64(stepping)/float64(fuzzing), "share")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// plainPlay gives a function that steps an unmarked build with turns that are ready made.
func plainPlay(form *ir.Form) func(ticks int) {
	instance, player := must.Get(must.Get(engine.Compile(form)).Open()), play.Random(form, 0)
	turns := make([][]byte, 1<<16)
	for i := range turns {
		turns[i] = player().Encode(form)
	}
	return func(ticks int) {
		const betweenLooks = 8 // at whether the game has finished
		for tick := range ticks {
			if tick == 0 || tick%betweenLooks == 0 && instance.Call(webassembly.Finished) == 1 {
				start := wire.Start{Seed: uint64(tick), Setup: play.RandomSetup(form, uint64(tick))}
				instance.Call(webassembly.Reset, copy(instance.Buffer, start.Encode(form)))
			}
			if instance.Call(webassembly.Step, copy(instance.Buffer, turns[tick%len(turns)])) != uint32(flat.Done) {
				panic(instance.Fault())
			}
		}
	}
}

// BenchmarkNative compares whole searches, which go the same way, on Wasm and on a native build that is in the cache.
func BenchmarkNative(b *testing.B) {
	for game, ticks := range map[string]int64{"pong": 2e6, "asteroids": 1e6, "tetris": 5e5, "tower": 1e6, "tictactoe": 1e6, "platformer": 3e5, "survivors": 2e4} {
		b.Run(game, func(b *testing.B) {
			form := formtest.File(b, "../../../examples/"+game+".form")
			fuzzer := must.Get(New(form))
			seconds := func(target search.Target, ticks int64) (wall, cpu float64) {
				began, used := time.Now(), cpuTime()
				must.Get(fuzzer.Run(b.Context(), Options{Start: must.Get(Starts(form, nil, nil)), Ticks: ticks, Memory: 1 << 30, Target: target}))
				return time.Since(began).Seconds(), (cpuTime() - used).Seconds()
			}
			seconds(search.Go, 1)
			for b.Loop() {
				startWall, startCPU := seconds(search.Go, 1)
				wasmWall, wasmCPU := seconds(search.Wasm, ticks)
				wall, cpu := seconds(search.Go, ticks)
				b.ReportMetric(wasmWall/(wall-startWall), "gain")
				b.ReportMetric(wasmCPU/(cpu-startCPU), "gain-in-cpu-time")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
