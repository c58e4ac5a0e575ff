package syntax

import (
	"slices"

	"github.com/formc/formc/internal/phrase"
)

func (p *parser) block() *Block {
	if !p.open() {
		end := Span{p.lastEnd() - 1, p.lastEnd()}
		return &Block{end, []Stmt{&Broken{Span: end}}}
	}
	stmts, span := p.braces(statements, p.statement)
	return &Block{span, stmts}
}

func (p *parser) statement() Node {
	switch keyword := p.keyword(); keyword {
	case "let", "var", "const":
		return head[Variable](p)
	case "if":
		return p.ifStatement()
	case "match":
		return p.matchStatement()
	case "for", "parallel":
		loop := head[For](p)
		loop.Body = p.block()
		return loop
	case "while":
		loop := head[While](p)
		loop.Body = p.block()
		return loop
	case "send":
		return head[Send](p)
	case "node":
		return p.sceneNode()
	case "click":
		if second(p.tokens).Type == word {
			return head[Click](p)
		}
	case "trace":
		p.next()
		return p.trace()
	case "break", "continue":
		p.next()
		return &Command{Keyword: keyword}
	case "return", "step", "assert", "expect", "despawn", "raise", "emit":
		if p.next(); p.atClauseEnd() && (keyword == "return" || keyword == "step") {
			return &Command{Keyword: keyword}
		}
		return &Command{Keyword: keyword, Operand: p.expr()}
	}
	return p.simpleStatement()
}

func (p *parser) expr() Expr {
	start := p.tokens.RawCursor()
	expr, err := parseExpr(p.tokens)
	if err != nil && passRest(p.tokens, start) {
		p.stumble(err)
	} else if err != nil {
		p.fail(err)
	}
	return expr
}

func isAssignment(operator string) bool {
	switch operator {
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		return true
	}
	return false
}

// simpleStatement parses an expression, or `place = value` and its kin.
func (p *parser) simpleStatement() Node {
	if first := p.peek(); first.Value == "else" {
		p.fail(errorAt(spanOf(first), "this `else` follows no `if`"))
		return nil
	}
	left := p.expr()
	if isAssignment(p.tokens.Peek().Value) {
		return &Assign{Place: left, Operator: nameOf(p.next()), Value: p.expr()}
	}
	if name, ok := left.(*Name); ok && p.damage != lost && p.blockFollows() {
		p.fail(p.notAStatement(name))
	}
	return &Evaluate{Value: left}
}

var statementKeywords = []string{
	"let", "var", "const", "if", "match", "for", "while", "send", "trace", "return", "step", "assert", "expect", "despawn",
	"spawn", "raise", "emit", "node", "click",
}

// notAStatement explains a name that is followed by something other than an operator.
func (p *parser) notAStatement(name *Name) *Error {
	if after := p.tokens.Peek(); after.Type == illegal {
		return explainIllegal(after)
	} else if after.Value == ":" {
		return errorAt(name.Span, "a variable needs `let` or `var`").withHint("write `var %s: …`", name.Text).instead("var " + name.Text)
	}
	err := errorAt(name.Span, "expected a statement, found %s", quote(name.Text))
	if slices.Contains(declarationKeywords, name.Text) {
		return err.withHint("`%s` starts a declaration, which cannot stand among statements", name.Text)
	}
	if meant, ok := phrase.Closest(name.Text, statementKeywords); ok {
		return err.withHint("did you mean `%s`?", meant).instead(meant)
	}
	err.Hint = foreignHints[name.Text]
	return err
}

// ifStatement parses `if c { … } else if d { … } else { … }`.
func (p *parser) ifStatement() Node {
	stmt := &If{}
	for p.accept("if") {
		stmt.Branches = append(stmt.Branches, Branch{p.expr(), p.block()})
		if len(stmt.Branches) > maxChain {
			p.report(tooLong(spanOf(p.peek())))
		}
		if !p.elseFollows() {
			return stmt
		}
	}
	stmt.Else = p.block()
	return stmt
}

// elseFollows takes an `else`, on this line or a later one, if there is one.
func (p *parser) elseFollows() bool {
	p.skipEndings()
	return p.accept("else")
}

// matchStatement parses `match v { case a, b { … } else { … } }`.
func (p *parser) matchStatement() Node {
	match := head[Match](p)
	if !p.blockFollows() {
		match.Else = p.block() // which reports that, and stands for the arms
		return match
	}
	arms, _ := p.braces(parts, func() Node {
		if token := p.peek(); match.Else != nil {
			p.fail(errorAt(spanOf(token), "nothing can follow the `else` of a `match`"))
		}
		if p.accept("else") {
			match.Else = p.block()
			return match.Else
		}
		if token := p.peek(); token.Value != "case" {
			p.fail(expected("`case` or `else`", token))
			return p.block()
		}
		arm := head[Case](p)
		arm.Body = p.block()
		return arm
	})
	for _, arm := range arms {
		switch arm := arm.(type) {
		case *Case:
			match.Cases = append(match.Cases, arm)
		case *Broken:
			p.damage = lost
		}
	}
	return match
}

func (p *parser) trace() Node {
	trace, err := parseTrace(p.tokens.Peek())
	if trace == nil {
		p.fail(err)
		return nil
	}
	if p.next(); err != nil {
		p.stumble(err)
	}
	return trace
}
