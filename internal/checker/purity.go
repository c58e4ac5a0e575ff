package checker

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// Chains of calls longer than these get a warning and an error: each call is a frame on every
// target's stack.
const (
	safeCallDepth = 500
	maxCallDepth  = 50_000
)

// obligation is an expression, or a statement of a view, that has to be pure.
type obligation struct {
	code any
	node syntax.Node
	what string
}

func (c *checker) requirePure(code any, node syntax.Node, what string) {
	c.mustBePure = append(c.mustBePure, obligation{code, node, what})
}

// writesOf calls visit for each place that a node itself stores to.
func writesOf(node any, visit func(place ir.Expr)) {
	switch n := node.(type) {
	case *ir.Assign:
		visit(n.Place)
	case *ir.Update:
		visit(n.Place)
	case *ir.Mutate:
		visit(n.Place)
	case *ir.Call:
		for _, arg := range n.Args {
			if n.Func.Params[arg.Slot].InOut {
				visit(arg.Value)
			}
		}
	}
}

// effectOf says what a node itself does that pure code may not, or gives "".
func effectOf(node any) (verb string, at ir.Pos) {
	switch n := node.(type) {
	case *ir.Random:
		return "draws a random number", n.At
	case *ir.Spawn:
		return "spawns an entity", n.At
	case *ir.Despawn:
		return "despawns an entity", n.Ref.Position()
	case *ir.Send:
		return "sends an event", n.At
	case *ir.Raise:
		return "raises an event", n.At
	case *ir.Emit:
		return "emits an effect", n.At
	case *ir.Mutate:
		if n.Method == ir.Shuffle {
			return "draws random numbers", n.At
		}
	}
	writesOf(node, func(place ir.Expr) {
		switch root := rootOf(place).(type) {
		case *ir.VarRef:
			verb, at = "writes `"+root.Var.Name+"`", root.At
		case *ir.EntityField:
			verb, at = "writes the field `"+root.Field.Name+"`", root.At
		}
	})
	return verb, at
}

// routine is code that other code runs: a function, or the keys of a kind's order.
type routine struct {
	name     string
	code     []any
	progress progress
	depth    int // of the longest chain of calls from it
	effect   effect
}

// effect is the first thing that makes some code impure.
type effect struct {
	verb string // "" for none
	at   ir.Pos
	call *ir.Call // through which it happens, or nil
}

// callGraph finds cycles and effects in one walk, depth first.
type callGraph struct {
	*checker
	routines map[any]*routine // by *ir.Func, or by *ir.Group for a kind or a component
	path     []*routine
	tooDeep  bool
}

func (c *checker) checkCalls() {
	g := &callGraph{checker: c, routines: map[any]*routine{}}
	var deepest *ir.Func
	for _, f := range c.form.Funcs {
		if r := g.visit(f, f.Pos); deepest == nil || r.depth > g.routines[deepest].depth {
			deepest = f
		}
		g.checkCopies(f)
	}
	for _, kind := range c.form.Kinds {
		g.visit(kind, kind.Pos)
	}
	if deepest != nil {
		g.checkDepth(deepest.Pos, g.routines[deepest].depth)
	}
	for _, o := range c.mustBePure {
		g.checkPure(o)
	}
}

func (g *callGraph) checkDepth(at ir.Pos, depth int) {
	switch {
	case g.tooDeep:
	case depth > maxCallDepth:
		g.tooDeep = true
		g.errorAt(g.token(at), overLimit, "this is part of a chain of more than %d calls", maxCallDepth)
	case depth > safeCallDepth:
		g.warnAt(g.token(at), overLimit, "this starts a chain of %d calls", depth).
			hint("a chain of more than %d can exhaust the stack of a target's runtime", safeCallDepth)
	}
}

func newRoutine(key any) *routine {
	if f, ok := key.(*ir.Func); ok {
		return &routine{name: f.Name, code: []any{f.Body}}
	}
	group := key.(*ir.Group)
	r := &routine{name: "the order of " + group.Name}
	for _, kind := range group.Kinds {
		r.code = append(r.code, orderKeys(kind)...)
	}
	return r
}

func orderKeys(kind *ir.Group) (keys []any) {
	if kind.Order != nil {
		for _, key := range kind.Order.Keys {
			keys = append(keys, key.Value)
		}
	}
	return keys
}

// visit surveys a routine that is run from a place.
func (g *callGraph) visit(key any, from ir.Pos) *routine {
	r := g.routines[key]
	if r == nil {
		r = newRoutine(key)
		g.routines[key] = r
	}
	switch {
	case r.progress == started:
		g.cycle(r, from)
	case len(g.path) > maxCallDepth:
		g.checkDepth(from, len(g.path))
	case r.progress == waiting:
		r.progress, g.path = started, append(g.path, r)
		for _, code := range r.code {
			g.survey(r, code, from)
		}
		r.progress, g.path = finished, g.path[:len(g.path)-1]
	}
	return r
}

// survey adds what some code does to a routine.
func (g *callGraph) survey(r *routine, code any, at ir.Pos) {
	ir.Inspect(code, func(node any) bool {
		var found effect
		found.verb, found.at = effectOf(node)
		switch n := node.(type) {
		case *ir.Call:
			if ownCallee(n) == nil {
				break
			}
			callee := g.visit(ownCallee(n), n.At)
			if r.depth = max(r.depth, callee.depth+1); found.verb == "" && callee.effect.verb != "" {
				found = effect{callee.effect.verb, callee.effect.at, n}
			}
		case *ir.Query:
			at = n.At
		case *ir.For:
			at = n.Member.Pos
		case *ir.Entities:
			if !n.BySpawn {
				r.depth = max(r.depth, g.visit(n.Group, at).depth+1)
			}
		}
		if r.effect.verb == "" {
			r.effect = found
		}
		return true
	})
}

func (g *callGraph) cycle(r *routine, from ir.Pos) {
	const shown = 8
	p := g.errorAt(g.token(from), recursion, "`%s` leads back to itself", r.name).
		hint("there is no recursion; use a loop with a list as its stack")
	if tail := g.path[max(0, len(g.path)-shown):]; slices.Contains(tail, r) {
		var names []string
		for _, step := range tail[slices.Index(tail, r):] {
			names = append(names, step.name)
		}
		p.message = "this makes a cycle: " + strings.Join(append(names, r.name), " → ")
	}
}

func (g *callGraph) checkPure(o obligation) {
	var r routine
	g.survey(&r, o.code, g.pos(o.node))
	e := r.effect
	expr, isExpr := o.code.(ir.Expr)
	if e.verb == "" && isExpr {
		e = localWrite(expr)
	}
	if e.verb == "" {
		return
	}
	var p *problem
	if e.call != nil {
		p = g.errorAt(g.token(e.call.At), impure, "%s must be pure, but `%s` %s", o.what, e.call.Func.Name, e.verb).
			note(g.token(e.at), "here")
	} else {
		p = g.errorAt(g.token(e.at), impure, "%s must be pure, but this %s", o.what, e.verb)
	}
	if p.hint("do it in a block beforehand, and keep the outcome in a variable"); !isExpr {
		p.hint("a scene may be built any number of times; change the state in the rules, and for variety use `noise(a, b)`")
	}
}

// localWrite finds a write to a local. Inside a function that is pure, but not from an expression.
func localWrite(e ir.Expr) (found effect) {
	ir.Inspect(e, func(node any) bool {
		writesOf(node, func(place ir.Expr) {
			if root, ok := rootOf(place).(*ir.LocalRef); ok {
				found = effect{verb: "writes `" + root.Local.Name + "`", at: root.At}
			}
		})
		return found.verb == ""
	})
	return found
}
