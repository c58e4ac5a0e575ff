package sidecartest

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/ir"
)

// Source is the text of the Form.
//
//go:embed skirmish.form
var Source string

//go:embed exchanges
var exchanges embed.FS

// Driver gives the text of a driver, to the tests of an emitter. Drivers are frozen, like all hosts beside them.
func Driver(name string) string { return must.Read("../../frozen/hosts/testdata/exchange/" + name) }

// Form gives the one that all exchanges play, whose name is Skirmish.
func Form(tb testing.TB) *ir.Form { return formtest.Source(tb, Source) }

// Run has a driver play all exchanges as one script, and fails the test at the first line that differs.
// The driver is given the script's path, and gives all that it has printed.
func Run(tb testing.TB, drive func(script string) (output string)) {
	tb.Helper()
	var script strings.Builder
	var places, wanted []string
	paths, _ := fs.Glob(exchanges, "exchanges/*.txt")
	for _, path := range paths {
		text, _ := exchanges.ReadFile(path) // Glob has just found it
		for i, line := range lines(string(text)) {
			if printed, is := strings.CutPrefix(line, "> "); is {
				places, wanted = append(places, fmt.Sprintf("%s:%d", path, i+1)), append(wanted, printed)
			} else {
				script.WriteString(line + "\n")
			}
		}
	}
	path := filepath.Join(tb.TempDir(), "script.txt")
	if err := os.WriteFile(path, []byte(script.String()), 0o666); err != nil {
		tb.Fatal(err)
	}
	got := append(lines(drive(path)), "(nothing more)")
	places, wanted = append(places, "the end"), append(wanted, "(nothing more)")
	for i, want := range wanted {
		if got[i] != want {
			tb.Fatalf("at internal/sidecar/sidecartest/%s the driver has printed\n\t%.300s\nin place of\n\t%.300s", places[i], got[i], want)
		}
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}
