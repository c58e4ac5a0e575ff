package generate

import (
	"fmt"
	"strings"

	"github.com/formc/formc/ir"
)

// Layered gives the Form of the same seed, with a script and a view.
func Layered(seed uint64) string {
	s := rules(seed)
	s.declareScript()
	s.declareView()
	return s.text.String()
}

func (s scope) declareScript() {
	s.nesting = 0
	action, amount := s.name("act"), variable{text: s.name("a"), of: ir.IntType}
	s.braces(fmt.Sprintf("action %s(%s: int)", action, amount.text), func() { s.with(amount).statements(1, 2).show(amount.of, amount.text, amount.text) })
	now := func() string { return fmt.Sprintf("tick %% %d %s 1", s.between(2, 5), s.word("== != <")) }
	s.braces("script "+s.name("Script")+s.while(), func() {
		for range s.between(1, 3) {
			head, argument := "when "+now(), s.word("tick fuel -7")
			if event := pick(s.writer, s.events...); event != nil && s.chance(50) {
				head = "on " + event.name + s.sometimes(50, " if "+now())
			} else if kind := s.anyKind(); kind != nil && s.ordered(kind) && s.chance(50) {
				head, argument = fmt.Sprintf("each one in %s %s", kind.Name, head), call("size", kind.Name)
			}
			s.line("%s%s do %s%s", s.sometimes(35, "once "), head, call(action, argument), s.sometimes(30, ", "+call(action, "0")))
		}
	})
}

// painter writes a view.
type painter struct {
	scope
	components []*message
	key        string // the parts of a key that tell the turns of the enclosing loops apart
	inNode     bool
}

func (s scope) declareView() {
	p := painter{scope: s.purely().with(variable{text: "viewer", of: ir.IntType})}
	p.depth, p.nesting = 1, 3
	for range s.between(1, 3) {
		c := &message{name: s.name("Look"), params: s.fields(1, 3, s.anyType)}
		for _, field := range c.params {
			if s.chance(30) {
				field.Type = ir.StringType
			}
		}
		s.line("scene component %s { %s }", c.name, s.withDefaults(c.params))
		p.components = append(p.components, c)
	}
	s.braces("view", func() {
		p.node()
		p.statements()
	})
}

func (p painter) statements() {
	for range p.between(1, 3) {
		nested := min(p.nesting, 1)
		choose(p.writer, stmts{{6 * truth(p.inNode), p.dress}, {3*nested + truth(!p.inNode), p.node}, {2 * nested, p.branch}, {2 * nested, p.loop}})
	}
}

func (p painter) inner() painter {
	p.scope = p.scope.inner()
	return p
}

func (p painter) node() bool {
	key := p.fresh("n") + p.key
	if p.chance(4) {
		key += "/{tick % 2}"
	} else if p.chance(4) {
		key = "{tick % 2}"
	}
	p.key, p.inNode = "", true
	p.braces(`node "`+key+`"`, p.inner().statements)
	return true
}

func (p painter) branch() bool {
	p.braces("if "+p.condition(), p.inner().statements)
	return true
}

// loop counts its turns in its nodes' keys, or shifts them with the tick so that nodes move.
func (p painter) loop() bool {
	body := p.inner()
	if kind := p.anyKind(); kind != nil && p.chance(60) {
		var member string
		body.scope, member = body.over(collection{member: &ir.Type{Class: ir.Ref, Group: kind}, group: kind})
		body.key += " {" + member + "}"
		p.braces(fmt.Sprintf("for %s in %s order by %s", member, kind.Name, body.keys()), body.statements)
		return true
	}
	var member string
	body.scope, member = body.over(collection{member: ir.IntType})
	body.key += fmt.Sprintf(" {(%s + tick / 2) %% 5}", member)
	p.braces(fmt.Sprintf("for %s in 0..<%s", member, p.word("3 4 (tick&3)")), body.statements)
	return true
}

func (p painter) dress() bool {
	c := pick(p.writer, p.components...)
	var args []string
	for _, field := range shuffled(p.writer, c.params) {
		switch {
		case p.chance(30):
		case field.Type == ir.StringType:
			args = append(args, field.Name+": "+p.interpolated())
		default:
			args = append(args, field.Name+": "+p.value(field.Type))
		}
	}
	return p.put(nil, call(c.name, args...))
}

func (p painter) interpolated() string {
	p.oneLine = true
	var text strings.Builder
	for range p.between(0, 3) {
		t, format := pick(p.writer, filter(p.types, func(t *ir.Type) bool { return t.IsScalar() || t.Class == ir.Vector })...), ""
		if t.Class == ir.Int {
			format = p.sometimes(60, p.word(":7 :012"))
		} else if isNumber(t) || t.Class == ir.Vector {
			format = p.sometimes(60, p.word(":.0 :.1 :.5 :7 :012 :9.2 :032.3"))
		}
		fmt.Fprintf(&text, "%s{(%s)%s}", pick(p.writer, "", "é ", "<\\\"&"), p.expr(t), format)
	}
	if p.chance(15) {
		return choice(p.condition(), `"`+text.String()+`"`, `"other"`)
	}
	return `"` + text.String() + `"`
}
