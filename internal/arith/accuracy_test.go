package arith

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// The true values come from series in 160-bit floating point.

func precise(x float64) *big.Float { return big.NewFloat(x).SetPrec(160) }

func number(raw int64) *big.Float { return precise(float64(raw) / One) }

func plus(a, b *big.Float) *big.Float  { return new(big.Float).Add(a, b) }
func minus(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return new(big.Float).Quo(a, b) }

func double(x *big.Float) float64 {
	nearest, _ := x.Float64()
	return nearest
}

// trueExp gives the real and imaginary parts of e^(re + i im), by squaring.
func trueExp(re, im *big.Float) (x, y *big.Float) {
	const halvings = 64
	re, im = over(re, precise(1<<halvings)), over(im, precise(1<<halvings))
	x, y = precise(1), precise(0)
	for n := 5.0; n > 0; n-- {
		x, y = over(minus(times(x, re), times(y, im)), precise(n)), over(plus(times(x, im), times(y, re)), precise(n))
		x = plus(x, precise(1))
	}
	for range halvings {
		x, y = minus(times(x, x), times(y, y)), times(precise(2), times(x, y))
	}
	return x, y
}

// trueLog refines a double by a step of Newton's method.
func trueLog(x *big.Float) *big.Float {
	guess := precise(math.Log(double(x)))
	power, _ := trueExp(guess, precise(0))
	return plus(guess, minus(over(x, power), precise(1)))
}

// near fails unless the result is within so many 1/65536 of the truth, or is
// an overflow where the truth could be one.
func near(t rapid.TB, what string, got result, truth *big.Float, units float64) {
	t.Helper()
	if got.err == ErrOverflow && math.Abs(double(truth))*One+units >= 1<<47 {
		return
	}
	if off := math.Abs(double(minus(number(got.n), truth))) * One; got.err != nil || off > units {
		t.Fatalf("%s gives %v, which is %g/65536 from %v; %g is allowed", what, got, off, truth, units)
	}
}

// rounding is the error that docs/maths.md allows every function.
const rounding = 0.53

func TestAccuracyOfAngles(t *testing.T) {
	check(t, func(t *rapid.T) {
		x := sized(47).Draw(t, "x")
		if rapid.Bool().Draw(t, "near an axis") {
			x = int64(float64(x>>17) * (math.Pi / 2 * One))
		}
		cos, sin := trueExp(precise(0), number(x))
		near(t, "sin", result{n: Sin(x)}, sin, rounding)
		near(t, "cos", result{n: Cos(x)}, cos, rounding)
		tan := over(sin, cos)
		near(t, "tan", of(Tan(x)), tan, rounding+double(times(tan, tan))*One/(1<<45))
	})
}

func TestAccuracyOfDirections(t *testing.T) {
	check(t, func(t *rapid.T) {
		v := [3]int64{sized(47).Draw(t, "x"), sized(47).Draw(t, "y"), sized(47).Draw(t, "z")}
		near(t, "atan2", result{n: Atan2(v[1], v[0])}, precise(math.Atan2(float64(v[1]), float64(v[0]))), rounding)
		if v == [3]int64{} {
			return
		}
		length := precise(0).Sqrt(precise(0).SetInt(sumOfSquares(v[:]...)))
		for i, c := range Normalize(v[0], v[1], v[2]) {
			near(t, "normalize", result{n: c}, over(precise(float64(v[i])), length), rounding)
		}
	})
}

// A double is some billion times as precise as these need.
func TestAccuracyOfEveryArgumentOfOrdinarySize(t *testing.T) {
	for x := int64(-8 * One); x <= 8*One; x++ {
		angle := float64(x) / One
		ratio := min(max(angle, -1), 1)
		for i, off := range [...]float64{
			float64(Sin(x)) - math.Sin(angle)*One, float64(Cos(x)) - math.Cos(angle)*One,
			float64(Asin(x)) - math.Asin(ratio)*One, float64(Acos(x)) - math.Acos(ratio)*One,
		} {
			if math.Abs(off) > rounding {
				t.Fatalf("function %d of %d is off by %g/65536", i, x, off)
			}
		}
	}
}

func TestAccuracyOfPowers(t *testing.T) {
	check(t, func(t *rapid.T) {
		e := sized(21).Draw(t, "exponent")
		power, _ := trueExp(number(e), precise(0))
		near(t, "exp", of(Exp(e)), power, rounding+double(power)*One/(1<<42))

		x := rapid.SampledFrom([]int64{0, One}).Draw(t, "near") + sized(47).Draw(t, "x")
		x = min(max(abs(x), 1), 1<<47-1)
		log := trueLog(number(x))
		near(t, "log", of(Log(x)), log, rounding)

		y := e
		if x != One {
			y = int64(float64(e) / double(log))
		}
		power, _ = trueExp(times(log, number(y)), precise(0))
		near(t, "pow", of(Pow(x, y)), power, rounding+double(power)*float64(abs(y)+One)/(1<<45))
	})
}
