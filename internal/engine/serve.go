package engine

import (
	"crypto/sha256"
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
)

// Serve implements wire.Server, for a module from [CompileHarness] or [Load].
func (in *Instance) Serve(op wire.Op, payload []byte) (wire.Answer, error) {
	var reply []byte
	switch {
	case op == wire.Hash:
		reply = in.hash()
	case op == wire.Restore:
		reply = slices.Clone(in.serve(op, in.Fitting(payload)))
	case op >= wire.Scene:
		reply = in.spelled(in.serve(op, payload))
	case len(payload) <= len(in.Buffer):
		reply = slices.Clone(in.serve(op, payload))
	default:
		reply = []byte{byte(wire.BadInput)}
	}
	if op <= wire.Test && len(reply) > 0 {
		switch wire.Status(reply[0]) {
		case wire.Done:
			in.fault = nil
		case wire.Faulted:
			in.fault = in.Fault()
		}
	}
	return wire.Answer{Reply: reply, Fault: in.fault}, in.err
}

func (in *Instance) serve(op wire.Op, payload []byte) []byte {
	size := in.Call(webassembly.Serve, int(op), copy(in.Buffer, payload))
	return in.Buffer[:size]
}

// hash asks the module, if it can tell.
func (in *Instance) hash() []byte {
	snapshot := in.serve(wire.Save, nil)
	if len(snapshot) == 0 {
		return nil
	}
	if in.function(webassembly.Hash) == nil {
		sum := sha256.Sum256(snapshot[flat.HeaderSize:])
		return sum[:]
	}
	in.Call(webassembly.Hash, len(snapshot))
	return slices.Clone(snapshot[:sha256.Size])
}
