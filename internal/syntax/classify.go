package syntax

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
)

func classify(rest string) (kind lexer.TokenType, length int) {
	switch first := rest[0]; {
	case isDigit(first):
		return number, numberLength(rest)
	case first == '"':
		return classifyString(rest, true)
	case first == ';':
		return ending, 1
	case first == '#':
		if length = 1 + wordLength(rest[1:]); colorPattern.MatchString(rest[:length]) {
			return color, length
		}
		return illegal, length
	case strings.HasPrefix(rest, "/*"):
		return illegal, len(rest)
	}
	if length = wordLength(rest); length > 0 {
		return classifyWord(rest[:length]), length
	}
	return classifySymbol(rest)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func wordLength(rest string) int {
	for i, r := range rest {
		plain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
		if !plain && (r < utf8.RuneSelf || !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)) {
			return i
		}
	}
	return len(rest)
}

func classifyWord(value string) lexer.TokenType {
	switch value {
	case "if", "else", "for", "in", "while", "match", "return", "break", "continue", "let", "var", "true", "false", "none", "self":
		return reserved
	}
	if first, _ := utf8.DecodeRuneInString(value); first != '_' && !unicode.IsLetter(first) {
		return illegal
	}
	return word
}

// numberLength takes in any letters that touch the digits, for parseNumber to judge.
func numberLength(rest string) int {
	length := wordLength(rest)
	if length+1 < len(rest) && rest[length] == '.' && isDigit(rest[length+1]) {
		length += 1 + wordLength(rest[length+1:])
	}
	if scaled := strings.TrimLeft(rest[:length], "0123456789_."); (scaled == "e" || scaled == "E") &&
		length+1 < len(rest) && (rest[length] == '-' || rest[length] == '+') && isDigit(rest[length+1]) {
		length += 1 + wordLength(rest[length+1:])
	}
	return length
}

// classifyString measures a string, in whose holes there may be strings that have no such holes.
func classifyString(rest string, holes bool) (kind lexer.TokenType, length int) {
	if strings.HasPrefix(rest, `"""`) {
		if end := strings.Index(rest[3:], `"""`); end >= 0 {
			return text, end + 6
		}
		return illegal, len(rest)
	}
	escaped := false
	for i := 1; i < len(rest) && rest[i] != '\n'; i++ {
		if rest[i] == '"' && !escaped {
			return text, i + 1
		} else if rest[i] == '{' && !escaped && holes {
			i += max(quotingHoleLength(rest[i:])-1, 0)
		}
		escaped = !escaped && rest[i] == '\\'
	}
	return illegal, lineLength(rest)
}

var statementEnd = regexp.MustCompile(`^[ \t]*([\n;})]|//)`)

func classifySymbol(rest string) (kind lexer.TokenType, length int) {
	if after, found := strings.CutPrefix(rest, "--"); found && statementEnd.MatchString(after) {
		return illegal, 2 // as two minus signs, `n--` would run on into the next line
	}
	for length = min(3, len(rest)); length > 0; length-- {
		switch rest[:length] {
		case "..<", "..=", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->",
			"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
			"+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "=", "?", ":", ",", ".",
			"(", ")", "[", "]", "{", "}":
			return symbol, length
		case "...", "..", "++", ":=", "===", "!==":
			return illegal, length
		}
	}
	_, length = utf8.DecodeRuneInString(rest)
	return illegal, length
}

// firstJunk returns the offset of the first byte that no text file holds, or -1.
func firstJunk(content string) int {
	if utf8.ValidString(content) {
		return strings.IndexByte(content, 0)
	}
	for i, r := range content {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(content[i:], "\ufffd") {
			return i
		}
	}
	return -1
}
