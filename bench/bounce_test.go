//go:build emitted

package bench

import (
	"math"
	"testing"
	"time"

	"form/bounce"
)

var kernels = []struct {
	name     string
	timeStep bounce.Fixed
}{{"constant", 0}, {"variable", bounce.One / 50}}

// start gives both versions of a kernel, with the same balls.
func start(tb testing.TB, timeStep bounce.Fixed) (*bounce.Game, *balls) {
	game, err := bounce.New(1, &bounce.Setup{TimeStep: timeStep})
	if err != nil {
		tb.Fatal(err)
	}
	return game, columns(game)
}

func columns(game *bounce.Game) *balls {
	table := game.Entities().Ball()
	b := &balls{count: table.Len(), timeStep: int64(game.Setup().TimeStep)}
	for i := range b.count {
		ball := table.At(i)
		b.x[i], b.y[i], b.vx[i], b.vy[i] = int64(ball.Pos.X), int64(ball.Pos.Y), int64(ball.Vel.X), int64(ball.Vel.Y)
	}
	return b
}

func step(tb testing.TB, game *bounce.Game) {
	if err := game.Step(nil); err != nil {
		tb.Fatal(err)
	}
}

func TestBothDoTheSameWork(t *testing.T) {
	for _, kernel := range kernels {
		game, hand := start(t, kernel.timeStep)
		before := *hand
		for range 1000 {
			step(t, game)
			hand.step()
		}
		if hand.count != capacity || hand.vx == before.vx || hand.vy == before.vy {
			t.Errorf("%s: %d balls, or none has bounced", kernel.name, hand.count)
		}
		if *columns(game) != *hand {
			t.Errorf("%s: the balls are in different places", kernel.name)
		}
		if allocs := testing.AllocsPerRun(10, func() { step(t, game) }); allocs != 0 {
			t.Errorf("%s: a tick allocates %v times", kernel.name, allocs)
		}
	}
}

// BenchmarkBounce lets the two take turns and compares each one's best, which
// other work on the machine disturbs least.
func BenchmarkBounce(b *testing.B) {
	const ticks = 10
	turn := func(tick func()) float64 {
		began := time.Now()
		for range ticks {
			tick()
		}
		return float64(time.Since(began)) / ticks
	}
	for _, kernel := range kernels {
		b.Run(kernel.name, func(b *testing.B) {
			game, hand := start(b, kernel.timeStep)
			emitted, handwritten := math.Inf(1), math.Inf(1)
			for b.Loop() {
				emitted = min(emitted, turn(func() { step(b, game) }))
				handwritten = min(handwritten, turn(hand.step))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(emitted, "emitted-ns/tick")
			b.ReportMetric(handwritten, "hand-ns/tick")
			b.ReportMetric(emitted/handwritten, "ratio")
		})
	}
}
