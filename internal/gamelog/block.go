package gamelog

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
)

const (
	magic   = "FLOG"
	version = 1

	preambleSize = 8 // the magic and the version
	headSize     = 9 // a block's kind, tick and length
	sumSize      = 4
)

// The kinds of block. A reader passes by one that is a small letter.
const (
	startBlock    = 'S'
	turnsBlock    = 'T'
	hashBlock     = 'H'
	keyframeBlock = 'K'
	endBlock      = 'E'
)

type block struct {
	kind    byte
	tick    int
	payload []byte
}

func preamble() []byte {
	return appendChecked(nil, binary.LittleEndian.AppendUint32([]byte(magic), version))
}

// append gives the head a checksum of its own, so that a damaged length is never taken for a cut.
func (b block) append(to []byte) []byte {
	head := binary.LittleEndian.AppendUint32([]byte{b.kind}, uint32(b.tick))
	head = binary.LittleEndian.AppendUint32(head, uint32(len(b.payload)))
	return appendChecked(appendChecked(to, head), b.payload)
}

func appendChecked(to, run []byte) []byte {
	return binary.LittleEndian.AppendUint32(append(to, run...), crc32.ChecksumIEEE(run))
}

// scanner takes a file apart into blocks.
type scanner struct {
	in     io.Reader
	offset int64
}

func (s *scanner) block() (block, error) {
	head, err := s.checked(headSize)
	if err != nil {
		return block{}, err
	}
	payload, err := s.checked(int64(binary.LittleEndian.Uint32(head[5:])))
	return block{head[0], int(int32(binary.LittleEndian.Uint32(head[1:]))), payload}, err
}

// checked reads a run of bytes and its checksum. With a *Flaw it gives what it has read.
func (s *scanner) checked(size int64) ([]byte, error) {
	start := s.offset
	run, err := s.take(size + sumSize)
	switch {
	case err != nil:
		return nil, err
	case int64(len(run)) < size+sumSize:
		return run, &Flaw{Cut: true, Offset: s.offset}
	}
	syndrome := crc32.ChecksumIEEE(run[:size]) ^ binary.LittleEndian.Uint32(run[size:])
	if syndrome == 0 {
		return run[:size], nil
	}
	if bit, found := flippedBit(syndrome, 8*(size+sumSize)); found {
		return run, &Flaw{Offset: start + bit/8, Cause: fmt.Sprintf("its bit %d is flipped", bit%8), oneBit: true}
	}
	return run, &Flaw{Offset: start, Cause: fmt.Sprintf("the %d bytes from there do not match their checksum", size)}
}

// take trusts a size only as far as the bytes arrive.
func (s *scanner) take(size int64) ([]byte, error) {
	const trusted = 1 << 12
	run := make([]byte, 0, min(size, trusted))
	for {
		n, err := io.ReadFull(s.in, run[len(run):cap(run)])
		run, s.offset = run[:len(run)+n], s.offset+int64(n)
		switch {
		case err == io.EOF, err == io.ErrUnexpectedEOF:
			return run, nil
		case err != nil, int64(len(run)) == size:
			return run, err
		}
		run = append(make([]byte, 0, min(size, 2*int64(len(run)))), run...)
	}
}

// flippedBit finds the one bit, among those of a run and its checksum, that
// explains a mismatch. The last bit alone changes the checksum's top bit, and
// each earlier one gives what one more shift of the CRC's register makes of that.
func flippedBit(syndrome uint32, bits int64) (int64, bool) {
	change := uint32(1) << 31
	for bit := bits - 1; bit >= 0; bit-- {
		if change == syndrome {
			return bit, true
		}
		change = change>>1 ^ crc32.IEEE*(change&1)
	}
	return 0, false
}

// HasMagic reports whether a file that starts with these bytes is meant as a log.
func HasMagic(start []byte) bool { return bytes.HasPrefix(start, []byte(magic)) }
