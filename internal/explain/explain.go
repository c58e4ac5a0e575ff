// Package explain quotes what the manual says of a diagnostic's code or a kind of fault.
package explain

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	_ "github.com/formc/formc/docs" // sets manual.Pages
	"github.com/formc/formc/internal/manual"
	"github.com/formc/formc/internal/phrase"
)

// Codes gives all that [Code] knows, in order.
func Codes() []string { return slices.Sorted(maps.Keys(entries())) }

// Code gives plain text on a code, which may be given as it is printed, as in error[type], or with its whole line.
func Code(code string) (string, error) {
	if _, inner, found := strings.Cut(code, "["); found {
		code, _, _ = strings.Cut(inner, "]")
	}
	if text, found := entries()[code]; found {
		return text, nil
	}
	if meant, found := phrase.Closest(code, Codes()); found {
		return "", fmt.Errorf("there is no code %q; did you mean %s?", code, meant)
	}
	return "", fmt.Errorf("there is no code %q; the codes are %s", code, strings.Join(Codes(), ", "))
}

func entries() map[string]string {
	texts := map[string]string{}
	for _, part := range strings.Split(page("errors.md"), "\n## ")[1:] {
		sections := strings.Split(part, "\n### ")
		severity := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(sections[0])), "s")
		for _, section := range sections[1:] {
			title, body, _ := strings.Cut(section, "\n")
			code := strings.Trim(title, "`")
			texts[code] = fmt.Sprintf("%s[%s]\n\n%s", severity, code, plain(body))
		}
	}
	_, faults, _ := strings.Cut(page("language/tests.md"), "| kind | cause |")
	faults, _, _ = strings.Cut(faults, "\n\n")
	for _, row := range regexp.MustCompile("\n\\| `(.*?)` \\| (.*) \\|").FindAllStringSubmatch(faults, -1) {
		texts[row[1]] = fmt.Sprintf("fault[%s]\n\nA running game stops with this fault at %s.", row[1], row[2])
	}
	for _, row := range regexp.MustCompile("\n\\| `(\\w+\\[(.*?)\\])` \\| (.*) \\|").FindAllStringSubmatch(page("errors.md"), -1) {
		texts[row[2]] = row[1] + "\n\n" + plain(row[3])
	}
	return texts
}

func page(path string) string {
	content, _ := fs.ReadFile(manual.Pages, path) // it is embedded
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// plain indents the examples in Markdown, and leaves of its links their words.
func plain(markdown string) string {
	links := regexp.MustCompile(`\[([^]]*)\]\([^)]*\)`)
	var text strings.Builder
	inExample := false
	for line := range strings.Lines(markdown) {
		switch {
		case strings.HasPrefix(line, "```"):
			inExample = !inExample
		case inExample && line != "\n":
			text.WriteString("    " + line)
		default:
			text.WriteString(links.ReplaceAllString(line, "$1"))
		}
	}
	return strings.TrimSpace(text.String())
}
