package graph

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// lineLength is in the cells of a font of fixed width.
const lineLength = 34

// wrap breaks a text into lines, between words where it can, and cuts a very long one short.
func wrap(text string) (lines []string) {
	const mostLines = 12
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && cells(line)+1+cells(word) <= lineLength {
			line += " "
		} else if line != "" {
			lines, line = append(lines, line), ""
		}
		for _, r := range word {
			if utf8.RuneCountInString(line) >= 2*lineLength {
				lines, line = append(lines, line), ""
			}
			if line += string(r); len(lines) >= mostLines {
				return append(lines, "…")
			}
		}
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}
