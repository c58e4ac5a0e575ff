package interp

import (
	"cmp"
	"fmt"
	"math"

	"github.com/formc/formc/internal/arith"
	"github.com/formc/formc/ir"
)

func (m *machine) builtin(e *ir.Builtin) ir.Value {
	var args [3]ir.Value
	var first ir.Expr
	for _, arg := range e.Args {
		if args[arg.Slot] = m.hold(arg.Value, e); arg.Slot == 0 {
			first = arg.Value
		}
	}
	switch e.Func {
	case ir.Alive:
		return truth(m.world.alive(first.Type(), args[0].N) != nil)
	case ir.ListSize:
		return scalar(int64(len(args[0].Items)))
	case ir.Inside:
		return truth(inside(first.Type(), args[1]))
	}
	return calculatorFor(first.Type(), e.At).call(e.Func, args[0], args[1], args[2])
}

func (c calculator) call(f ir.BuiltinFunc, x, y, z ir.Value) ir.Value {
	lesser := func(a, b int64) int64 { return min(a, b) }
	greater := func(a, b int64) int64 { return max(a, b) }
	switch f {
	case ir.Min:
		return zip(x, y, lesser)
	case ir.Max:
		return zip(x, y, greater)
	case ir.Clamp:
		return zip(zip(x, y, greater), z, lesser)
	case ir.Lerp:
		return c.operate(ir.Add, x, c.operate(ir.Mul, c.operate(ir.Sub, y, x), z))
	case ir.Dot:
		return scalar(c.dot(x, y))
	case ir.Cross:
		return c.cross(x, y)
	case ir.Length, ir.Distance:
		return scalar(c.distance(x, y))
	case ir.Normalize:
		return c.normalize(x)
	case ir.Rotate:
		return c.rotate(x, y.N)
	case ir.MoveToward:
		return c.moveToward(x, y, z.N)
	}
	return zip(x, y, func(a, b int64) int64 { return c.function(f, a, b) })
}

// function computes the built-ins that take one or two numbers.
func (c calculator) function(f ir.BuiltinFunc, x, y int64) int64 {
	if c.floats {
		return c.floatFunction(f, ir.FloatOf(x), ir.FloatOf(y))
	}
	switch f {
	case ir.Abs:
		return c.must(c.numbers.Check(max(x, -x)))
	case ir.Sign:
		return int64(cmp.Compare(x, 0)) * int64(c.numbers)
	case ir.Mod:
		return c.must(arith.Mod(x, y))
	case ir.Truncate:
		return arith.Truncate(x)
	case ir.Floor:
		return arith.Floor(x)
	case ir.Ceil:
		return c.must(arith.Ceil(x))
	case ir.Round:
		return c.must(arith.Round(x))
	case ir.Sqrt:
		return c.within(ir.NegativeRoot).must(arith.Sqrt(x))
	case ir.Sin:
		return arith.Sin(x)
	case ir.Cos:
		return arith.Cos(x)
	case ir.Tan:
		return c.must(arith.Tan(x))
	case ir.Asin:
		return arith.Asin(x)
	case ir.Acos:
		return arith.Acos(x)
	case ir.Atan2:
		return arith.Atan2(x, y)
	case ir.Exp:
		return c.must(arith.Exp(x))
	case ir.Log:
		return c.within(ir.BadLog).must(arith.Log(x))
	case ir.Pow:
		return c.within(ir.BadPower).must(arith.Pow(x, y))
	case ir.Noise:
		return arith.Noise(x, y)
	}
	panic(fmt.Sprintf("interp: unknown built-in %d", f))
}

// difference subtracts vectors exactly, whether or not the result fits a fixed.
func difference(a, b ir.Value) (x, y, z int64) {
	return component(a, 0) - component(b, 0), component(a, 1) - component(b, 1), component(a, 2) - component(b, 2)
}

// distance is a's length if there is no b.
func (c calculator) distance(a, b ir.Value) int64 {
	if c.floats {
		d := c.operate(ir.Sub, a, b)
		return c.function(ir.Sqrt, c.dot(d, d), 0)
	}
	return c.must(arith.Length(difference(a, b)))
}

func (c calculator) normalize(v ir.Value) ir.Value {
	if c.floats {
		if length := c.distance(v, ir.Value{}); length != 0 {
			return c.operate(ir.Div, v, scalar(length))
		}
		return c.operate(ir.Sub, v, v)
	}
	unit := arith.Normalize(component(v, 0), component(v, 1), component(v, 2))
	return vector(unit[:len(v.Items)]...)
}

func (c calculator) dot(a, b ir.Value) (sum int64) {
	for i := range a.Items {
		sum = c.add(sum, c.mul(a.Items[i].N, b.Items[i].N))
	}
	return sum
}

func (c calculator) cross(a, b ir.Value) ir.Value {
	area := func(i, j int) int64 {
		return c.sub(c.mul(a.Items[i].N, b.Items[j].N), c.mul(a.Items[j].N, b.Items[i].N))
	}
	if len(a.Items) == 2 {
		return scalar(area(0, 1))
	}
	return vector(area(1, 2), area(2, 0), area(0, 1))
}

func (c calculator) rotate(v ir.Value, angle int64) ir.Value {
	x, y, cos, sin := v.Items[0].N, v.Items[1].N, c.function(ir.Cos, angle, 0), c.function(ir.Sin, angle, 0)
	return vector(c.sub(c.mul(x, cos), c.mul(y, sin)), c.add(c.mul(x, sin), c.mul(y, cos)))
}

func (c calculator) moveToward(from, to ir.Value, step int64) ir.Value {
	switch {
	case from.Equal(to):
		return to
	case from.Items != nil:
		d := c.operate(ir.Sub, to, from)
		if c.distance(to, from) <= max(step, 0) {
			return to
		}
		return c.operate(ir.Add, from, c.operate(ir.Mul, c.normalize(d), scalar(step)))
	case c.gap(from.N, to.N) <= step:
		return to
	case to.N > from.N:
		return scalar(c.add(from.N, step))
	}
	return scalar(c.sub(from.N, step))
}

// gap gives |a - b|, whether or not that fits.
func (c calculator) gap(a, b int64) int64 {
	if c.floats {
		return ir.FloatN(math.Abs(ir.FloatOf(a) - ir.FloatOf(b)))
	}
	return max(a-b, b-a)
}
