package interp

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/formc/formc/internal/scene"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Instance is a Form that serves the harness protocol. Its first request must be
// a reset, a restore or a test.
type Instance struct {
	// Observe, if it is set before a run begins, is told of each write to the state.
	Observe func(Write)
	// Stepped, likewise, is told of each step that a test makes, with its effects.
	Stepped func([]wire.Effect)

	form    *ir.Form
	codec   *state.Codec
	layout  func() [32]byte
	machine *machine
	fault   *wire.Fault
	shown   scene.Scene // the last that was built
}

// New gives an instance of a Form.
func New(form *ir.Form) *Instance {
	return &Instance{form: form, codec: state.NewCodec(form), layout: sync.OnceValue(form.LayoutFingerprint)}
}

// maxValues is how many values, of 32 bytes each, the variables may hold.
const maxValues = 1 << 25

// Fits refuses a Form whose variables would fill the memory. A compiled target
// needs up to 32 times less.
func Fits(form *ir.Form) error {
	total := 0
	for _, v := range form.Vars {
		total += values(v.Type)
	}
	if total > maxValues {
		return fmt.Errorf("its variables hold %d values, and the interpreter takes at most %d; use wasm in its place", total, maxValues)
	}
	return nil
}

func values(t *ir.Type) int {
	if t.Elem != nil {
		return 1 + t.Len*values(t.Elem)
	}
	total := 1
	for _, field := range t.Fields {
		total += values(field.Type)
	}
	return total
}

// Serve answers a request.
func (in *Instance) Serve(op wire.Op, payload []byte) (wire.Answer, error) {
	var reply []byte
	switch {
	case op == wire.Reset:
		reply = in.outcome(in.reset(payload))
	case op == wire.Restore:
		reply = in.outcome(in.restore(payload))
	case op == wire.Test:
		reply = in.outcome(in.test(payload))
	case in.machine == nil:
		return wire.Answer{}, errors.New("the instance has not been reset")
	case op == wire.Step:
		reply = in.outcome(in.step(payload))
	case op == wire.Drop || op > wire.Watch:
		return wire.Answer{}, fmt.Errorf("unknown operation %d", op)
	case in.fault != nil:
	case op >= wire.Scene:
		reply = in.look(op, payload)
	default:
		reply = in.digest(op, in.codec.Append(nil, in.machine.save()))
	}
	return wire.Answer{Reply: reply, Fault: in.fault}, nil
}

// Found tells, in lines, what a test's expect has just found in place of what it wanted, if it can.
func (in *Instance) Found() []string { return in.machine.found }

func (in *Instance) digest(op wire.Op, canonical []byte) []byte {
	switch op {
	case wire.Save:
		return Seal(in.layout(), canonical)
	case wire.Checksum:
		return wire.AppendInt(nil, checksum(canonical))
	}
	sum := sha256.Sum256(canonical)
	return sum[:]
}

func (in *Instance) replace(m *machine) {
	in.machine, in.fault, m.observe, m.stepped = m, nil, in.Observe, in.Stepped
}

func (in *Instance) reset(payload []byte) wire.Status {
	start, err := wire.DecodeStart(in.form, payload)
	if err != nil {
		return wire.BadInput
	}
	in.replace(blank(in.form))
	return in.attempt(func() { in.machine.begin(start) })
}

func (in *Instance) step(payload []byte) wire.Status {
	if in.fault != nil {
		return wire.Faulted
	}
	turn, err := wire.DecodeTurn(in.form, payload)
	if err != nil {
		return wire.BadInput
	}
	return in.attempt(func() { in.machine.step(turn) })
}

func (in *Instance) test(payload []byte) wire.Status {
	r := wire.Reader{Rest: payload}
	number := r.Below(len(in.form.Tests))
	if r.Finish() != nil {
		return wire.BadInput
	}
	in.replace(blank(in.form))
	return in.attempt(func() { in.machine.test(in.form.Tests[number]) })
}

func (in *Instance) restore(snapshot []byte) wire.Status {
	canonical, status := Unseal(in.layout(), snapshot)
	if status != wire.Done {
		return status
	}
	s, err := in.codec.Decode(canonical)
	if err != nil || !Valid(in.form, s) {
		return wire.Damaged
	}
	in.replace(restored(in.form, s))
	return wire.Done
}

func (in *Instance) attempt(action func()) wire.Status {
	f := guard(action)
	if f == nil {
		return wire.Done
	}
	in.machine.effects = nil
	in.fault = &wire.Fault{
		Kind: f.Kind(), Tick: int(in.machine.tick().N), Line: int(f.At.Line),
		File: portableName(in.form, f.At), Message: f.Message(),
	}
	return wire.Faulted
}

// portableName names a file as a fault does: relative to the main file's folder.
func portableName(form *ir.Form, at ir.Pos) string {
	name, err := filepath.Rel(filepath.Dir(form.Files[0]), form.Files[at.File])
	if err != nil {
		return filepath.Base(form.Files[at.File])
	}
	return filepath.ToSlash(name)
}

func (in *Instance) outcome(status wire.Status) []byte {
	b, m := []byte{byte(status)}, in.machine
	if status > wire.Faulted {
		return b
	}
	b = append(b, byte(truth(status == wire.Done && m.chart.finished).N))
	b = wire.AppendInt(wire.AppendInt(b, m.tick().N), len(m.effects))
	for _, e := range m.effects {
		b = wire.AppendValue(wire.AppendInt(b, slices.Index(in.form.Effects, e.Effect)), e.Effect.Args, e.Args)
	}
	b = append(wire.AppendInt(b, m.traces.lost), m.traces.records...)
	m.traces = traces{}
	return b
}
