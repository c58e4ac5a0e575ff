package shader

import (
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/internal/syntax"
)

// maxDepth bounds the nesting of brackets and statements, and chains of aliases, constants and macros.
const maxDepth = 256

// parser is a place in a list of tokens. It gives up by panicking with an *Error.
type parser struct {
	tokens      []token // the last is an end
	at          int
	depth       int
	templateEnd int          // the index of the innermost template's ">"
	operand     func() *expr // what the languages' expressions differ in
}

func (p *parser) start(tokens []token) {
	pairBrackets(tokens)
	p.tokens = tokens
}

func (p *parser) token(i int) token { return p.tokens[min(i, len(p.tokens)-1)] }
func (p *parser) peek() token       { return p.token(p.at) }
func (p *parser) last() token       { return p.token(max(p.at-1, 0)) }
func (p *parser) is(text string) bool {
	return p.peek().text == text
}

func (p *parser) next() token {
	p.at++
	return p.last()
}

func (p *parser) accept(text string) bool {
	found := p.is(text)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	err := p.expected("`" + text + "`")
	if text == ";" && p.peek().firstWord && p.peek().kind != stray { // the mistake is on the line before
		err.Span, err.Message = p.last().Span, "expected `;` after "+p.last().String()
	}
	panic(err)
}

func (p *parser) expected(what string) *Error {
	switch t := p.peek(); {
	case t.kind == end:
		return refuse(Malformed, p.last(), "expected %s, but the file ends", what)
	case t.kind != stray:
		return refuse(Malformed, t, "expected %s, found %s", what, t)
	case !utf8.ValidString(t.text) || t.text == "\x00":
		return refuse(Malformed, t, "this file is not UTF-8 text")
	case len(t.text) > 1 && strings.ContainsAny(t.text[:2], `"'`):
		return refuse(Malformed, t, "this quote is never closed")
	default:
		return refuse(Malformed, t, "unexpected character %+q", t.text)
	}
}

// nest enters a construct that may hold others of its kind, and gives the function that leaves it.
func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxDepth {
		panic(refuse(TooLarge, p.peek(), "this is nested more than %d deep", maxDepth))
	}
	return func() { p.depth-- }
}

// list parses items with commas between them, and perhaps after the last, up to a closing bracket.
func (p *parser) list(closer string, item func()) {
	for !p.accept(closer) {
		if item(); !p.accept(",") && !p.is(closer) {
			panic(p.expected("`,` or `" + closer + "`"))
		}
	}
}

// braces parses `{ item item … }`.
func (p *parser) braces(item func()) {
	defer p.nest()()
	open := p.peek()
	for p.expect("{"); !p.accept("}"); item() {
		if p.peek().kind == end {
			panic(refuse(Malformed, open, "this `{` is never closed"))
		}
	}
}

// skipBrackets passes over a bracket and all up to its partner.
func (p *parser) skipBrackets() {
	if !p.opens(p.at) {
		panic(refuse(Malformed, p.peek(), "this %s is never closed", p.peek()))
	}
	p.at = p.after(p.at)
}

// opens reports whether the i-th token is the first of a pair of brackets.
func (p *parser) opens(i int) bool { return int(p.token(i).partner) > i }

// after gives the index that follows the i-th token or, if it opens brackets, their end.
func (p *parser) after(i int) int { return max(i, int(p.token(i).partner)) + 1 }

// since gives the span from a token to the last that was taken.
func (p *parser) since(first syntax.Node) syntax.Span {
	start := first.Extent().Start
	return syntax.Span{Start: start, End: max(start, p.last().End)}
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}
