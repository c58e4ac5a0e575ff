package support

import (
	"crypto/sha256"
	"strconv"
)

// Harness makes an instance for formc's conformance runs, and gives the
// function that answers its requests. A reply is valid until the next request.
func Harness() func(op byte, payload []byte) (reply []byte, fault string) {
	c := new(core)
	return func(op byte, payload []byte) ([]byte, string) {
		reply, f := c.answer(op, payload), c.currentFault()
		if f == nil {
			return reply, ""
		}
		return reply, f.Kind + "\t" + strconv.Itoa(f.Tick) + "\t" + strconv.Itoa(f.Line) + "\t" + f.File + "\t" + f.Message
	}
}

func (c *core) answer(op byte, payload []byte) []byte {
	const opRestore, opHash, opScene = 2, 6, 8
	const badInput = 2
	switch tooLong := len(payload) > len(c.bytes); {
	case op == opHash && c.apiFaulted() != 0:
		return nil
	case op == opHash:
		hash := sha256.Sum256(c.bytes[headerSize:c.apiCanonical()])
		return hash[:]
	case tooLong && op == opRestore:
		payload = payload[:headerSize]
	case tooLong:
		return []byte{badInput}
	}
	reply := c.bytes[:c.apiServe(int64(op), int64(copy(c.bytes[:], payload)))]
	if op >= opScene && len(reply) == 4 && peekI32(reply) > 0 { // the number of a view's or a watch's fault
		s := sites[peekI32(reply)-1]
		return []byte("\x01\x00\x00\x00" + s.kind + "\t" + strconv.Itoa(s.line) + "\t" + s.file + "\t" + s.message)
	}
	return reply
}
