// Package interp is the reference interpreter: it walks an ir.Form and does
// what the comments of package ir say, as plainly as it can.
//
// It shares no lowering, arithmetic or serializer with the emitters, so that a
// mistake in those cannot agree with itself. An [Instance] serves the harness
// protocol, and [Constant] folds expressions for the checker. Start at tick.go
// for the schedule, and at chart.go for the statechart algorithm.
package interp

import (
	"errors"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// machine is one run of a Form. A fault unwinds it with a panic, which guard
// turns back into a value.
type machine struct {
	form *ir.Form
	fuel int64

	// There is no recursion, so each local needs just one cell.
	locals  map[*ir.Local]*ir.Value
	globals map[*ir.Var]*ir.Value
	result  ir.Value // of the last Return
	writers writers

	generator generator
	chart     *chart
	world     world
	queue     queue
	effects   []wire.Effect
	running   run              // the run to completion that is under way
	sender    int              // of the host event being delivered
	given     []wire.HostEvent // by a test, for its next step

	canvas  canvas // the scene being built
	traces  traces
	found   []string // in place of what a test expected
	observe func(Write)
	stepped func([]wire.Effect)
}

func newMachine(form *ir.Form, fuel int64) *machine {
	return &machine{form: form, fuel: fuel, locals: map[*ir.Local]*ir.Value{}, writers: writers{}}
}

// ErrOutOfFuel says that a constant takes too long or too much memory.
var ErrOutOfFuel = errors.New("out of fuel")

// Constant evaluates an expression that touches no state, though it may call
// pure functions. It takes one unit of fuel for each step, and for each value
// that it makes, copies or compares. Its only error is ErrOutOfFuel.
func Constant(expr ir.Expr, fuel *int64) (value ir.Value, fault *ir.Fault, err error) {
	m := newMachine(nil, *fuel)
	defer func() {
		*fuel = max(m.fuel, 0)
		switch cause := recover().(type) {
		case nil:
		case outOfFuel:
			err = ErrOutOfFuel
		default:
			panic(cause)
		}
	}()
	fault = guard(func() { value = m.eval(expr) })
	return value, fault, nil
}

type outOfFuel struct{}

func (m *machine) spend(fuel int) {
	if m.fuel -= int64(fuel); m.fuel < 0 {
		panic(outOfFuel{})
	}
}

func fail(cause ir.Cause, at ir.Pos) { panic(&ir.Fault{Cause: cause, At: at}) }

func failWith(cause ir.Cause, at ir.Pos, detail string) {
	panic(&ir.Fault{Cause: cause, At: at, Detail: detail})
}

// guard gives the fault that ends an action, or nil.
func guard(action func()) (fault *ir.Fault) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *ir.Fault:
			fault = cause
		default:
			panic(cause)
		}
	}()
	action()
	return nil
}

func (m *machine) local(l *ir.Local) *ir.Value {
	cell := m.locals[l]
	if cell == nil {
		cell = new(ir.Value)
		m.locals[l] = cell
	}
	return cell
}

func (m *machine) bind(l *ir.Local, v ir.Value) {
	if l != nil {
		*m.local(l) = v
	}
}
