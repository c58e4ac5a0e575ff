// Package ledger lets a test hold facts to a file in frozen/, to which lines are only ever added.
package ledger

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

// Command records what is new.
const Command = "go test ./frozen ./cmd/formc -run Frozen -record"

// Recording is set by the flag -record.
var Recording = flag.Bool("record", false, "add what is new to the files in frozen/")

// Hold fails the test unless the facts are just the lines of a file. While [Recording] it
// adds the new ones, but only if none of the old ones is lost and the test has not failed.
func Hold(tb testing.TB, path string, facts []string) {
	tb.Helper()
	facts = slices.Compact(slices.Sorted(slices.Values(facts)))
	switch added := without(facts, recorded(tb, path)); {
	case !Keeps(tb, path, facts), added == nil:
	case !*Recording:
		tb.Errorf("%s lacks these. To promise them for ever, run: %s\n%s", path, Command, list("+ ", added))
	case !tb.Failed():
		if err := os.WriteFile(path, []byte(list("", facts)), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
}

// Keeps reports whether each line of a file is among the facts, and fails the test if not.
func Keeps(tb testing.TB, path string, facts []string) bool {
	tb.Helper()
	lines := recorded(tb, path)
	lost := without(lines, facts)
	if lost != nil {
		tb.Errorf("%s promises what is no longer true:\n%s%s", path, list("- ", lost), list("+ ", without(facts, lines)))
	}
	return lost == nil
}

func recorded(tb testing.TB, path string) []string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

func without(lines, others []string) (left []string) {
	others = slices.Sorted(slices.Values(others))
	for _, line := range lines {
		if _, found := slices.BinarySearch(others, line); !found {
			left = append(left, line)
		}
	}
	return left
}

func list(mark string, lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(mark + line + "\n")
	}
	return text.String()
}
