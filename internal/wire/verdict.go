package wire

import (
	"errors"
	"fmt"
	"strings"
)

// ErrNoSuch says that a viewer or a watch does not exist.
var ErrNoSuch = errors.New("no such viewer or watch")

// Result reads the answer to a Scene, Patch or Watch request at a tick. It gives
// the bytes that follow the verdict, or else the view's, watch's or instance's fault.
func (a Answer) Result(tick int) ([]byte, *Fault, error) {
	if a.Fault != nil {
		return nil, a.Fault, nil
	}
	r := Reader{Rest: a.Reply}
	switch verdict := r.Int(); {
	case r.Err != nil || verdict == 0:
		return r.Rest, nil, r.Err
	case verdict < 0:
		return nil, nil, ErrNoSuch
	}
	kind, rest, _ := strings.Cut(string(r.Rest), "\t")
	fault, err := parseFault(fmt.Sprintf("%s\t%d\t%s", kind, tick, rest))
	return nil, fault, err
}
