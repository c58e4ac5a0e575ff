package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/ir"
)

// path leads from a variable to a part of it, or of the entity that it refers to.
type path struct {
	root  variable
	steps []step
	of    *ir.Type
}

// step goes to a field of a value, or else to an element.
type step struct {
	from  *ir.Type
	field *ir.Field
}

func (p path) then(s step, to *ir.Type) path {
	return path{p.root, append(slices.Clip(p.steps), s), to}
}

func (p path) throughRef() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.from.Class == ir.Ref })
}

func (s scope) extend(p path, visit func(path)) {
	visit(p)
	fields := p.of.Fields
	if p.of.Class == ir.Ref && len(p.steps) < 2 && (!s.alone || p.root.resolves && len(p.steps) == 0) {
		fields = p.of.Group.Fields
	}
	for _, field := range fields {
		s.extend(p.then(step{p.of, field}, field.Type), visit)
	}
	if p.of.Elem != nil {
		s.extend(p.then(step{from: p.of}, p.of.Elem), visit)
	}
}

// place is a path as text, with what must hold for it not to fault.
type place struct {
	text   string
	of     *ir.Type
	guards []string
}

func (p place) guard() string { return strings.Join(p.guards, " && ") }

// find picks a place of a wanted type, preferring hot and recent variables.
// Its text is empty if there is none.
func (s scope) find(write bool, wanted func(*ir.Type) bool) place {
	variables := shuffled(s.writer, s.variables)
	if s.chance(50) {
		variables = slices.Concat(shuffled(s.writer, s.variables[max(len(s.variables)-3, 0):]), variables)
	}
	if s.chance(80) {
		variables = slices.Concat(filter(variables, s.isHot), variables)
	}
	if s.focus.text != "" && s.chance(85) {
		variables = slices.Insert(variables, 0, s.focus)
	}
	for _, v := range variables {
		var paths []path
		own := v.writable && (!s.pure || !slices.Contains(s.globals, v))
		s.extend(path{root: v, of: v.of}, func(p path) {
			if wanted(p.of) && (!write || own && !p.throughRef() || p.throughRef() && !s.pure) {
				paths = append(paths, p)
			}
		})
		if len(paths) > 0 {
			return s.follow(pick(s.writer, paths...))
		}
	}
	return place{}
}

func (s scope) follow(p path) place {
	result := place{text: p.root.text, of: p.of}
	for i, next := range p.steps {
		switch {
		case next.from.Class == ir.Ref && (i > 0 || !p.root.resolves) && !s.risky("dead-ref"):
			result.guards = append(result.guards, call("alive", result.text))
		case next.from.Class == ir.List && !s.risky("index"):
			result.guards = append(result.guards, call("size", result.text)+" > 0")
		}
		inner := s.deeper()
		// A guard repeats the text before it, which must mean the same place again.
		inner.pure = s.pure || slices.ContainsFunc(p.steps[i+1:], func(s step) bool { return s.from.Class == ir.Ref || s.from.Class == ir.List })
		if next.field != nil {
			result.text += "." + next.field.Name
		} else {
			result.text += "[" + inner.index(result.text, next.from) + "]"
		}
	}
	return result
}

func (s scope) index(text string, of *ir.Type) string {
	switch {
	case of.Index != nil:
		return s.operand(of.Index)
	case of.Class == ir.Grid && s.chance(30):
		return call("ivec2", s.below(of.Width), s.below(of.Height()))
	case of.Class == ir.Grid:
		return s.below(of.Width) + ", " + s.below(of.Height())
	case of.Class == ir.Array:
		return s.below(of.Len)
	case s.depth >= 0 && s.risky("index"):
		return pick(s.writer, strconv.Itoa(s.IntN(of.Len)), call("size", text), s.number(ir.IntType, 2))
	case s.depth < 0 || s.chance(40):
		return pick(s.writer, "0", call("size", text)+" - 1")
	}
	return fmt.Sprintf("mod(%s, max(size(%s), 1))", s.number(ir.IntType, anySize), text)
}

// below gives an int from 0 up to, not including, n.
func (s scope) below(n int) string {
	switch {
	case s.depth < 0 || s.chance(30):
		return strconv.Itoa(s.IntN(n))
	case s.risky("index"):
		return s.within(&ir.Type{Class: ir.Int, Range: &ir.Bounds{Min: int64(-s.IntN(2)), Max: int64(n)}})
	}
	return fmt.Sprintf("mod(%s, %d)", s.number(ir.IntType, anySize), n)
}

// read gives the value of some place of the type, ranges aside, or nothing.
func (s scope) read(t *ir.Type) string {
	p := s.find(false, func(other *ir.Type) bool { return alike(other, t) })
	if len(p.guards) == 0 {
		return p.text
	}
	if otherwise := s.simplest(t); otherwise != "" {
		return choice(p.guard(), p.text, otherwise)
	}
	return ""
}

// simplest gives a value that has the type by itself and cannot fault, or nothing.
func (s scope) simplest(t *ir.Type) string {
	if t.Elem == nil && t.Class != ir.Ref {
		return s.literal(plain(t))
	}
	return pick(s.writer, filter(s.variables, func(v variable) bool { return v.of.String() == t.String() })...).text
}
