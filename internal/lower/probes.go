package lower

import (
	"math/bits"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// A probe is a run of slots that tell a search when it is getting somewhere: a
// condition holds further than before, a comparison is closer, a loop goes on
// longer, or the state takes a new value.

const (
	// valueSlots is how many values of one variable, or of one element, are told apart.
	valueSlots = 128
	// mostValueSlots is the most for all the elements of a variable.
	mostValueSlots = 4096
	// A measure is news when it has moved by 1/2^stepShift of itself.
	stepShift = 5
	// measureBias lifts every measure, which may be negative, above a score of 0.
	measureBias = 1 << 51
)

// probe gives the first of some new slots.
func (m *Marks) probe(slots int) int {
	m.Probes = append(m.Probes, m.Slots)
	m.Slots += slots
	return m.Slots - slots
}

// maximize asks for ever greater values of a measure.
func (b *builder) maximize(slot int, measure flat.Expr) {
	measure = b.atom("measure", measure)
	score := add(measure, num(int64(measureBias)))
	b.when(greater(score, loadAt(b.Marks.scores, num(slot))), func() {
		b.announce(num(slot), add(score, flat.Apply(flat.ShiftRight, abs(measure), num(stepShift))))
	})
}

// gauged gives a number as an Int, and a Float as the nearest that a fixed would be.
func gauged(x flat.Expr) flat.Expr {
	if x.Type() != flat.Float {
		return asInt(x)
	}
	constant := func(x float64) flat.Expr { return &flat.Const{T: flat.Float, N: ir.FloatN(x)} }
	return flat.ApplyUnary(flat.ToInt, mul(larger(smaller(x, constant(ir.MaxInt)), constant(ir.MinInt)), constant(ir.One)))
}

// probeBranches marks the operands that an expression may skip.
func (b *builder) probeBranches(e ir.Expr) {
	m := b.Marks
	if slot, ok := m.hints[e]; ok {
		b.reach(num(slot))
	}
	var skippable []ir.Expr
	switch e := e.(type) {
	case *ir.Choice:
		skippable = []ir.Expr{e.Then, e.Else}
	case *ir.Binary:
		if e.Op == ir.And || e.Op == ir.Or {
			skippable = []ir.Expr{e.Y}
		}
	}
	for _, operand := range skippable {
		memo(m.hints, operand, func() int { return m.probe(1) })
	}
}

// markOperands asks for the two sides of a comparison to come closer, and for a divisor to near zero.
func (b *builder) markOperands(e *ir.Binary, x, y value) {
	if b.Marks == nil || !b.Marks.Guide {
		return
	}
	switch {
	case ir.Equal <= e.Op && e.Op <= ir.GreaterEqual && (isWide(e.X) || isWide(e.Y)):
		gaps := b.pairwise(x, y, func(x, y flat.Expr) flat.Expr { return abs(sub(gauged(x), gauged(y))) })
		b.maximize(b.Marks.probe(1), neg(joined(flat.Add, zero, gaps.scalars())))
	case (e.Op == ir.Div || e.Op == ir.Rem) && isWide(e.Y):
		b.maximize(b.Marks.probe(1), neg(abs(gauged(y.scalar()))))
	}
}

// isWide tells whether a number or a vector has more values than are news where they are stored.
func isWide(e ir.Expr) bool {
	t := e.Type()
	if t.Class == ir.Vector {
		t = t.Fields[0].Type
	}
	_, constant := e.(*ir.Const)
	return !constant && (t.Class == ir.Fixed || t.Class == ir.Float || t.Class == ir.Int && t.Bounds().Max-t.Bounds().Min >= valueSlots)
}

// storeProber goes through the functions of a tick once they are lowered.
type storeProber struct {
	*lowering
	byElement map[*flat.Var]bool // the columns of the state, and whether their index means something
	probes    map[*flat.Var]int
	done      map[*flat.Func]bool
	entry     *builder // writes the start of the function at hand
}

func (l *lowering) probeStores() {
	p := storeProber{l, map[*flat.Var]bool{}, map[*flat.Var]int{}, map[*flat.Func]bool{}, nil}
	for _, v := range l.form.Vars {
		for _, c := range l.globals[v].columns {
			p.byElement[c] = c.Len > 0
		}
	}
	for _, k := range l.allKinds() {
		p.byElement[k.alive] = false
		for _, field := range k.Fields {
			for _, c := range l.entities.fields[field].columns {
				p.byElement[c] = false
			}
		}
	}
	p.visit(l.advance())
}

func (p storeProber) visit(f *flat.Func) {
	if !p.done[f] {
		p.done[f] = true
		p.entry = &builder{lowering: p.lowering}
		body := p.rewrite(f.Body, nil)
		f.Body = append(p.entry.stmts, body...)
	}
}

// rewrite takes a block, and the counting loop that it lies in, if any.
func (p storeProber) rewrite(block []flat.Stmt, loop *flat.For) []flat.Stmt {
	b := &builder{lowering: p.lowering}
	for _, s := range block {
		inner := loop
		switch s := s.(type) {
		case *flat.Call:
			p.visit(s.Func)
		case *flat.For:
			inner = s
		case *flat.Loop:
			inner = nil
		case *flat.Store:
			p.probeValue(b, s)
		case *flat.Break, *flat.Return:
			if loop != nil {
				p.probeExit(b, loop)
			}
		case *flat.If:
			if p.passesFault(s) {
				inner = nil
			}
		}
		for _, nested := range flat.Blocks(s) {
			*nested = p.rewrite(*nested, inner)
		}
		b.do(s)
	}
	return b.stmts
}

// probeExit asks for a loop to be left later, in all the times that one call runs it.
func (p storeProber) probeExit(b *builder, loop *flat.For) {
	const most = 1 << 40
	turns := p.entry.variable("turns", zero)
	b.set(turns, smaller(add(turns, abs(loop.Counter)), num(int64(most))))
	b.maximize(p.Marks.probe(1), turns)
}

func (p storeProber) passesFault(s *flat.If) (passes bool) {
	flat.EachExpr(s.Cond, func(e flat.Expr) {
		load, ok := e.(*flat.Load)
		passes = passes || ok && load.Var == p.program.Fault
	})
	return passes
}

// probeValue asks for new values of a variable, by their whole part, for larger ones, and for finer fractions.
func (p storeProber) probeValue(b *builder, s *flat.Store) {
	byElement, isState := p.byElement[s.Var]
	if moved, ok := s.Value.(*flat.Load); !isState || ok && moved.Var == s.Var && !byElement {
		return
	}
	s.Value = b.atom("value", s.Value)
	slots, cell := valueSlots, gauged(s.Value)
	fractional := s.Var.Storage == flat.I64 || s.Var.Storage == flat.F64
	if fractional {
		cell = flat.Apply(flat.ShiftRight, cell, num(16))
	}
	if byElement {
		slots = min(valueSlots<<bits.Len(uint(s.Var.Len-1)), mostValueSlots)
		s.Index = b.atom("index", s.Index)
		cell = add(cell, times(s.Index, max(slots/s.Var.Len, 2)))
	}
	first := memo(p.probes, s.Var, func() int {
		p.Marks.probe(1) // the least
		p.Marks.probe(1) // the largest
		return p.Marks.probe(slots)
	})
	cell = flat.ApplyUnary(flat.Unsigned, flat.Apply(flat.BitAnd, word(cell), word(num(slots-1))))
	b.reach(b.atom("slot", add(cell, num(first))))
	if _, constant := flat.Constant(s.Value); !constant && s.Var.Storage != flat.Flag {
		size := b.let("size", abs(gauged(s.Value)))
		if b.maximize(first-1, size); fractional {
			b.when(greater(size, zero), func() { b.maximize(first-2, neg(size)) })
		}
	}
}
