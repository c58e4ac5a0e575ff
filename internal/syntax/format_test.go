package syntax_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/syntax"
)

type fataler interface {
	Fatalf(format string, args ...any)
}

func format(t fataler, text string) string {
	formatted, errs := syntax.Format(syntax.NewSource("test.form", []byte(text), 1000))
	if errs != nil {
		t.Fatalf("%v in\n%s", errs[0], text)
	}
	return formatted
}

func layouts(tb testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/layouts.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	return archive.Files
}

func TestLayouts(t *testing.T) {
	for _, file := range layouts(t) {
		before, want, _ := strings.Cut(string(file.Data), "=>\n")
		if got := format(t, before); got != want || format(t, want) != want {
			t.Errorf("%s gives\n%s\nand then\n%s", file.Name, got, format(t, got))
		}
	}
}

// roomy matches what may have any space around it, and the text and comments in which it may not.
var roomy = regexp.MustCompile(`"""(?s:.*?)"""|".*"|'.*'|//.*|/\*(?s:.*?)\*/|[ \n,)\]]`)

func TestSpaceChangesNeitherTheLayoutNorTheFingerprints(t *testing.T) {
	generators := []func(uint64) string{generate.Form, generate.Layered, generate.Strict, generate.Chart, generate.Parallel}
	for seed := range uint64(len(generators)) {
		text := generators[seed](seed)
		before, after := formtest.Source(t, text), formtest.Source(t, format(t, text))
		if before.RulesFingerprint() != after.RulesFingerprint() || before.LayoutFingerprint() != after.LayoutFingerprint() {
			t.Errorf("formatting changes a fingerprint of\n%s", text)
		}
	}
	files := layouts(t)
	property.Check(t, func(t *rapid.T) {
		_, want, _ := strings.Cut(string(rapid.SampledFrom(files).Draw(t, "file").Data), "=>\n")
		pad := rapid.SampledFrom([]string{"", "", " ", "\t", "   "})
		spread := roomy.ReplaceAllStringFunc(want, func(found string) string {
			if len(found) > 1 {
				return found
			}
			return pad.Draw(t, "before") + found + pad.Draw(t, "after")
		})
		if got := format(t, "\ufeff"+strings.ReplaceAll(spread, "\n", "\r\n")); got != want {
			t.Fatalf("%s\ngives\n%s", spread, got)
		}
	})
}

func FuzzFormat(f *testing.F) {
	for _, file := range layouts(f) {
		before, _, _ := strings.Cut(string(file.Data), "=>\n")
		f.Add(before)
	}
	f.Fuzz(func(t *testing.T, text string) { formatIsSound(t, text) })
}

// formatIsSound demands that a layout is final, and has the tree and the comments of its text.
func formatIsSound(t fataler, text string) {
	formatted, errs := syntax.Format(syntax.NewSource("test.form", []byte(text), 0))
	if errs != nil {
		return
	}
	if again := format(t, formatted); again != formatted {
		t.Fatalf("%q becomes\n%q and then\n%q", text, formatted, again)
	}
	if before, after := meaning(text), meaning(formatted); before != after {
		t.Fatalf("%q has the tree\n%s\nand not\n%s", formatted, after, before)
	}
}

func TestCommentsAndBreaksMayStandAnywhere(t *testing.T) {
	files, fillers := layouts(t), []string{"/* a */", " // b\n", "\n", "\n\n\n", ";", "/* c\n */", "\n// d\n"}
	property.Check(t, func(t *rapid.T) {
		_, text, _ := strings.Cut(string(rapid.SampledFrom(files).Draw(t, "file").Data), "=>\n")
		for range 8 {
			at := rapid.IntRange(0, len(text)).Draw(t, "place")
			filled := text[:at] + rapid.SampledFrom(fillers).Draw(t, "filler") + text[at:]
			if _, errs := syntax.Parse(syntax.NewSource("test.form", []byte(filled), 0)); errs == nil {
				text = filled
			}
		}
		formatIsSound(t, text)
	})
}
