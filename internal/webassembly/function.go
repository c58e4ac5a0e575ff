package webassembly

import (
	"slices"

	"github.com/formc/formc/internal/flat"
)

// function encodes one function.
type function struct {
	code
	module   *module
	source   *flat.Func
	exported bool // its Ints come and go as i32s, the parameters unsigned

	types  []byte // of the parameters and locals
	locals map[*flat.Local]int
	names  vector
	spare  []int // i64 locals that no expression is using
	addresses

	depth int // how many blocks are open
	// The depths of the blocks to which a Break and a Continue branch.
	breakTo, continueTo int
}

func encodeFunction(m *module, source *flat.Func, exported bool) *function {
	f := &function{module: m, source: source, exported: exported, locals: map[*flat.Local]int{}}
	for _, param := range source.Params {
		if exported {
			f.newLocal(i32)
		} else {
			f.declare(param)
		}
	}
	f.planAddresses()
	for i, param := range source.Params {
		if exported {
			f.get(i).op(i64ExtendI32U).set(f.declare(param))
		}
		f.scale(param)
	}
	f.block(source.Body)
	if source.Result != flat.Void {
		f.op(unreachable) // the validator cannot see that every path has returned
	}
	f.op(end)
	return f
}

func valueType(t flat.Type) byte {
	switch t {
	case flat.Int:
		return i64
	case flat.Float:
		return f64
	}
	return i32
}

func (f *function) signature() code {
	var results []byte
	switch {
	case f.source.Result == flat.Void:
	case f.exported:
		results = []byte{i32}
	default:
		results = []byte{valueType(f.source.Result)}
	}
	return *new(code).op(funcType).sized(f.types[:len(f.source.Params)]).sized(results)
}

// body gives the locals, in runs of one type, and the instructions.
func (f *function) body() code {
	var runs vector
	for rest := f.types[len(f.source.Params):]; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(t byte) bool { return t != rest[0] })
		if n < 0 {
			n = len(rest)
		}
		runs.next().number(n).op(rest[0])
		rest = rest[n:]
	}
	return append(runs.bytes(), f.code...)
}

func (f *function) newLocal(t byte) int {
	f.types = append(f.types, t)
	return len(f.types) - 1
}

func (f *function) declare(local *flat.Local) int {
	index := f.newLocal(valueType(local.T))
	f.locals[local] = index
	if local.Name != "" {
		f.names.next().number(index).name(local.Name)
	}
	return index
}

// assign pops a local's value.
func (f *function) assign(local *flat.Local) {
	index, declared := f.locals[local]
	if !declared {
		index = f.declare(local)
	}
	f.set(index)
	f.scale(local)
}

// borrow gives an i64 local for as long as use runs.
func (f *function) borrow(use func(local int)) {
	if len(f.spare) == 0 {
		f.spare = append(f.spare, f.newLocal(i64))
	}
	local := f.spare[len(f.spare)-1]
	f.spare = f.spare[:len(f.spare)-1]
	use(local)
	f.spare = append(f.spare, local)
}

// hold evaluates an Int once, and gives use what pushes it.
func (f *function) hold(e flat.Expr, use func(push code)) {
	switch e := e.(type) {
	case *flat.Const:
		use(*new(code).const64(e.N))
	case *flat.Local:
		use(*new(code).get(f.locals[e]))
	default:
		f.expr(e)
		f.borrow(func(local int) {
			f.set(local)
			use(*new(code).get(local))
		})
	}
}

// holdBoth is hold for the operands of e.
func (f *function) holdBoth(e *flat.Binary, use func(x, y code)) {
	f.hold(e.X, func(x code) { f.hold(e.Y, func(y code) { use(x, y) }) })
}

func (f *function) call(callee *flat.Func) { f.op(call).number(f.module.index(callee)) }
