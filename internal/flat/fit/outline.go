package fit

import (
	"slices"

	"github.com/formc/formc/internal/flat"
)

// outliner moves statements out of one function.
type outliner struct {
	from   *flat.Func
	room   size
	result *flat.Local // carries a returned value out of the parts
	parts  []*flat.Func
}

// piece is a run of statements that fits in a function, and is never cut.
type piece struct {
	stmts []flat.Stmt
	size  size
}

// outline makes a function fit, and gives it with the parts that it now calls.
// They still use one another's locals.
func outline(f *flat.Func, limits Limits) []*flat.Func {
	// Each parameter may need a store, and each function a last return.
	room := size{limits.Statements - len(f.Params) - 1, limits.Locals - len(f.Params), limits.Loops, limits.Nesting}
	if measure(f.Body).within(room) {
		return []*flat.Func{f}
	}
	o := outliner{from: f, room: room, result: &flat.Local{Name: "result", T: f.Result}}
	f.Body = o.block(cutChains(f.Body)).stmts
	if !flat.Terminates(f.Body) {
		f.Body = append(f.Body, returnZero(f))
	}
	return append(o.parts, f)
}

// block groups statements into parts, and calls of parts into further parts,
// until what is left fits.
func (o *outliner) block(block []flat.Stmt) piece {
	pieces := make([]piece, len(block))
	for i, s := range block {
		pieces[i] = o.statement(s)
	}
	for {
		if pieces = o.group(pieces); len(pieces) == 1 {
			return pieces[0]
		}
		for i, p := range pieces {
			pieces[i] = o.extract(p)
		}
	}
}

// group joins neighbours into as few pieces as fit, and at least one.
func (o *outliner) group(pieces []piece) []piece {
	var groups []piece
	var current piece
	for _, p := range pieces {
		if !current.size.beside(p.size).within(o.room) {
			groups, current = append(groups, current), piece{}
		}
		current = piece{append(current.stmts, p.stmts...), current.size.beside(p.size)}
	}
	return append(groups, current)
}

func (o *outliner) statement(s flat.Stmt) piece {
	own, blocks := ownSize(s), flat.Blocks(s)
	arms := make([]piece, len(blocks))
	for i, block := range blocks {
		if arms[i] = o.block(*block); !own.around(arms[i].size).within(o.room) {
			arms[i] = o.extract(arms[i])
		}
	}
	total := func() size {
		var inner size
		for _, arm := range arms {
			inner = inner.beside(arm.size)
		}
		return own.around(inner)
	}
	// The arms of an If may fit one by one, but not together.
	for i := range slices.Backward(arms) {
		if !total().within(o.room) {
			arms[i] = o.extract(arms[i])
		}
		*blocks[i] = arms[i].stmts
	}
	return piece{[]flat.Stmt{s}, total()}
}

// extract moves a piece into a new function, and gives its call.
func (o *outliner) extract(p piece) piece {
	var used exits
	part := &flat.Func{Name: o.from.Name + "_part", Body: o.redirect(p.stmts, false, &used)}
	o.parts = append(o.parts, part)
	call := &flat.Call{Func: part}
	stmts := []flat.Stmt{call}
	if used != (exits{}) {
		part.Result = flat.Int
		part.Body = append(part.Body, leave(ranToEnd))
		call.Result = &flat.Local{Name: "exit", T: flat.Int}
		stmts = append(stmts, o.resume(call.Result, used)...)
	}
	return piece{stmts, measure(stmts)}
}
