package arith

import (
	"math/big"
	"math/bits"
)

const (
	ln2At50   = 780414346020670
	log2EAt46 = 101520638258700
)

// Exp gives e to the power x.
func Exp(x int64) (int64, error) { return Fixed.Check(exp2(log2EAt46, x)) }

// Log gives the natural logarithm of a positive x.
func Log(x int64) (int64, error) {
	if x <= 0 {
		return 0, ErrDomain
	}
	return roundShift(mulShift(log2(x, 22), ln2At50, 50), 30), nil
}

// Pow gives x to the power y. A negative x needs a whole y.
func Pow(x, y int64) (int64, error) {
	switch {
	case x < 0 && y%One != 0:
		return 0, ErrDomain
	case x == 0 && y < 0:
		return 0, ErrDivideByZero
	case y == 0:
		return One, nil
	case x == 0:
		return 0, nil
	}
	size, ok := exactPower(abs(x), y)
	if !ok {
		size = exp2(log2(abs(x), 46), y)
	}
	if y/One%2 != 0 {
		size = signed(x, size)
	}
	return Fixed.Check(size)
}

// exactPower gives x^y if y is a whole number from 1 to 31 and the power is a
// multiple of 1/One.
func exactPower(x, y int64) (power int64, ok bool) {
	n := y / One
	if y%One != 0 || n < 1 || n > 31 {
		return 0, false
	}
	excess := uint(16 * (n - 1))
	if uint(n)*uint(bits.TrailingZeros64(uint64(x))) < excess {
		return 0, false
	}
	exact := new(big.Int).Exp(big.NewInt(x), big.NewInt(n), nil)
	exact.Rsh(exact, excess)
	return exact.Int64(), exact.IsInt64()
}

// log2 gives 2^46 times the binary logarithm of x, to so many binary places.
// Squaring doubles a logarithm, which brings its next bit before the point.
func log2(x int64, places int) int64 {
	top := bits.Len64(uint64(x)) - 1
	mantissa, result := x<<(50-top), int64(top-16)
	for range places {
		mantissa = mulShift(mantissa, mantissa, 50)
		bit := mantissa >> 51
		mantissa, result = mantissa>>bit, 2*result+bit
	}
	return result << (46 - places)
}

// exp2 gives 2^(log46 * y) as a fixed, or a number too large for one.
func exp2(log46, y int64) int64 {
	whole := mulShift(log46, y, 62)
	switch {
	case whole > 31:
		return 1 << 48
	case whole < -18:
		return 0
	}
	rest := mulShift(mulShift(log46, y, 16)-whole<<46, ln2At50, 46)
	sum := int64(one50)
	for n := int64(15); n > 0; n-- {
		sum = one50 + mulShift(sum, rest, 50)/n
	}
	return roundShift(sum, 34-whole)
}
