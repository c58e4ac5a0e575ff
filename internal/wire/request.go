// Package wire is the Go side of the byte formats in docs/formats.md: values,
// the payloads of reset and step, outcomes, and the harness protocol.
//
// A [Client] drives a target, whether that is another process or a set of
// [Server]s in this one. Start at [Request].
package wire

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/formc/formc/ir"
)

// Op is an operation of the harness protocol.
type Op uint8

// The operations.
const (
	Reset Op = iota
	Step
	Restore
	Test
	Save
	Checksum
	Hash
	Drop
	Scene
	Patch
	Watch
	Clock
)

// HeaderSize is how many bytes of a snapshot come before the canonical ones.
const HeaderSize = 48

// Request asks something of one instance of one of a target's Forms.
type Request struct {
	Op             Op
	Form, Instance int
	Payload        []byte
}

// Answer is a reply, and the fault that the instance has after the request.
type Answer struct {
	Reply []byte
	Fault *Fault
}

// Server is one instance of a Form in this process. It is never asked for the Clock, or to
// Drop: it is closed instead, if it is an io.Closer. The caller keeps the reply.
type Server interface {
	Serve(op Op, payload []byte) (Answer, error)
}

// DecodeClock reads the reply to Clock: how long the request before it took.
func DecodeClock(reply []byte) (time.Duration, error) {
	if len(reply) != 8 {
		return 0, ErrMalformed
	}
	return time.Duration(binary.LittleEndian.Uint64(reply)), nil
}

// Start is what a reset takes.
type Start struct {
	Seed  uint64
	Setup ir.Value
}

// Encode gives the payload of a reset.
func (s Start) Encode(form *ir.Form) []byte {
	return AppendValue(binary.LittleEndian.AppendUint64(nil, s.Seed), form.Setup.Type, s.Setup)
}

// DecodeStart reads and checks the payload of a reset.
func DecodeStart(form *ir.Form, payload []byte) (Start, error) {
	r := Reader{Rest: payload}
	start := Start{Seed: uint64(r.Raw(ir.FixedType)), Setup: r.Value(form.Setup.Type)}
	return start, r.Finish()
}

// Turn is what a step takes.
type Turn struct {
	Input  ir.Value // a struct for each player
	Events []HostEvent
}

// HostEvent is an event from a player.
type HostEvent struct {
	Event  *ir.Event
	Sender int
	Args   ir.Value
}

// Encode gives the payload of a step.
func (t Turn) Encode(form *ir.Form) []byte {
	b := AppendValue([]byte{}, form.Input.Type, t.Input) // not nil, which JSON would write as null
	for _, e := range t.Events {
		b = e.Append(b, form)
	}
	return b
}

// Append appends the event as it stands in the payload of a step.
func (e HostEvent) Append(b []byte, form *ir.Form) []byte {
	b = AppendInt(b, slices.Index(form.Events, e.Event))
	return AppendValue(AppendInt(b, e.Sender), e.Event.Args, e.Args)
}

// DecodeTurn reads and checks the payload of a step.
func DecodeTurn(form *ir.Form, payload []byte) (Turn, error) {
	r := Reader{Rest: payload}
	turn := Turn{Input: r.Value(form.Input.Type)}
	for len(r.Rest) > 0 {
		number := r.Below(len(form.Events))
		if r.Err != nil || !form.Events[number].Host || len(turn.Events) == ir.MaxHostEvents {
			return Turn{}, ErrMalformed
		}
		event := form.Events[number]
		turn.Events = append(turn.Events, HostEvent{event, r.Below(form.Players), r.Value(event.Args)})
	}
	return turn, r.Err
}
