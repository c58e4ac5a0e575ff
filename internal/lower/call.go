package lower

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// routine is a lowered function. Scalars are passed as parameters; spans and
// inout parameters in variables of its own, as is a result that is not a scalar.
type routine struct {
	fn      *flat.Func
	params  []value
	results *table
}

func (l *lowering) routine(f *ir.Func) *routine {
	return memo(l.routines, f, func() *routine {
		r, result := &routine{}, flat.Void
		if f.Result != nil && f.Result.IsScalar() {
			result = storageOf(f.Result).Type()
		} else if f.Result != nil {
			r.results = l.newTable(f.Name+".result", f.Result, 0)
		}
		r.fn = l.function(f.Name, result, func(b *builder) {
			b.results = r.results
			for _, param := range f.Params {
				r.params = append(r.params, b.receive(param))
			}
			b.block(f.Body)
		})
		return r
	})
}

// receive binds a parameter, and gives where its argument arrives.
func (b *builder) receive(param *ir.Local) value {
	arrival := b.newTable(b.fn.Name+"."+param.Name, param.Type, 0).row(zero)
	bound := slices.Clone(arrival)
	for i, leaf := range b.leaves(param.Type) {
		if leaf.many || param.InOut {
			bound[i].stable = !param.Mutable
			continue
		}
		arrival[i].scalar = b.typedParam(param.Name+leaf.suffix, leaf.storage.Type())
		bound[i] = arrival[i]
		if param.Mutable {
			bound[i].scalar = b.variable(param.Name+leaf.suffix, arrival[i].scalar)
		}
	}
	b.locals[param] = binding{value: bound}
	return arrival
}

func (b *builder) callFunc(e *ir.Call) value {
	r, params := b.routine(e.Func), e.Func.Params
	args := make([]value, len(params))
	var copiesOut []func()
	later := b.writersAfter(argValues(e.Args))
	for i, arg := range e.Args {
		param, t := params[arg.Slot], arg.Value.Type()
		if !param.InOut {
			args[arg.Slot] = b.before(arg.Value, later(i))
			continue
		}
		place := b.place(arg.Value)
		args[arg.Slot] = b.convert(place(), t, param.Type, e.At)
		if b.writes(later(i), root(arg.Value)) {
			args[arg.Slot] = b.hold("old", args[arg.Slot], param.Type)
		}
		copiesOut = append(copiesOut, func() { b.store(place(), t, r.params[arg.Slot], param.Type, e.At) })
	}

	result := single(b.call(r.fn, b.pass(args, r, params)...))
	if r.results != nil {
		result = b.hold(e.Func.Name, r.results.row(zero), e.Func.Result)
	}
	for _, copyOut := range copiesOut {
		copyOut()
	}
	return result
}

// pass fills the routine's own variables, and gives what is left to pass.
func (b *builder) pass(args []value, r *routine, params []*ir.Local) (passed []flat.Expr) {
	for slot, param := range params {
		for i, leaf := range b.leaves(param.Type) {
			switch arrival, arg := r.params[slot][i], args[slot][i]; {
			case leaf.many:
				b.copy(arrival.span, arg.span, num(leaf.count))
			case param.InOut:
				b.set(arrival.scalar, arg.scalar)
			default:
				passed = append(passed, arg.scalar)
			}
		}
	}
	return passed
}

func (b *builder) returns(s *ir.Return) {
	switch {
	case s.Value == nil:
		b.leave()
	case b.results == nil:
		b.give(b.scalar(s.Value))
	default:
		b.move(b.results.row(zero), b.expr(s.Value), b.results.of)
		b.leave()
	}
}
