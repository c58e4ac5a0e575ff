package arith

import "math/bits"

// A name ending in a number holds its value times two to that power.
const (
	one26       = 1 << 26
	one50       = 1 << 50
	quarterPi26 = 52707179
	halfPi50    = 1768559438007110
	quarterTurn = one50 / 4
)

// turns gives the size of an angle as a fraction of a whole turn, times 2^50.
func turns(angle int64) int64 {
	const whole, fraction50 = 2734261102, 344217279262877 // 2^34 / 2π
	x := abs(angle)
	_, low := bits.Mul64(uint64(x), whole)
	return int64((low + uint64(mulShift(x, fraction50, 50))) % one50)
}

// Sin gives the sine of an angle in radians.
func Sin(angle int64) int64 { return signed(angle, sine(turns(angle))) }

// Cos gives the cosine of an angle in radians.
func Cos(angle int64) int64 { return sine(turns(angle) + quarterTurn) }

// sineTerms26 are (π/2)^n / n! for n = 11, 9, ... 1.
var sineTerms26 = [...]int64{242, 10767, 314187, 5348082, 43349917, 105414357}

func sine(turn int64) int64 {
	quadrant, rest := turn/quarterTurn%4, turn%quarterTurn
	if quadrant%2 == 1 {
		rest = quarterTurn - rest
	}
	u := rest >> 22
	square := u * u >> 26
	var sum int64
	for _, term := range sineTerms26 {
		sum = term - sum*square>>26
	}
	return signed(1-quadrant, roundShift(sum*u, 36))
}

// Tan gives the tangent of an angle in radians.
func Tan(angle int64) (int64, error) {
	turn := turns(angle) % (2 * quarterTurn)
	toZero := min(turn, 2*quarterTurn-turn)
	toPole := quarterTurn - toZero
	a := mulShift(min(toZero, toPole), halfPi50, 48)
	rise, run := mulShift(a, alternating(a, 17), 54), alternating(a, 16)>>4
	if toPole < toZero {
		rise, run = run, rise
	}
	if run == 0 {
		return 0, ErrOverflow
	}
	return Fixed.Check(signed(angle^(quarterTurn-turn), mulDiv(rise+run>>17, One, run)))
}

// alternating sums the series of cos(a) if its last factorial is even, and that
// of sin(a)/a if it is odd.
func alternating(a, last int64) int64 {
	square, sum := mulShift(a, a, 50), int64(one50)
	for n := last; n >= 2; n -= 2 {
		sum = one50 - mulShift(sum, square, 50)/(n*(n-1))
	}
	return sum
}

// Asin gives the arcsine of x, clamped to -1..=1.
func Asin(x int64) int64 { return Atan2(legs(x)) }

// Acos gives the arccosine of x, clamped to -1..=1.
func Acos(x int64) int64 {
	given, other := legs(x)
	return Atan2(other, given)
}

// legs gives those of a right triangle with a hypotenuse of 2^26.
func legs(x int64) (given, other int64) {
	given = min(max(x, -One), One) << 10
	return given, wide{lo: uint64(one26*one26 - given*given)}.root()
}

// Atan2 gives the angle of the point (x, y), from -π to π, and 0 for the origin.
func Atan2(y, x int64) int64 {
	short, long := min(abs(x), abs(y)), max(abs(x), abs(y))
	if long == 0 {
		return 0
	}
	scale := long/one26 + 1
	short, long = short/scale, long/scale
	var angle int64
	if 5*short > 2*long {
		angle = quarterPi26 - arctangent(long-short, long+short)
	} else {
		angle = arctangent(short, long)
	}
	if abs(y) > abs(x) {
		angle = 2*quarterPi26 - angle
	}
	if x < 0 {
		angle = 4*quarterPi26 - angle
	}
	return signed(y, roundShift(angle, 10))
}

// arctangent sums the series of atan(rise/run), for a slope of at most 3/7.
func arctangent(rise, run int64) int64 {
	slope := rise * one26 / run
	square := slope * slope >> 26
	var sum int64
	for n := int64(13); n > 0; n -= 2 {
		sum = one26/n - sum*square>>26
	}
	return sum * slope >> 26
}
