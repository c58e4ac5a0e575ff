package gamelog

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// appendValue appends a value's scalars and the sizes of its lists, depth first. A
// float is two numbers, so that none has more bits than every language can hold.
func appendValue(numbers []int64, t *ir.Type, v ir.Value) []int64 {
	if t.Class == ir.Float {
		bits := math.Float64bits(ir.FloatOf(v.N))
		return append(numbers, int64(int32(bits)), int64(int32(bits>>32)))
	}
	if t.IsScalar() {
		return append(numbers, v.N)
	}
	if t.Class == ir.List {
		numbers = append(numbers, int64(len(v.Items)))
	}
	for i, item := range v.Items {
		numbers = appendValue(numbers, t.Item(i), item)
	}
	return numbers
}

func appendTurn(numbers []int64, form *ir.Form, turn wire.Turn) []int64 {
	numbers = appendValue(numbers, form.Input.Type, turn.Input)
	for _, e := range turn.Events {
		numbers = append(numbers, int64(slices.Index(form.Events, e.Event)), int64(e.Sender))
		numbers = appendValue(numbers, e.Event.Args, e.Args)
	}
	return numbers
}

// appendChanges writes how many numbers there are, which of them have changed, and by how much.
func appendChanges(b []byte, old, numbers []int64) []byte {
	b = binary.AppendUvarint(b, uint64(len(numbers)))
	mask := len(b)
	b = append(b, make([]byte, (len(numbers)+7)/8)...)
	for i, change := range numbers {
		if i < len(old) {
			change -= old[i]
		}
		if change != 0 {
			b[mask+i/8] |= 1 << (i % 8)
			b = binary.AppendVarint(b, change)
		}
	}
	return b
}

// records reads a payload. After a failure it gives zeros.
type records struct {
	rest    []byte
	numbers []int64 // as the last changes left them
	failed  bool
}

func (r *records) fail() { r.rest, r.failed = nil, true }

func (r *records) bytes(size uint64) (run []byte) {
	if size > uint64(len(r.rest)) {
		r.fail()
		return nil
	}
	run, r.rest = r.rest[:size], r.rest[size:]
	return run
}

func (r *records) count() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > ir.MaxInt {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *records) changes() {
	count := int(r.count())
	mask := r.bytes((uint64(count) + 7) / 8)
	if r.failed {
		return
	}
	r.numbers = append(r.numbers, make([]int64, max(count-len(r.numbers), 0))...)[:count]
	for i := range r.numbers {
		if mask[i/8]>>(i%8)&1 == 0 {
			continue
		}
		change, size := binary.Varint(r.rest)
		if size <= 0 {
			r.fail()
			return
		}
		r.numbers[i], r.rest = r.numbers[i]+change, r.rest[size:]
	}
}

// values takes numbers off the front, as values of their types.
type values struct {
	rest   []int64
	skim   bool // whether to check them only, which allocates nothing
	failed bool
}

func (v *values) whole() bool { return !v.failed && len(v.rest) == 0 }

func (v *values) number(within ir.Bounds) (n int64) {
	if len(v.rest) == 0 || !within.Contains(v.rest[0]) {
		v.rest, v.failed = nil, true
		return 0
	}
	n, v.rest = v.rest[0], v.rest[1:]
	return n
}

func (v *values) below(limit int) int { return int(v.number(ir.Bounds{Max: int64(limit) - 1})) }

func (v *values) float(within ir.Bounds) int64 {
	low, high := v.number(ir.IntType.Bounds()), v.number(ir.IntType.Bounds())
	n := ir.FloatN(math.Float64frombits(uint64(high)<<32 | uint64(uint32(low))))
	if !within.Contains(n) {
		v.rest, v.failed = nil, true
	}
	return n
}

func (v *values) value(t *ir.Type) (value ir.Value) {
	if t.Class == ir.Float {
		return ir.Value{N: v.float(t.Bounds())}
	}
	if t.IsScalar() {
		return ir.Value{N: v.number(t.Bounds())}
	}
	size := t.Len + len(t.Fields)
	if t.Class == ir.List {
		size = v.below(t.Len + 1)
	}
	if !v.skim {
		value.Items = make([]ir.Value, 0, min(size, len(v.rest)))
	}
	for i := 0; i < size && !v.failed; i++ {
		if item := v.value(t.Item(i)); !v.skim {
			value.Items = append(value.Items, item)
		}
	}
	return value
}

func (v *values) turn(form *ir.Form) wire.Turn {
	turn := wire.Turn{Input: v.value(form.Input.Type)}
	for count := 0; len(v.rest) > 0; count++ {
		number := v.below(len(form.Events))
		if v.failed = v.failed || !form.Events[number].Host || count == ir.MaxHostEvents; v.failed {
			break
		}
		event := wire.HostEvent{Event: form.Events[number], Sender: v.below(form.Players)}
		if event.Args = v.value(event.Event.Args); !v.skim {
			turn.Events = append(turn.Events, event)
		}
	}
	return turn
}
