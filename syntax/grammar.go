package syntax

import (
	"errors"
	"io"
	"reflect"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// vocabulary tells participle the kinds of token that the tags on the nodes mention.
type vocabulary struct{}

func (vocabulary) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "Word": word, "Text": text}
}

func (vocabulary) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// grammars holds a *participle.Parser for each node type that has been met. A grammar for each
// clause, chosen by its first word, never backtracks and starts quickly.
var grammars sync.Map

func grammar[T any]() *participle.Parser[T] {
	built, ok := grammars.Load(reflect.TypeFor[T]())
	if !ok {
		built = participle.MustBuild[T](
			participle.Lexer(vocabulary{}),
			participle.UseLookahead(0),
			participle.ParseTypeWith(parseExpr),
			participle.ParseTypeWith(parseType),
		)
		grammars.Store(reflect.TypeFor[T](), built)
	}
	return built.(*participle.Parser[T])
}

// head parses the part of a T that stands before its block.
func head[T any](p *parser) *T {
	node, err := grammar[T]().ParseFromLexer(p.tokens, participle.AllowTrailing(true))
	if err != nil {
		p.fail(err)
	}
	return node
}
