package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// flow is how a statement ended.
type flow uint8

const (
	onward flow = iota
	broke
	continued
	returned
)

func (m *machine) block(block ir.Block) flow {
	for _, stmt := range block {
		if f := m.exec(stmt); f != onward {
			return f
		}
	}
	return onward
}

func (m *machine) exec(stmt ir.Stmt) flow {
	m.spend(1)
	switch s := stmt.(type) {
	case *ir.If:
		return m.block(m.branch(s))
	case *ir.Match:
		return m.block(m.match(s))
	case *ir.For:
		return m.loop(s)
	case *ir.While:
		return m.while(s)
	case *ir.Break:
		return broke
	case *ir.Continue:
		return continued
	case *ir.Return:
		if s.Value != nil {
			m.result = m.own(s.Value)
		}
		return returned
	}
	m.do(stmt)
	return onward
}

// do runs a statement that always goes on to the next.
func (m *machine) do(stmt ir.Stmt) {
	switch s := stmt.(type) {
	case *ir.Declare:
		m.declare(s)
	case *ir.Assign:
		p := m.place(s.Place)
		m.store(p, m.own(s.Value), s.At)
	case *ir.Update:
		p := m.place(s.Place)
		old := m.clone(*m.locate(p))
		m.store(p, calculatorFor(s.Place.Type(), s.At).operate(s.Op, old, m.eval(s.Value)), s.At)
	case *ir.Eval:
		m.eval(s.X)
	case *ir.Assert:
		m.assert(s)
	case *ir.Despawn:
		if e := m.world.alive(s.Ref.Type(), m.number(s.Ref)); e != nil {
			e.despawn()
			m.wroteEntity(e, s.At)
		}
	case *ir.Send:
		m.send(s)
	case *ir.Raise:
		m.running.raise(event{trigger: ir.OnEvent, event: s.Event, args: m.arguments(s.Args).Items}, s.At)
	case *ir.Emit:
		m.emit(wire.Effect{Effect: s.Effect, Args: m.arguments(s.Args)}, s.At)
	case *ir.Trace:
		m.trace(s)
	case *ir.Step:
		m.steps(m.number(s.Count))
	case *ir.Give:
		m.give(s)
	case *ir.SceneNode:
		m.node(s)
	case *ir.Dress:
		m.dress(s)
	default:
		panic(fmt.Sprintf("interp: unknown statement %T", stmt))
	}
}

func (m *machine) declare(s *ir.Declare) {
	if s.Init == nil {
		m.bind(s.Local, m.initial(s.Local.Type, nil))
	} else {
		m.bind(s.Local, m.own(s.Init))
	}
}

func (m *machine) assert(s *ir.Assert) {
	if s.Expect && !m.expect(s.Cond) {
		failWith(ir.Expectation, s.At, s.Text)
	}
	if !s.Expect && !m.holds(s.Cond) {
		fail(ir.Assertion, s.At)
	}
}

// expect is holds, and remembers what it found if a comparison fails, or a state is not active.
func (m *machine) expect(cond ir.Expr) bool {
	if e, ok := cond.(*ir.InState); ok {
		return m.expectState(m.chartOf(e), e.State)
	}
	e, binary := cond.(*ir.Binary)
	switch {
	case !binary || e.Op == ir.Or:
		return m.holds(cond)
	case e.Op == ir.And:
		return m.expect(e.X) && m.expect(e.Y)
	}
	x := m.hold(e.X, e.Y)
	y := m.eval(e.Y)
	if m.combine(e, x, y).N != 0 {
		return true
	}
	m.found = []string{"left:  " + wire.Format(m.form, e.X.Type(), x), "right: " + wire.Format(m.form, e.Y.Type(), y)}
	return false
}

func (m *machine) expectState(c *chart, wanted *ir.State) bool {
	if c.isActive(wanted) {
		return true
	}
	var names []string
	for _, s := range c.configuration(func(s *ir.State) bool { return s.Parent != nil }) {
		names = append(names, s.Name)
	}
	m.found = []string{"active: " + cmp.Or(strings.Join(names, ", "), "none")}
	return false
}

func (m *machine) branch(s *ir.If) ir.Block {
	for _, branch := range s.Branches {
		if m.holds(branch.Cond) {
			return branch.Body
		}
	}
	return s.Else
}

func (m *machine) match(s *ir.Match) ir.Block {
	n := m.number(s.Value)
	for _, c := range s.Cases {
		m.spend(len(c.Values))
		if slices.Contains(c.Values, n) {
			return c.Body
		}
	}
	return s.Else
}

func (m *machine) loop(s *ir.For) flow {
	members := m.collect(s.Of, m.own)
	for next := range m.members(members, s.Member) {
		if s.Index != nil {
			m.bind(s.Index, members.index(next))
		}
		switch m.block(s.Body) {
		case broke:
			return onward
		case returned:
			return returned
		}
	}
	return onward
}

func (m *machine) while(s *ir.While) flow {
	for left := m.number(s.Limit); m.holds(s.Cond); left-- {
		if left < 1 {
			fail(ir.LoopLimit, s.At)
		}
		switch m.block(s.Body) {
		case broke:
			return onward
		case returned:
			return returned
		}
	}
	return onward
}
