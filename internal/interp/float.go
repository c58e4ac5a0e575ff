package interp

import (
	"cmp"
	"fmt"
	"math"

	"github.com/formc/formc/internal/arith/soft"
	"github.com/formc/formc/ir"
)

func (c calculator) finite(x float64) int64 {
	c.require(!math.IsInf(x, 0), ir.Overflow)
	return ir.FloatN(x)
}

func (c calculator) require(holds bool, otherwise ir.Cause) {
	if !holds {
		fail(otherwise, c.at)
	}
}

func (c calculator) floatOperator(op ir.Op, a, b float64) float64 {
	switch op {
	case ir.Add:
		return a + b
	case ir.Sub:
		return a - b
	case ir.Mul:
		return a * b
	}
	c.require(b != 0, ir.DivideByZero)
	if op == ir.Div {
		return a / b
	}
	return math.Mod(a, b)
}

var (
	roundings = map[ir.BuiltinFunc]func(float64) float64{ir.Truncate: math.Trunc, ir.Floor: math.Floor, ir.Ceil: math.Ceil, ir.Round: math.Round}

	ofOneFloat = map[ir.BuiltinFunc]func(float64) float64{
		ir.Abs: math.Abs, ir.Sqrt: math.Sqrt, ir.Exp: soft.Exp, ir.Log: soft.Log,
		ir.Sin: soft.Sin, ir.Cos: soft.Cos, ir.Tan: soft.Tan, ir.Asin: soft.Asin, ir.Acos: soft.Acos,
		ir.Sign: func(x float64) float64 { return float64(cmp.Compare(x, 0)) },
	}
)

func (c calculator) floatFunction(f ir.BuiltinFunc, x, y float64) int64 {
	if round := roundings[f]; round != nil {
		c.require(ir.MinInt <= round(x) && round(x) <= ir.MaxInt, ir.Overflow)
		return int64(round(x))
	}
	c.require(f != ir.Sqrt || x >= 0, ir.NegativeRoot)
	c.require(f != ir.Log || x > 0, ir.BadLog)
	switch f {
	case ir.Mod:
		rest := c.floatOperator(ir.Rem, x, y)
		if rest != 0 && (rest < 0) != (y < 0) {
			rest += y
		}
		return ir.FloatN(rest)
	case ir.Atan2:
		return ir.FloatN(soft.Atan2(x, y))
	case ir.Pow:
		c.require(x >= 0 || y == math.Trunc(y), ir.BadPower)
		c.require(x != 0 || y >= 0, ir.DivideByZero)
		return c.finite(soft.Pow(x, y))
	}
	if ofOneFloat[f] == nil {
		panic(fmt.Sprintf("interp: built-in %d takes no floats", f))
	}
	return c.finite(ofOneFloat[f](x))
}

// recast converts a number to or from a float. One that is too large for a fixed stays so.
func recast(from, to ir.Class, n int64) int64 {
	switch {
	case to == ir.Fixed:
		return int64(min(max(ir.FloatOf(n)*ir.One, ir.MinFixed-1), ir.MaxFixed+1))
	case from == ir.Fixed:
		return ir.FloatN(float64(n) / ir.One)
	}
	return ir.FloatN(float64(n))
}
