package library

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formc/formc/internal/arith"
	"github.com/formc/formc/internal/lower/library/routines"
)

// number draws from -2^bits up to 2^bits: any magnitude, often near a power of
// two, and often with few bits set.
func number(r *rand.Rand, bits int) int64 {
	limit := int64(1) << r.IntN(bits+1)
	n := r.Int64N(limit)
	switch r.IntN(4) {
	case 0:
		n = limit + r.Int64N(5) - 2
	case 1:
		n &^= limit>>r.IntN(6) - 1
	}
	return min(max(n*(r.Int64N(2)*2-1), -1<<bits), 1<<bits-1)
}

func numbers(count, bits int) func(*rand.Rand) []int64 {
	return func(r *rand.Rand) (args []int64) {
		for range count {
			args = append(args, number(r, bits))
		}
		return args
	}
}

func angles(r *rand.Rand) []int64 {
	if r.IntN(2) == 0 {
		return []int64{int64(float64(number(r, 31)) * (math.Pi / 4 * arith.One))}
	}
	return []int64{number(r, 47)}
}

func powers(r *rand.Rand) []int64 {
	x := []int64{number(r, 47), number(r, 20), arith.One + number(r, 8)}[r.IntN(3)]
	return []int64{x, []int64{number(r, 47), number(r, 21), number(r, 5) * arith.One}[r.IntN(3)]}
}

// spheres are points at or next to the surface of a sphere.
func spheres(r *rand.Rand) []int64 {
	v := numbers(3, 48)(r)
	return append(v, min(routines.Hypot(v[0], v[1], v[2])+number(r, 2), 1<<48)*(r.Int64N(2)*2-1))
}

func vectors(r *rand.Rand) []int64 {
	if r.IntN(2) == 0 {
		k := number(r, 45)
		return []int64{2*k + number(r, 1), 3 * k, 6 * k}
	}
	return numbers(3, 48)(r)
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

type (
	routine   func(args []int64) int64
	reference func(args []int64) (int64, error)
)

func unary(f func(int64) int64) routine { return func(a []int64) int64 { return f(a[0]) } }

func total(f routine) reference { return func(a []int64) (int64, error) { return f(a), nil } }

func partial(f func(int64) (int64, error)) reference {
	return func(a []int64) (int64, error) { return f(a[0]) }
}

var functions = []struct {
	name string
	draw func(*rand.Rand) []int64
	got  routine
	want reference
}{
	{"sqrt", numbers(1, 47), unary(routines.Sqrt), partial(arith.Sqrt)},
	{"sin", angles, unary(routines.Sin), total(unary(arith.Sin))},
	{"cos", angles, unary(routines.Cos), total(unary(arith.Cos))},
	{"tan", angles, unary(routines.Tan), partial(arith.Tan)},
	{"asin", numbers(1, 18), unary(routines.Asin), total(unary(arith.Asin))},
	{"acos", numbers(1, 18), unary(routines.Acos), total(unary(arith.Acos))},
	{"exp", numbers(1, 47), unary(routines.Exp), partial(arith.Exp)},
	{"log", numbers(1, 47), unary(routines.Log), partial(arith.Log)},
	{
		"atan2", numbers(2, 47),
		func(a []int64) int64 { return routines.Atan2(a[0], a[1]) },
		total(func(a []int64) int64 { return arith.Atan2(a[0], a[1]) }),
	},
	{
		"pow", powers,
		func(a []int64) int64 { return routines.Pow(a[0], a[1]) },
		func(a []int64) (int64, error) { return arith.Pow(a[0], a[1]) },
	},
	{
		"noise", numbers(2, 31),
		func(a []int64) int64 { return routines.Noise(a[0], a[1]) },
		total(func(a []int64) int64 { return arith.Noise(a[0], a[1]) }),
	},
	{
		"hypot", vectors,
		func(a []int64) int64 { return routines.Hypot(a[0], a[1], a[2]) },
		func(a []int64) (int64, error) { return arith.Length(a[0], a[1], a[2]) },
	},
	{
		"within", spheres,
		func(a []int64) int64 { return truth(routines.Within(a[0], a[1], a[2], a[3])) },
		total(func(a []int64) int64 { return truth(arith.Within(a[0], a[1], a[2], a[3])) }),
	},
}

func TestRoutinesAndTheirTranslationsAgreeWithTheReference(t *testing.T) {
	cases := 200_000
	if testing.Short() {
		cases = 4_000
	}
	for _, f := range functions {
		t.Run(f.name, func(t *testing.T) {
			r, m := rand.New(rand.NewPCG(1, 2)), newMachine()
			for i := range cases {
				args := f.draw(r)
				want, wantErr := f.want(args)
				if wantErr != nil && wantErr != arith.ErrOverflow {
					continue
				}
				raw := f.got(args)
				if got, err := arith.Fixed.Check(raw); got != want || err != wantErr {
					t.Fatalf("%v gives %d, %v; want %d, %v", args, got, err, want, wantErr)
				}
				if i%20 == 0 && m.run(f.name, args...) != raw {
					t.Fatalf("translated, %v gives %d; want %d", args, m.run(f.name, args...), raw)
				}
			}
		})
	}
}

func TestNormalizeAgreesWithTheReference(t *testing.T) {
	r, m := rand.New(rand.NewPCG(1, 2)), newMachine()
	edges := [][]int64{{0, 0, 0}, {1 << 25, 5, 0}, {-3, 1<<25 - 1, 7}}
	for i := range 5000 {
		v := numbers(3, 47)(r)
		if i < len(edges) {
			v = edges[i]
		}
		routines.Normalize(v[0], v[1], v[2])
		m.run("normalize", v...)
		for axis, want := range arith.Normalize(v[0], v[1], v[2]) {
			if got, translated := routines.Direction(int64(axis)), m.run("direction", int64(axis)); got != want || translated != want {
				t.Fatalf("component %d of %v is %d, and translated %d; want %d", axis, v, got, translated, want)
			}
		}
	}
}

// hash runs a routine both ways on data at an odd offset, and gives all the bytes.
func hash(t *testing.T, name string, direct func(at, n int64) int64, data []byte) (result int64, after []byte) {
	const at = 3
	m := newMachine()
	routines.Bytes = slices.Concat(make([]byte, at), data, bytes.Repeat([]byte{0xff}, len(m.bytes())-at-len(data)))
	for i, b := range routines.Bytes {
		m.bytes()[i] = int64(b)
	}
	result = direct(at, int64(len(data)))
	if m.run(name, at, int64(len(data))) != result || !slices.EqualFunc(m.bytes(), routines.Bytes, func(a int64, b byte) bool { return a == int64(b) }) {
		t.Fatalf("the translation of %s differs on %d bytes", name, len(data))
	}
	return result, routines.Bytes
}

func TestSHA256WritesOnlyItsDigest(t *testing.T) {
	data := make([]byte, 200)
	for n := range data {
		data[n] = byte(n*89 + 130)
		want := sha256.Sum256(data[:n])
		_, after := hash(t, "sha256", func(at, n int64) int64 { routines.SHA256(at, n); return 0 }, data[:n])
		if !bytes.Equal(after[:32], want[:]) || n > 29 && !bytes.Equal(after[32:n+3], data[29:n]) {
			t.Fatalf("%d bytes leave %s", n, hex.EncodeToString(after))
		}
	}
}

func TestXXH32(t *testing.T) {
	for text, want := range map[string]int64{
		"": 0x02cc5d05, "a": 0x550d7456, "abc": 0x32d153ff,
		"Nobody inspects the spammish repetition": 0xe2293b2f,
	} {
		got, _ := hash(t, "xxh32", func(at, n int64) int64 { return int64(routines.XXH32(at, n)) }, []byte(text))
		if got != want {
			t.Errorf("%q gives %#x, want %#x", text, got, want)
		}
	}
}

func TestNoiseIsTheTopOfXXH32(t *testing.T) {
	routines.Bytes = []byte{7, 0, 0, 0, 0xfe, 0xff, 0xff, 0xff}
	if got, want := routines.Noise(7, -2), int64(routines.XXH32(0, 8)>>16); got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestLibrariesShareNoNodes(t *testing.T) {
	a, b := newMachine().library, newMachine().library
	if first := a.Func("sin"); first != a.Func("sin") || first == b.Func("sin") {
		t.Error("a library must give one function for a name, and no other library that one")
	}
}
