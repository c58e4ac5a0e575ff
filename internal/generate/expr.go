package generate

import (
	"fmt"

	"github.com/formc/formc/ir"
)

// expr gives an expression that has the type by itself, ranges aside. It is
// never a constant, which the checker would refuse if it faulted.
func (s scope) expr(t *ir.Type) string {
	switch t.Class {
	case ir.Int, ir.Fixed:
		return s.number(plain(t), anySize)
	case ir.Vector:
		return s.vector(plain(t), anySize)
	case ir.Bool:
		return s.condition()
	}
	inner := s.deeper()
	return choose(s.writer, exprs{
		{4, func() string { return s.read(t) }},
		{s.meddling(3), func() string { return inner.result(t) }},
		{s.weight(3), func() string { return inner.anyOf(t) }},
		{2, func() string { return inner.made(t) }},
	})
}

// weight is that of an option which needs room to go deeper.
func (s scope) weight(n int) int {
	if s.depth <= 0 {
		return 0
	}
	return n
}

// operand is an expr or a constant.
func (s scope) operand(t *ir.Type) string {
	if t.Elem == nil && t.Class != ir.Ref && s.chance(35) {
		return s.literal(plain(t))
	}
	return s.expr(t)
}

// value gives something to store in a place of the type, most often within its ranges.
func (s scope) value(t *ir.Type) string {
	return choose(s.writer, exprs{
		{1, func() string { return s.literal(t) }},
		{6, func() string { return s.varying(t) }},
	})
}

// varying is a value that is not a constant.
func (s scope) varying(t *ir.Type) string {
	if converted := s.converted(t); converted != "" {
		return converted
	}
	switch {
	case t.Class == ir.String:
		return choice(s.deeper().condition(), s.literal(t), s.literal(t))
	case t.Range != nil && s.risky("range"):
		bounds := plain(t).Bounds()
		return s.within(&ir.Type{Class: t.Class, Range: &ir.Bounds{Min: max(t.Range.Min-1, bounds.Min), Max: min(t.Range.Max+1, bounds.Max)}})
	case t.Range != nil:
		return s.within(t)
	case t.Class == ir.Vector && component(t).Range != nil,
		t.Elem != nil && (t.Len < 16 && s.chance(40) || s.simplest(t) == ""):
		return s.construct(t, s.deeper().value)
	case t.Class == ir.Ref && s.chance(40):
		if kind := pick(s.writer, t.Group.Kinds...); kind != nil && !s.alone && s.ordered(kind) {
			return kind.Name + ".first()"
		}
	}
	return s.expr(t)
}

// converted sometimes gives a place of another type that converts to this one.
func (s scope) converted(t *ir.Type) string {
	if !s.chance(30) {
		return ""
	}
	checked := s.risky("range")
	p := s.find(false, func(from *ir.Type) bool { return from.String() != t.String() && converts(from, t, checked) })
	if len(p.guards) > 0 {
		return ""
	}
	return p.text
}

// within gives a number in a type's range.
func (s scope) within(t *ir.Type) string {
	x, least := s.number(plain(t), anySize), spell(t, t.Range.Min)
	if count := t.Range.Max - t.Range.Min + 1; count <= plain(t).Bounds().Max && s.chance(70) {
		return s.binary(call("mod", x, spell(t, count)), "+", least)
	}
	return call("clamp", x, least, spell(t, t.Range.Max))
}

// anyOf gives the expressions that any type can have, or nothing.
func (s scope) anyOf(t *ir.Type) string {
	switch n := s.IntN(10); {
	case n < 5:
		return s.result(t)
	case n < 7:
		return choice(s.condition(), s.expr(t), s.operand(t))
	case n < 9:
		return s.best(t)
	}
	if list := s.find(true, func(l *ir.Type) bool { return l.Class == ir.List && alike(l.Elem, t) }); !s.pure && list.text != "" {
		removal := list.text + "." + pick(s.writer, "pop()", call("remove_at", s.deeper().index(list.text, list.of)))
		return s.guarded(append(list.guards, call("size", list.text)+" > 0"), "index", removal, t)
	}
	return ""
}

// guarded evaluates an expression of a type only if it cannot fault, unless that is risked.
func (s scope) guarded(guards []string, kind ir.FaultKind, text string, t *ir.Type) string {
	if s.risky(kind) {
		return text
	}
	if otherwise := s.simplest(t); otherwise != "" {
		return choice(place{guards: guards}.guard(), text, otherwise)
	}
	return ""
}

// made builds a value of an enum, color, struct or ref, or gives nothing.
func (s scope) made(t *ir.Type) string {
	switch t.Class {
	case ir.Enum:
		if !s.pure && s.chance(20) {
			return call("random", t.Name)
		}
		count := len(t.Members)
		if s.risky("range") {
			count++
		}
		return fmt.Sprintf("%s(mod(%s, %d))", t.Name, s.number(ir.IntType, anySize), count)
	case ir.Color:
		return choice(s.condition(), s.literal(t), s.literal(t))
	case ir.Struct:
		return s.construct(t, s.varying)
	case ir.Ref:
		if t.Group.IsKind() && !s.pure && s.depth >= 0 {
			return s.guarded([]string{"!" + call("full", t.Group.Name)}, "capacity", s.spawn(t.Group), t)
		}
	}
	return ""
}

func (s scope) spawn(kind *ir.Group) string {
	return "spawn " + call(kind.Name, s.labelled(kind.Fields, s.deeper().value))
}

// result calls a function that gives the type, or gives nothing.
func (s scope) result(t *ir.Type) string {
	return s.invoke(func(f *function) bool { return f.result != nil && alike(f.result, t) })
}

// invoke calls a suitable function, or gives nothing.
func (s scope) invoke(suits func(*function) bool) string {
	f := pick(s.writer, filter(s.funcs, func(f *function) bool { return suits(f) && (f.pure || !s.pure) })...)
	if f == nil {
		return ""
	}
	args, named := make([]string, len(f.params)), s.chance(25)
	for i, param := range f.params {
		if !f.inout[i] {
			args[i] = s.value(param.Type)
		} else if args[i] = s.inout(param.Type); args[i] == "" {
			return ""
		}
		if named {
			args[i] = param.Name + ": " + args[i]
		}
	}
	if named {
		args = shuffled(s.writer, args)
	}
	return call(f.name, args...)
}

func (s scope) inout(t *ir.Type) string {
	loose := s.risky("range")
	p := s.find(true, func(other *ir.Type) bool {
		return other.String() == t.String() || loose && converts(other, t, true) && converts(t, other, true)
	})
	if len(p.guards) > 0 {
		return ""
	}
	return p.text
}

func (s scope) condition() string {
	if s.depth <= 0 {
		return s.simpleCondition()
	}
	s = s.deeper()
	return choose(s.writer, exprs{
		{3, s.simpleCondition},
		{6, func() string {
			t := pick(s.writer, ir.IntType, ir.IntType, ir.FixedType)
			size := pick(s.writer, 2, 3, anySize)
			return s.either(s.number(t, size), s.word("< <= > >= == !="), s.sized(t, size))
		}},
		{3, func() string {
			t := s.anyType()
			if t.Class == ir.Enum {
				return s.either(s.expr(t), s.word("< >= == !="), s.operand(t))
			}
			return s.either(s.expr(t), s.word("== !="), s.operand(t))
		}},
		{3, func() string { return s.binary(s.condition(), s.word("&& ||"), s.condition()) }},
		{1, func() string { return "(!" + s.condition() + ")" }},
		{2, func() string { return s.anyOf(ir.BoolType) }},
		{2, func() string { return s.query(s.word("exists all"), scope.condition) }},
		{1, func() string {
			if grid := s.typeOf(ir.Grid); grid != nil {
				return call("inside", s.expr(grid), s.vector(ir.IVec2Type, pick(s.writer, 1, 2, anySize)))
			}
			return ""
		}},
		{2, s.entityCondition},
	})
}

func (s scope) simpleCondition() string {
	return choose(s.writer, exprs{
		{3, func() string { return s.read(ir.BoolType) }},
		{2, func() string { return fmt.Sprintf("(tick %% %d %s 0)", s.between(2, 5), s.word("== !=")) }},
		{2, func() string { return pick(s.writer, s.states...) }},
		{1, func() string { return call(s.word("pressed released"), s.button()) }},
		{1, func() string {
			if s.pure {
				return ""
			}
			return "chance(0.5)"
		}},
	})
}

func (s scope) entityCondition() string {
	if s.alone || len(s.groups) == 0 {
		return ""
	}
	ref := s.purely().find(false, func(t *ir.Type) bool { return t.Class == ir.Ref })
	if ref.text == "" || s.chance(20) {
		return call("full", s.anyKind().Name)
	}
	test := pick(s.writer, call("alive", ref.text), ref.text+" == none")
	if root := s.charts[ref.of.Group]; root != nil && len(root.children) > 0 {
		test = ref.text + "." + pick(s.writer, root.descendants()...).name + s.sometimes(40, ".age > 1")
		if !s.risky("dead-ref") {
			ref.guards = append(ref.guards, call("alive", ref.text))
		}
	}
	ref.guards = append(ref.guards, test)
	return "(" + ref.guard() + ")"
}
