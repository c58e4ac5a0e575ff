package syntax

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
	"github.com/google/cel-go/common"
)

// screen pairs the brackets, and refuses what is too large for cel-go or is only a Form's syntax.
func (t *translation) screen() *Error {
	switch n := len(t.tokens); {
	case t.after.Value == "{":
		return notInCEL(t.after, "a rule has no braces", "its actions follow `do`; its CEL has no maps, and builds a struct as in `Stats(2, 0.5)`")
	case n == 0:
		return expected("an expression in CEL", t.after)
	case n > maxCELTokens || t.span(0, n-1).End-t.span(0, n-1).Start > maxCELBytes:
		return &Error{Code: codeLimit, Span: t.span(0, 0), Message: fmt.Sprintf("this expression has more than %d tokens or 64 KiB", maxCELTokens), Hint: "split the rule"}
	}
	t.partner = make([]int, len(t.tokens))
	var open []int
	for i := range t.tokens {
		inner := -1
		if len(open) > 0 {
			inner = open[len(open)-1]
		}
		if err := t.formOnly(i, inner); err != nil {
			return err
		}
		switch t.partner[i] = -1; bracketSign(t.tokens[i].Value) {
		case 1:
			if open = append(open, i); len(open) > maxCELNesting {
				return &Error{Code: codeLimit, Span: t.span(i, i), Message: fmt.Sprintf("this is nested more than %d deep", maxCELNesting), Hint: "split the rule"}
			}
		case -1:
			if inner >= 0 {
				t.partner[inner], open = i, open[:len(open)-1]
			}
		}
	}
	if len(open) > 0 {
		return errorAt(t.span(open[0], open[0]), "this `%s` is never closed", t.tokens[open[0]].Value)
	}
	return nil
}

func notInCEL(token *lexer.Token, message, hint string) *Error {
	return &Error{Code: codeSyntax, Span: spanOf(token), Message: message, Hint: hint}
}

var (
	durationPattern = regexp.MustCompile(`^[\d_.]+m?s$`)
	celDigits       = regexp.MustCompile(`^(?:(?:0x[[:xdigit:]]+|\d+)[uU]?|\d*\.?\d+(?:[eE][+-]?\d+)?)$`)
)

// formOnly explains a token that CEL does not have, or not there. inner is the bracket around it, or -1.
func (t *translation) formOnly(i, inner int) *Error {
	token := &t.tokens[i]
	lacks := func(what, hint string) *Error { return notInCEL(token, "this is CEL, which has no "+what, hint) }
	switch value := token.Value; {
	case token.Type == number && durationPattern.MatchString(value):
		return lacks("durations such as "+quote(value), "count ticks, as in `2 * rate`, or name it outside the script: `const DELAY = "+value+"`")
	case token.Type == number && !celDigits.MatchString(value):
		return lacks("numbers like "+quote(value), "its numbers look like `1000`, `0.5`, `1e3` and `0xff`")
	case token.Type == color:
		return lacks("colors", "write `rgb(r, g, b)`, or name it outside the script: `const INK = "+value+"`")
	case value == "..<" || value == "..=" || value == "..":
		return lacks("ranges", "compare with both ends, as in `0 <= n && n < 5`, or list the members: `[0, 1, 2]`")
	case value == "&" || value == "|" || value == "^" || value == "~" || value == "<<" || value == ">>":
		return lacks("bit operators", "for `bool`s write `&&`, `||` or `!=`; work on bits in an action or a system")
	case value == ":" && i == inner+2 && inner >= 0 || value == ":" && i > 2 && t.tokens[i-2].Value == ",":
		return notInCEL(&t.tokens[i-1], "this is CEL, which has no named arguments", "give them in order, without their names")
	case value == "," && inner > 0 && t.tokens[inner].Value == "[" && endsOperand(&t.tokens[inner-1]):
		return lacks("`grid[x, y]`", "write `grid[ivec2(x, y)]`")
	case value == ")" && i > 0 && t.tokens[i-1].Value == ",":
		return notInCEL(&t.tokens[i-1], "this is CEL, which has no comma after a call's last argument", "remove it")
	case value == "spawn" && i+1 < len(t.tokens) && t.tokens[i+1].Type == word:
		return &Error{Code: codeScriptAction, Span: spanOf(token), Message: "a script changes the state only by calling an action", Hint: "spawn the entity in the action"}
	case value == "{":
		return notInCEL(token, "a Form's CEL has no maps or messages", "build a struct as in `Stats(2, 0.5)`")
	case token.Type == illegal && value != "" && value[0] == '\'':
		return errorAt(spanOf(token), "this string does not end on its line")
	case token.Type == illegal:
		return explainIllegal(token)
	}
	return nil
}

func endsOperand(token *lexer.Token) bool {
	return token.Type != symbol && token.Value != "in" || token.Value == ")" || token.Value == "]"
}

// explain words one of cel-go's errors, which speak of its own grammar.
func (t *translation) explain(problem *common.Error) *Error {
	offset, _ := common.NewTextSource(t.text).LocationOffset(problem.Location)
	token := &t.tokens[t.tokenAt(offset)]
	switch message := problem.Message; {
	case strings.Contains(message, "<EOF>'"):
		return expected("the rest of the expression", t.after)
	case strings.Contains(message, "invalid") && token.Type != text:
		return errorAt(spanOf(token), "this number is too large")
	case token.Type == text && !strings.Contains(message, "input"):
		return errorAt(spanOf(token), "this string has an escape that CEL does not know")
	}
	err := errorAt(spanOf(token), "this is CEL, and %s cannot stand here", describe(token))
	err.Hint = foreignHints[token.Value]
	switch token.Value {
	case "then", "->":
		err.Hint = "a rule's actions follow `do`"
	case "+":
		err.Hint = "a `+` stands only between two operands"
	case "?":
		err.Hint = "a `?:` between another's `?` and `:` needs parentheses, and there are no optional values"
	case "-", "!":
		err.Hint = "one prefix operator on another needs parentheses"
	}
	return err
}
