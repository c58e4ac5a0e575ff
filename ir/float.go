package ir

import (
	"math"
	"strconv"
)

// A float is a finite IEEE 754 double, and never -0. Value.N holds the bits of
// its size, negated if it is negative, so floats compare as their Ns do.
//
// Add, Sub, Mul, Div and Sqrt round to nearest, ties to even, one at a time. Rem
// is exact, and Mod adds the divisor to a Rem of the other sign. A result that is
// infinite is an Overflow. Length(v) is Sqrt(Dot(v, v)), Distance(a, b) is
// Length(a - b), and Normalize(v) is v / Length(v), or zero if that length is.
// MoveToward compares the rounded difference. docs/maths.md defines the rest.
// Random, Near and a TextPart take no floats.

// MaxFloat is the N of the greatest float.
const MaxFloat = 0x7fefffffffffffff

// The types of floats, without ranges.
var (
	FloatType = &Type{Class: Float}
	FVec2Type = VectorOf(FloatType, 2)
	FVec3Type = VectorOf(FloatType, 3)
)

// FloatN gives the N that holds x. That of an infinity or a NaN is beyond MaxFloat in size.
func FloatN(x float64) int64 {
	n := int64(math.Float64bits(math.Abs(x)))
	if x < 0 {
		return -n
	}
	return n
}

// FloatOf gives the float that an N holds.
func FloatOf(n int64) float64 {
	if n < 0 {
		return -math.Float64frombits(uint64(-n))
	}
	return math.Float64frombits(uint64(n))
}

// FormatFloat gives the shortest decimal that reads back as the same float.
func FormatFloat(n int64) string {
	x := FloatOf(n)
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
