package syntax

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

const (
	// MaxNesting is how deep blocks, brackets, prefix operators and types may nest.
	MaxNesting = 200
	// maxChain bounds a run of operators or of `else if`s, and so the height of the tree.
	maxChain = 100_000
	// maxClause bounds the tokens of a clause, which are all in memory at once.
	maxClause = 1_000_000
	// maxErrors is where parsing stops: what follows so many errors is no Form.
	maxErrors = 100
)

// The codes of errors.
const (
	codeSyntax       = "syntax"
	codeLimit        = "limit"
	codeScriptAction = "script-action"
)

// Error is text that is not in the language.
type Error struct {
	Code    string // "syntax", "limit" or "script-action"
	Span    Span
	Message string
	Hint    string   // may be empty
	Instead []string // any of which mends it, in the place of the span
}

func (e *Error) Error() string { return e.Message }

func errorAt(span Span, format string, args ...any) *Error {
	return &Error{Code: codeSyntax, Span: span, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) withHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) instead(texts ...string) *Error {
	e.Instead = texts
	return e
}

func tooDeep(span Span) *Error {
	return &Error{Code: codeLimit, Span: span, Message: fmt.Sprintf("this is nested more than %d deep", MaxNesting), Hint: "give the inner parts names"}
}

func tooLong(span Span) *Error {
	return &Error{Code: codeLimit, Span: span, Message: fmt.Sprintf("this chain has more than %d links", maxChain), Hint: "split it, or use a loop or a table"}
}

func tooMany(span Span) *Error {
	return &Error{Code: codeLimit, Span: span, Message: fmt.Sprintf("this clause has more than %d tokens", maxClause), Hint: "split it, or read a level from a file"}
}

func neverClosed(opening Span) *Error {
	return errorAt(opening, "this `{` is never closed").withHint("a `}` is missing in or after this block")
}

func closesNothing(closing Span) *Error { return errorAt(closing, "this `}` closes nothing") }

// expected says that token stands where something else should.
func expected(what string, token *lexer.Token) *Error {
	if token.Type == illegal {
		return explainIllegal(token)
	}
	err := errorAt(spanOf(token), "expected %s, found %s", what, describe(token))
	if token.Type == reserved && what == "a name" {
		return err.withHint("`%s` is a reserved word", token.Value)
	}
	err.Hint = foreignHints[token.Value]
	if ours, ok := foreignOperators[token.Value]; ok && (token.Value != "=" || what == "`{`") {
		return err.instead(ours)
	}
	return err
}

var foreignOperators = map[string]string{"=": "==", "and": "&&", "or": "||", "elif": "else if"}

// foreignHints answers habits from other languages.
var foreignHints = map[string]string{
	"=":    "to compare, write `==`",
	";":    "inside brackets only commas separate; an array of zeros is `var xs: [3]int`",
	"and":  "write `&&`",
	"or":   "write `||`",
	"elif": "write `else if`",
	"->":   "`->` names a transition's target; a function's result type follows a `:`",
	"as":   "convert with `int(x)` or `fixed(x)`",
	"then": "a block in braces follows the condition",
}

func describe(token *lexer.Token) string {
	switch {
	case token.EOF() || token.Type == ending && token.Value == "":
		return "the end of the line"
	case token.Type == text:
		return "a string"
	}
	return quote(token.Value)
}

// quote sets a piece of source off in a message, and shortens a long one.
func quote(source string) string {
	if utf8.RuneCountInString(source) > 40 {
		return fmt.Sprintf("`%.40s…`", source)
	}
	return "`" + source + "`"
}

func explainIllegal(token *lexer.Token) *Error {
	span, value := spanOf(token), token.Value
	first, _ := utf8.DecodeRuneInString(value)
	switch {
	case value == "":
		return errorAt(span, "a line cannot start with an operator").
			withHint("a newline ends the clause, so put the operator at the end of the line before")
	case value == ".." || value == "...":
		return errorAt(span, "`%s` does not say whether the range includes its end", value).
			withHint("write `a..<b` to leave `b` out, or `a..=b` to include it").instead("..<", "..=")
	case value == "++" || value == "--":
		return errorAt(span, "there is no `%s`", value).withHint("write `%c= 1`", first).instead(" " + value[:1] + "= 1")
	case value == ":=":
		return errorAt(span, "there is no `:=`").withHint("declare with `let x = …` or `var x = …`")
	case value == "===" || value == "!==":
		return errorAt(span, "there is no `%s`", value).withHint("write `%s`", value[:2]).instead(value[:2])
	case strings.HasPrefix(value, "/*"):
		return errorAt(Span{span.Start, span.Start + 2}, "this comment never ends").withHint("close it with `*/`")
	case strings.HasPrefix(value, `"""`):
		return errorAt(Span{span.Start, span.Start + 3}, "this text never ends").withHint("close it with `\"\"\"`")
	case first == '"':
		return errorAt(span, "this string does not end on its line").
			withHint("close it with `\"`, or use `\"\"\"` for several lines")
	case strings.ContainsRune("'`‘’“”„", first):
		return errorAt(span, "unexpected character `%c`", first).withHint("strings stand in straight double quotes")
	case unicode.In(first, unicode.Zs, unicode.Cf):
		return errorAt(span, "unexpected character %U, which cannot be seen", first).withHint("put a plain space in its place")
	case first == '#':
		return errorAt(span, "%s is not a color", quote(value)).
			withHint("a color is `#rrggbb` or `#rrggbbaa`; a comment starts with `//`")
	}
	return errorAt(span, "unexpected character %#U", first)
}

var firstLiteral = regexp.MustCompile(`\(expected \(*"([^"]+)"`)

// reword turns participle's errors into ours.
func reword(err error) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	mismatch, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok {
		return errorAt(Span{}, "%v", err)
	}
	if match := firstLiteral.FindStringSubmatch(mismatch.Message()); match != nil {
		return expected(quote(match[1]), &mismatch.Unexpected)
	}
	return expected("something else", &mismatch.Unexpected)
}
