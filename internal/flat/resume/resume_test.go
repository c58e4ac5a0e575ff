package resume

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/property"
)

// machine runs the part of the flat language that author writes, and notes the extern's arguments.
type machine struct {
	vars  map[*flat.Var]int64
	calls []int64
}

type frame map[*flat.Local]int64

func (m *machine) eval(e flat.Expr, locals frame) int64 {
	constant := func(e flat.Expr) flat.Expr { return &flat.Const{T: e.Type(), N: m.eval(e, locals)} }
	switch e := e.(type) {
	case *flat.Const:
		return e.N
	case *flat.Local:
		return locals[e]
	case *flat.Load:
		return m.vars[e.Var]
	case *flat.Unary:
		return m.eval(flat.ApplyUnary(e.Op, constant(e.X)), nil)
	case *flat.Binary:
		return m.eval(flat.Apply(e.Op, constant(e.X), constant(e.Y)), nil)
	}
	panic(fmt.Sprintf("unexpected %T", e))
}

func (m *machine) call(f *flat.Func, argument int64) int64 {
	if f.Extern {
		m.calls = append(m.calls, argument)
		return 0
	}
	locals := frame{f.Params[0]: argument}
	return m.eval(m.run(f.Body, locals).(*flat.Return).Value, locals)
}

// run gives the jump that left the block, or nil.
func (m *machine) run(block []flat.Stmt, locals frame) (jump flat.Stmt) {
	for _, s := range block {
		switch s := s.(type) {
		case *flat.Let:
			locals[s.Local] = m.eval(s.Value, locals)
		case *flat.Set:
			locals[s.Local] = m.eval(s.Value, locals)
		case *flat.Store:
			m.vars[s.Var] = m.eval(s.Value, locals)
		case *flat.Call:
			locals[s.Result] = m.call(s.Func, m.eval(s.Args[0], locals))
		case *flat.If:
			jump = m.run(*flat.Blocks(s)[1-m.eval(s.Cond, locals)], locals)
		case *flat.For:
			i := m.eval(s.From, locals)
			jump = m.loop(s.Body, locals, func() bool {
				locals[s.Counter], i = i, i+1
				return locals[s.Counter] < m.eval(s.To, locals)
			})
		case *flat.Loop:
			jump = m.loop(s.Body, locals, func() bool { return true })
		default:
			jump = s
		}
		if jump != nil {
			break
		}
	}
	return jump
}

func (m *machine) loop(body []flat.Stmt, locals frame, more func() bool) flat.Stmt {
	for more() {
		switch jump := m.run(body, locals).(type) {
		case *flat.Break:
			return nil
		case *flat.Return:
			return jump
		}
	}
	return nil
}

// author writes random functions of one Int, each of which may call those before it.
type author struct {
	*rapid.T
	shared  *flat.Var
	callees []*flat.Func
}

func (a *author) pick(n int) int { return rapid.IntRange(0, n-1).Draw(a.T, "choice") }

func (a *author) value(scope []*flat.Local) flat.Expr {
	x := flat.Apply(flat.Mul, scope[a.pick(len(scope))], flat.Number(1+a.pick(9)))
	return flat.Apply(flat.Rem, flat.Apply(flat.Add, x, &flat.Load{Var: a.shared}), flat.Number(97))
}

func (a *author) block(scope []*flat.Local, depth int, inLoop bool) (block []flat.Stmt) {
	variable := &flat.Local{T: flat.Int}
	block = append(block, &flat.Let{Local: variable, Value: a.value(scope)})
	scope = append(slices.Clone(scope), variable)
	for range a.pick(6) {
		cond := flat.Apply(flat.Less, a.value(scope), flat.Number(40))
		local := &flat.Local{T: flat.Int}
		switch choice := a.pick(8); {
		case choice == 0 && depth > 0:
			block = append(block, &flat.If{Cond: cond, Then: a.block(scope, depth-1, inLoop), Else: a.block(scope, depth-1, inLoop)})
		case choice == 1 && depth > 0:
			body := a.block(append(slices.Clone(scope), local), depth-1, true)
			block = append(block, &flat.For{Counter: local, From: flat.Number(a.pick(2)), To: flat.Number(a.pick(4)), Body: body})
		case choice == 2:
			jumps := []flat.Stmt{&flat.Return{Value: a.value(scope)}}
			if inLoop {
				jumps = append(jumps, &flat.Break{}, &flat.Continue{})
			}
			block = append(block, &flat.If{Cond: cond, Then: []flat.Stmt{jumps[a.pick(len(jumps))]}})
		case choice == 3:
			block = append(block, &flat.Set{Local: variable, Value: a.value(scope)}, &flat.Store{Var: a.shared, Value: a.value(scope)})
		default:
			call := &flat.Call{Func: a.callees[a.pick(len(a.callees))], Args: []flat.Expr{a.value(scope)}}
			if !call.Func.Extern {
				call.Result, scope = local, append(scope, local)
			}
			block = append(block, call)
		}
	}
	return block
}

func TestAResumedProgramPausesAtEachExternAndOtherwiseDoesTheSame(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		a := author{t, &flat.Var{Storage: flat.I32}, []*flat.Func{{Extern: true, Params: []*flat.Local{{T: flat.Int}}}}}
		for range 3 {
			f := &flat.Func{Params: []*flat.Local{{T: flat.Int}}, Result: flat.Int}
			f.Body = append(a.block(f.Params, 2, false), &flat.Return{Value: a.value(f.Params)})
			a.callees = append(a.callees, f)
		}
		entry := a.callees[3]
		program := &flat.Program{API: flat.API{Step: entry}, Bytes: &flat.Var{}, Fault: &flat.Var{}}
		program.Link()
		whole := machine{vars: map[*flat.Var]int64{}}
		want := whole.call(entry, 5)

		Program(program)
		paused := machine{vars: map[*flat.Var]int64{}}
		got := paused.call(entry, 5)
		for i := range whole.calls {
			if !slices.Equal(paused.calls, whole.calls[:i+1]) {
				t.Fatalf("at pause %d the calls are %v, want the start of %v", i, paused.calls, whole.calls)
			}
			got = paused.call(entry, -1)
		}
		if got != want || len(paused.calls) != len(whole.calls) {
			t.Fatalf("got %d after %v, want %d after %v", got, paused.calls, want, whole.calls)
		}
	})
}
