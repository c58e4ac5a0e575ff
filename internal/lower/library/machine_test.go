package library

import (
	"fmt"
	"math"

	"github.com/formc/formc/internal/flat"
)

// machine runs translated functions, and panics where one breaks a rule of the
// flat program: operands of two types, an Int past 53 bits, a bad shift or index.
type machine struct {
	library *Library
	arrays  map[*flat.Var][]int64
}

func newMachine() *machine {
	return &machine{New(&flat.Var{Storage: flat.U8, Len: 512}), map[*flat.Var][]int64{}}
}

func (m *machine) run(name string, args ...int64) int64 { return m.call(m.library.Func(name), args) }

func (m *machine) array(v *flat.Var) []int64 {
	if m.arrays[v] == nil {
		m.arrays[v] = make([]int64, v.Len)
		copy(m.arrays[v], v.Table)
	}
	return m.arrays[v]
}

func (m *machine) bytes() []int64 { return m.array(m.library.bytes) }

type frame struct {
	*machine
	f      *flat.Func
	locals map[*flat.Local]int64
	result int64
}

func (m *machine) call(f *flat.Func, args []int64) int64 {
	require(len(args) == len(f.Params), "%s takes %d arguments", f.Name, len(f.Params))
	fr := frame{machine: m, f: f, locals: map[*flat.Local]int64{}}
	for i, param := range f.Params {
		require(!param.Mutable, "%s assigns its parameter %s", f.Name, param.Name)
		fr.locals[param] = args[i]
	}
	fr.block(f.Body)
	return fr.result
}

// block gives the Break or Return that ended it, or nil.
func (fr *frame) block(block []flat.Stmt) flat.Stmt {
	for _, s := range block {
		if jump := fr.stmt(s); jump != nil {
			return jump
		}
	}
	return nil
}

func (fr *frame) stmt(s flat.Stmt) (jump flat.Stmt) {
	switch s := s.(type) {
	case *flat.Let:
		fr.locals[s.Local] = fr.value(s.Local.T, s.Value)
	case *flat.Set:
		fr.locals[s.Local] = fr.value(s.Local.T, s.Value)
	case *flat.Store:
		fr.array(s.Var)[fr.value(flat.Int, s.Index)] = fr.value(s.Var.Storage.Type(), s.Value)
	case *flat.Poke:
		for i := range int64(4) {
			fr.bytes()[fr.value(flat.Int, s.At)+i] = fr.value(flat.Word, s.Value) >> (8 * i) & 255
		}
	case *flat.Call:
		var args []int64
		for i, arg := range s.Args {
			args = append(args, fr.value(s.Func.Params[i].T, arg))
		}
		fr.locals[s.Result] = fr.call(s.Func, args)
	case *flat.If:
		if fr.value(flat.Bool, s.Cond) == 1 {
			return fr.block(s.Then)
		}
		return fr.block(s.Else)
	case *flat.For:
		for i := fr.value(flat.Int, s.From); jump == nil && i < fr.value(flat.Int, s.To); i++ {
			fr.locals[s.Counter] = i
			jump = fr.block(s.Body)
		}
	case *flat.Loop:
		for turns := 0; jump == nil; turns++ {
			require(turns <= 50, "%s loops for long", fr.f.Name)
			jump = fr.block(s.Body)
		}
		if _, left := jump.(*flat.Break); left {
			return nil
		}
	case *flat.Return:
		fr.result = fr.value(fr.f.Result, s.Value)
		return s
	case *flat.Break:
		return s
	}
	return jump
}

func (fr *frame) value(wanted flat.Type, e flat.Expr) int64 {
	n := fr.compute(e)
	if e.Type() != wanted || max(n, -n) >= 1<<53 {
		panic(fmt.Sprintf("%s computes %d, of type %d for %d", fr.f.Name, n, e.Type(), wanted))
	}
	return n
}

func (fr *frame) compute(e flat.Expr) (n int64) {
	switch e := e.(type) {
	case *flat.Const:
		n = e.N
	case *flat.Local:
		n = fr.locals[e]
	case *flat.Load:
		n = fr.array(e.Var)[fr.value(flat.Int, e.Index)]
	case *flat.Peek:
		for i, b := range fr.bytes()[fr.value(flat.Int, e.At):][:4] {
			n |= b << (8 * i)
		}
	case *flat.Unary:
		x := fr.constant(e.X)
		require(e.Op != flat.Sqrt || x.N >= 0, "a negative root")
		n, _ = flat.Constant(flat.ApplyUnary(e.Op, x))
	case *flat.Binary:
		x := fr.constant(e.X)
		if e.Op == flat.And && x.N == 0 || e.Op == flat.Or && x.N == 1 {
			return x.N
		}
		y := fr.constant(e.Y)
		if !admits(e.Op, x, y) {
			panic(fmt.Sprintf("%s applies operator %d to %v and %v", fr.f.Name, e.Op, x, y))
		}
		n, _ = flat.Constant(flat.Apply(e.Op, x, y))
	}
	return n
}

func (fr *frame) constant(e flat.Expr) *flat.Const {
	return &flat.Const{T: e.Type(), N: fr.value(e.Type(), e)}
}

func admits(op flat.Op, x, y *flat.Const) bool {
	switch op {
	case flat.Mul:
		return x.T == y.T && (x.T == flat.Word || math.Abs(float64(x.N)*float64(y.N)) < 1<<53)
	case flat.Div, flat.Rem:
		return x.T == flat.Int && y.T == flat.Int && y.N != 0
	case flat.BitAnd, flat.BitOr, flat.BitXor:
		return x.T == flat.Word && y.T == flat.Word
	case flat.ShiftLeft, flat.ShiftRight, flat.RotateLeft:
		return y.T == flat.Int && y.N >= 0 && (x.T == flat.Word && y.N <= 31 || x.T == flat.Int && op == flat.ShiftRight && y.N <= 52)
	}
	return x.T == y.T
}

func require(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}
