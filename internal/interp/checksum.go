package interp

import (
	"encoding/binary"
	"math/bits"
)

// checksum is XXH32 with seed 0.
func checksum(b []byte) uint32 {
	p1, p2, p3, p4, p5 := uint32(2654435761), uint32(2246822519), uint32(3266489917), uint32(668265263), uint32(374761393)
	word, rotate := binary.LittleEndian.Uint32, bits.RotateLeft32
	size, h := uint32(len(b)), p5
	if len(b) >= 16 {
		lanes := [4]uint32{p1 + p2, p2, 0, -p1}
		for ; len(b) >= 16; b = b[16:] {
			for i := range lanes {
				lanes[i] = rotate(lanes[i]+word(b[4*i:])*p2, 13) * p1
			}
		}
		h = rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18)
	}
	h += size
	for ; len(b) >= 4; b = b[4:] {
		h = rotate(h+word(b)*p3, 17) * p4
	}
	for _, last := range b {
		h = rotate(h+uint32(last)*p5, 11) * p1
	}
	h = (h ^ h>>15) * p2
	h = (h ^ h>>13) * p3
	return h ^ h>>16
}
