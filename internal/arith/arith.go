// Package arith is the arithmetic of the Form language as the reference
// interpreter does it: checked operators and the maths library.
//
// An int is held in an int64, and a fixed as its count of 1/One. Operands must
// be within their type's range, and every result is. docs/maths.md defines the
// algorithms. No emitted program uses this package, so that a mistake here
// cannot agree with itself.
package arith

import (
	"errors"
	"math"
	"math/bits"
)

// One is the fixed 1.0.
const One = 1 << 16

// The ways in which an operation fails.
var (
	ErrOverflow     = errors.New("the result does not fit")
	ErrDivideByZero = errors.New("division by zero")
	ErrDomain       = errors.New("the argument is outside the function's domain")
)

// Type is one of the two kinds of number. Its value is how it holds 1.
type Type int64

// The kinds of number.
const (
	Int   Type = 1
	Fixed Type = One
)

// Check gives n, or ErrOverflow if the type cannot hold it.
func (t Type) Check(n int64) (int64, error) {
	if limit := int64(t) << 31; n < -limit || n >= limit {
		return 0, ErrOverflow
	}
	return n, nil
}

// Add gives a + b.
func (t Type) Add(a, b int64) (int64, error) { return t.Check(a + b) }

// Sub gives a - b.
func (t Type) Sub(a, b int64) (int64, error) { return t.Check(a - b) }

// Mul gives a * b, rounded toward zero.
func (t Type) Mul(a, b int64) (int64, error) { return t.Check(mulDiv(a, b, int64(t))) }

// Div gives a / b, rounded toward zero.
func (t Type) Div(a, b int64) (int64, error) {
	if b == 0 {
		return 0, ErrDivideByZero
	}
	return t.Check(mulDiv(a, int64(t), b))
}

// Rem gives a % b, with the sign of a, for either type.
func Rem(a, b int64) (int64, error) {
	if b == 0 {
		return 0, ErrDivideByZero
	}
	return a % b, nil
}

// Mod gives the remainder with the sign of b, for either type.
func Mod(a, b int64) (int64, error) {
	r, err := Rem(a, b)
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	return r, err
}

// ShiftLeft shifts an int's 32 bits. The count must be from 0 to 31.
func ShiftLeft(a, count int64) (int64, error) {
	if count < 0 || count > 31 {
		return 0, ErrDomain
	}
	return int64(int32(a) << count), nil
}

// ShiftRight shifts an int, keeping its sign. The count must be from 0 to 31.
func ShiftRight(a, count int64) (int64, error) {
	if count < 0 || count > 31 {
		return 0, ErrDomain
	}
	return a >> count, nil
}

// Truncate gives the int that lies toward zero from a fixed.
func Truncate(x int64) int64 { return x / One }

// Floor gives the greatest int that is not above a fixed.
func Floor(x int64) int64 { return x >> 16 }

// Ceil gives the least int that is not below a fixed.
func Ceil(x int64) (int64, error) { return Int.Check(-Floor(-x)) }

// Round gives the int nearest to a fixed, half away from zero.
func Round(x int64) (int64, error) { return Int.Check(signed(x, Floor(abs(x)+One/2))) }

// mulDiv gives a*b/c toward zero, or the greatest int64 if that is too large.
func mulDiv(a, b, c int64) int64 {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	if hi >= uint64(abs(c)) {
		return math.MaxInt64
	}
	quotient, _ := bits.Div64(hi, lo, uint64(abs(c)))
	return signed(a^b^c, int64(min(quotient, math.MaxInt64)))
}

// mulShift gives a*b/2^shift, rounded down. The result must fit an int64.
func mulShift(a, b int64, shift uint) int64 {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	hi -= uint64(a>>63&b + b>>63&a) // the product of signed operands
	return int64(hi<<(64-shift) | lo>>shift)
}

// roundShift gives n/2^shift, rounded to nearest with halves going up.
func roundShift(n, shift int64) int64 { return (n + 1<<(shift-1)) >> shift }

func abs(n int64) int64 { return max(n, -n) }

// signed negates n if like is negative.
func signed(like, n int64) int64 {
	if like < 0 {
		return -n
	}
	return n
}
