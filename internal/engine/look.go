package engine

import (
	"fmt"
	"slices"

	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
)

// Scene gives a viewer's scene, as the bytes that follow the verdict in
// docs/formats.md. They lie in the buffer, and hold until the next call. A fault
// is the view's or the instance's, and an unknown viewer is [wire.ErrNoSuch].
func (in *Instance) Scene(viewer int) ([]byte, *wire.Fault, error) {
	return in.look(webassembly.Scene, viewer)
}

// Patch is [Instance.Scene] for what has changed since the last scene or patch.
func (in *Instance) Patch(viewer int) ([]byte, *wire.Fault, error) {
	return in.look(webassembly.Patch, viewer)
}

// Watch is [Instance.Scene] for the value of one of Form.Watches.
func (in *Instance) Watch(number int) ([]byte, *wire.Fault, error) {
	return in.look(webassembly.Watch, number)
}

func (in *Instance) look(export string, number int) ([]byte, *wire.Fault, error) {
	if in.err == nil && (number != int(int32(number)) || in.function(export) == nil) {
		return nil, nil, wire.ErrNoSuch
	}
	size := in.Call(export, number)
	if in.err != nil {
		return nil, nil, in.err
	}
	r := wire.Reader{Rest: in.Buffer[:size]}
	switch verdict := r.Int(); {
	case verdict < 0:
		return nil, nil, wire.ErrNoSuch
	case verdict > 0:
		return nil, in.faultAt(verdict), nil
	}
	return r.Rest, nil, r.Err
}

// spelled gives a reply that begins with a verdict as the harness protocol has
// it, where a fault is text and not a number.
func (in *Instance) spelled(reply []byte) []byte {
	r := wire.Reader{Rest: reply}
	verdict := r.Int()
	switch {
	case in.fault != nil:
		return nil
	case verdict <= 0:
		return slices.Clone(reply)
	}
	site := in.module.sites[verdict-1]
	return fmt.Appendf(wire.AppendInt(nil, 1), "%s\t%d\t%s\t%s", site.Kind, site.Line, site.File, site.Message)
}
