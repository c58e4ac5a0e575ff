package checker

import "github.com/formc/formc/ir"

// resource is something that code reads or writes. Resources form trees: a variable, then its
// fields, then theirs. The elements of an array are not told apart.
type resource struct {
	name   string
	parent *resource
}

// resourceKey identifies a resource: an *ir.Var, an *ir.Local, a kind's *ir.Group for its
// population, a kind and an *ir.Field, a *resource and a field's name, or a shared name.
type resourceKey struct{ owner, part any }

// The resources that a Form has one of.
const (
	theGenerator = "the random generator"
	theQueue     = "the event queue"
	theEffects   = "the effects"
	theStates    = "the active states"
)

// access is one read or write.
type access struct {
	*resource
	writes bool
	owner  *ir.Group // the kind, if this is a field of the entity whose turn it is in a `parallel for`
	at     ir.Pos
	system *ir.System // that makes it, in a `parallel` block
}

// footprint collects what some code reads and writes, through all that it calls.
type footprint struct {
	*checker
	accesses []access
	locals   map[*ir.Local]bool // those declared in the code; others are resources
	own      map[*ir.Local]bool // those that refer to the loop's own entity
	visited  map[visit]bool
	pending  []visit
	at       ir.Pos // of the latest node with a place
	despawns bool
}

// visit is a routine, and the parameter that is given the loop's own entity.
type visit struct {
	routine any // *ir.Func, or *ir.Group for a kind's order
	own     *ir.Local
}

// footprintOf surveys code. own is the variable of the `parallel for` that it is the body of, or nil.
func (c *checker) footprintOf(own *ir.Local, code ...any) *footprint {
	f := &footprint{checker: c, locals: map[*ir.Local]bool{}, own: map[*ir.Local]bool{own: true}, visited: map[visit]bool{}}
	for _, node := range code {
		f.walk(node)
	}
	for f.locals = nil; len(f.pending) > 0; { // the locals of a callee are all its own
		next := f.pending[0]
		f.pending, f.own = f.pending[1:], map[*ir.Local]bool{next.own: true}
		for _, node := range newRoutine(next.routine).code {
			f.walk(node)
		}
	}
	return f
}

func (c *checker) resource(key resourceKey, name func() string) *resource {
	r := c.resources[key]
	if r == nil {
		r = &resource{name: name()}
		r.parent, _ = key.owner.(*resource)
		c.resources[key] = r
	}
	return r
}

func (f *footprint) enqueue(v visit) {
	if !f.visited[v] {
		f.visited[v], f.pending = true, append(f.pending, v)
	}
}

func (f *footprint) touch(shared string, writes bool, at ir.Pos) {
	r := f.resource(resourceKey{owner: shared}, func() string { return shared })
	f.accesses = append(f.accesses, access{resource: r, writes: writes, at: at})
}

func (f *footprint) population(g *ir.Group, writes bool, at ir.Pos) {
	if g == nil {
		return
	}
	for _, kind := range g.Kinds {
		r := f.resource(resourceKey{owner: kind}, func() string { return "the population of `" + kind.Name + "`" })
		f.accesses = append(f.accesses, access{resource: r, writes: writes, at: at})
	}
}

func (f *footprint) walk(code any) {
	written := map[ir.Expr]bool{}
	ir.Inspect(code, func(node any) bool {
		writesOf(node, func(place ir.Expr) { written[place] = true })
		if e, ok := node.(ir.Expr); ok {
			if f.at = e.Position(); isPlace(e) {
				f.place(e, written[e])
				return false
			}
		}
		f.note(node)
		return true
	})
}

// note records what a node other than a place does.
func (f *footprint) note(node any) {
	switch n := node.(type) {
	case *ir.Declare:
		if f.locals != nil {
			f.locals[n.Local] = true
		}
		f.own[n.Local] = !n.Local.Mutable && f.isOwn(n.Init)
	case *ir.Call:
		f.enqueue(visit{n.Func, f.ownParameter(n)})
	case *ir.Random:
		f.touch(theGenerator, true, n.At)
	case *ir.Mutate:
		if n.Method == ir.Shuffle {
			f.touch(theGenerator, true, n.At)
		}
	case *ir.Emit:
		f.touch(theEffects, true, n.At)
	case *ir.Give:
		f.touch(theQueue, true, n.At)
	case *ir.Send:
		if f.touch(theQueue, true, n.At); n.To != nil {
			f.population(n.To.Type().Group, false, n.At)
		}
	case *ir.InState:
		f.touch(theStates, false, n.At)
	default:
		f.noteEntities(node)
	}
}

func (f *footprint) noteEntities(node any) {
	switch n := node.(type) {
	case *ir.Spawn:
		if f.population(n.Kind, true, n.At); n.Kind.Chart != nil {
			f.touch(theQueue, true, n.At)
		}
	case *ir.Despawn:
		f.despawns = true
		f.population(n.Ref.Type().Group, true, n.Ref.Position())
	case *ir.Population:
		f.population(n.Group, false, n.At)
	case *ir.Full:
		f.population(n.Kind, false, n.At)
	case *ir.Builtin:
		if n.Func == ir.Alive {
			f.population(n.Args[0].Value.Type().Group, false, n.At)
		}
	case *ir.For:
		f.at = n.Member.Pos
	case *ir.Near:
		f.entityField(entitiesOf(n).Group, n.Field, nil, false, access{at: f.at})
	case *ir.Entities:
		if f.population(n.Group, false, f.at); !n.BySpawn {
			f.enqueue(visit{routine: n.Group})
		}
	}
}

func (f *footprint) isOwn(ref ir.Expr) bool {
	if widened, ok := ref.(*ir.Convert); ok {
		ref = widened.X
	}
	local, ok := ref.(*ir.LocalRef)
	return ok && f.own[local.Local]
}

func (f *footprint) ownParameter(call *ir.Call) *ir.Local {
	for _, arg := range call.Args {
		if param := call.Func.Params[arg.Slot]; !param.Mutable && f.isOwn(arg.Value) {
			return param
		}
	}
	return nil
}

// place records an access to a place, and the reading of its indexes and its ref.
func (f *footprint) place(e ir.Expr, writes bool) {
	var path []string // of fields, from the outside in
	for root := rootOf(e); e != root; {
		switch part := e.(type) {
		case *ir.Select:
			e, path = part.Of, append(path, part.Of.Type().Fields[part.Field].Name)
		case *ir.Index:
			e = part.Of
			f.walk(part.Index)
		}
	}
	a := access{writes: writes, at: e.Position()}
	switch root := e.(type) {
	case *ir.VarRef:
		f.record(resourceKey{owner: root.Var}, root.Var.Name, path, a)
	case *ir.LocalRef:
		if writes && f.locals != nil && !f.locals[root.Local] {
			f.record(resourceKey{owner: root.Local}, root.Local.Name, path, a)
		}
	case *ir.EntityField:
		f.walk(root.Ref)
		f.entityField(root.Ref.Type().Group, root.Field, path, f.isOwn(root.Ref), a)
	}
}

func (f *footprint) entityField(g *ir.Group, field *ir.Field, path []string, own bool, a access) {
	for _, kind := range g.Kinds {
		if own {
			a.owner = kind
		}
		f.record(resourceKey{kind, field}, kind.Name+"."+field.Name, path, a)
	}
}

func (f *footprint) record(root resourceKey, name string, path []string, a access) {
	a.resource = f.resource(root, func() string { return "`" + name + "`" })
	for i := len(path) - 1; i >= 0; i-- {
		whole := a.resource
		a.resource = f.resource(resourceKey{whole, path[i]}, func() string { return whole.name[:len(whole.name)-1] + "." + path[i] + "`" })
	}
	f.accesses = append(f.accesses, a)
}

// claims finds, among many accesses, one that overlaps a resource.
type claims struct{ exact, within map[*resource]access }

func newClaims() claims { return claims{map[*resource]access{}, map[*resource]access{}} }

func (c claims) add(a access) {
	if _, ok := c.exact[a.resource]; ok {
		return
	}
	c.exact[a.resource] = a
	for whole := a.parent; whole != nil; whole = whole.parent {
		c.within[whole] = a
	}
}

func (c claims) overlapping(r *resource) (access, bool) {
	for whole := r; whole != nil; whole = whole.parent {
		if a, ok := c.exact[whole]; ok {
			return a, true
		}
	}
	a, ok := c.within[r]
	return a, ok
}
