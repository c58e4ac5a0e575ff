package routines

const (
	prime1 = 2654435761
	prime2 = 2246822519
	prime3 = 3266489917
	prime4 = 668265263
	prime5 = 374761393
)

// XXH32 gives that hash of Bytes[at:at+n], with seed 0.
func XXH32(at, n int64) uint32 {
	hash := uint32(prime5)
	if n >= 16 {
		a := uint32((prime1 + prime2) % (1 << 32))
		b := uint32(prime2)
		c := uint32(0)
		d := uint32(1<<32 - prime1)
		for i := range n >> 4 {
			stripe := at + i*16
			a = rotate(a+peekWord(stripe)*prime2, 13) * prime1
			b = rotate(b+peekWord(stripe+4)*prime2, 13) * prime1
			c = rotate(c+peekWord(stripe+8)*prime2, 13) * prime1
			d = rotate(d+peekWord(stripe+12)*prime2, 13) * prime1
		}
		hash = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18)
	}
	hash += uint32(n)
	for i := range n % 16 >> 2 {
		hash = rotate(hash+peekWord(at+n-n%16+i*4)*prime3, 17) * prime4
	}
	for i := range n % 4 {
		hash = rotate(hash+uint32(peekByte(at+n-n%4+i))*prime5, 11) * prime1
	}
	return avalanche(hash)
}

// Noise gives the top 16 bits of the XXH32 of two ints.
func Noise(a, b int64) int64 {
	hash := rotate(uint32(a)*prime3+(prime5+8), 17) * prime4
	hash = rotate(hash+uint32(b)*prime3, 17) * prime4
	return int64(avalanche(hash) >> 16)
}

func avalanche(hash uint32) uint32 {
	mixed := (hash ^ hash>>15) * prime2
	mixed = (mixed ^ mixed>>13) * prime3
	return mixed ^ mixed>>16
}
