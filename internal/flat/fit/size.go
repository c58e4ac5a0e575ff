package fit

import "github.com/formc/formc/internal/flat"

// size is what some statements take, counting whatever this package may yet
// have to add to them.
type size struct{ statements, locals, loops, nesting int }

// beside gives the size of two runs of statements in one function.
func (s size) beside(t size) size {
	return size{s.statements + t.statements, s.locals + t.locals, max(s.loops, t.loops), max(s.nesting, t.nesting)}
}

// around gives the size of a statement, given its own and that of its blocks.
func (s size) around(inner size) size {
	return size{s.statements + inner.statements, s.locals + inner.locals, s.loops + inner.loops, s.nesting + inner.nesting}
}

func (s size) within(room size) bool {
	return s.statements <= room.statements && s.locals <= room.locals && s.loops <= room.loops && s.nesting <= room.nesting
}

// ownSize is a statement's size without its blocks. A second statement is the
// store that shares a local or a result.
func ownSize(s flat.Stmt) size {
	switch s := s.(type) {
	case *flat.Let:
		return size{statements: 1, locals: 1}
	case *flat.Call:
		if s.Result != nil {
			return size{statements: 2, locals: 1}
		}
	case *flat.Return:
		if s.Value != nil {
			return size{statements: 2}
		}
	case *flat.If:
		return size{statements: 1, nesting: 1}
	case *flat.For:
		return size{statements: 2, locals: 1, loops: 1, nesting: 1}
	case *flat.Loop:
		return size{statements: 1, loops: 1, nesting: 1}
	}
	if isBulk(s) {
		operands := len(flat.Operands(s))
		return size{statements: 1 + operands, locals: operands}
	}
	return size{statements: 1}
}

// isBulk reports whether the statement takes only constants and locals.
func isBulk(s flat.Stmt) bool {
	switch s.(type) {
	case *flat.Copy, *flat.Fill, *flat.Pack, *flat.Unpack:
		return true
	}
	return false
}

func measure(block []flat.Stmt) (total size) {
	for _, s := range block {
		var inner size
		for _, b := range flat.Blocks(s) {
			inner = inner.beside(measure(*b))
		}
		total = total.beside(ownSize(s).around(inner))
	}
	return total
}
