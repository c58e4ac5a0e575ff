package syntax

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"
)

// Template is a string cut at its holes, as in "hp {hp:03}". Holes[i] stands between Texts[i]
// and Texts[i+1].
type Template struct {
	Texts []string
	Holes []Hole
}

// Hole is `{value}` or `{value:format}`.
type Hole struct {
	Value  Expr
	Format *Name // what follows the colon, whatever it is; may be nil
}

// HasHoles reports whether a string of this source has any. Text in triple quotes has none.
func (s *Source) HasHoles(literal *String) bool {
	written := s.Slice(literal.Span)
	return strings.HasPrefix(written, `"`) && !strings.HasPrefix(written, `"""`) && holeStart(written) < len(written)
}

// Template cuts a string of this source at its holes.
// After an error in a hole, the template ends with that hole; after another it is nil.
func (s *Source) Template(literal *String) (*Template, *Error) {
	if !s.HasHoles(literal) {
		return &Template{Texts: []string{literal.Value}}, nil
	}
	template, err := parseTemplate(s.Slice(literal.Span), literal.Start)
	if err != nil {
		return template, reword(err)
	}
	return template, nil
}

// parseTemplate reads a string in quotes, which stands at offset.
func parseTemplate(written string, offset int) (*Template, error) {
	template := &Template{}
	raw, offset := written[1:len(written)-1], offset+1
	for {
		start := holeStart(raw)
		part, err := unescape(raw[:start], offset)
		if err != nil {
			return nil, err
		}
		if template.Texts = append(template.Texts, part); start == len(raw) {
			return template, nil
		}
		hole, end, err := parseHole(raw[start+1:], offset+start+1)
		if err != nil {
			own := reword(err)
			if own.Hint == "" {
				own.Hint = "a value stands between `{` and `}`; for a brace itself, write `\\{`"
			}
			template.Holes, template.Texts = append(template.Holes, hole), append(template.Texts, "")
			return template, own
		}
		template.Holes = append(template.Holes, hole)
		raw, offset = raw[end-offset:], end
	}
}

func holeStart(raw string) int {
	for i := 0; i < len(raw); i++ {
		switch raw[i] {
		case '\\':
			i++
		case '{':
			return i
		}
	}
	return len(raw)
}

var spareClauses = sync.Pool{New: func() any { return &clause{} }}

// parseHole reads `value}` or `value:format}` from raw, which stands at offset, and returns the
// offset after it.
func parseHole(raw string, offset int) (hole Hole, end int, err error) {
	tokens := spareClauses.Get().(*clause)
	defer spareClauses.Put(tokens)
	if err := tokens.read(&scanner{text: raw, base: offset}); err != nil {
		return Hole{Value: &Broken{Span: err.Span}}, 0, err
	}
	if hole.Value, err = parseExpr(&tokens.PeekingLexer); err != nil {
		return hole, 0, err
	}
	end = spanOf(tokens.Peek()).End
	switch format, _, closed := strings.Cut(raw[end-offset:], "}"); {
	case tokens.Peek().Value == "}":
		return hole, end, nil
	case tokens.Peek().Value == ":" && closed:
		hole.Format = &Name{Span{end, end + len(format)}, format}
		return hole, end + len(format) + 1, nil
	}
	return hole, 0, expected("`}`", tokens.Peek())
}

// maxQuotingHole bounds a hole that has strings in it, and so how far the lexer looks ahead.
const maxQuotingHole = 500

// quotingHoleLength measures a hole such as `{won ? "yes" : "no"}` at the start of rest, so that
// its quotes do not end the string around it. It gives 0 for anything else, such as the `{` of
// `"{", "}"`: in a hole, a string follows an operator or a bracket.
func quotingHoleLength(rest string) int {
	rest = rest[:min(len(rest), maxQuotingHole)]
	quotes := false
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\n', '{', '\\':
			return 0
		case '}':
			if quotes {
				return i + 1
			}
			return 0
		case '"':
			before := strings.TrimRight(rest[:i], " ")
			kind, length := classifyString(rest[i:], false)
			if kind != text || !strings.Contains("?:=,([", before[len(before)-1:]) {
				return 0
			}
			quotes, i = true, i+length-1
		}
	}
	return 0
}

// parseTrace cuts the string of a `trace` at its holes. It may give a trace beside an error.
func parseTrace(token *lexer.Token) (*Trace, error) {
	if token.Type != text || strings.HasPrefix(token.Value, `"""`) {
		return nil, expected("a string on one line", token).withHint(`write it as trace "hp {hp}"`)
	}
	template, err := parseTemplate(token.Value, token.Pos.Offset)
	if template == nil {
		return nil, err
	}
	trace := &Trace{Texts: template.Texts}
	for _, hole := range template.Holes {
		if hole.Format != nil && err == nil {
			return nil, errorAt(hole.Format.Span, "a `trace` prints values in full, and takes no format")
		}
		trace.Holes = append(trace.Holes, hole.Value)
	}
	return trace, err
}
