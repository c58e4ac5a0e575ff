package soft_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/formc/formc/internal/arith/soft"
	"github.com/formc/formc/internal/lower/library/routines"
)

type pair = func(x, y float64) float64

func first(f func(float64) float64) pair { return func(x, _ float64) float64 { return f(x) } }

// Package math is itself off by up to two units in the last place, which the limits allow for.
var functions = []struct {
	name                  string
	reference, flat, real pair
	least, most           int // the arguments' binary exponents
	positive              bool
	units                 float64
}{
	{"sin", first(soft.Sin), first(routines.FloatSin), first(math.Sin), -40, 20, false, 4},
	{"cos", first(soft.Cos), first(routines.FloatCos), first(math.Cos), -40, 20, false, 4},
	{"tan", first(soft.Tan), first(routines.FloatTan), func(x, _ float64) float64 { return math.Sin(x) / math.Cos(x) }, -40, 20, false, 6},
	{"asin", first(soft.Asin), first(routines.FloatAsin), func(x, _ float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }, -12, 0, false, 6},
	{"acos", first(soft.Acos), first(routines.FloatAcos), func(x, _ float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }, -12, 0, false, 6},
	{"atan2", soft.Atan2, routines.FloatAtan2, math.Atan2, -6, 6, false, 6},
	{"exp", first(soft.Exp), first(routines.FloatExp), first(math.Exp), -20, 9, false, 4},
	{"log", first(soft.Log), first(routines.FloatLog), first(math.Log), -8, 8, true, 4},
	{"pow", soft.Pow, routines.FloatPow, math.Pow, -4, 2, true, 32},
	{"rem", math.Mod, routines.FloatRem, math.Mod, -1070, 1024, false, 0},
}

func draw(r *rand.PCG, least, most int, positive bool) float64 {
	x := math.Ldexp(float64(r.Uint64()>>12|1<<52), least+int(r.Uint64()%uint64(most-least))-52)
	if !positive && r.Uint64()%2 == 0 {
		return -x
	}
	return x
}

func TestFunctionsKeepTheirAccuracyAndTheirBits(t *testing.T) {
	frozen := sha256.New()
	for _, f := range functions {
		r, worst := rand.NewPCG(1, 2), 0.0
		for range 20000 {
			x, y := draw(r, f.least, f.most, f.positive), draw(r, f.least, f.most, false)
			got, want := f.reference(x, y), f.real(x, y)
			size := math.Abs(want)
			worst = max(worst, math.Abs(got-want)/(math.Nextafter(size, math.Inf(1))-size))
			frozen.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(got+0)))
		}
		if !(worst <= f.units) {
			t.Errorf("%s is off by %v units in the last place", f.name, worst)
		}
	}
	if sum := fmt.Sprintf("%x", frozen.Sum(nil)[:8]); sum != "4b2c2e8802884558" {
		t.Errorf("the results have changed, and their digest is now %s", sum)
	}
}

func TestTheFlatProgramsRoutinesGiveTheSameBits(t *testing.T) {
	if x := 1 + 0x1p-30; fuses(x, x, -1-0x1p-29) {
		t.Skip("Go fuses the routines' products here, which no flat program does")
	}
	edges := []float64{0, 5e-324, 0x1p-1022, 0.4375, 0.5, 1, math.Sqrt2, 2, 3, 64, 65, 709.78, 709.79, 745.1, 0x1p20, 1e22, math.MaxFloat64}
	for _, f := range functions {
		check := func(x, y float64) {
			if f.positive && x <= 0 && (f.name == "log" || y != math.Trunc(y) || x == 0 && y < 0) || f.name == "rem" && y == 0 {
				return
			}
			if a, b := f.reference(x, y), f.flat(x, y); a != b {
				t.Fatalf("%s(%v, %v) is %v in the reference and %v in the flat program", f.name, x, y, a, b)
			}
		}
		for _, x := range edges {
			for _, y := range edges {
				check(x, y)
				check(-x, y)
				check(x, -y)
				check(-x, -y)
			}
		}
		r := rand.NewPCG(3, 4)
		for range 3000 {
			check(draw(r, f.least, f.most, false), draw(r, f.least, f.most, false))
			check(draw(r, -1074, 1024, false), draw(r, -8, 8, false))
		}
	}
}

//go:noinline
func fuses(a, b, c float64) bool { return a*b+c != 0 }

func TestRanksSortAsFloatsDo(t *testing.T) {
	r := rand.NewPCG(5, 6)
	for i := range 5000 {
		x, y := draw(r, -1074, 1024, false), draw(r, -1074, 1024, false)
		if i%2 == 0 {
			y = math.Nextafter(x, 0)
		}
		second := routines.FloatRank(x, false) == routines.FloatRank(y, false)
		if (routines.FloatRank(x, second) < routines.FloatRank(y, second)) != (x < y) {
			t.Fatalf("%v and %v are ranked wrongly", x, y)
		}
	}
}
