package arith

import (
	"math"
	"math/bits"
)

// Sqrt gives the square root of a fixed, rounded down.
func Sqrt(x int64) (int64, error) {
	if x < 0 {
		return 0, ErrDomain
	}
	return wide{lo: uint64(x) << 16}.root(), nil
}

// Length gives the length of a vector, rounded down. The components may be
// differences of two fixeds, which makes it the distance too.
func Length(x, y, z int64) (int64, error) { return Fixed.Check(squares(x, y, z).root()) }

// Within reports whether x² + y² + z² <= r², exactly. The components may be
// differences of two fixeds.
func Within(x, y, z, r int64) bool { return !squares(r).less(squares(x, y, z)) }

// Normalize gives the vector of length one that points the same way, or zero
// for zero.
func Normalize(x, y, z int64) [3]int64 {
	const size = 1 << 25
	v := [3]int64{x, y, z}
	longest := max(abs(x), abs(y), abs(z))
	if longest == 0 {
		return v
	}
	for i := range v {
		v[i] = v[i] * max(size/longest, 1) / (longest/size + 1)
	}
	length := squares(v[:]...).root()
	for i, c := range v {
		v[i] = signed(c, roundShift(abs(c)<<17/length, 1))
	}
	return v
}

// wide is an unsigned number of 128 bits.
type wide struct{ hi, lo uint64 }

func squares(terms ...int64) wide {
	var sum wide
	for _, term := range terms {
		hi, lo := bits.Mul64(uint64(abs(term)), uint64(abs(term)))
		lo, carry := bits.Add64(sum.lo, lo, 0)
		sum = wide{sum.hi + hi + carry, lo}
	}
	return sum
}

func (w wide) less(v wide) bool { return w.hi < v.hi || w.hi == v.hi && w.lo < v.lo }

// root rounds down. Floating point only gives it a start.
func (w wide) root() int64 {
	r := int64(math.Sqrt(float64(w.hi)*(1<<64) + float64(w.lo)))
	for w.less(squares(r)) {
		r--
	}
	for !w.less(squares(r + 1)) {
		r++
	}
	return r
}
