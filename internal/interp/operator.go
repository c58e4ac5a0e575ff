package interp

import (
	"errors"
	"fmt"

	"github.com/formc/formc/internal/arith"
	"github.com/formc/formc/ir"
)

// calculator does arithmetic on one kind of number, and faults at one place.
type calculator struct {
	numbers arith.Type
	floats  bool // in which case numbers is not used
	at      ir.Pos
	domain  ir.Cause // what an argument outside the operation's domain is
}

// calculatorFor serves a type of numbers, or of vectors of them.
func calculatorFor(t *ir.Type, at ir.Pos) calculator {
	if t.Class == ir.Vector {
		t = t.Fields[0].Type
	}
	if t.Class == ir.Fixed {
		return calculator{numbers: arith.Fixed, at: at}
	}
	return calculator{numbers: arith.Int, floats: t.Class == ir.Float, at: at}
}

func (c calculator) within(domain ir.Cause) calculator {
	c.domain = domain
	return c
}

func (c calculator) must(n int64, err error) int64 {
	switch {
	case err == nil:
	case errors.Is(err, arith.ErrDivideByZero):
		fail(ir.DivideByZero, c.at)
	case errors.Is(err, arith.ErrDomain):
		fail(c.domain, c.at)
	default:
		fail(ir.Overflow, c.at)
	}
	return n
}

func (c calculator) add(a, b int64) int64 { return c.apply(ir.Add, a, b) }
func (c calculator) sub(a, b int64) int64 { return c.apply(ir.Sub, a, b) }
func (c calculator) mul(a, b int64) int64 { return c.apply(ir.Mul, a, b) }

func (c calculator) apply(op ir.Op, a, b int64) int64 {
	if c.floats {
		return c.finite(c.floatOperator(op, ir.FloatOf(a), ir.FloatOf(b)))
	}
	switch op {
	case ir.Add:
		return c.must(c.numbers.Add(a, b))
	case ir.Sub:
		return c.must(c.numbers.Sub(a, b))
	case ir.Mul:
		return c.must(c.numbers.Mul(a, b))
	case ir.Div:
		return c.must(c.numbers.Div(a, b))
	case ir.Rem:
		return c.must(arith.Rem(a, b))
	case ir.BitAnd:
		return a & b
	case ir.BitOr:
		return a | b
	case ir.BitXor:
		return a ^ b
	case ir.ShiftLeft:
		return c.within(ir.BadShift).must(arith.ShiftLeft(a, b))
	case ir.ShiftRight:
		return c.within(ir.BadShift).must(arith.ShiftRight(a, b))
	}
	panic(fmt.Sprintf("interp: operator %d is not arithmetic", op))
}

// operate applies an arithmetic operator to numbers or vectors.
func (c calculator) operate(op ir.Op, x, y ir.Value) ir.Value {
	return zip(x, y, func(a, b int64) int64 { return c.apply(op, a, b) })
}

// zip goes component by component. A number stands for each component.
func zip(x, y ir.Value, f func(a, b int64) int64) ir.Value {
	if x.Items == nil && y.Items == nil {
		return scalar(f(x.N, y.N))
	}
	items := make([]ir.Value, max(len(x.Items), len(y.Items)))
	for i := range items {
		items[i].N = f(x.N+component(x, i), y.N+component(y, i))
	}
	return ir.Value{Items: items}
}

func unary(e *ir.Unary, x ir.Value) ir.Value {
	switch e.Op {
	case ir.Not:
		return truth(x.N == 0)
	case ir.Complement:
		return scalar(^x.N)
	}
	return calculatorFor(e.T, e.At).operate(ir.Sub, scalar(0), x)
}

func (m *machine) binary(e *ir.Binary) ir.Value {
	switch e.Op {
	case ir.And:
		return truth(m.holds(e.X) && m.holds(e.Y))
	case ir.Or:
		return truth(m.holds(e.X) || m.holds(e.Y))
	}
	x := m.hold(e.X, e.Y)
	return m.combine(e, x, m.eval(e.Y))
}

func (m *machine) combine(e *ir.Binary, x, y ir.Value) ir.Value {
	switch e.Op {
	case ir.Equal:
		return truth(m.equal(x, y))
	case ir.NotEqual:
		return truth(!m.equal(x, y))
	case ir.Less:
		return truth(x.N < y.N)
	case ir.LessEqual:
		return truth(x.N <= y.N)
	case ir.Greater:
		return truth(x.N > y.N)
	case ir.GreaterEqual:
		return truth(x.N >= y.N)
	}
	return calculatorFor(e.T, e.At).operate(e.Op, x, y)
}
