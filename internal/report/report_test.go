package report_test

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/report"
)

var update = flag.Bool("update", false, "rewrite the snapshots")

// Each archive holds a Form's files, and then how its diagnostics read as text and as JSON.
func TestSnapshots(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no snapshots")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string]*txtar.File{}
		for i, file := range archive.Files {
			files[file.Name] = &archive.Files[i]
		}
		_, diagnostics := checker.Check("main.form", files["main.form"].Data, func(name string) ([]byte, error) { return files[name].Data, nil })
		var text, colored, json bytes.Buffer
		if err := errors.Join(report.Text(&text, diagnostics, false), report.Text(&colored, diagnostics, true), report.JSON(&json, diagnostics)); err != nil {
			t.Fatal(err)
		}
		if *update {
			files["text"].Data, files["json"].Data = text.Bytes(), json.Bytes()
			if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if text.String() != string(files["text"].Data) || json.String() != string(files["json"].Data) {
			t.Errorf("%s: got\n%s%s", path, &text, &json)
		}
		plain := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(colored.String(), "")
		if plain != text.String() || diagnostics != nil && plain == colored.String() {
			t.Errorf("%s: in color, got\n%q", path, &colored)
		}
	}
}
