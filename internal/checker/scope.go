package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// scope says where the code being checked stands, and holds its locals.
type scope struct {
	function *function
	test     bool
	script   bool      // a rule of one
	state    *state    // whose block or guard this is
	event    *ir.Event // that the transition takes
	kind     *group    // whose fields need no prefix
	self     *ir.Local
	header   bool      // of the kind, where its fields win over globals
	view     *viewing  // nil outside views and prefabs
	viewer   *ir.Local // of a watch

	bindings  []binding      // innermost last
	innermost map[string]int // one more than the index of each name's binding
	block     int            // the index of the current block's first binding
	nesting   int            // of blocks, counting those around the prefabs that this is written out in
	loop      loopKind       // the innermost
	parallel  bool           // some enclosing loop is a `parallel for`

	structs int  // whose fields are being checked, each within the last
	depth   int  // of the expression being checked
	dead    bool // a constant condition skips this code, so its faults never happen
	inEdge  bool // inside pressed or released
	tooTall bool // an expression past maxHeight has been reported
	garbled bool // a statement is missing for an error
	broken  bool // there is an error here, or a use of something invalid
}

type loopKind uint8

const (
	noLoop loopKind = iota
	serialLoop
	parallelLoop
	loopAroundNode
)

// binding is a local name.
type binding struct {
	name     syntax.Name
	role     string // "let", "var", "const", "parameter", "argument" or "loop variable"
	local    *ir.Local
	constant *ir.Const // instead of a local
	text     ir.Expr   // instead of a local: text with holes, which only a view has
	hides    int       // the entry of innermost that this one replaces
}

func (c *checker) within(s *scope, work func()) {
	outer := c.scope
	c.scope = s
	work()
	c.scope = outer
}

// nested runs work in a block of its own.
func (c *checker) nested(work func()) {
	s := c.scope
	outer := s.block
	s.block = len(s.bindings)
	s.nesting++
	work()
	s.nesting--
	for i := len(s.bindings) - 1; i >= s.block; i-- {
		s.innermost[s.bindings[i].name.Text] = s.bindings[i].hides
	}
	s.bindings, s.block = s.bindings[:s.block], outer
}

// unless runs work on code that a constant condition may skip.
func (c *checker) unless(skipped bool, work func()) {
	outer := c.scope.dead
	c.scope.dead = outer || skipped
	work()
	c.scope.dead = outer
}

func (s *scope) lookup(name string) *binding {
	if i := s.innermost[name]; i > 0 {
		return &s.bindings[i-1]
	}
	return nil
}

func (c *checker) bind(b binding) {
	s := c.scope
	if b.name.Text == "_" {
		return
	}
	if s.innermost == nil {
		s.innermost = map[string]int{}
	}
	if b.hides = s.innermost[b.name.Text]; b.hides > s.block {
		c.duplicate(b.name, s.bindings[b.hides-1].name)
	}
	c.names.local(b.name, &b)
	s.bindings = append(s.bindings, b)
	s.innermost[b.name.Text] = len(s.bindings)
	if b.role == "let" || b.role == "var" {
		c.temporaries = append(c.temporaries, b)
	}
}

func (c *checker) newLocal(name syntax.Name, t *ir.Type, role string) *ir.Local {
	local := &ir.Local{Name: name.Text, Pos: c.posAt(name.Start), Type: t}
	c.locals = append(c.locals, local)
	c.bind(binding{name: name, role: role, local: local})
	if t == invalidType {
		c.scope.broken = true
	}
	return local
}
