package sidecar

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

const (
	// eventNumbers is how many numbers the host events of a recorded step may have, unless one alone has more.
	eventNumbers = 16 << 10
	// keptRoom is the memory for a session's snapshots, unless all of them take less, or three take more.
	keptRoom = 8 << 20

	eventHead = 8 // its number and its sender
)

// NewRecorder gives a recorder that has yet to start, or says why the Form cannot be logged.
func NewRecorder(form *ir.Form) (*Recorder, error) {
	if _, err := gamelog.Outline(gamelog.Schema(form)); err != nil {
		return nil, fmt.Errorf("%.60q cannot be logged: %w", form.Name, err)
	}
	s, sizes := newSurvey(form), wire.Sizes{}
	var numbers, size int // of the largest host event
	for _, number := range facade.HostEvents(form) {
		numbers, size = max(numbers, 2+s.numbers[s.events[number]]), max(size, eventHead+sizes.Of(form.Events[number].Args))
	}
	numbers = max(numbers, min(ir.MaxHostEvents*numbers, eventNumbers))
	turn := sizes.Of(form.Input.Type) + min(ir.MaxHostEvents*size, 8*numbers)
	snapshot := state.NewCodec(form).Room()
	return &Recorder{
		Bytes: peer.NewBuffer(max(turn, snapshot, seedSize+sizes.Of(form.Setup.Type))),
		log:   newLog(form, s, s.numbers[s.inputs]+numbers, snapshot),
	}, nil
}

// NewSession gives a session that has yet to start, or says why the Form cannot be played over a network.
func NewSession(form *ir.Form) (*Session, error) {
	f, err := peer.Describe(form)
	if err != nil {
		return nil, err
	}
	surveyed := newSurvey(form)
	for _, effect := range form.Effects {
		surveyed.effects = append(surveyed.effects, surveyed.of(effect.Args))
	}
	turn, held := f.Players*(f.InputSize+f.EventRoom), max(f.SnapshotSize, f.StartSize, argumentRoom(form)+4, peer.PartSize)
	s := &Session{
		peer: *peer.New(f), gameRoom: max(turn, held), argumentRoom: argumentRoom(form), idle: f.Idle,
		log:   newLog(form, surveyed, turn, f.SnapshotSize), // no number has less than a byte
		latch: newLatch(facade.Input(form)),
		held:  peer.NewBuffer(held),
		token: token{bytes: make([]byte, tokenSize)},
		kept: kept{
			data:  make([]byte, min((peer.Horizon+1)*f.SnapshotSize, max(keptRoom, 3*f.SnapshotSize))),
			ticks: make([]int, peer.Horizon), starts: make([]int, peer.Horizon), sizes: make([]int, peer.Horizon),
		},
	}
	s.peer.Bytes = peer.NewBuffer(max(len(s.peer.Bytes.Data), 2*held))
	return s, nil
}

// Bytes gives those that the session shares with its facade.
func Bytes(s *Session) []byte { return s.peer.Bytes.Data }

// argumentRoom gives the most bytes that an effect's arguments take.
func argumentRoom(form *ir.Form) (room int) {
	sizes := wire.Sizes{}
	for _, effect := range form.Effects {
		room = max(room, sizes.Of(effect.Args))
	}
	return room
}

// newLog takes the most numbers of a turn, and the most bytes of a snapshot.
func newLog(form *ir.Form, s *survey, turn, snapshot int) log {
	const (
		changeRoom = 9   // for a number and its bit
		slack      = 512 // for the heads, the hashes and the end
	)
	rules, row, depth := form.RulesFingerprint(), max(turn, s.numbers[s.setup]), slices.Max(s.depths)
	l := log{
		rules: rules[:], schema: gamelog.Schema(form), crcTable: crc32.IEEETable[:], faultEnds: []int{0},
		hashEvery: gamelog.DefaultHashes, flushEvery: max(form.Rate/2, 1),
		walker:  walker{shapes: s.shapes, numbers: make([]int, row), open: make([]int, depth), sizes: make([]int, depth), read: make([]int, depth)},
		seed:    make([]byte, seedSize),
		earlier: make([]int, row),
	}
	for _, kind := range ir.FaultKinds() {
		l.faults = append(l.faults, kind...)
		l.faultEnds = append(l.faultEnds, len(l.faults))
	}
	l.out = peer.NewBuffer(len(l.schema) + changeRoom*(s.numbers[s.setup]+turn) + snapshot + largestBlock + slack)
	return l
}

func newLatch(input *ir.Type) latch {
	l, sizes := latch{fields: len(input.Fields)}, wire.Sizes{}
	for _, field := range input.Fields {
		l.starts, l.room = append(l.starts, l.room), l.room+sizes.Of(field.Type)
	}
	l.data, l.sizes = make([]byte, latchRows*l.room), make([]int, latchRows*l.fields)
	return l
}
