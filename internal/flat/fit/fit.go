// Package fit reshapes a flat program to stay within a target's limits.
package fit

import "github.com/formc/formc/internal/flat"

// Limits are the most that one function may hold. Zero means no limit.
type Limits struct {
	Statements int // counting those inside others
	Loops      int // loops inside one another
	Nesting    int // blocks inside one another; each else-if of a chain is one deeper
	Depth      int // of an expression
	Params     int
	Locals     int // with the parameters and counters
}

// Program changes a linked program, but not what it does, to fit the limits.
func Program(p *flat.Program, limits Limits) {
	p.Link()
}
