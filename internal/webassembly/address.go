package webassembly

import (
	"math/bits"

	"github.com/formc/formc/internal/flat"
)

// addresses are the i32 locals from which a function's loads and stores start.
// An engine that checks bounds in code, as wazero does, leaves a check out if
// the same local has already reached as far, which saves most of them and much
// of the time to compile.
type addresses struct {
	origin  int            // always 0: for constant addresses
	uses    map[stride]int // how often a local is an index
	offsets map[stride]int // a local that is an index several times, in bytes
}

// stride is a local as an index to elements of some size.
type stride struct {
	index *flat.Local
	size  int
}

var (
	loads  = [...]byte{flat.Flag: i32Load8U, flat.U8: i64Load8U, flat.I32: i64Load32S, flat.I64: i64Load, flat.U32: i32Load, flat.F64: f64Load}
	stores = [...]byte{flat.Flag: i32Store8, flat.U8: i64Store8, flat.I32: i64Store32, flat.I64: i64Store, flat.U32: i32Store, flat.F64: f64Store}
)

// planAddresses counts the uses of indexes, and reaches the end of memory from
// the origin if that is cheaper than to check each constant address.
func (f *function) planAddresses() {
	f.addresses = addresses{origin: f.newLocal(i32), uses: map[stride]int{}, offsets: map[stride]int{}}
	constant := 0
	count := func(v *flat.Var, index flat.Expr) {
		switch index := index.(type) {
		case *flat.Local:
			f.uses[stride{index, v.Storage.Size()}]++
		case nil, *flat.Const:
			if v != f.module.program.Fault {
				constant++
			}
		}
	}
	flat.EachStmt(f.source.Body, func(s flat.Stmt) {
		if store, ok := s.(*flat.Store); ok {
			count(store.Var, store.Index)
		}
		for _, operand := range flat.Operands(s) {
			flat.EachExpr(*operand, func(e flat.Expr) {
				if load, ok := e.(*flat.Load); ok {
					count(load.Var, load.Index)
				}
			})
		}
	})
	if constant > 1 {
		f.get(f.origin).op(i32Load8U, 0).unsigned(f.module.memory.size - 1).op(drop)
	}
}

// scale follows each assignment to a local, and keeps its offsets up to date.
func (f *function) scale(local *flat.Local) {
	for _, size := range []int{1, 4, 8} {
		s := stride{local, size}
		if f.uses[s] < 2 {
			continue
		}
		if _, ok := f.offsets[s]; !ok {
			f.offsets[s] = f.newLocal(i32)
		}
		f.inBytes(local, size)
		f.set(f.offsets[s])
	}
}

// inBytes pushes a count of elements as an i32 count of bytes.
func (f *function) inBytes(count flat.Expr, size int) {
	if n, ok := flat.Constant(count); ok {
		f.const32(n * int64(size))
		return
	}
	f.expr(count)
	f.op(i32WrapI64)
	if size > 1 {
		f.const32(int64(bits.TrailingZeros(uint(size)))).op(i32Shl)
	}
}

// element pushes a part of an element's address, and gives the constant rest.
func (f *function) element(v *flat.Var, index flat.Expr) (rest int64) {
	size, start := v.Storage.Size(), f.module.memory.address[v]
	switch index := index.(type) {
	case nil:
		f.get(f.origin)
		return start
	case *flat.Const:
		f.get(f.origin)
		// An index out of bounds stands only in code that never runs, but must still encode.
		return start + min(max(index.N, 0), int64(v.Len))*int64(size)
	case *flat.Local:
		if offset, ok := f.offsets[stride{index, size}]; ok {
			f.get(offset)
			return start
		}
	}
	f.inBytes(index, size)
	return start
}

// whole pushes all of an element's address.
func (f *function) whole(span flat.Span) {
	f.const32(f.element(span.Var, span.Offset)).op(i32Add)
}

func (f *function) load(v *flat.Var, index flat.Expr, as flat.Storage) {
	if v == f.module.program.Fault {
		f.op(globalGet, faultGlobal)
		return
	}
	rest := f.element(v, index)
	f.op(loads[as], alignment(v)).unsigned(rest)
}

func (f *function) store(v *flat.Var, index flat.Expr, as flat.Storage, value flat.Expr) {
	if v == f.module.program.Fault {
		f.expr(value)
		f.op(globalSet, faultGlobal)
		return
	}
	rest := f.element(v, index)
	f.expr(value)
	f.op(stores[as], alignment(v)).unsigned(rest)
}

func alignment(v *flat.Var) byte { return byte(bits.TrailingZeros(uint(v.Storage.Size()))) }
