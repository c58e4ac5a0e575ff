package play

import (
	"math/rand/v2"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// A player holds each input for a while, and from time to time changes how
// long: a game needs both mashed buttons and ones that are left alone.
var (
	holds     = []int64{2, 4, 8, 16, 32, 128, 512} // mean ticks between draws
	eventGaps = []int64{2, 6, 20, 60}              // mean ticks between host events
)

const moodLength = 240 // mean ticks between changes of a hold or a gap

// The streams that one seed gives.
const (
	setupStream = iota
	turnStream
)

// RandomSetup gives the setup that goes with a seed.
func RandomSetup(form *ir.Form, seed uint64) ir.Value {
	return dice{rand.NewPCG(seed, setupStream)}.value(form.Setup.Type)
}

// Random gives a player that depends on nothing but the seed and the Form's
// inputs and host events.
func Random(form *ir.Form, seed uint64) Player {
	d := dice{rand.NewPCG(seed, turnStream)}
	fields, events := facade.Input(form).Fields, facade.HostEvents(form)
	turn := wire.Turn{Input: form.Input.Type.Initial(form.Input.Init)}
	hold, gap := make([]int64, form.Players*len(fields)), int64(0)
	return func() wire.Turn {
		turn = wire.Turn{Input: turn.Input.Clone()}
		for i := range hold {
			f := i % len(fields)
			d.vary(fields[f].Type, &turn.Input.Items[i/len(fields)].Items[f], d.mood(&hold[i], holds))
		}
		for len(events) > 0 && len(turn.Events) < ir.MaxHostEvents && d.oneIn(d.mood(&gap, eventGaps)) {
			event := form.Events[pick(d, events)]
			turn.Events = append(turn.Events, wire.HostEvent{Event: event, Sender: int(d.below(int64(form.Players))), Args: d.value(event.Args)})
		}
		return turn
	}
}

// dice use only the generator's raw output, which no release of Go changes.
type dice struct{ source *rand.PCG }

func (d dice) below(n int64) int64 { return int64(d.source.Uint64() % uint64(n)) }

func (d dice) oneIn(n int64) bool { return d.below(n) == 0 }

func pick[T any](d dice, choices []T) T { return choices[d.below(int64(len(choices)))] }

// mood keeps a choice for a while.
func (d dice) mood(current *int64, choices []int64) int64 {
	if *current == 0 || d.oneIn(moodLength) {
		*current = pick(d, choices)
	}
	return *current
}

// vary draws each part of a value again, once in so many times.
func (d dice) vary(t *ir.Type, v *ir.Value, hold int64) {
	if !t.IsScalar() && t.Class != ir.List {
		for i := range v.Items {
			d.vary(t.Item(i), &v.Items[i], hold)
		}
	} else if d.oneIn(hold) {
		*v = d.value(t)
	}
}

func (d dice) value(t *ir.Type) ir.Value {
	if t.Class == ir.Float {
		return ir.Value{N: d.float(t.Bounds())}
	}
	if t.IsScalar() {
		return ir.Value{N: d.number(t.Bounds())}
	}
	size := int64(t.Len + len(t.Fields))
	if t.Class == ir.List {
		size = d.number(ir.Bounds{Max: size})
	}
	items := make([]ir.Value, size)
	for i := range items {
		items[i] = d.value(t.Item(i))
	}
	return ir.Value{Items: items}
}

// number favours the ends of a wide range and zero, where sticks rest and bugs live.
func (d dice) number(b ir.Bounds) int64 {
	const narrow = 8
	if b.Max-b.Min >= narrow && d.oneIn(4) {
		return d.edge(b)
	}
	return b.Min + d.below(b.Max-b.Min+1)
}

// float is like number, and even in value. The conversions keep a processor from fusing operations.
func (d dice) float(b ir.Bounds) int64 {
	if d.oneIn(4) {
		return d.edge(b)
	}
	const steps = 1 << 53
	share := float64(d.below(steps)) / steps
	x := float64(ir.FloatOf(b.Min)*(1-share)) + float64(ir.FloatOf(b.Max)*share)
	return min(max(ir.FloatN(x), b.Min), b.Max)
}

func (d dice) edge(b ir.Bounds) int64 {
	return pick(d, []int64{b.Min, b.Max, min(max(0, b.Min), b.Max)})
}
