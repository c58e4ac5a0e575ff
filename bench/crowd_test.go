//go:build emitted

package bench

import (
	"slices"
	"testing"
	"time"

	"form/crowd"
)

const nodes = 10_000

var views = []struct {
	name  string
	setup crowd.Setup
}{{"entities", crowd.Setup{}}, {"board", crowd.Setup{Board: true}}}

// looks each count the nodes that they are given.
var looks = []struct {
	name string
	look func(*crowd.Game) (int, error)
}{
	{"scene", func(game *crowd.Game) (int, error) {
		scene, err := game.Scene(0)
		if err != nil {
			return 0, err
		}
		return len(scene.All()), nil
	}},
	{"patch", func(game *crowd.Game) (int, error) {
		patch, err := game.Patch(0)
		if err != nil {
			return 0, err
		}
		return len(patch.Added) + len(patch.Changed), nil
	}},
}

// frames gives a function that steps a new game, and times one look at it.
func frames(tb testing.TB, setup crowd.Setup, look func(*crowd.Game) (int, error)) func() time.Duration {
	game, err := crowd.New(1, &setup)
	if err != nil {
		tb.Fatal(err)
	}
	return func() time.Duration {
		if err := game.Step(nil); err != nil {
			tb.Fatal(err)
		}
		began := time.Now()
		count, err := look(game)
		took := time.Since(began)
		if err != nil || count != nodes {
			tb.Fatalf("%d nodes (%v)", count, err)
		}
		return took
	}
}

func TestAWarmSceneAllocatesNothing(t *testing.T) {
	for _, view := range views {
		for _, look := range looks {
			frame := frames(t, view.setup, look.look)
			frame() // the first patch adds the nodes
			// With one run, the count is not an average that rounds down.
			if allocs := testing.AllocsPerRun(1, func() { frame(); frame(); frame() }); allocs != 0 {
				t.Errorf("%s: three %ss allocate %v times", view.name, look.name, allocs)
			}
		}
	}
}

func BenchmarkCrowd(b *testing.B) {
	for _, view := range views {
		for _, look := range looks {
			b.Run(view.name+"/"+look.name, func(b *testing.B) {
				frame := frames(b, view.setup, look.look)
				var times []time.Duration
				for b.Loop() {
					times = append(times, frame())
				}
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(times[0].Seconds()*1000, "best-ms")
			})
		}
	}
}
