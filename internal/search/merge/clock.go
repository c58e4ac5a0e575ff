package merge

import (
	"cmp"
	"math/bits"

	"github.com/formc/formc/ir"
)

// Clock is how much is seen of the tick or of an age: each value below Cap, and
// of the others their remainder by Period. The zero Clock shows nothing.
type Clock struct {
	Cap, Period int64
	// Full is a read that sees every value, or nil.
	Full ir.Expr
}

// reduce gives the least value that looks like n.
func (c Clock) reduce(n int64) int64 {
	switch {
	case c.Full != nil || n < c.Cap:
		return n
	case c.Period <= 1:
		return c.Cap
	}
	return c.Cap + (n-c.Cap)%c.Period
}

func (c Clock) span() int64 { return c.Cap + c.Period }

func (c Clock) join(other Clock) Clock {
	return Clock{Cap: max(c.Cap, other.Cap), Period: lcm(c.Period, other.Period), Full: cmp.Or(c.Full, other.Full)}
}

// never is a cap or a period that merges too little to be of use.
const never = 1 << 30

// lcm takes 0 for 1, and gives never for all that is greater.
func lcm(a, b int64) int64 {
	a, b = max(a, 1), max(b, 1)
	gcd, rest := a, b
	for rest != 0 {
		gcd, rest = rest, gcd%rest
	}
	return min(a/gcd*b, never)
}

// mostOffset is the most that may be added to a clock, so that it overflows
// hardly sooner than the clock itself.
const mostOffset = 1 << 24

// reading is a number that grows with a clock: it is at least clock/divisor +
// least, and as an int it grows by exactly one in each divisor ticks.
type reading struct{ divisor, least int64 }

// above gives a value of the clock from which on the reading is at least n.
func (r reading) above(n int64) int64 { return max(n-r.least, 0) * r.divisor }

// clock follows a clock's value outward, until a comparison or a remainder
// leaves only a part of it.
func (r *ranger) clock(read ir.Expr, within []ir.Expr) Clock {
	value, now := read, reading{divisor: 1}
	for _, outer := range within {
		if seen, ok := r.reduction(outer, value, now); ok && seen.Cap < never && seen.Period < never {
			return seen
		}
		var ok bool
		if now, ok = r.growth(outer, value, now); !ok {
			break
		}
		value = outer
	}
	return Clock{Full: read}
}

func (r *ranger) reduction(outer, value ir.Expr, now reading) (Clock, bool) {
	switch e := outer.(type) {
	case *ir.Binary:
		switch other := r.bounds(otherThan(value, e.X, e.Y)); {
		case e.Op == ir.Rem && e.X == value:
			return remainder(value, now, other)
		case e.Op == ir.BitAnd && other.Min >= 0:
			period := int64(1) << bits.Len64(uint64(other.Max))
			return remainder(value, now, ir.Bounds{Min: period, Max: period})
		case e.X == value && (e.Op == ir.Less || e.Op == ir.GreaterEqual), e.Y == value && (e.Op == ir.Greater || e.Op == ir.LessEqual):
			return Clock{Cap: now.above(other.Max)}, true
		case ir.Equal <= e.Op && e.Op <= ir.GreaterEqual:
			return Clock{Cap: now.above(other.Max + 1)}, true
		}
	case *ir.Builtin:
		if e.Func != ir.Mod && e.Func != ir.Min {
			break
		}
		other := r.bounds(otherThan(value, argument(e, 0), argument(e, 1)))
		if e.Func == ir.Min {
			return Clock{Cap: now.above(other.Max)}, true
		} else if argument(e, 0) == value {
			return remainder(value, now, other)
		}
	}
	return Clock{}, false
}

func remainder(value ir.Expr, now reading, divisors ir.Bounds) (Clock, bool) {
	if value.Type().Class != ir.Int {
		return Clock{}, false
	}
	period := int64(1)
	for n := divisors.Min; n <= divisors.Max && period < never; n++ {
		period = lcm(period, min(max(n, -n), never))
	}
	return Clock{Cap: now.above(0), Period: period * now.divisor}, true
}

func (r *ranger) growth(outer, value ir.Expr, now reading) (reading, bool) {
	switch e := outer.(type) {
	case *ir.Convert:
		return now, e.T.Range == nil && (e.T.Class == ir.Int || e.T.Class == ir.Fixed)
	case *ir.Binary:
		if !e.T.IsScalar() {
			break
		}
		other := r.bounds(otherThan(value, e.X, e.Y))
		switch small := -mostOffset <= other.Min && other.Max <= mostOffset; {
		case e.Op == ir.Add && small:
			return reading{now.divisor, now.least + other.Min}, true
		case e.Op == ir.Sub && small && e.X == value:
			return reading{now.divisor, now.least - other.Max}, true
		case e.Op == ir.Div && small && e.X == value && now.least == 0 && other.Min == other.Max && other.Min > 0:
			return reading{divisor: now.divisor * other.Min}, now.divisor*other.Min <= mostOffset
		}
	}
	return now, false
}

func otherThan(value, x, y ir.Expr) ir.Expr {
	if x == value {
		return y
	}
	return x
}

func argument(e *ir.Builtin, slot int) ir.Expr {
	for _, arg := range e.Args {
		if arg.Slot == slot {
			return arg.Value
		}
	}
	return nil
}
