package conformance

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"os"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// The stored files stand for players' saved games and logs. If one of these
// tests fails, a release would break those: they are not to be regenerated.

func TestAStoredSnapshotOfVersion1StillRestores(t *testing.T) {
	s := corpus(t)
	stored, err := os.ReadFile("../frozen/formats/sample.v1.snapshot")
	if err != nil {
		t.Fatal(err)
	}
	answers := unanimous(t, s, wire.Request{Op: wire.Restore, Payload: stored}, wire.Request{Op: wire.Save})
	if !bytes.Equal(answers[1].Reply, stored) || !bytes.Equal(snapshotAt(t, s, 77), stored) {
		t.Errorf("the restore gave %v, and the state or its bytes have changed", wire.Status(answers[0].Reply[0]))
	}
}

// This follows docs/formats.md, and uses none of our code.
func TestAHashCanBeRecomputedFromTheManual(t *testing.T) {
	form := formtest.Source(t, `form Small
		setup { level: int(0..=4) = 3 }
		input { fire: bool }
		enum Side { left, right }
		var path: list[3]vec2 = [vec2(1, 2), vec2(3, -0.5)]
		var tint: color = #11223344
		var last: ref Dot
		enter { spawn Dot(side: Side.right); last = spawn Dot(at: ivec2(7, 8)) }
		state Outer {
			history Memory
			state First { on tick -> Second }
			state Second {}
		}
		entity Dot[4] order by spawn { side: Side, at: ivec2; state Idle {} }`)
	seed := sha256.Sum256([]byte{9, 0, 0, 0, 0, 0, 0, 0})
	var want []byte
	for _, part := range []any{
		int32(1), seed[:16], int32(2), // the tick, the generator, the last id
		int32(3), true, false, // setup, input, the input before
		[]int32{1, 1}, []bool{false, true}, []int32{-1, 0}, // the root and Outer, Memory, First and Second
		int32(2), []int64{1 << 16, 3 << 16, 0}, []int64{2 << 16, -1 << 15, 0}, // path: its size, each x, each y
		uint32(0x11223344), int32(2), // tint, last
		int32(2), []int32{1, 2}, []int32{1, 0}, []int32{0, 7}, []int32{0, 8}, // Dot: how many, ids, side, at.x, at.y
		[]int32{1, 1}, []int32{1, 1}, // their roots, Idle
	} {
		var err error
		if want, err = binary.Append(want, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Open(t.Context(), []*ir.Form{form}, Options{Targets: []string{"reference", "wasm"}, Timeout: patient})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	answers := unanimous(t, s, wire.Request{Op: wire.Reset, Payload: []byte{9, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0}},
		wire.Request{Op: wire.Step, Payload: []byte{1}}, wire.Request{Op: wire.Save}, wire.Request{Op: wire.Hash})
	if got := answers[2].Reply[48:]; !bytes.Equal(got, want) || [32]byte(answers[3].Reply) != sha256.Sum256(want) {
		t.Errorf("the canonical bytes are\n%x, not\n%x", got, want)
	}
}
