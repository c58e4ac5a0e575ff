package syntax

import "github.com/alecthomas/participle/v2/lexer"

// damage is what its errors have done to a member. Only the first of them is reported, and the
// parser still reads the member's block, for the errors in there.
type damage uint8

const (
	whole  damage = iota
	flawed        // it lacks a block, or a part of an expression or a type, and stays in the tree
	lost          // it is left out
)

func (p *parser) report(err *Error) {
	switch p.mishaps++; {
	case p.aborted:
	case err.Code == codeLimit:
		p.abort(err)
	case len(p.errors) == maxErrors:
		p.abort(&Error{Code: codeLimit, Span: err.Span, Message: "too many errors; the rest of the file was not read"})
	default:
		if !p.scanner.cel && !p.scanner.signed { // scripts and controls have hints of their own
			p.habitual = append(p.habitual, err)
		}
		p.errors, p.cuts = append(p.errors, err), append(p.cuts, p.cutsBefore(err)...)
	}
}

// abort reports a last error and pretends that the file ends here.
func (p *parser) abort(err *Error) {
	p.mishaps++
	p.errors = append(p.errors, err)
	p.aborted, p.file.Garbled = true, true
	p.scanner.at, p.scanner.closed, p.scanner.mends = len(p.scanner.text), true, nil
	p.refill()
}

// stumble notes an error that the member survives.
func (p *parser) stumble(cause error) {
	if p.damage == lost {
		return
	}
	err, cursor := reword(cause), p.tokens.MakeCheckpoint()
	p.skipClause()
	clause := Span{p.clause.room[0].Pos.Offset, spanOf(p.tokens.Peek()).End}
	p.tokens.LoadCheckpoint(cursor)
	if p.file.Flawed = append(p.file.Flawed, clause); p.damage == whole {
		p.damage = flawed
		p.skip(Span{min(max(err.Span.Start, clause.Start), clause.End), clause.End})
		p.report(err)
	}
}

// fail gives the member up, and skips to the end of the clause.
func (p *parser) fail(err error) {
	if p.damage == whole {
		p.report(reword(err))
	}
	p.damage = lost
	p.skipClause()
}

// leniently makes a parser of expressions or types give what it has read before an error, and pass the rest.
func leniently[N Node](parse func(*lexer.PeekingLexer) (N, error)) func(*lexer.PeekingLexer) (N, error) {
	return func(tokens *lexer.PeekingLexer) (N, error) {
		start := tokens.RawCursor()
		node, err := parse(tokens)
		if err != nil && !passRest(tokens, start) {
			return node, err
		}
		return node, nil
	}
}

// passRest moves from an error to the end of the expression that begins at start. It reports
// false if it has passed what may be other parts of the clause, since a bracket is never closed.
func passRest(tokens *lexer.PeekingLexer, start lexer.RawCursor) bool {
	brackets, from := 0, tokens.RawCursor()
	for _, token := range tokens.Range(start, from) {
		brackets += bracketSign(token.Value)
	}
	for ; !endsClause(tokens.Peek()); tokens.Next() {
		value := tokens.Peek().Value
		if brackets == 0 && (value == "," || value == "->" || isAssignment(value) || bracketSign(value) < 0) {
			break
		}
		brackets += bracketSign(value)
	}
	return brackets == 0 || tokens.RawCursor() == from
}

func (p *parser) skipClause() {
	for !p.atClauseEnd() {
		p.tokens.Next()
	}
}

// skip adds the words of what is left out to the file's Skipped, but for those that are only called.
func (p *parser) skip(span Span) {
	scan := scanner{text: p.scanner.text[span.Start-p.scanner.base : span.End-p.scanner.base]}
	for before := word; !p.aborted; {
		if scan.skipSpace() {
			before = ending
		}
		if scan.exhausted() {
			return
		}
		start := scan.at
		kind := scan.scan()
		if isCall := before != word && scan.startsWith("("); kind == word && !isCall {
			p.file.Skipped[scan.text[start:scan.at]] = true
		}
		before = kind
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
	if p.mishaps++; !p.runaway && !p.scanner.swallowed {
		p.report(neverClosed(opening))
	}
	p.runaway, p.file.Garbled = true, true
}
