package names

import (
	"strings"
	"unicode"
)

// Comment makes a user's text safe inside a comment, a docstring or Markdown's
// backquotes, in any target: one short line of letters, digits and harmless
// punctuation, with a question mark for all else.
func Comment(text string) string {
	const longest = 200
	var safe []rune
	for _, r := range text {
		if len(safe) == longest {
			return string(safe) + "..."
		}
		harmless := unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune(" _.,:;()[]=+-/'!", r)
		dashes := r == '-' && len(safe) > 0 && safe[len(safe)-1] == '-' // they would end an XML comment
		if !harmless || dashes {
			r = '?'
		}
		safe = append(safe, r)
	}
	return string(safe)
}
