package arith

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/property"
)

// sized draws from -2^bits up to 2^bits, with every magnitude alike, and often
// next to a power of two.
func sized(bits int) *rapid.Generator[int64] {
	return rapid.Custom(func(t *rapid.T) int64 {
		limit := int64(1) << (bits - rapid.IntRange(0, bits).Draw(t, "shorter"))
		n := rapid.SampledFrom([]int64{-limit, 0, limit}).Draw(t, "near") + rapid.Int64Range(-limit, limit).Draw(t, "offset")
		return min(max(n, -1<<bits), 1<<bits-1)
	})
}

// check runs a property on many cases, since one costs next to nothing.
func check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	property.Check(t, func(t *rapid.T) {
		for range 20 {
			holds(t)
		}
	})
}

// result joins what a function gives.
type result struct {
	n   int64
	err error
}

func of(n int64, err error) result { return result{n, err} }

func fitted(typ Type, n *big.Int) result {
	limit := big.NewInt(int64(typ) << 31)
	if n.Cmp(limit) >= 0 || n.Cmp(limit.Neg(limit)) < 0 {
		return result{err: ErrOverflow}
	}
	return result{n: n.Int64()}
}

func quotient(typ Type, a, b, c int64) result {
	if c == 0 {
		return result{err: ErrDivideByZero}
	}
	n := big.NewInt(a)
	return fitted(typ, n.Quo(n.Mul(n, big.NewInt(b)), big.NewInt(c)))
}

func sumOfSquares(terms ...int64) *big.Int {
	sum := new(big.Int)
	for _, term := range terms {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(term), big.NewInt(term)))
	}
	return sum
}

func expect(t rapid.TB, what string, got, want result) {
	t.Helper()
	if got != want {
		t.Fatalf("%s gives %v, want %v", what, got, want)
	}
}

func TestOperatorsAreExactThenRoundedTowardZero(t *testing.T) {
	for typ, bits := range map[Type]int{Int: 31, Fixed: 47} {
		check(t, func(t *rapid.T) {
			a, b := sized(bits).Draw(t, "a"), sized(bits).Draw(t, "b")
			expect(t, "+", of(typ.Add(a, b)), fitted(typ, big.NewInt(a+b)))
			expect(t, "-", of(typ.Sub(a, b)), fitted(typ, big.NewInt(a-b)))
			expect(t, "*", of(typ.Mul(a, b)), quotient(typ, a, b, int64(typ)))
			expect(t, "/", of(typ.Div(a, b)), quotient(typ, a, int64(typ), b))
			if b != 0 {
				expect(t, "%", of(Rem(a, b)), fitted(typ, new(big.Int).Rem(big.NewInt(a), big.NewInt(b))))
				expect(t, "mod", of(Mod(a, b)), result{n: signed(b, new(big.Int).Mod(big.NewInt(signed(b, a)), big.NewInt(b)).Int64())})
			}
		})
	}
}

func TestRootsAreExactThenRoundedDown(t *testing.T) {
	check(t, func(t *rapid.T) {
		x, y, z := sized(48).Draw(t, "x"), sized(48).Draw(t, "y"), sized(48).Draw(t, "z")
		sum := sumOfSquares(x, y, z)
		length := new(big.Int).Sqrt(sum)
		expect(t, "length", of(Length(x, y, z)), fitted(Fixed, length))
		r := length.Int64() + rapid.Int64Range(-1, 1).Draw(t, "off")
		if want := sum.Cmp(sumOfSquares(r)) <= 0; Within(x, y, z, r) != want || Within(x, y, z, -r) != want {
			t.Fatalf("within %d is not %v", r, want)
		}
		n := abs(x) % (1 << 47)
		expect(t, "sqrt", of(Sqrt(n)), fitted(Fixed, new(big.Int).Sqrt(new(big.Int).Lsh(big.NewInt(n), 16))))
	})
}

func TestPowIsExactWhereItCanBe(t *testing.T) {
	for odd := int64(-1001); odd <= 1001; odd += 2 {
		for x := odd; abs(x) < 1<<47; x *= 8 {
			power := big.NewRat(One, 1)
			for n := int64(0); power.IsInt() && power.Num().BitLen() < 52 && n < 40; n++ {
				expect(t, "pow", of(Pow(x, n*One)), fitted(Fixed, power.Num()))
				power.Mul(power, big.NewRat(x, One))
			}
		}
	}
	for log := int64(-16); log < 31; log++ {
		for n := int64(-40); n <= 40; n++ {
			if log*n >= -16 && log*n < 31 {
				expect(t, "pow", of(Pow(1<<(16+log), n*One)), result{n: 1 << (16 + log*n)})
			}
		}
	}
}

func TestEdges(t *testing.T) {
	const least, greatest, pi = -1 << 47, 1<<47 - 1, 205887
	overflow, domain, byZero := result{err: ErrOverflow}, result{err: ErrDomain}, result{err: ErrDivideByZero}
	for what, c := range map[string][2]result{
		"a product just below -2^63": {of(Fixed.Mul(-(1<<42 - 1<<21 + 1), 1<<21+1)), {n: least}},
		"least / -1":                 {of(Fixed.Div(least, -One)), overflow},
		"1 % 0":                      {of(Rem(1, 0)), byZero},
		"mod(1, 0)":                  {of(Mod(1, 0)), byZero},
		"1 << 31":                    {of(ShiftLeft(1, 31)), {n: -1 << 31}},
		"1 << 32":                    {of(ShiftLeft(1, 32)), domain},
		"-5 >> 1":                    {of(ShiftRight(-5, 1)), {n: -3}},
		"1 >> -1":                    {of(ShiftRight(1, -1)), domain},
		"int(-1.5)":                  {{n: Truncate(-3 * One / 2)}, {n: -1}},
		"floor(-1.5)":                {{n: Floor(-3 * One / 2)}, {n: -2}},
		"ceil(-1.5)":                 {of(Ceil(-3 * One / 2)), {n: -1}},
		"round(-1.5)":                {of(Round(-3 * One / 2)), {n: -2}},
		"ceil(greatest)":             {of(Ceil(greatest)), overflow},
		"round(greatest)":            {of(Round(greatest)), overflow},
		"sqrt(-tiny)":                {of(Sqrt(-1)), domain},
		"sin(0)":                     {{n: Sin(0)}, {}},
		"cos(0)":                     {{n: Cos(0)}, {n: One}},
		"tan(0)":                     {of(Tan(0)), {}},
		"atan2(0, 0)":                {{n: Atan2(0, 0)}, {}},
		"atan2(0, -1)":               {{n: Atan2(0, -One)}, {n: pi}},
		"acos(1)":                    {{n: Acos(One)}, {}},
		"acos(-7)":                   {{n: Acos(-7 * One)}, {n: pi}},
		"exp(0)":                     {of(Exp(0)), {n: One}},
		"exp(22)":                    {of(Exp(22 * One)), overflow},
		"exp(least)":                 {of(Exp(least)), {}},
		"log(1)":                     {of(Log(One)), {}},
		"log(0)":                     {of(Log(0)), domain},
		"pow(0, 0)":                  {of(Pow(0, 0)), {n: One}},
		"pow(0, 0.5)":                {of(Pow(0, One/2)), {}},
		"pow(0, -1)":                 {of(Pow(0, -One)), byZero},
		"pow(-1, 0.5)":               {of(Pow(-One, One/2)), domain},
		"pow(-1, 2^31 - 1)":          {of(Pow(-One, greatest-One+1)), {n: -One}},
		"pow(-2, 31)":                {of(Pow(-2*One, 31*One)), {n: least}},
		"pow(-0.5, -31)":             {of(Pow(-One/2, -31*One)), {n: least}},
		"pow(2, 31)":                 {of(Pow(2*One, 31*One)), overflow},
		"pow(10, 9)":                 {of(Pow(10*One, 9*One)), {n: 1e9 * One}},
		"pow(greatest, 1)":           {of(Pow(greatest, One)), {n: greatest}},
		"pow(9, 0.5)":                {of(Pow(9*One, One/2)), {n: 3 * One}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s gives %v, want %v", what, c[0], c[1])
		}
	}
}

func TestSymmetries(t *testing.T) {
	check(t, func(t *rapid.T) {
		x, y := max(sized(47).Draw(t, "x"), 1-1<<47), sized(47).Draw(t, "y")
		tangent, err := Tan(x)
		expect(t, "tan(-x)", of(Tan(-x)), result{-tangent, err})
		if Sin(-x) != -Sin(x) || Cos(-x) != Cos(x) || Asin(-x) != -Asin(x) || x != 0 && Atan2(-x, y) != -Atan2(x, y) {
			t.Fatal("a function is neither odd nor even")
		}
		v := Normalize(x, y, 0)
		if Normalize(0, y, -x) != [3]int64{0, v[1], -v[0]} || Normalize(0, x, 0) != [3]int64{0, signed(x, min(abs(x), 1)*One), 0} {
			t.Fatal("normalize favours an axis, or bends one")
		}
	})
}
