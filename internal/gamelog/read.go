package gamelog

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// errNotLog refuses a file of another sort.
var errNotLog = errors.New("not a log: it does not start with " + magic)

// ReadFile is [Read] for a file, whose name it puts before any error.
func ReadFile(path string) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	log, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return log, nil
}

// Read reads a log up to its last sound block. A *[Flaw] is its error only if
// not even the first block is sound, and is otherwise left in the Log.
func Read(in io.Reader) (*Log, error) {
	r := reader{scanner: scanner{in: bufio.NewReaderSize(in, 1<<16)}, Log: &Log{}}
	err := r.preamble()
	for err == nil && !r.ended {
		err = r.next()
	}
	if err == nil {
		err = r.nothingMore()
	}
	if flaw, flawed := errors.AsType[*Flaw](err); flawed && r.Outline != nil {
		r.Flaw = flaw
	} else if err != nil {
		return nil, err
	}
	return r.Log, nil
}

type reader struct {
	scanner
	*Log
	ended bool
}

func (r *reader) preamble() error {
	run, err := r.checked(preambleSize)
	flaw, flawed := errors.AsType[*Flaw](err)
	switch {
	case flawed && flaw.oneBit, err != nil && !flawed:
		return err
	case !HasMagic(run) && !bytes.HasPrefix([]byte(magic), run):
		return errNotLog
	case len(run) >= preambleSize && binary.LittleEndian.Uint32(run[4:]) != version:
		return fmt.Errorf("the log has the format version %d, and this formc reads version %d", binary.LittleEndian.Uint32(run[4:]), version)
	}
	return err
}

func (r *reader) nothingMore() error {
	more, err := r.take(1)
	if len(more) > 0 {
		return &Flaw{Offset: r.offset - 1, Cause: "more follows the end of the log"}
	}
	return err
}

func (r *reader) next() error {
	offset := r.offset
	b, err := r.block()
	if err != nil {
		return err
	}
	if err := r.add(b); err != nil {
		return &Flaw{Offset: offset, Cause: err.Error()}
	}
	return nil
}

var faultKind = regexp.MustCompile(`^[a-z-]{0,64}$`)

func (r *reader) add(b block) error {
	switch {
	case r.Outline == nil && b.kind == startBlock:
		return r.start(b)
	case r.Outline == nil:
		return errors.New("the first block does not start a game")
	case 'a' <= b.kind && b.kind <= 'z':
	case b.tick != r.Last:
		return fmt.Errorf("the block is for tick %d, and the log has reached tick %d", b.tick, r.Last)
	case b.kind == turnsBlock:
		return r.addTurns(b)
	case b.kind == hashBlock && len(b.payload) == sha256.Size:
		r.Hashes = append(r.Hashes, Mark{b.tick, b.payload})
	case b.kind == keyframeBlock && isSnapshotAt(b.tick, b.payload):
		r.Keyframes = append(r.Keyframes, Mark{b.tick, b.payload})
	case b.kind == endBlock && faultKind.Match(b.payload):
		r.Fault, r.ended = ir.FaultKind(b.payload), true
	default:
		return fmt.Errorf("a block of the kind %q is unknown or malformed", b.kind)
	}
	return nil
}

func isSnapshotAt(tick int, snapshot []byte) bool {
	return tick >= 0 && len(snapshot) >= wire.HeaderSize+4 && Origin{Snapshot: snapshot}.Tick() == tick
}

func (r *reader) start(b block) error {
	p := records{rest: b.payload}
	rules, seed, schema := p.bytes(sha256.Size), p.bytes(8), p.bytes(p.count())
	if p.changes(); p.failed || len(p.rest) == 0 && b.tick != 0 || len(p.rest) > 0 && !isSnapshotAt(b.tick, p.rest) {
		return errors.New("the first block is malformed")
	}
	form, err := Outline(schema)
	if err != nil {
		return fmt.Errorf("in the schema: %w", err)
	}
	v := values{rest: p.numbers}
	if r.Setup = v.value(form.Setup.Type); !v.whole() {
		return errors.New("the setup does not fit the schema")
	}
	if len(p.rest) > 0 {
		r.Snapshot = p.rest
	}
	r.Rules, r.Seed, r.Outline, r.First, r.Last = [32]byte(rules), binary.LittleEndian.Uint64(seed), form, b.tick, b.tick
	return nil
}

func (r *reader) addTurns(b block) error {
	tick := int64(b.tick)
	for p := (records{rest: b.payload}); len(p.rest) > 0; {
		repeats := int64(p.count())
		p.changes()
		v := values{rest: p.numbers, skim: true}
		if v.turn(r.Outline); p.failed || !v.whole() || repeats == 0 || tick+repeats > ir.MaxInt {
			return fmt.Errorf("the turn of tick %d is malformed", tick)
		}
		tick += repeats
	}
	if len(b.payload) > 0 {
		r.turns, r.Last = append(r.turns, Mark{b.tick, b.payload}), int(tick)
	}
	return nil
}
