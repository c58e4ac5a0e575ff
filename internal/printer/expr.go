package printer

import (
	"fmt"
	"strconv"

	"github.com/formc/formc/internal/flat"
)

// Expr spells an expression.
func (p *Printer) Expr(e flat.Expr) Code {
	if code, ok := p.dialect.Expr(p, e); ok {
		return code
	}
	switch e := e.(type) {
	case *flat.Const:
		return p.constant(e)
	case *flat.Local:
		return Code{p.locals[e], Atom}
	case *flat.Load:
		return p.syntax.Loads[e.Var.Storage].Apply(Code{p.place(e.Var, e.Index), Atom})
	case *flat.Peek:
		return p.syntax.Peeks[e.Storage].Apply(Code{p.Var(p.Program.Bytes), Atom}, p.Expr(e.At))
	case *flat.Unary:
		return p.operator(e.Op, e.X).Apply(p.Expr(e.X))
	case *flat.Binary:
		if p.syntax.WideInts && e.Op == flat.MulFixed && e.Hint.ProductFits() {
			return p.Expr(e.PlainProduct())
		}
		return p.operator(e.Op, e.X).Apply(p.Expr(e.X), p.Expr(e.Y))
	case *flat.Outside:
		below, above := flat.Apply(flat.Less, e.X, flat.Number(e.Min)), flat.Apply(flat.Greater, e.X, flat.Number(e.Max))
		return p.Expr(flat.Apply(flat.Or, below, above))
	}
	panic(fmt.Sprintf("printer: unknown expression %T", e))
}

func (p *Printer) constant(c *flat.Const) Code {
	digits := strconv.FormatInt(c.N, 10)
	if c.T == flat.Float {
		digits = Float(c.N)
	}
	switch {
	case c.T == flat.Bool:
		return Code{[]string{p.syntax.False, p.syntax.True}[c.N], Atom}
	case c.T == flat.Word && p.syntax.Word != "":
		return Code{Format(p.syntax.Word, digits), Atom}
	case c.N < 0:
		return Code{digits, Prefixed}
	}
	return Code{digits, Atom}
}

func (s *Syntax) operator(op flat.Op, x flat.Expr) (Operator, bool) {
	if o, ok := s.Words[op]; ok && x.Type() == flat.Word {
		return o, true
	}
	if o, ok := s.Floats[op]; ok && x.Type() == flat.Float {
		return o, true
	}
	o, ok := s.Operators[op]
	return o, ok
}

func (p *Printer) operator(op flat.Op, x flat.Expr) Operator {
	o, ok := p.syntax.operator(op, x)
	if !ok {
		panic(fmt.Sprintf("printer: the dialect lacks operator %d", op))
	}
	return o
}

// Index spells an Int as an index.
func (p *Printer) Index(e flat.Expr) Code { return p.converted(p.syntax.Index, e, flat.I32) }

// Range spells the first index of count elements, and the one after their last.
func (p *Printer) Range(offset, count flat.Expr) (from, to Code) {
	return p.Index(offset), p.Index(flat.Apply(flat.Add, offset, count))
}

// Span spells two arguments: a column and an offset.
func (p *Printer) Span(s flat.Span) string { return p.Var(s.Var) + ", " + p.Expr(s.Offset).Text }

// Zero spells the value with which a variable, or each of its elements, starts.
func (p *Printer) Zero(v *flat.Var) string { return p.Expr(flat.Zero(v.Storage.Type())).Text }

// Entries spells the elements of a table, for [Writer.Items].
func (p *Printer) Entries(table *flat.Var) func(i int) string {
	return func(i int) string { return p.Expr(&flat.Const{T: table.Storage.Type(), N: table.Table[i]}).Text }
}

// Stored spells a value as a storage holds it.
func (p *Printer) Stored(storage flat.Storage, e flat.Expr) Code {
	return p.converted(p.syntax.Stores[storage], e, storage)
}

// converted leaves a constant to take its type from its place. One that does not
// fit can stand behind a check that always fails, and must still compile.
func (p *Printer) converted(conversion Operator, e flat.Expr, storage flat.Storage) Code {
	c, ok := e.(*flat.Const)
	switch {
	case !ok:
		return conversion.Apply(p.Expr(e))
	case storage == flat.U8:
		c = flat.Number(int(uint8(c.N)))
	case storage == flat.I32:
		c = flat.Number(int(int32(c.N)))
	}
	return p.Expr(c)
}

func (p *Printer) place(v *flat.Var, index flat.Expr) string {
	if index == nil {
		return p.Var(v)
	}
	if n, ok := flat.Constant(index); ok && (n < 0 || n >= int64(v.Len)) {
		index = flat.Zero(flat.Int) // never reached, but compilers refuse it
	}
	return p.Var(v) + "[" + p.Index(index).Text + "]"
}
