package library_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

func TestRemappingFollowsTheLineThroughBothEnds(t *testing.T) {
	f := compile(t, "fn f(x: fixed, a: fixed, b: fixed, c: fixed, d: fixed): vec2 { return vec2(remap(x, a, b, c, d), inverse_lerp(a, b, x)) }")
	property.Check(t, func(t *rapid.T) {
		for range tries() {
			scale := rapid.SampledFrom([]float64{0.001, 1, 9999}).Draw(t, "scale")
			x, from, to := number(t, scale), vector(t, scale), vector(t, 9999)
			share := (x - from.x) / (from.y - from.x)
			if from.x == from.y {
				share = 0
			}
			want := point{to.x + share*(to.y-to.x), share}
			if want.length() > 2e9 { // it overflows
				continue
			}
			if got := asPoint(f(t, x, from.x, from.y, to.x, to.y)); !within(got.x, want.x, 2*step) || !within(got.y, want.y, step) {
				t.Fatalf("%v from %v to %v gives %v, not %v", x, from, to, got, want)
			}
			for end, want := range map[float64]point{from.y: {to.y, 1}, from.x: {to.x, 0}} {
				if got := asPoint(f(t, end, from.x, from.y, to.x, to.y)); got != want {
					t.Fatalf("the end %v of %v gives %v, not %v", end, from, got, want)
				}
			}
		}
	})
}

func hermite(t float64) float64 { return 3*t*t - 2*t*t*t }

func TestSmoothstepFollowsTheCubicAndNeverFalls(t *testing.T) {
	f := compile(t, "fn f(a: fixed, b: fixed, x: fixed): fixed { return smoothstep(a, b, x) }")
	property.Check(t, func(t *rapid.T) {
		for range tries() {
			scale := rapid.SampledFrom([]float64{0.001, 1, 9999}).Draw(t, "scale")
			ends, x := vector(t, scale), number(t, scale)
			want := hermite(min(max((x-ends.x)/(ends.y-ends.x), 0), 1))
			if ends.x == ends.y {
				want = map[bool]float64{true: 1}[x >= ends.x]
			}
			got, next := asFixed(f(t, ends.x, ends.y, x)), asFixed(f(t, ends.x, ends.y, x+step))
			if !within(got, want, 3*step) || (next-got)*(ends.y-ends.x) < 0 {
				t.Fatalf("%v in %v gives %v, not %v, and then %v", x, ends, got, want, next)
			}
		}
	})
}

func TestSmoothNoiseIsAWeightedMeanOfTheNoiseAround(t *testing.T) {
	f := compile(t, "fn f(p: vec2): fixed { return smooth_noise(p.x, p.y) }")
	noise := compile(t, "fn f(p: ivec2): fixed { return noise(p.x, p.y) }")
	property.Check(t, func(t *rapid.T) {
		for range tries() {
			p, want, margin := vector(t, 9999), 0.0, 4*step
			cell := point{math.Floor(p.x), math.Floor(p.y)}
			for _, corner := range []point{cell, cell.plus(point{1, 0}), cell.plus(point{0, 1}), cell.plus(point{1, 1})} {
				away := p.minus(corner).abs()
				want += asFixed(noise(t, corner)) * hermite(1-away.x) * hermite(1-away.y)
			}
			if p == cell {
				margin = 0
			}
			if got := asFixed(f(t, p)); !within(got, want, margin) || got < 0 || got >= 1 {
				t.Fatalf("%v gives %v, not %v", p, got, want)
			}
		}
	})
}
