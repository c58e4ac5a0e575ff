package checker_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/syntax"
)

// game is an example and a place in it.
type game struct {
	path, text string
	at         int
}

func games(tb testing.TB) *rapid.Generator[game] {
	if testing.Short() {
		tb.Skip("it checks the examples hundreds of times")
	}
	paths, _ := filepath.Glob("../../examples/*.form")
	var all []game
	for _, path := range append(paths, "../../examples/materials/forge.form") {
		all = append(all, game{path: path, text: read(tb, path)})
	}
	return rapid.Custom(func(t *rapid.T) game {
		g := all[rapid.IntRange(0, len(all)-1).Draw(t, "game")]
		g.at = place(t, g.text)
		return g
	})
}

// place draws an offset in a text. It scatters what rapid gives, which favours small numbers.
func place(t *rapid.T, text string) int {
	return int(rapid.Uint64().Draw(t, "place") * 0x9e3779b97f4a7c15 >> 33 % uint64(max(len(text), 1)))
}

func (g game) GoString() string { return g.path }

func (g game) line() int { return 1 + strings.Count(g.text[:g.at], "\n") }

// declaration gives the first and last lines of the one at the place.
func (g game) declaration() (first, last int) {
	source := syntax.NewSource(g.path, []byte(g.text), 0)
	file, _ := syntax.Parse(source)
	for _, decl := range file.Decls {
		if span := decl.Extent(); span.Start <= g.at && g.at < span.End {
			first, _ = source.Position(span.Start)
			last, _ = source.Position(span.End)
			return first, last
		}
	}
	return g.line(), g.line()
}

// errors checks the game with another text, and leaves out what is said of names that it no longer declares.
func (g game) errors(text string) []checker.Diagnostic {
	_, diagnostics := checker.Check(g.path, []byte(text), os.ReadFile)
	return slices.DeleteFunc(diagnostics, func(d checker.Diagnostic) bool {
		return d.Severity == checker.Warning || strings.HasPrefix(d.Message, "there is no ")
	})
}

func TestAMissingCharacterGivesFewErrorsNearIt(t *testing.T) {
	games := games(t)
	property.Check(t, func(t *rapid.T) {
		g := games.Draw(t, "game")
		if next := strings.IndexAny(g.text[g.at:], `{}()[]",:`); next >= 0 && rapid.Bool().Draw(t, "punctuation") {
			g.at += next
		}
		text := g.text[:g.at] + g.text[g.at+1:]
		if _, errs := syntax.Parse(syntax.NewSource(g.path, []byte(text), 0)); errs == nil || strings.Count(text, `"""`)%2 == 1 {
			return // which is code, and which is text, is anyone's guess
		}
		first, last := g.declaration()
		errors := g.errors(text)
		if len(errors) == 0 || len(errors) > 4 || errors[0].Line < first-1 || errors[len(errors)-1].Line > last {
			t.Fatalf("without the %q on line %d of %s: %v", g.text[g.at], g.line(), g.path, errors)
		}
	})
}

func TestAFileThatEndsTooSoonHasItsSyntaxErrorsAtTheEnd(t *testing.T) {
	games := games(t)
	property.Check(t, func(t *rapid.T) {
		g := games.Draw(t, "game")
		g.at = max(g.at, strings.Index(g.text, "\nform ")+len("\nf")) // comments alone are no Form
		first, _ := g.declaration()
		errors := slices.DeleteFunc(g.errors(g.text[:g.at]), func(d checker.Diagnostic) bool { return d.Code != "syntax" })
		if len(errors) > 3 || len(errors) > 0 && errors[0].Line < first {
			t.Fatalf("up to line %d of %s: %v", g.line(), g.path, errors)
		}
	})
}
