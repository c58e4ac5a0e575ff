package checker

import (
	"math"
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// pi is π to the nearest 1/65536.
const pi = 205887

var builtinValues = []string{"true", "false", "none", "self", "PI", "dt", "tick", "age", "input", "setup", "sender", "viewer", "rate", "players"}

// name checks a bare name: a local, a member of the enclosing entity, a global, or a built-in.
func (c *checker) name(node *syntax.Name, want *ir.Type) ir.Expr {
	name := *node
	if c.names.isCursor(name) {
		c.offerValues(want)
		return invalid
	} else if b := c.scope.lookup(name.Text); b != nil {
		if c.names.local(name, b); b.constant != nil {
			return c.use(b.constant, node)
		} else if b.text != nil {
			return c.misplacedText(name)
		}
		c.used[b.local.Pos] = true
		if b.role == "let" {
			return c.twinned(c.read(b.local, node), c.twinOfLet(b.local, node))
		}
		return c.read(b.local, node)
	}
	global := c.values[name.Text]
	if c.isOwnMember(name.Text) {
		if global != nil && !c.scope.header {
			c.errorAt(name, ambiguousName, "`%s` could be this entity's own or the global", name.Text).
				note(global.named().name, "the global is declared here").
				hint("write `self.%s` or `%s.%s`", name.Text, c.form.Name, name.Text).
				fix(name, "self.%s", name.Text).fix(name, "%s.%s", c.form.Name, name.Text)
			return invalid
		}
		return c.entityMember(operand{c.read(c.scope.self, node), node}, name)
	}
	if global = c.globalNamed(name.Text); global != nil {
		return c.global(global, node)
	}
	if name.Text == "self" && c.scope.self != nil {
		c.names.mention(name, c.scope.self)
	} else if slices.Contains(builtinValues, name.Text) {
		c.names.builtin(name, KindValue)
	}
	return c.builtinValue(name, want)
}

func (c *checker) read(local *ir.Local, at syntax.Node) ir.Expr {
	return &ir.LocalRef{Node: c.node(local.Type, at), Local: local}
}

func (c *checker) readVar(v *ir.Var, at syntax.Node) ir.Expr {
	return &ir.VarRef{Node: c.node(v.Type, at), Var: v}
}

// use gives a named constant at the place where it is used.
func (c *checker) use(value *ir.Const, at syntax.Node) ir.Expr {
	if value == nil {
		return invalid
	}
	return c.twinned(&ir.Const{Node: c.node(value.T, at), Value: value.Value, Name: value.Name}, c.placedTwin(c.twins[value], at))
}

func (c *checker) isOwnMember(name string) bool {
	kind := c.scope.kind
	return kind != nil && (c.indexIn(kind.record, name) >= 0 || kind.chart.states[name] != nil)
}

// isHidden reports whether a local or a member of the enclosing entity has the name.
func (c *checker) isHidden(name string) bool {
	return c.scope.lookup(name) != nil || c.isOwnMember(name)
}

// symbolAt gives the global that an expression names, as `Rock` or `Pong.Rock`, or nil.
func (c *checker) symbolAt(node syntax.Node) (s symbol) {
	switch node := node.(type) {
	case *syntax.Name:
		if !c.isHidden(node.Text) {
			s = c.globalNamed(node.Text)
			c.names.mention(*node, s)
		}
	case *syntax.Selector:
		if c.qualifies(node) {
			s = c.values[node.Name.Text]
			c.names.qualified(node, c.form, s)
		}
	}
	return s
}

// qualifies reports whether a selector starts with the Form's name, as in `Pong.score`. A
// global that shares the Form's name comes first, unless it has nothing of that name.
func (c *checker) qualifies(selector *syntax.Selector) bool {
	name, ok := selector.Value.(*syntax.Name)
	if !ok || name.Text != c.form.Name || c.isHidden(name.Text) {
		return false
	}
	switch namesake := c.values[name.Text].(type) {
	case nil:
		return true
	case *variable, *constant:
		return false
	case *enum:
		if c.indexIn(namesake.typ, selector.Name.Text) >= 0 {
			return false
		}
	}
	return c.values[selector.Name.Text] != nil || c.functions[selector.Name.Text] != nil
}

// isBuiltin reports whether an expression is the built-in value of that name.
func (c *checker) isBuiltin(node syntax.Node, builtin string) bool {
	name, ok := unparen(node).(*syntax.Name)
	if ok = ok && name.Text == builtin && !c.isHidden(builtin) && c.values[builtin] == nil; ok {
		c.names.builtin(*name, KindValue)
	}
	return ok
}

func (c *checker) global(s symbol, name *syntax.Name) ir.Expr {
	c.names.mention(*name, s)
	switch s := s.(type) {
	case *constant:
		c.used[c.posAt(s.name.Start)] = true
		return c.use(c.constantValue(s, name), name)
	case *variable:
		c.used[s.Pos] = true
		if c.resolveVariable(s, name); s.progress != finished {
			return invalid
		}
		return c.readVar(s.Var, name)
	case *state:
		return c.isActive(s, nil, *name)
	case *enum:
		if s.typ != invalidType {
			c.errorAt(name, badType, "`%s` is an enum, not a value", name.Text).
				hint("name a member, as in `%s.%s`", name.Text, s.typ.Members[0])
		}
	case *record:
		c.errorAt(name, badType, "`%s` is a struct, not a value", name.Text).hint("build one with `%s(…)`", name.Text)
	case *group:
		c.errorAt(name, badType, "`%s` is %s, not one entity", name.Text, s.what).
			hint("pick one with `%s.first()`, or go through them with `for e in %s { … }`", name.Text, name.Text)
	}
	return invalid
}

func (c *checker) isActive(s *state, entity ir.Expr, name syntax.Name) ir.Expr {
	if s.IsHistory() {
		c.errorAt(name, badChart, "the history `%s` is never active", name.Text).hint("a history is only a transition's target")
		return invalid
	}
	return &ir.InState{Node: c.node(ir.BoolType, name), Entity: entity, State: s.State}
}

// age gives the age of the state whose block or guard is being checked.
func (c *checker) age(at syntax.Node) ir.Expr {
	age := &ir.InState{Node: c.node(ir.IntType, at), State: c.scope.state.State}
	if c.scope.self != nil {
		age.Entity = c.read(c.scope.self, at)
	}
	return age
}

func (c *checker) builtinValue(name syntax.Name, want *ir.Type) ir.Expr {
	switch name.Text {
	case "true":
		return c.scalar(ir.BoolType, 1, name)
	case "false":
		return c.scalar(ir.BoolType, 0, name)
	case "none":
		if want == nil || want.Class != ir.Ref {
			want = noneType
		}
		return c.scalar(want, 0, name)
	case "PI":
		return c.decimal(pi, math.Pi, name)
	case "dt":
		return c.decimal(ir.One/int64(c.rate()), 1/float64(c.rate()), name)
	case "rate":
		return c.scalar(ir.IntType, int64(c.rate()), name)
	case "players":
		return c.scalar(ir.IntType, int64(c.players()), name)
	case "tick":
		return c.readVar(c.tickVar(), name)
	case "input":
		return c.readVar(c.inputVar(name), name)
	case "setup":
		return c.readVar(c.setupVar(name), name)
	}
	return c.situatedValue(name, want)
}

// situatedValue checks the built-in values that exist only in some places.
func (c *checker) situatedValue(name syntax.Name, want *ir.Type) ir.Expr {
	switch s := c.scope; {
	case name.Text == "self" && s.self != nil:
		return c.read(s.self, name)
	case name.Text == "age" && s.state != nil:
		return c.age(name)
	case name.Text == "sender" && s.event != nil && s.event.Host:
		return &ir.Sender{Node: c.node(ir.IntType, name)}
	case name.Text == "viewer" && s.view != nil:
		return c.read(c.view().Viewer, name)
	case name.Text == "viewer" && s.viewer != nil:
		return c.read(s.viewer, name)
	case isBuiltinEnum(want) && c.indexIn(want, name.Text) >= 0:
		return c.enumMember(want, name)
	case name.Text == "self":
		c.errorAt(name, unknownName, "there is no `self` here").
			hint("it exists inside an entity's body; give a function the entity as a `ref` parameter")
	case c.hushed(name):
	case name.Text == "age":
		c.errorAt(name, unknownName, "there is no `age` here").
			hint("it exists in a state's guards and blocks; elsewhere name the state, as in `Playing.age`")
	case name.Text == "viewer":
		c.errorAt(name, unknownName, "there is no `viewer` here").
			hint("it exists in views and prefabs, since the rules are the same for every player; a function can take it as a parameter")
	case name.Text == "sender":
		c.errorAt(name, unknownName, "there is no `sender` here").
			hint("it exists in the guard and block of a transition on a `host event`")
	default:
		c.unknownValue(name, want)
	}
	return invalid
}
