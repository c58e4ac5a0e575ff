package arith

import "math/bits"

// Noise hashes two ints to a fixed in [0, 1): the top 16 bits of the XXH32 of
// their eight bytes.
func Noise(a, b int64) int64 {
	const prime2, prime3, prime4, prime5 = 2246822519, 3266489917, 668265263, 374761393
	hash := uint32(prime5 + 8)
	for _, n := range [...]int64{a, b} {
		hash = bits.RotateLeft32(hash+uint32(n)*prime3, 17) * prime4
	}
	hash = (hash ^ hash>>15) * prime2
	hash = (hash ^ hash>>13) * prime3
	return int64(hash >> 16)
}
