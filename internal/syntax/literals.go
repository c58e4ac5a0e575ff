package syntax

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"
)

// Parse reads a name. It is here for participle.
func (n *Name) Parse(tokens *lexer.PeekingLexer) error {
	if tokens.Peek().Type != word {
		return expected("a name", tokens.Peek())
	}
	*n = nameOf(tokens.Next())
	return nil
}

// nameOf composes accents, so that names that look alike are equal.
func nameOf(token *lexer.Token) Name { return Name{spanOf(token), norm.NFC.String(token.Value)} }

// Parse reads a string. It is here for participle.
func (s *String) Parse(tokens *lexer.PeekingLexer) (err error) {
	if tokens.Peek().Type != text {
		return expected("a string", tokens.Peek())
	}
	token := tokens.Next()
	s.Span = spanOf(token)
	if raw, ok := strings.CutPrefix(token.Value, `"""`); ok {
		s.Value = strings.TrimSuffix(raw, `"""`)
		return nil
	}
	s.Value, err = unescape(token.Value[1:len(token.Value)-1], s.Start+1)
	return err
}

var escapes = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', '"': '"', '\'': '\'', '\\': '\\', '{': '{', '}': '}'}

// unescape resolves the backslashes in raw, which stands at offset.
func unescape(raw string, offset int) (string, error) {
	if !strings.Contains(raw, `\`) {
		return raw, nil
	}
	var value strings.Builder
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '\\' && i+1 < len(raw) {
			if c = escapes[raw[i+1]]; c == 0 {
				return "", errorAt(Span{offset + i, offset + i + 1}, "unknown escape in a string").
					withHint(`the escapes are \n \t \r \" \' \\ \{ and \}`)
			}
			i++
		}
		value.WriteByte(c)
	}
	return value.String(), nil
}

var (
	decimalPattern = regexp.MustCompile(`^(\d+(?:_\d+)*)(?:\.(\d+(?:_\d+)*))?(?:(s|ms)|[eE]([+-]?\d+))?$`)
	patternPattern = regexp.MustCompile(`^0(?:[xX](?:_?[[:xdigit:]])+|[bB](?:_?[01])+)$`)
)

func parseNumber(token *lexer.Token) (Expr, error) {
	span, value := spanOf(token), token.Value
	digits := func(s string) string { return strings.ReplaceAll(s, "_", "") }
	if whole, fraction, _ := strings.Cut(value, "."); allDigits(whole) && allDigits(fraction) { // most numbers, so spare them the patterns
		return &Number{Span: span, Base: 10, Whole: whole, Fraction: fraction}, nil
	}
	if parts := decimalPattern.FindStringSubmatch(value); parts != nil {
		n := &Number{Span: span, Base: 10, Whole: digits(parts[1]), Fraction: digits(parts[2]), Unit: parts[3]}
		if parts[4] != "" {
			exponent, _ := strconv.ParseInt(parts[4], 10, 30) // it saturates, far past any number
			n.Fraction, n.Exponent = cmp.Or(n.Fraction, "0"), int(exponent)
		}
		return n, nil
	}
	if !patternPattern.MatchString(value) {
		return nil, errorAt(span, "%s is not a number", quote(value)).
			withHint("numbers look like `42`, `1_000`, `0.5`, `1e-3`, `0xff`, `0b101`, `1.5s` and `200ms`")
	}
	if value[1] == 'b' || value[1] == 'B' {
		return &Number{Span: span, Base: 2, Whole: digits(value[2:])}, nil
	}
	return &Number{Span: span, Base: 16, Whole: digits(value[2:])}, nil
}

func allDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

func parseColor(token *lexer.Token) (Expr, error) {
	rgba, err := strconv.ParseUint((token.Value + "ff")[1:9], 16, 32)
	return &Color{spanOf(token), uint32(rgba)}, err
}
