package shader

import "github.com/formc/formc/internal/syntax"

// expr is an expression or a type, in as much detail as constants and resources need.
type expr struct {
	syntax.Span
	form form
	text string
	args []*expr
}

type form uint8

const (
	opaque    form = iota // anything else
	name                  // text, with its template arguments
	literal               // a number
	operation             // text is the operator, of one, two or three operands, or "(" for brackets
	call                  // the function, then the arguments
	indexed               // the array, then the index; as a type, the element and then the length
)

func (p *parser) node(first syntax.Node, form form, text string, args ...*expr) *expr {
	return &expr{p.since(first), form, text, args}
}

// precedence says how tightly each binary operator binds, from loosest up.
var precedence = map[string]int{
	"||": loosest, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

const loosest = 1

var assignments = setOf("= += -= *= /= %= &= |= ^= <<= >>=")

// operator gives the operator that comes next, and the number of its tokens.
func (p *parser) operator() (text string, length int) {
	text, length = p.peek().text, 1
	for text == ">" || text == ">>" {
		t := p.token(p.at + length)
		if t.spaced || t.text != "=" && text+t.text != ">>" {
			break
		}
		text, length = text+t.text, length+1
	}
	return text, length
}

func (p *parser) acceptAssignment() bool {
	text, length := p.operator()
	if assignments[text] {
		p.at += length
	}
	return assignments[text]
}

// binary parses operands with operators between them that bind at least so tightly.
func (p *parser) binary(least int) *expr {
	left := p.operand()
	for {
		text, length := p.operator()
		if precedence[text] < least || p.closesTemplate() {
			return left
		}
		p.at += length
		left = p.node(left, operation, text, left, p.binary(precedence[text]+1))
	}
}

// closesTemplate reports whether the next token ends the template arguments that are being parsed.
func (p *parser) closesTemplate() bool { return p.at == p.templateEnd }

// template parses `<a, b>`.
func (p *parser) template(argument func() *expr) (args []*expr) {
	defer p.nest()()
	defer func(outer int) { p.templateEnd = outer }(p.templateEnd)
	p.templateEnd = int(p.next().partner)
	p.list(">", func() { args = append(args, argument()) })
	return args
}

// arguments parses `(a, b)`.
func (p *parser) arguments(argument func() *expr) (args []*expr) {
	p.expect("(")
	p.list(")", func() { args = append(args, argument()) })
	return args
}
