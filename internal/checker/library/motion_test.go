package library_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

func TestACollisionKeepsMomentumAndObeysNewtonAndCoulomb(t *testing.T) {
	f := compile(t, `struct After { a: vec2, b: vec2, impulse: fixed }
		fn f(a: vec2, m: fixed, b: vec2, n: fixed, normal: vec2, restitution: fixed, friction: fixed): After {
			let impulse = collide(a, m, b, n, normal, restitution, friction)
			return After(a, b, impulse)
		}`)
	property.Check(t, func(t *rapid.T) {
		for range tries() {
			speed, weight := rapid.SampledFrom([]float64{10, 5000}).Draw(t, "speed"), rapid.SampledFrom([]float64{0.1, 5, 9999}).Draw(t, "weight")
			a, b, normal := vector(t, speed), vector(t, speed), vector(t, 3)
			masses, material := vector(t, weight).abs().plus(point{1.0 / 64, 1.0 / 64}), vector(t, 1).abs()
			got := f(t, a, masses.x, b, masses.y, normal, material.x, material.y).Items
			after, total := asPoint(got[0]).minus(asPoint(got[1])), masses.x+masses.y
			if drift := asPoint(got[0]).minus(a).times(masses.x).plus(asPoint(got[1]).minus(b).times(masses.y)).abs(); max(drift.x, drift.y) > 2*step*total {
				t.Fatalf("the momentum changes by %v", drift)
			}

			before, want := a.minus(b), a.minus(b)
			if out := normal.times(1 / normal.length()); before.dot(out) < 0 {
				closing := -before.dot(out)
				sideways := before.plus(out.times(closing))
				want = out.times(closing * material.x)
				if grip := closing * (1 + material.x) * material.y; sideways.length() > grip {
					want = want.plus(sideways.times(1 - grip/sideways.length()))
				}
			}
			margin, reduced := 8*step*(1+before.length()), masses.x*masses.y/total
			if after.minus(want).length() > margin || !within(asFixed(got[2]), want.minus(before).length()*reduced, 2*margin*reduced+step) {
				t.Fatalf("%v becomes %v with %v, not %v", before, after, asFixed(got[2]), want)
			}
		}
	})
}

func TestEasingFollowsTheUsualCurves(t *testing.T) {
	f := compile(t, "fn f(t: fixed, e: Easing): vec3 { return vec3(ease_in(t, e), ease_out(t, e), ease_in_out(t, e)) }")
	power := func(n float64) func(float64) float64 { return func(t float64) float64 { return math.Pow(t, n) } }
	for number, curve := range []func(float64) float64{
		power(1), power(2), power(3), power(4), power(5),
		func(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) },
		func(t float64) float64 { return math.Exp2(10*t - 10) },
		func(t float64) float64 { return 1 - math.Sqrt(1-t*t) },
		func(t float64) float64 { return 2.70158*t*t*t - 1.70158*t*t },
		func(t float64) float64 { return math.Exp2(10*t-10) * math.Cos((10*t-10)*2*math.Pi/3) },
		func(t float64) (height float64) {
			for _, hop := range []point{{11, 1}, {5, 0.25}, {2, 1.0 / 16}, {0.5, 1.0 / 64}} { // the time of its top in elevenths, and its height
				height = max(height, hop.y-power(2)(11*t-hop.x)/16)
			}
			return height
		},
	} {
		in := func(t float64) float64 {
			if t <= 0 || t >= 1 {
				return min(max(t, 0), 1)
			}
			return curve(t)
		}
		for x := -4 * step; x < 1.01; x += 3001 * step / float64(tries()) {
			x = truncated(x)
			both := in(2*x)/2 + (1-in(2-2*x))/2
			for i, want := range []float64{in(x), 1 - in(1-x), both} {
				if got := asFixed(f(t, x, number).Items[i]); !within(got, want, 8*step) {
					t.Fatalf("curve %d, form %d: %v gives %v, not %v", number, i, x, got, want)
				}
			}
		}
	}
}

func TestTurningTakesTheShortWay(t *testing.T) {
	f := compile(t, "fn f(from: fixed, to: fixed, step: fixed): fixed { return turn_toward(from, to, step) }")
	between := func(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 2*math.Pi)) }
	property.Check(t, func(t *rapid.T) {
		for range tries() {
			from, to, most := number(t, 10), number(t, 10), math.Abs(number(t, 2))
			got := asFixed(f(t, from, to, most))
			if !within(between(got, to), max(between(from, to)-most, 0), 8*step) || between(from, got) > most+8*step {
				t.Fatalf("%v toward %v by %v gives %v", from, to, most, got)
			}
		}
	})
}
