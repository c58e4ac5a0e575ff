package routines

// The fractions of the square roots of the first 8 primes, and of the cube
// roots of the first 64, as FIPS 180-4 asks.
var shaStart = [8]uint32{
	0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
}

var shaRounds = [64]uint32{
	0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
	0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
	0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
	0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
	0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
	0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
	0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
	0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
}

var (
	shaState    [8]uint32
	shaSchedule [64]uint32
)

// SHA256 leaves the digest of Bytes[at:at+n] in Bytes[0:32].
func SHA256(at, n int64) {
	for i := range int64(8) {
		shaState[i] = shaStart[i]
	}
	blocks := (n + 72) >> 6
	for block := range blocks {
		for i := range int64(16) {
			offset := block*64 + i*4
			if offset+4 <= n {
				word := peekWord(at + offset)
				shaSchedule[i] = rotate(word, 8)&0x00ff00ff | rotate(word, 24)&0xff00ff00
			} else {
				shaSchedule[i] = shaPadding(at+offset, n-offset)
			}
		}
		if block == blocks-1 {
			shaSchedule[14] = uint32(n >> 29)
			shaSchedule[15] = uint32(n * 8)
		}
		shaCompress()
	}
	for i := range int64(8) {
		word := shaState[i]
		pokeWord(i*4, rotate(word, 8)&0x00ff00ff|rotate(word, 24)&0xff00ff00)
	}
}

// shaPadding gives a word with fewer than four bytes left of the message.
func shaPadding(at, left int64) uint32 {
	if left < 0 {
		return 0
	}
	word := uint32(0x80000000) >> (8 * left)
	for i := range left {
		word |= uint32(peekByte(at+i)) << (24 - 8*i)
	}
	return word
}

func shaCompress() {
	for i := range int64(48) {
		x := shaSchedule[i+1]
		y := shaSchedule[i+14]
		shaSchedule[i+16] = shaSchedule[i] + (rotate(x, 25) ^ rotate(x, 14) ^ x>>3) +
			shaSchedule[i+9] + (rotate(y, 15) ^ rotate(y, 13) ^ y>>10)
	}
	a := shaState[0]
	b := shaState[1]
	c := shaState[2]
	d := shaState[3]
	e := shaState[4]
	f := shaState[5]
	g := shaState[6]
	h := shaState[7]
	for i := range int64(64) {
		sum := h + (rotate(e, 26) ^ rotate(e, 21) ^ rotate(e, 7)) + (g ^ e&(f^g)) + shaRounds[i] + shaSchedule[i]
		next := sum + (rotate(a, 30) ^ rotate(a, 19) ^ rotate(a, 10)) + (a&b | c&(a|b))
		h = g
		g = f
		f = e
		e = d + sum
		d = c
		c = b
		b = a
		a = next
	}
	shaState[0] += a
	shaState[1] += b
	shaState[2] += c
	shaState[3] += d
	shaState[4] += e
	shaState[5] += f
	shaState[6] += g
	shaState[7] += h
}
