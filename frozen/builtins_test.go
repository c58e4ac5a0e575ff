package frozen

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/ledger"
	"github.com/formc/formc/internal/must"
)

// builtinCase is a line of the last system of a Form in builtins/, and that Form with no other line there.
type builtinCase struct{ path, line, source string }

func builtinCases() (cases []builtinCase) {
	const opening = "\nsystem cases {\n"
	for _, path := range must.Get(filepath.Glob("builtins/*.form")) {
		head, lines, _ := strings.Cut(must.Read(path), opening)
		for line := range strings.Lines(strings.TrimSuffix(lines, "}\n")) {
			cases = append(cases, builtinCase{path, strings.TrimSpace(line), head + opening + line + "}\n"})
		}
	}
	return cases
}

func TestFrozenBuiltins(t *testing.T) {
	slow(t)
	const games, ticks = 200, 2
	var lines []string
	for _, c := range builtinCases() {
		form := accepted(t, c.path, []byte(c.source), os.ReadFile)
		want, got := played(form, interp.New(form), games, ticks), played(form, onEngine(t, form), games, ticks)
		if !slices.Equal(got.digest.Sum(nil), want.digest.Sum(nil)) {
			t.Errorf("%s: the reference and Wasm disagree on %s", c.path, c.line)
		} else if want.faults > games*9/10 {
			t.Errorf("%s: %s nearly always faults, and so shows little", c.path, c.line)
		}
		rules := form.RulesFingerprint()
		lines = append(lines, fmt.Sprintf("%s: %s // rules %x, play %.16x, %d faults", form.Name, c.line, rules[:8], want.digest.Sum(nil), want.faults))
	}
	ledger.Hold(t, "builtins.txt", lines)
}

func TestFrozenBuiltinsAreAllThereAre(t *testing.T) {
	var all strings.Builder
	for _, c := range builtinCases() {
		all.WriteString(" " + c.line)
	}
	for sort, use := range map[string]string{"function": `[^.\w]%s\(`, "method": `\.%s\(`, "operator": ` %s[ \w]`} {
		for _, name := range checker.Vocabulary()[sort] {
			// Only a test can call emitted, so no state or log depends on it.
			if name != "emitted" && !regexp.MustCompile(fmt.Sprintf(use, regexp.QuoteMeta(name))).MatchString(all.String()) {
				t.Errorf("the %s %s has no golden hash. Use it in a new line at the end of a Form in frozen/builtins, and run: %s", sort, name, ledger.Command)
			}
		}
	}
}
