// Package soft is the maths library on floats as the reference interpreter does
// it. docs/maths.md defines the algorithms. Of package math it uses only what is
// exact, and so the same on every processor.
package soft

import "math"

var (
	halfPiParts = []float64{0x1.921fb54400000p0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69}
	ln2Parts    = []float64{0x1.62e42fee00000p-1, 0x1.a39ef35793c76p-33}
)

// times keeps Go from fusing a product with a sum.
func times(a, b float64) float64 { return float64(a * b) }

// reduce gives the whole number of units nearest to x, and the rest. The parts add up to the unit.
func reduce(x, unit float64, parts []float64) (units int, rest float64) {
	k := math.Round(x / unit)
	for _, part := range parts {
		x -= times(k, part)
	}
	return int(k), x
}

// tail is the Taylor series of the sine or the cosine from its second term on, over that term.
func tail(r float64, last int) float64 {
	sum := 1.0
	for n := last; n >= 3; n -= 2 {
		sum = 1 - r*r*sum/float64(n*(n+1))
	}
	return sum
}

func sinCos(x float64) (sin, cos float64) {
	if math.Abs(x) > 1<<20 {
		x = math.Mod(x, 2*math.Pi)
	}
	quarters, r := reduce(x, math.Pi/2, halfPiParts)
	sin, cos = r-times(r, r*r*tail(r, 18)/6), 1-times(r*r*tail(r, 17), 0.5)
	for range quarters & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// Sin gives the sine.
func Sin(x float64) float64 {
	sin, _ := sinCos(x)
	return sin
}

// Cos gives the cosine.
func Cos(x float64) float64 {
	_, cos := sinCos(x)
	return cos
}

// Tan gives the tangent.
func Tan(x float64) float64 {
	sin, cos := sinCos(x)
	return sin / cos
}

// series gives t + t*u/3 + t*u²/5 + ... + t*u²²/45.
func series(t, u float64) float64 {
	sum := 0.0
	for n := 45.0; n >= 3; n -= 2 {
		sum = times(u, 1/n+sum)
	}
	return t + times(t, sum)
}

// Atan2 gives the angle of (x, y), and 0 for the origin.
func Atan2(y, x float64) (angle float64) {
	switch {
	case y < 0:
		return -Atan2(-y, x)
	case x < 0:
		return math.Pi - Atan2(y, -x)
	case y > x:
		return math.Pi/2 - Atan2(x, y)
	case y == 0:
		return 0
	}
	t := y / x
	if t > 7.0/16 {
		t, angle = (t-1)/(t+1), math.Pi/4
	}
	return angle + series(t, -t*t)
}

// leg clamps x to the unit circle, and gives the other coordinate there.
func leg(x float64) (clamped, other float64) {
	x = min(max(x, -1), 1)
	return x, math.Sqrt((1 - x) * (1 + x))
}

// Asin clamps its argument.
func Asin(x float64) float64 { return Atan2(leg(x)) }

// Acos clamps its argument.
func Acos(x float64) float64 {
	cos, sin := leg(x)
	return Atan2(sin, cos)
}

// Exp may give an infinity.
func Exp(x float64) float64 {
	k, r := reduce(min(max(x, -750), 750), math.Ln2, ln2Parts)
	sum := 1.0
	for n := 14.0; n >= 1; n-- {
		sum = 1 + r*sum/n
	}
	return math.Ldexp(sum, k)
}

// Log takes a positive x.
func Log(x float64) float64 {
	m, exponent := math.Frexp(x)
	k := float64(exponent)
	if m <= math.Sqrt2/2 {
		m, k = m+m, k-1
	}
	t := (m - 1) / (m + 1)
	return times(k, ln2Parts[0]) + (times(2, series(t, t*t)) + times(k, ln2Parts[1]))
}

// Pow takes a whole y if x is negative, and no negative y if x is zero. It may give an infinity.
func Pow(x, y float64) float64 {
	power, isSmall := 1.0, y == math.Trunc(y) && math.Abs(y) <= 64
	for n := 0.0; isSmall && n < math.Abs(y); n++ {
		power *= x
	}
	switch {
	case isSmall && y >= 0:
		return power
	case isSmall && power != 0:
		return 1 / power
	case x == 0:
		return 0
	case y == 0.5:
		return math.Sqrt(x)
	case x < 0 && math.Mod(y, 2) != 0:
		return -Exp(times(y, Log(-x)))
	}
	return Exp(times(y, Log(math.Abs(x))))
}
