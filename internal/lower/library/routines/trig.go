package routines

const (
	quarterPi26 = 52707179
	halfPi50    = 1768559438007110
	quarterTurn = one50 / 4
	halfTurn    = one50 / 2

	// 2^34 / 2π, as a whole number and a fraction.
	perRadian   = 2734261102
	perRadian50 = 344217279262877
)

// turns gives the size of an angle as a fraction of a whole turn, times 2^50.
func turns(angle int64) int64 {
	x := abs(angle)
	low := x % one25
	middle := (x>>25)*(perRadian%one25) + low*(perRadian>>25)
	return (middle%one25*one25 + low*(perRadian%one25) + product(x, perRadian50)) % one50
}

// Sin gives the sine.
func Sin(angle int64) int64 {
	result := sine(turns(angle))
	if angle < 0 {
		return -result
	}
	return result
}

// Cos gives the cosine.
func Cos(angle int64) int64 { return sine((turns(angle) + quarterTurn) % one50) }

func sine(turn int64) int64 {
	u := (quarterTurn - abs(turn%halfTurn-quarterTurn)) >> 22
	square := u * u >> 26
	sum := 10767 - 242*square>>26
	sum = 314187 - sum*square>>26
	sum = 5348082 - sum*square>>26
	sum = 43349917 - sum*square>>26
	sum = 105414357 - sum*square>>26
	size := (sum*u + 1<<35) >> 36
	if turn >= halfTurn {
		return -size
	}
	return size
}

// Tan gives the tangent.
func Tan(angle int64) int64 {
	pastPole := turns(angle)%halfTurn - quarterTurn
	a := product(4*min(abs(pastPole), quarterTurn-abs(pastPole)), halfPi50)
	square := product(a, a)
	rise := product(a, alternating(square, 17)) >> 4
	run := alternating(square, 16) >> 4
	size := slope(rise, run)
	if abs(pastPole) < quarterTurn/2 {
		size = slope(run, rise)
	}
	if (pastPole > 0) != (angle < 0) {
		return -size
	}
	return size
}

// alternating sums the series of cos(a) if its last factorial is even, and that
// of sin(a)/a if it is odd.
func alternating(square, last int64) int64 {
	sum := int64(one50)
	for i := range int64(8) {
		n := last - 2*i
		sum = one50 - product(sum, square)/(n*(n-1))
	}
	return sum
}

// slope divides two numbers of up to 2^46, to the nearest fixed.
func slope(rise, run int64) int64 {
	if run <= rise>>32 {
		return tooLarge
	}
	rest := rise + run>>17
	quotient := int64(0)
	for range int64(4) {
		quotient = (quotient + rest/run) * 16
		rest = rest % run * 16
	}
	return quotient + rest/run
}

// Asin gives the arcsine.
func Asin(x int64) int64 {
	leg := min(max(x, -one), one) * 1024
	return Atan2(leg, root(one26*one26-leg*leg))
}

// Acos gives the arccosine.
func Acos(x int64) int64 {
	leg := min(max(x, -one), one) * 1024
	return Atan2(root(one26*one26-leg*leg), leg)
}

// Atan2 gives the angle of the point (x, y).
func Atan2(y, x int64) int64 {
	scale := max(abs(x), abs(y))>>26 + 1
	angle := octant(min(abs(x), abs(y))/scale, max(abs(x), abs(y), 1)/scale)
	if abs(y) > abs(x) {
		angle = 2*quarterPi26 - angle
	}
	if x < 0 {
		angle = 4*quarterPi26 - angle
	}
	size := (angle + 512) >> 10
	if y < 0 {
		return -size
	}
	return size
}

// octant gives 2^26 times the angle of a slope from 0 to 1.
func octant(rise, run int64) int64 {
	if 5*rise > 2*run {
		return quarterPi26 - arctangent((run-rise)*one26/(run+rise))
	}
	return arctangent(rise * one26 / run)
}

func arctangent(slope26 int64) int64 {
	square := slope26 * slope26 >> 26
	sum := int64(0)
	for i := range int64(7) {
		sum = one26/(13-2*i) - sum*square>>26
	}
	return sum * slope26 >> 26
}
