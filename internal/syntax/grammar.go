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

// clause holds the tokens of one clause for participle. Its cursors come only with a new slice of
// tokens, which for every clause would be a third of all garbage, so one is made and overwritten.
type clause struct {
	lexer.PeekingLexer
	room []lexer.Token
}

// blanks is a lexer that gives so many tokens before its EOF.
type blanks int

func (b *blanks) Next() (lexer.Token, error) {
	if *b--; *b < 0 {
		return lexer.Token{Type: lexer.EOF}, nil
	}
	return lexer.Token{}, nil
}

// longClause is the number of tokens from which a clause is measured before it gets more room.
const longClause = 4096

// read replaces the tokens with those of the scanner's next clause.
func (c *clause) read(s *scanner) *Error {
	for n := 0; ; n++ {
		if n == len(c.room) {
			size := max(8, 2*n)
			if n >= longClause {
				rest, err := s.countRest()
				if err != nil {
					return err
				}
				size = n + rest
			}
			larger, _ := lexer.Upgrade(new(blanks(size - 1))) // blanks cannot fail
			old := c.room
			c.PeekingLexer, c.room = *larger, larger.Range(0, lexer.RawCursor(size))
			copy(c.room, old)
		}
		var err *Error
		if c.room[n], err = s.next(); err != nil || c.room[n].EOF() {
			c.LoadCheckpoint(lexer.Checkpoint{})
			return err
		}
		if s.witness != nil {
			s.witness(c.room[n])
		}
	}
}

// grammars holds a *participle.Parser for each node type that has been met. A grammar for each
// clause, chosen by its first word, never backtracks and starts quickly.
var grammars, lenientGrammars sync.Map

func grammar[T any](all *sync.Map, expr func(*lexer.PeekingLexer) (Expr, error), typ func(*lexer.PeekingLexer) (Type, error)) *participle.Parser[T] {
	built, ok := all.Load(reflect.TypeFor[T]())
	if !ok {
		built = participle.MustBuild[T](
			participle.Lexer(vocabulary{}),
			participle.UseLookahead(0),
			participle.ParseTypeWith(expr),
			participle.ParseTypeWith(typ),
		)
		all.Store(reflect.TypeFor[T](), built)
	}
	return built.(*participle.Parser[T])
}

// head parses the part of a T that stands before its block.
func head[T any](p *parser) *T {
	start, trailing := p.tokens.MakeCheckpoint(), participle.AllowTrailing(true)
	node, err := grammar[T](&grammars, parseExpr, parseType).ParseFromLexer(p.tokens, trailing)
	if err == nil {
		return node
	}
	p.tokens.LoadCheckpoint(start)
	node, worse := grammar[T](&lenientGrammars, leniently(parseExpr), leniently(parseType)).ParseFromLexer(p.tokens, trailing)
	if worse != nil {
		p.fail(err)
	} else {
		p.stumble(err)
	}
	return node
}
