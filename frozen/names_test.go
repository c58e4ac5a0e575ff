package frozen

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/device"
	"github.com/formc/formc/internal/explain"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/ledger"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/tune"
)

func TestFrozenNames(t *testing.T) {
	names := checker.Vocabulary()
	names["button"], names["code"] = device.Names(), explain.Codes()
	names["sound"] = slices.Collect(maps.Keys(tune.BuiltIn))
	names["target"] = target.Names(slices.Concat(target.All, target.Variants, target.ARM64, target.EmitOnly))
	var lines []string
	for sort, all := range names {
		for _, name := range all {
			lines = append(lines, sort+" "+name)
		}
	}
	ledger.Hold(t, "names.txt", lines)
}

// reserved are the only words that a Form cannot use as names. No release may add one.
var reserved = strings.Fields("if else for in while match return break continue let var true false none self")

// Whatever a release adds, a Form that already has a name like it must go on as before. So
// each keyword and built-in name of today is tried as a Form's own, in each role.
func TestAFormsOwnNamesWin(t *testing.T) {
	slow(t)
	words := slices.Concat(slices.Collect(maps.Values(checker.Vocabulary()))...)
	for _, path := range must.Get(filepath.Glob("../internal/syntax/*.go")) {
		if !strings.HasSuffix(path, "_test.go") {
			for _, quoted := range regexp.MustCompile(`['"]([a-z]\w+)['"]`).FindAllStringSubmatch(must.Read(path), -1) {
				words = append(words, quoted[1])
			}
		}
	}
	slices.Sort(words)
	isName := regexp.MustCompile(`^\w+$`).MatchString
	for _, role := range must.Get(txtar.ParseFile("own-names.txtar")).Files {
		want := behaviour(t, string(role.Data), "NAME")
		for _, word := range slices.Compact(slices.Clone(words)) {
			if !isName(word) || slices.Contains(reserved, word) || isSpokenFor(word, string(role.Data)) {
				continue
			}
			if got := behaviour(t, string(role.Data), word); got != want {
				t.Errorf("`%s` as %s: %s", word, role.Name, got)
			}
		}
	}
}

// isSpokenFor reports whether a Form needs a word in its built-in sense: the type `int`, CEL's `null`, or `spawn` as an order.
func isSpokenFor(word, source string) bool {
	return word == "int" || word == "null" && strings.Contains(source, "script ") || word == "spawn" && strings.Contains(source, "order by NAME")
}

// behaviour gives a Form's first error, or its hash after some ticks and its first scene.
func behaviour(t *testing.T, source, name string) string {
	form, diagnostics := checker.Check("own.form", []byte("form Own\n"+strings.ReplaceAll(source, "NAME", name)), nil)
	if form == nil && name == "NAME" {
		t.Fatal(diagnostics)
	} else if form == nil {
		return diagnostics[0].String()
	}
	return formtest.IdleHash(t, form, 0, 3) + "\n" + strings.ReplaceAll(formtest.Outline(t, form, 0), name+"(", "NAME(")
}
