// Package phrase finds and spells the parts of messages: a count, a command line, the word that was meant.
package phrase

import (
	"fmt"
	"runtime"
	"strings"
)

// Plural gives a count and its noun.
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// Quote makes text one word for the shells of this system.
func Quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=:"
	switch windows := runtime.GOOS == "windows"; {
	case strings.Trim(text, plain) == "", windows && strings.Trim(text, plain+`\`) == "":
		return text
	case windows: // cmd knows no single quotes
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Flags gives a flag once for each of some values that is not "", each time behind a space.
func Flags(flag string, values ...string) string {
	var flags strings.Builder
	for _, value := range values {
		if value != "" {
			flags.WriteString(" " + flag + " " + Quote(value))
		}
	}
	return flags.String()
}
