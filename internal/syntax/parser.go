package syntax

import (
	"cmp"

	"github.com/alecthomas/participle/v2/lexer"
)

// Parse returns the tree of a file and all its errors, in order. The tree is never nil, and has
// a [Broken] in the place of what had an error.
func Parse(source *Source) (*File, []*Error) { return parse(source, nil, nil) }

// parse reads a file with errors a second time, if its indentation tells how it was meant.
// It uses the memory and shows each token to the witness, where they are not nil.
func parse(source *Source, memory *Memory, witness func(lexer.Token)) (*File, []*Error) {
	p := parseOnce(scanner{text: source.Text, base: source.Base, witness: witness}, memory)
	if mends := p.findMends(source); mends != nil {
		again := parseOnce(scanner{text: source.Text, base: source.Base, mends: mends}, memory)
		again.errors = withErrorsOf(mends, again.errors, source)
		// Many more errors mean that the indentation has misled, as in a table whose rows have none.
		if again.errors != nil && (p.file.Garbled || len(again.errors) <= 2*len(p.errors)) {
			p = again
		}
	}
	for _, err := range p.habitual {
		err.Hint = cmp.Or(habitAt(source.Text, max(err.Span.Start-source.Base, 0)), err.Hint)
	}
	return p.file, p.errors
}

func parseOnce(s scanner, memory *Memory) *parser {
	p := &parser{scanner: s, memory: memory, mends: s.mends, file: &File{Skipped: map[string]bool{}}}
	p.tokens = &p.clause.PeekingLexer
	if junk := firstJunk(s.text); junk >= 0 {
		at := s.base + junk
		p.abort(errorAt(Span{at, at + 1}, "this is not UTF-8 text: it has the byte 0x%02x", s.text[junk]).
			withHint("a Form is a text file; if this is one, save it as UTF-8"))
		return p
	}
	p.refill()
	for {
		p.file.Decls = append(p.file.Decls, p.members(declarations, p.declaration)...)
		if p.peek().EOF() {
			break
		}
		p.report(closesNothing(spanOf(p.next())))
		p.file.Garbled = true
	}
	p.file.Comments = p.scanner.comments
	p.file.Garbled = p.file.Garbled || p.scanner.swallowed
	return p
}

// parser nests clauses. recovery.go says what it does about errors.
type parser struct {
	scanner scanner
	clause  clause
	tokens  *lexer.PeekingLexer // the cursor of clause
	memory  *Memory             // may be nil
	mends   []mend              // all of them; the scanner has those still to come
	file    *File
	errors  []*Error

	habitual []*Error // those that may come from another language
	cuts     []mend   // that would end the clauses with errors sooner

	end     int    // of the last token of the clauses before this one
	depth   int    // open braces
	deepest int    // the greatest depth within the current member
	damage  damage // of the current member
	mishaps int    // errors so far, whether they were reported or not
	runaway bool   // a block lacks its `}`, which has been reported
	aborted bool
}

func (p *parser) refill() {
	if err := p.clause.read(&p.scanner); err != nil {
		p.abort(err)
	}
}

// peek returns the next token, which is an EOF only at the end of the file.
func (p *parser) peek() *lexer.Token {
	if p.tokens.Peek().EOF() && !p.scanner.finished() {
		p.end = p.lastEnd()
		p.refill()
	}
	return p.tokens.Peek()
}

func (p *parser) next() *lexer.Token {
	p.peek()
	return p.tokens.Next()
}

func (p *parser) accept(value string) bool {
	found := p.peek().Value == value
	if found {
		p.next()
	}
	return found
}

// lastEnd returns the end of the last token taken, endings aside.
func (p *parser) lastEnd() int {
	taken := p.tokens.Range(0, p.tokens.RawCursor())
	for i := len(taken) - 1; i >= 0; i-- {
		if taken[i].Type != ending {
			return spanOf(&taken[i]).End
		}
	}
	return p.end
}

// atClauseEnd reports whether nothing is left of the clause but what closes it.
func (p *parser) atClauseEnd() bool { return endsClause(p.tokens.Peek()) }

func endsClause(token *lexer.Token) bool {
	return token.EOF() || token.Type == ending || token.Value == "{" || token.Value == "}"
}

func (p *parser) skipEndings() {
	for p.peek().Type == ending {
		p.next()
	}
}

// keyword returns the clause's first word, unless what follows makes it a name.
func (p *parser) keyword() string {
	first := p.peek()
	if first.Type == reserved {
		return first.Value
	}
	after := second(p.tokens)
	touches := after.Pos.Offset == spanOf(first).End && (after.Value == "(" || after.Value == "[" || after.Value == ".")
	if first.Type != word || touches || after.Value == ":" || isAssignment(after.Value) {
		return ""
	}
	return first.Value
}

// members parses one member after another up to a `}` or the end of the file.
func (p *parser) members(of family, parse func() Node) (nodes []Node) {
	outer := p.damage
	for p.skipEndings(); !p.peek().EOF() && p.peek().Value != "}" && !p.leavesBlock(); p.skipEndings() {
		nodes = p.recall(nodes, of, parse)
	}
	p.damage = outer
	return nodes
}

// member parses a declaration, a statement or the like, and gives a [Broken] if it is lost.
func (p *parser) member(parse func() Node) Node {
	start := p.peek().Pos.Offset
	p.damage = whole
	node := parse()
	span := Span{start, max(start, p.lastEnd())}
	if p.endMember(node, start); p.damage == lost {
		node, span.End = &Broken{}, max(start, p.lastEnd())
		p.skip(span)
	}
	if node, ok := node.(interface{ cover(Span) }); ok {
		node.cover(span)
	}
	return node
}

// leavesBlock reports whether what comes next belongs to the file, though a block is open.
func (p *parser) leavesBlock() bool {
	if p.depth == 0 {
		p.runaway = false
		return false
	}
	at := p.peek().Pos.Offset - p.scanner.base
	if at > 0 && p.scanner.text[at-1] != '\n' {
		return false
	}
	switch p.keyword() {
	case "fn", "entity", "struct", "enum", "component", "event", "effect", "host", "action", "script", "prefab", "scene":
		return second(p.tokens).Type == word
	case "test", "invariant":
		return second(p.tokens).Type == text
	}
	return false
}

// endMember checks that nothing follows a member on its line, and passes what does.
func (p *parser) endMember(node Node, start int) {
	switch node.(type) {
	case *Field, *Member, *Resource:
		if p.tokens.Peek().Value == "," {
			p.next()
			return
		}
	}
	token := p.tokens.Peek()
	inNextClause := p.tokens.RawCursor() == 0 && token.Pos.Offset > start // as after the search for an `else`
	if !p.atClauseEnd() && !inNextClause || token.Value == "{" {
		p.fail(expected("the end of the line", token))
		for p.skipBlock() && (p.elseFollows() || p.peek().Value == "," || bracketSign(p.peek().Value) < 0) {
			p.skipClause()
		}
	}
}

// braces parses `{ members }`. Without them the member is lost.
func (p *parser) braces(of family, parse func() Node) (nodes []Node, span Span) {
	if !p.open() {
		p.damage = lost
		return nil, Span{}
	}
	opening := spanOf(p.next())
	if p.depth++; p.depth > MaxNesting {
		p.report(tooDeep(opening))
	}
	p.deepest = max(p.deepest, p.depth)
	nodes = p.members(of, parse)
	p.depth--
	if !p.accept("}") {
		p.unclosed(opening)
	}
	return nodes, Span{opening.Start, p.lastEnd()}
}

// open moves to the `{` that has to come next, and reports whether there is one.
func (p *parser) open() bool {
	token := p.tokens.Peek()
	if token.Value == "{" {
		return true
	}
	switch err := expected("`{`", token); {
	case token.Type == ending && p.scanner.startsWith("{"):
		p.stumble(err.withHint("a newline ends the clause, so the `{` belongs on this line"))
		p.skipEndings()
	case p.atClauseEnd():
		p.stumble(err)
	default:
		p.fail(err)
	}
	return p.tokens.Peek().Value == "{"
}
