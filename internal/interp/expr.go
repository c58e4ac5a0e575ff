package interp

import (
	"fmt"

	"github.com/formc/formc/ir"
)

// eval gives a value that may share its items with a variable or a constant.
// It must not be changed, and holds only until the next write: see own and hold.
func (m *machine) eval(expr ir.Expr) ir.Value {
	m.spend(1)
	switch e := expr.(type) {
	case *ir.Const:
		return e.Value
	case *ir.LocalRef:
		return *m.local(e.Local)
	case *ir.VarRef:
		return *m.globals[e.Var]
	case *ir.EntityField:
		return *m.resolve(e.Ref, m.number(e.Ref), e.At).field(e.Field)
	case *ir.Select:
		return m.eval(e.Of).Items[e.Field]
	case *ir.Index:
		of := m.hold(e.Of, e.Index)
		return *element(of, m.offset(e), e.At)
	case *ir.Make:
		return m.arguments(e.Args)
	case *ir.Call:
		return m.call(e)
	case *ir.Convert:
		return m.convert(e)
	case *ir.Unary:
		return unary(e, m.eval(e.X))
	case *ir.Binary:
		return m.binary(e)
	case *ir.Choice:
		if m.holds(e.Cond) {
			return m.eval(e.Then)
		}
		return m.eval(e.Else)
	case *ir.Builtin:
		return m.builtin(e)
	case *ir.Random:
		return scalar(m.random(e))
	case *ir.Mutate:
		return m.mutate(e)
	case *ir.Query:
		return m.query(e)
	case *ir.Spawn:
		return scalar(m.spawn(e))
	case *ir.Population:
		return scalar(m.world.population(e.Group))
	case *ir.Full:
		return truth(m.world.kinds[e.Kind].full())
	case *ir.InState:
		return m.inState(e)
	case *ir.Sender:
		return scalar(int64(m.sender))
	case *ir.Emitted:
		return scalar(m.emitted(e.Effect))
	}
	panic(fmt.Sprintf("interp: unknown expression %T", expr))
}

func (m *machine) number(e ir.Expr) int64 { return m.eval(e).N }

// holds evaluates a condition. One that is left out holds.
func (m *machine) holds(cond ir.Expr) bool { return cond == nil || m.eval(cond).N != 0 }

// own gives a value that shares nothing, and so may be stored.
func (m *machine) own(e ir.Expr) ir.Value {
	switch e.(type) {
	case *ir.Make, *ir.Call, *ir.Convert, *ir.Unary, *ir.Binary, *ir.Mutate:
		return m.eval(e)
	}
	return m.clone(m.eval(e))
}

// hold gives a value that evaluating later will leave alone. It copies only
// if it must, so that reading an element does not cost a whole array.
func (m *machine) hold(e, later ir.Expr) ir.Value {
	if _, constant := e.(*ir.Const); constant || e.Type().IsScalar() || !m.writers.writes(later) {
		return m.eval(e)
	}
	return m.own(e)
}

// arguments evaluates a list of arguments into the items of a new value.
func (m *machine) arguments(args []ir.Arg) ir.Value {
	m.spend(len(args))
	items := make([]ir.Value, len(args))
	for _, arg := range args {
		items[arg.Slot] = m.own(arg.Value)
	}
	return ir.Value{Items: items}
}

func (m *machine) call(e *ir.Call) ir.Value {
	params := e.Func.Params
	values, places := make([]ir.Value, len(params)), []place(nil)
	for _, arg := range e.Args {
		switch param := params[arg.Slot]; {
		case param.InOut:
			p := m.place(arg.Value)
			places, values[arg.Slot] = append(places, p), m.clone(*m.locate(p))
			checkRanges(param.Type, values[arg.Slot], e.At)
		case param.Mutable:
			values[arg.Slot] = m.own(arg.Value)
		default:
			values[arg.Slot] = m.hold(arg.Value, e)
		}
	}
	for i, param := range params {
		m.bind(param, values[i])
	}
	if e.Func.BuiltIn == "" {
		m.block(e.Func.Body)
	} else if fault := guard(func() { m.block(e.Func.Body) }); fault != nil && fault.At == (ir.Pos{}) {
		fail(ir.Overflow, e.At)
	} else if fault != nil {
		panic(fault)
	}
	for _, arg := range e.Args {
		if param := params[arg.Slot]; param.InOut {
			m.store(places[0], *m.local(param), e.At)
			places = places[1:]
		}
	}
	return m.result
}

func (m *machine) chartOf(e *ir.InState) *chart {
	if e.Entity == nil {
		return m.chart
	}
	return m.resolve(e.Entity, m.number(e.Entity), e.At).chart
}

func (m *machine) inState(e *ir.InState) ir.Value {
	c := m.chartOf(e)
	if e.T.Class == ir.Bool {
		return truth(c.isActive(e.State))
	}
	return scalar(max(c.ages[e.State.Number], 0))
}
