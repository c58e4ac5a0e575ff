package syntax

import "github.com/alecthomas/participle/v2/lexer"

// Parse returns the tree of a file and all its errors, in order. The tree is never nil, and
// lacks what had an error.
func Parse(source *Source) (*File, []*Error) { return parse(source, nil) }

// parse shows each token to a witness, if there is one.
func parse(source *Source, witness func(lexer.Token)) (*File, []*Error) {
	p := &parser{
		scanner: scanner{text: source.Text, base: source.Base, witness: witness},
		file:    &File{Skipped: map[string]bool{}},
	}
	p.tokens = &p.clause.PeekingLexer
	if junk := firstJunk(source.Text); junk >= 0 {
		at := source.Base + junk
		p.abort(errorAt(Span{at, at + 1}, "this is not UTF-8 text: it has the byte 0x%02x", source.Text[junk]).
			withHint("a Form is a text file; if this is one, save it as UTF-8"))
		return p.file, p.errors
	}
	p.refill()
	for {
		p.file.Decls = append(p.file.Decls, p.members(p.declaration)...)
		if p.peek().EOF() {
			break
		}
		p.report(errorAt(spanOf(p.next()), "this `}` closes nothing"))
		p.file.Garbled = true
	}
	p.file.Comments = p.scanner.comments
	return p.file, p.errors
}

// parser nests clauses. When one fails, the parser skips to its end and still parses the block
// after it for further errors; then it drops the whole member.
type parser struct {
	scanner scanner
	clause  clause
	tokens  *lexer.PeekingLexer // the cursor of clause
	file    *File
	errors  []*Error

	end     int  // of the last token of the clauses before this one
	depth   int  // open braces
	failed  bool // the current member has an error of its own
	runaway bool // a block lacks its `}`, which has been reported
	aborted bool
}

func (p *parser) refill() {
	if err := p.clause.read(&p.scanner); err != nil {
		p.abort(err)
	}
}

// peek returns the next token, which is an EOF only at the end of the file.
func (p *parser) peek() *lexer.Token {
	if p.tokens.Peek().EOF() && !p.scanner.exhausted() {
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
func (p *parser) atClauseEnd() bool {
	token := p.tokens.Peek()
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

func (p *parser) report(err *Error) {
	switch {
	case p.aborted:
	case err.Code == codeLimit:
		p.abort(err)
	case len(p.errors) == maxErrors:
		p.abort(&Error{Code: codeLimit, Span: err.Span, Message: "too many errors; the rest of the file was not read"})
	default:
		p.errors = append(p.errors, err)
	}
}

// abort reports a last error and pretends that the file ends here.
func (p *parser) abort(err *Error) {
	p.errors = append(p.errors, err)
	p.aborted, p.file.Garbled = true, true
	p.scanner.at, p.scanner.closed = len(p.scanner.text), true
	p.refill()
}

// fail reports the member's first error and skips to the end of the clause.
func (p *parser) fail(err error) {
	if !p.failed {
		p.report(reword(err))
	}
	p.failed = true
	p.skipClause()
}

func (p *parser) skipClause() {
	for !p.atClauseEnd() {
		p.tokens.Next()
	}
}

// skip adds the words of a member that is left out to the file's Skipped.
func (p *parser) skip(span Span) {
	scan := scanner{text: p.scanner.text[span.Start-p.scanner.base : span.End-p.scanner.base]}
	for scan.skipSpace(); !scan.exhausted() && !p.aborted; scan.skipSpace() {
		if start := scan.at; scan.scan() == word {
			p.file.Skipped[scan.text[start:scan.at]] = true
		}
	}
}

// skipBlock passes a block without looking into it, and reports whether there was one.
func (p *parser) skipBlock() bool {
	if p.tokens.Peek().Value != "{" {
		return false
	}
	opening := spanOf(p.next())
	for depth := 1; depth > 0; {
		switch token := p.next(); {
		case token.EOF():
			p.unclosed(opening)
			return false
		case token.Value == "{":
			depth++
		case token.Value == "}":
			depth--
		}
	}
	return true
}

func (p *parser) unclosed(opening Span) {
	if !p.runaway {
		p.report(errorAt(opening, "this `{` is never closed").withHint("a `}` is missing in or after this block"))
	}
	p.runaway, p.file.Garbled = true, true
}

// members parses one member after another up to a `}` or the end of the file, with a
// [Broken] for each that has an error.
func (p *parser) members(parse func() Node) (nodes []Node) {
	outerFailed := p.failed
	p.failed = false
	for p.skipEndings(); !p.peek().EOF() && p.peek().Value != "}" && !p.leavesBlock(); p.skipEndings() {
		start := p.peek().Pos.Offset
		node := parse()
		span := Span{start, max(start, p.lastEnd())}
		p.endMember(node)
		if p.failed {
			node, span.End, p.failed = &Broken{}, max(start, p.lastEnd()), false
			p.skip(span)
		}
		if node, ok := node.(interface{ cover(Span) }); ok {
			node.cover(span)
		}
		nodes = append(nodes, node)
	}
	p.failed = outerFailed
	return nodes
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

// endMember checks that nothing follows a member on its line.
func (p *parser) endMember(node Node) {
	switch node.(type) {
	case *Field, *Member, *Resource:
		if p.tokens.Peek().Value == "," {
			p.next()
			return
		}
	}
	if token := p.tokens.Peek(); !p.atClauseEnd() && p.tokens.RawCursor() > 0 || token.Value == "{" {
		p.fail(expected("the end of the line", token))
		for p.skipBlock() && p.elseFollows() {
			p.skipClause()
		}
	}
}

// braces parses `{ members }`.
func (p *parser) braces(parse func() Node) (nodes []Node, span Span) {
	if !p.open() {
		return nil, Span{}
	}
	opening := spanOf(p.next())
	if p.depth++; p.depth > MaxNesting {
		p.report(tooDeep(opening))
	}
	nodes = p.members(parse)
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
	err := expected("`{`", token)
	if token.Type == ending && p.scanner.startsWith("{") {
		p.skipEndings()
		err.Hint = "a newline ends the clause, so the `{` belongs on this line"
	}
	p.fail(err)
	return p.tokens.Peek().Value == "{"
}
