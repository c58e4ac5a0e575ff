package library_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/must"
)

// functionNames lists the functions that a Form can call.
func functionNames() (names []string) {
	for _, path := range must.Get(filepath.Glob("*.form")) {
		for _, match := range regexp.MustCompile(`(?m)^fn ([a-z]\w*)\(`).FindAllStringSubmatch(must.Read(path), -1) {
			names = append(names, match[1])
		}
	}
	return names
}

func TestEveryFunctionIsInTheManualAndInRandomPrograms(t *testing.T) {
	manual, programs := must.Read("../../../docs/language/game-maths.md"), ""
	for seed := range uint64(40) {
		programs += generate.Maths(seed)
	}
	for _, name := range functionNames() {
		if !regexp.MustCompile("`" + name + "[(`]").MatchString(manual) {
			t.Errorf("docs/language/game-maths.md does not describe %s", name)
		}
		if !strings.Contains(programs, " "+name+"(") {
			t.Errorf("internal/generate/maths.go does not call %s", name)
		}
	}
}

// That is what lets a release add a built-in function.
func TestAFormsOwnNameHidesAFunctionAndLeavesItsFingerprint(t *testing.T) {
	const source = `form Own
		var total: int
		fn NAME(n: int): int { return n + 1 }
		system count { let NAME = NAME(total); total = NAME }`
	want := formtest.Source(t, strings.ReplaceAll(source, "NAME", "mine")).RulesFingerprint()
	for _, name := range functionNames() {
		if formtest.Source(t, strings.ReplaceAll(source, "NAME", name)).RulesFingerprint() != want {
			t.Errorf("a Form that declares %s has another fingerprint", name)
		}
	}
}
