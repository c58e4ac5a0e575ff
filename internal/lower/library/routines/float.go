package routines

// The functions on floats. A result may be infinite or -0, and the caller sees to both.

const (
	realPi      = 3.141592653589793
	realHalfPi  = 1.5707963267948966
	realQuarter = 0.7853981633974483
	realTurn    = 6.283185307179586

	// Parts that add up to pi/2 and to ln 2. All but the last of each are short, so their small multiples are exact.
	halfPiHigh   = 0x1.921fb54400000p0
	halfPiMiddle = 0x1.0b4611a600000p-34
	halfPiLow    = 0x1.3198a2e037073p-69
	ln2High      = 0x1.62e42fee00000p-1
	ln2Low       = 0x1.a39ef35793c76p-33
)

// twoTo takes an n from -1022 to 1023.
func twoTo(n int64) float64 {
	power := 1.0
	factor := 2.0
	if n < 0 {
		factor = 0.5
	}
	left := abs(n)
	for left > 0 {
		if left%2 == 1 {
			power *= factor
		}
		factor *= factor
		left >>= 1
	}
	return power
}

// scaled gives x times 2^n, rounded once, if x times 2^(n/2) is neither tiny nor infinite.
func scaled(x float64, n int64) float64 { return x * twoTo(n/2) * twoTo(n-n/2) }

// FloatExponent gives the n with 2^n <= x < 2^(n+1), for a positive x.
func FloatExponent(x float64) int64 {
	rest := x
	n := int64(0)
	for rest < 1 {
		rest *= 0x1p64
		n -= 64
	}
	for rest >= 0x1p8 {
		rest *= 0x1p-8
		n += 8
	}
	for rest >= 2 {
		rest *= 0.5
		n++
	}
	return n
}

// FloatRank gives one of two integers, by which in turn floats sort as they do themselves.
func FloatRank(x float64, second bool) int64 {
	if x == 0 {
		return 0
	}
	n := FloatExponent(magnitude(x))
	rank := n + 1100
	if second {
		rank = int64(scaled(magnitude(x), 52-n))
	}
	if x < 0 {
		return -rank
	}
	return rank
}

// FloatFloor takes an x below 2^53 in size.
func FloatFloor(x float64) int64 {
	if float64(int64(x)) > x {
		return int64(x) - 1
	}
	return int64(x)
}

// FloatRound takes an x below 2^53 in size, and rounds half away from zero.
func FloatRound(x float64) int64 { return int64(x) + int64(2*(x-float64(int64(x)))) }

// FloatRem is exact: each subtraction takes away at least half.
func FloatRem(x, y float64) float64 {
	rest := magnitude(x)
	step := magnitude(y)
	for step+step <= rest {
		step += step
	}
	for rest >= magnitude(y) {
		if rest >= step {
			rest -= step
		}
		step *= 0.5
	}
	if x < 0 {
		return -rest
	}
	return rest
}

// wave gives the sine of x plus so many quarter turns.
func wave(x float64, quarters int64) float64 {
	near := x
	if magnitude(x) > 0x1p20 {
		near = FloatRem(x, realTurn)
	}
	k := FloatRound(near / realHalfPi)
	r := near - float64(k)*halfPiHigh - float64(k)*halfPiMiddle - float64(k)*halfPiLow
	quadrant := ((k+quarters)%4 + 4) % 4
	odd := quadrant % 2
	sum := 1.0
	for i := range int64(8) {
		n := 18 - 2*i - odd
		sum = 1 - r*r*sum/float64(n*(n+1))
	}
	result := r - r*(r*r*sum/6)
	if odd == 1 {
		result = 1 - r*r*sum/2
	}
	if quadrant >= 2 {
		return -result
	}
	return result
}

// FloatSin gives the sine.
func FloatSin(x float64) float64 { return wave(x, 0) }

// FloatCos gives the cosine.
func FloatCos(x float64) float64 { return wave(x, 1) }

// FloatTan gives the tangent. No float's cosine is zero.
func FloatTan(x float64) float64 { return wave(x, 0) / wave(x, 1) }

// oddSeries gives t + t*u/3 + t*u^2/5 + ..., to 23 terms.
func oddSeries(t, u float64) float64 {
	sum := 0.0
	for i := range int64(22) {
		sum = u * (1/float64(45-2*i) + sum)
	}
	return t + t*sum
}

// FloatAtan2 gives the angle of (x, y).
func FloatAtan2(y, x float64) float64 {
	if x == 0 && y == 0 {
		return 0
	}
	t := min(magnitude(x), magnitude(y)) / max(magnitude(x), magnitude(y))
	angle := 0.0
	if t > 0.4375 {
		t = (t - 1) / (t + 1)
		angle = realQuarter
	}
	angle += oddSeries(t, -(t * t))
	if magnitude(y) > magnitude(x) {
		angle = realHalfPi - angle
	}
	if x < 0 {
		angle = realPi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// FloatAsin clamps its argument.
func FloatAsin(x float64) float64 {
	s := min(max(x, -1.0), 1.0)
	return FloatAtan2(s, squareRoot((1-s)*(1+s)))
}

// FloatAcos clamps its argument.
func FloatAcos(x float64) float64 {
	c := min(max(x, -1.0), 1.0)
	return FloatAtan2(squareRoot((1-c)*(1+c)), c)
}

// FloatExp takes infinities too.
func FloatExp(x float64) float64 {
	near := min(max(x, -750.0), 750.0)
	k := FloatRound(near / 0.6931471805599453)
	r := near - float64(k)*ln2High - float64(k)*ln2Low
	sum := 1.0
	for i := range int64(14) {
		sum = 1 + r*sum/float64(14-i)
	}
	return scaled(sum, k)
}

// FloatLog takes a positive x.
func FloatLog(x float64) float64 {
	k := FloatExponent(x)
	m := scaled(x, -k)
	if m > 1.4142135623730951 {
		m *= 0.5
		k++
	}
	t := (m - 1) / (m + 1)
	return float64(k)*ln2High + (2*oddSeries(t, t*t) + float64(k)*ln2Low)
}

// FloatPow takes a whole y if x is negative, and no negative y if x is zero.
func FloatPow(x, y float64) float64 {
	if magnitude(y) <= 64 && FloatRem(y, 1) == 0 {
		power := 1.0
		for range abs(int64(y)) {
			power *= x
		}
		if y >= 0 {
			return power
		}
		if power != 0 {
			return 1 / power
		}
	}
	if x == 0 {
		return 0
	}
	if y == 0.5 {
		return squareRoot(x)
	}
	size := FloatExp(y * FloatLog(magnitude(x)))
	if x < 0 && FloatRem(y, 2) != 0 {
		return -size
	}
	return size
}
