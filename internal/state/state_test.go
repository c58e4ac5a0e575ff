package state_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const source = `form Nest
enum Side { left, right }
struct Leaf { on: bool, at: vec3, side: Side, tint: color, few: list[2]int }
var leaves: list[3][Side]Leaf
var map: [2, 3]list[2]fixed
state Outer { deep history Memory; state First { state Inner {} }; state Second {} }
entity Rock[2] order by spawn { pos: ivec2 }`

func draw(t *rapid.T, of *ir.Type) (v ir.Value) {
	if of.IsScalar() {
		return ir.Value{N: rapid.Int64Range(of.Bounds().Min, of.Bounds().Max).Draw(t, "n")}
	}
	size := of.Len + len(of.Fields)
	if of.Class == ir.List {
		size = rapid.IntRange(0, size).Draw(t, "size")
	}
	for i := range size {
		v.Items = append(v.Items, draw(t, of.Item(i)))
	}
	return v
}

func blank(form *ir.Form) *state.State {
	input := form.Input.Type.Initial(nil)
	return &state.State{
		Input: input, LastInput: input,
		Chart: state.Chart{{}, {}, {Items: []ir.Value{{N: 1}, {N: 1}, {}}}, {}, {}, {N: state.Inactive}},
		Vars:  []ir.Value{{Items: []ir.Value{form.Vars[0].Type.Elem.Initial(nil)}}, form.Vars[1].Type.Initial(nil)},
		Kinds: [][]state.Entity{{{ID: 3, Fields: []ir.Value{ir.IVec2Type.Initial(nil)}}}},
	}
}

func TestEveryEncodingGivesItsValueBack(t *testing.T) {
	form := formtest.Source(t, source)
	codec := state.NewCodec(form)
	property.Check(t, func(t *rapid.T) {
		s := blank(form)
		for i, v := range form.Vars {
			s.Vars[i] = draw(t, v.Type)
			r := wire.Reader{Rest: wire.AppendValue(nil, v.Type, s.Vars[i])}
			if !r.Value(v.Type).Equal(s.Vars[i]) || r.Finish() != nil {
				t.Fatal("the value changed on the wire")
			}
			data, _ := state.ParseJSON(state.AppendJSON(nil, form, v.Type, s.Vars[i]))
			if got, err := state.FromJSON(v.Name, v.Type, v.Type.Initial(nil), data); err != nil || !got.Equal(s.Vars[i]) {
				t.Fatalf("the value changed as JSON: %v", err)
			}
		}
		decoded, err := codec.Decode(codec.Append(nil, s))
		if err != nil || state.FirstDifference(form, s, decoded) != nil {
			t.Fatalf("the state changed as canonical bytes: %v", err)
		}
	})
}

func TestFirstDifference(t *testing.T) {
	form := formtest.Source(t, source)
	leaf := func(s *state.State) []ir.Value { return s.Vars[0].Items[0].Items[1].Items }
	for want, change := range map[[3]string]func(*state.State){
		{"leaves[0][Side.right].at.z", "0", "-0.5"}:              func(s *state.State) { leaf(s)[1].Items[2].N = -ir.One / 2 },
		{"leaves[0][Side.right].side", "left", "7"}:              func(s *state.State) { leaf(s)[2].N = 7 },
		{"leaves[0][Side.right].tint", "#00000000", "#ffffffff"}: func(s *state.State) { leaf(s)[3].N = -1 },
		{"size(map[1, 2])", "0", "1"}:                            func(s *state.State) { s.Vars[1].Items[5].Items = []ir.Value{{}} },
		{"Nest.Inner.age", "0", "4"}:                             func(s *state.State) { s.Chart[4].N = 4 },
		{"Nest.Memory", "[First, Inner]", "[First]"}:             func(s *state.State) { s.Chart[2].Items[1].N = 0 },
		{"Rock#3.pos.y", "0", "1"}:                               func(s *state.State) { s.Kinds[0][0].Fields[0].Items[1].N, s.LastID = 1, 9 },
		{"Rock#2", "absent", "alive"}:                            func(s *state.State) { s.Kinds[0][0].ID = 2 },
		{"Rock#3", "alive", "absent"}:                            func(s *state.State) { s.Kinds[0] = nil },
		{"the last id", "0", "9"}:                                func(s *state.State) { s.LastID = 9 },
	} {
		changed := blank(form)
		change(changed)
		if got := state.FirstDifference(form, blank(form), changed); got == nil || [3]string{got.Place, got.A, got.B} != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// A state has just one encoding.
func FuzzDecode(f *testing.F) {
	form := formtest.Source(f, source)
	codec := state.NewCodec(form)
	f.Add(codec.Append(nil, blank(form)))
	f.Fuzz(func(t *testing.T, canonical []byte) {
		if s, err := codec.Decode(canonical); err == nil && !bytes.Equal(codec.Append(nil, s), canonical) {
			t.Fatal("the bytes changed")
		}
	})
}
