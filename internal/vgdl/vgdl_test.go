package vgdl_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/ir"
)

var (
	update = flag.Bool("update", false, "rewrite examples/vgdl/quarry.form")
	games  = flag.Int("games", 80, "how many random games to try")
)

const examples = "../../examples/vgdl"

func archive(t testing.TB, name string) fstest.MapFS {
	t.Helper()
	a, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range a.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files
}

// companions gives the text of each file with an extension, by the name of its game.
func companions(t *testing.T, files fstest.MapFS, extension string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for name, file := range files {
		if game, ok := strings.CutSuffix(name, extension); ok {
			texts[game+".txt"] = string(file.Data)
		}
	}
	if len(texts) == 0 {
		t.Fatalf("no %s files", extension)
	}
	return texts
}

func mustImport(t testing.TB, path string, options vgdl.Options) *vgdl.Imported {
	t.Helper()
	imported, diagnostics := vgdl.Import(path, options)
	if len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	return imported
}

func TestTheEnginesRules(t *testing.T) {
	files := archive(t, "rules.txtar")
	for game, tests := range companions(t, files, ".form") {
		t.Run(game, func(t *testing.T) {
			imported, diagnostics := vgdl.Import(game, vgdl.Options{Files: files})
			if imported == nil {
				t.Fatal(diagnostics)
			}
			form := formtest.Source(t, imported.Source+tests)
			suite, err := conformance.Open(t.Context(), []*ir.Form{form}, conformance.Options{Targets: []string{"reference"}})
			if err != nil {
				t.Fatal(err)
			}
			defer suite.Close()
			results, err := suite.Test(t.Context(), 0)
			if err != nil || len(results) == 0 {
				t.Fatal(len(results), "tests:", err)
			}
			for _, result := range results {
				if result.Failure != "" {
					t.Error(result.Failure)
				}
			}
		})
	}
}

func TestDiagnostics(t *testing.T) {
	files := archive(t, "diagnostics.txtar")
	for game, want := range companions(t, files, ".said") {
		imported, diagnostics := vgdl.Import(game, vgdl.Options{Files: files})
		var got strings.Builder
		for _, d := range diagnostics {
			got.WriteString(d.String() + "\n")
		}
		if got.String() != want || (imported == nil) != strings.Contains(want, "error[") {
			t.Errorf("%s: got\n%s", game, &got)
		}
	}
}

func TestTheExampleFormIsTheImportedOne(t *testing.T) {
	source, path := mustImport(t, examples+"/quarry.txt", vgdl.Options{}).Source, examples+"/quarry.form"
	if *update {
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if kept, err := os.ReadFile(path); err != nil || string(kept) != source {
		t.Errorf("%s is out of date (%v); run go test -update", path, err)
	}
}

func exampleFiles(t testing.TB, game string, save func(string) string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	names, _ := fs.Glob(os.DirFS(examples), game+"*.txt")
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(examples, name))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: []byte(save(string(text)))}
	}
	return files
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := mustImport(t, examples+"/quarry.txt", vgdl.Options{}).Source
	for name, save := range map[string]func(string) string{
		"CRLF and a mark":         func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":                      func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"no final newline":        func(s string) string { return strings.TrimSuffix(s, "\n") },
		"white space at the ends": func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") + "\n  \n" },
		"tabs":                    func(s string) string { return strings.ReplaceAll(s, "    ", "\t") },
		"Windows-1252":            func(s string) string { return strings.Replace(s, "# ", "# caf\xe9 ", 1) },
		"UTF-16": func(s string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		},
	} {
		if mustImport(t, "quarry.txt", vgdl.Options{Files: exampleFiles(t, "quarry", save)}).Source != want {
			t.Errorf("%s gives another Form", name)
		}
	}
}

func TestCapacities(t *testing.T) {
	for _, test := range []struct {
		game   string
		raised map[string]int
		want   string
	}{
		{"quarry", nil, "block[2] beetle[1] avatar[1]"},
		{"quarry", map[string]int{"": 3, "block": 9}, "block[9] beetle[3] avatar[3]"},
		{"quarry", map[string]int{"block": 1}, "block[2] beetle[1] avatar[1]"},
		{"snowfight", nil, "drift[30] cloud[2]"}, // 6 lie about, and each cloud adds 12
	} {
		source := mustImport(t, examples+"/"+test.game+".txt", vgdl.Options{Capacities: test.raised}).Source
		var kinds []string
		for _, kind := range regexp.MustCompile(`(?m)^entity (\w+\[\d+\])`).FindAllStringSubmatch(source, -1) {
			kinds = append(kinds, kind[1])
		}
		if got := strings.Join(kinds, " "); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s with %v has %s", test.game, test.raised, got)
		}
	}
}

func TestShortGamesThatAskForEndlessTextAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("each takes a moment to be refused")
	}
	numbered := func(format string, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i)
		}
		return text
	}
	family := "BasicGame\n SpriteSet\n  all > Passive\n" + numbered("   t%d >\n", 390)
	rules := family + " LevelMapping\n  . >" + numbered(" t%d", 390) + "\n InteractionSet\n"
	for name, game := range map[string]string{
		"children":     rules + strings.Repeat("  all avatar > transformToRandomChild stype=all\n", 1000),
		"victims":      rules + strings.Repeat("  all all > subtractHealthPoints stype=all\n", 200),
		"terminations": rules + " TerminationSet\n" + strings.Repeat("  MultiSpriteCounterSubTypes stype1=all subTypesNum=2\n", 5000),
		"parameters":   strings.Replace(rules, "Passive", "Passive"+numbered(" p%d=1", 201), 1),
	} {
		_, diagnostics := vgdl.Import("g.txt", vgdl.Options{Files: fstest.MapFS{"g.txt": {Data: []byte(game)}, "g_lvl0.txt": {Data: []byte("A.")}}})
		if len(diagnostics) == 0 || diagnostics[0].Code != "limit" {
			t.Errorf("%s: %.200s", name, fmt.Sprint(diagnostics))
		}
	}
}

// Whatever the files hold, there is a Form with no complaint about it, or an error that is located in them.
func FuzzImport(f *testing.F) {
	for _, files := range []fstest.MapFS{archive(f, "rules.txtar"), archive(f, "diagnostics.txtar"), exampleFiles(f, "", strings.Clone)} {
		for name, file := range files {
			if game, ok := strings.CutSuffix(name, "_lvl0.txt"); ok {
				f.Add(files[game+".txt"].Data, file.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, game, level []byte) {
		imported, diagnostics := vgdl.Import("g.txt", vgdl.Options{Files: fstest.MapFS{"g.txt": {Data: game}, "g_lvl0.txt": {Data: level}}})
		refused := false
		for _, d := range diagnostics {
			if refused = refused || d.Severity == checker.Error; filepath.Ext(d.File) != ".txt" || d.Line < 1 || d.Column < 1 {
				t.Errorf("%s\n%s", d, d.Source)
			}
		}
		if refused != (imported == nil) {
			t.Errorf("the Form is %v, with %v", imported, diagnostics)
		}
	})
}
