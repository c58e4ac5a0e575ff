package interp

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// generator is xoshiro128** 1.1.
type generator [4]uint32

const outputs = 1 << 32

func seeded(seed uint64) (g generator) {
	sum := sha256.Sum256(binary.LittleEndian.AppendUint64(nil, seed))
	for i := range g {
		g[i] = binary.LittleEndian.Uint32(sum[4*i:])
	}
	return g
}

func (g *generator) next() uint32 {
	a, b, c, d := g[0], g[1], g[2]^g[0], g[3]^g[1]
	*g = generator{a ^ d, b ^ c, c ^ b<<9, bits.RotateLeft32(d, 11)}
	return bits.RotateLeft32(b*5, 7) * 9
}

// below draws one of n values, each as likely as the others.
func (g *generator) below(n int64) int64 {
	for {
		if x := int64(g.next()); x < outputs-outputs%n {
			return x % n
		}
	}
}

func (m *machine) random(e *ir.Random) int64 {
	lo, size := m.span(e.Lo, e.Hi, e.Inclusive)
	if size < 1 || size > outputs {
		fail(ir.BadDraw, e.At)
	}
	m.wroteNamed(state.GeneratorPlace, e.At)
	return lo + m.generator.below(size)
}
