package checker_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
)

func TestTheExampleFormsAreAcceptedWithoutFalseAlarms(t *testing.T) {
	for _, path := range append(formtest.Corpus(t), formtest.Large(t)...) {
		if formtest.File(t, path); filepath.Base(filepath.Dir(path)) == "examples" {
			if _, warnings := checker.CheckFile(path); warnings != nil {
				t.Errorf("unexpected %v", warnings[0])
			}
		}
	}
}

// variants are the ways in which an editor may save a file.
var variants = map[string]func(string) string{
	"BOM":              func(s string) string { return "\ufeff" + s },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	all := examples(t)
	for _, path := range formtest.Corpus(t) {
		all = append(all, example{name: path, source: read(t, path)})
	}
	for _, e := range formtest.Some(8, all) {
		if strings.HasPrefix(e.name, "limits") {
			continue
		}
		wantForm, want := checker.Check("main.form", []byte(e.source), e.read)
		for name, save := range variants {
			form, got := checker.Check("main.form", []byte(save(e.source)), func(path string) ([]byte, error) {
				content, err := e.read(path)
				return []byte(save(string(content))), err
			})
			if !reflect.DeepEqual(got, want) || form != nil && form.RulesFingerprint() != wantForm.RulesFingerprint() {
				t.Errorf("%s differs with %s:\n%v\nwant\n%v", e.name, name, got, want)
			}
		}
	}
}

func TestAccentsApartAndSpaceAfterALevelChangeNothing(t *testing.T) {
	const source = "form T\nenum Étage { sol \".\", thé \"é\" }\nvar room = grid(Étage, \"\"\"\n  .é\n  é\n\"\"\")\nvar tea = Étage.thé"
	want := formtest.Source(t, source).RulesFingerprint()
	for _, text := range []string{
		strings.Replace(source, "É", "E\u0301", 1), strings.Replace(source, "é", "e\u0301", 2),
		strings.ReplaceAll(source, "é", "e\u0301"), strings.ReplaceAll(source, "é\n", "é \t\u00a0\n"),
	} {
		if formtest.Source(t, text).RulesFingerprint() != want {
			t.Errorf("%q has other rules", text)
		}
	}
}

func read(tb testing.TB, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

func TestFilesOnDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, content := range map[string]string{
		"jeu é/main.form":   "form T\nimport \"règles.form\"",
		"jeu é/règles.form": "const _A = \"é\"; const B = nothing",
		"folder.form":       "form T\nimport \"jeu é\"",
		"ping.form":         "form T\nimport \"pong.form\"",
		"pong.form":         "\nimport \"./ping.form\"",
		"twice.form":        "form T\nimport \"headed.form\"",
		"headed.form":       "form U",
		"headless.form":     "const _A = 1",
		"empty.form":        "",
		"junk.form":         "form T\n\x89PNG\x00",
		"utf16.form":        "f\x00o\x00r\x00m\x00",
		"huge.form":         "",
		"half.form":         "",
		"halves.form":       "form T\nconst _A = file(\"half.form\")\nconst _B = file(\"half.form\")",
	} {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Truncate("huge.form", 16<<20+1); err != nil {
		t.Fatal(err)
	} else if err := os.WriteFile("half.form", []byte(strings.Repeat("#", 8<<20)), 0o666); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"jeu é/main.form": filepath.FromSlash("jeu é/règles.form") + ":1:27: error[unknown-name]",
		"absent.form":     `absent.form:1:1: error[import]: cannot read "absent.form": there is no such file`,
		"jeu é":           `jeu é:1:1: error[import]: cannot read "jeu é": it is not a plain file`,
		"folder.form":     `folder.form:2:8: error[import]: cannot read "jeu é": it is not a plain file`,
		"ping.form":       "pong.form:2:8: error[import]: this import makes a cycle",
		"twice.form":      "headed.form:1:1: error[syntax]: `form` stands only once",
		"headless.form":   "headless.form:1:1: error[syntax]: a Form starts with its name",
		"empty.form":      "empty.form:1:1: error[syntax]: a Form starts with its name",
		"junk.form":       "junk.form:2:1: error[syntax]: this is not UTF-8 text",
		"utf16.form":      "utf16.form:1:2: error[syntax]: this is not UTF-8 text",
		"huge.form":       "huge.form:1:1: error[limit]",
		"halves.form":     "halves.form:3:17: error[limit]",
	} {
		if form, got := checker.CheckFile(path); form != nil || len(got) != 1 || !strings.HasPrefix(got[0].String(), want) {
			t.Errorf("%s: got %v, want %s", path, got, want)
		}
	}
}

// numbered joins n copies of a line, in which %[1]d is its number and %[2]d the next.
func numbered(n int, line string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, line+"\n", i, i+1)
	}
	return text.String()
}

func TestNestingAndChains(t *testing.T) {
	if testing.Short() {
		t.Skip("checks Forms at the limits")
	}
	nest := func(n int, open, core, closer string) string {
		return strings.Repeat(open, n) + core + strings.Repeat(closer, n)
	}
	for _, test := range []struct {
		name   string
		source func(n int) string
		most   int // the largest n that is accepted
	}{
		{"parentheses", func(n int) string { return "const A = " + nest(n, "(", "1", ")") }, 200},
		{"arrays", func(n int) string { return "const A = " + nest(n, "[", "1", "]") }, 200},
		{"calls", func(n int) string { return "const A = " + nest(n, "abs(", "1", ")") }, 200},
		{"prefix operators", func(n int) string { return "const A = " + nest(n, "!", "true", "") }, 200},
		{"conditionals", func(n int) string { return "const A = " + nest(n, "true ? ", "1", " : 2") }, 200},
		{"types", func(n int) string { return "var a: " + nest(n, "[1]", "int", "") }, 200},
		{"blocks", func(n int) string { return "system s " + nest(n-1, "{ if true ", "{}", "}") }, 200},
		{"states", func(n int) string { return numbered(n, "state S%[1]d { // %[2]d") + strings.Repeat("}", n) }, 200},
		{"structs", func(n int) string { return "struct S0 { a: int }\n" + numbered(n-1, "struct S%[2]d { a: S%[1]d }") }, 200},
		{"doubling structs", func(n int) string {
			return "struct S0 { a: int }\n" + numbered(n, "struct S%[2]d { a: S%[1]d, b: S%[1]d }")
		}, 14},
		{"doubling constants", func(n int) string { return "const A0 = 1\n" + numbered(n, "const A%[2]d = [A%[1]d, A%[1]d]") }, 20},
		{"operators", func(n int) string { return "invariant \"i\" tick" + strings.Repeat(" + tick", n-1) + " > 0" }, 1000},
		{"operators on constants", func(n int) string { return "const A = 0" + strings.Repeat("|1", n) }, 100_000},
	} {
		t.Run(test.name, func(t *testing.T) {
			formtest.Source(t, "form T\n"+test.source(test.most))
			_, got := checker.Check("main.form", []byte("form T\n"+test.source(test.most+1)), nil)
			if len(got) != 1 || got[0].Code != "limit" {
				t.Errorf("one past the limit: got %v", got)
			}
		})
	}
}

func TestAVeryLongChainOfStructsGivesOneError(t *testing.T) {
	source := "form T\n" + numbered(3500, "struct S%d { a: S%d }") + "struct S3500 { a: int }"
	if _, got := checker.Check("main.form", []byte(source), nil); len(got) != 1 || got[0].Code != "limit" || got[0].Line != 1001 {
		t.Errorf("got %v", got)
	}
}

func TestLongFlatChainsAreAccepted(t *testing.T) {
	const n = 3000
	for name, source := range map[string]string{
		"else if":   "system s { if tick == 0 {}" + numbered(n, "else if tick == %[2]d {}") + "}",
		"constants": numbered(n, "const C%d = C%d + 1") + fmt.Sprintf("const C%d = 0", n),
		"calls":     numbered(n, "fn f%d(): int { return f%d() + 1 }") + fmt.Sprintf("fn f%d(): int { return 0 }\nconst A = f0()", n),
	} {
		t.Run(name, func(t *testing.T) { formtest.Source(t, "form T\n"+source) })
	}
}

func TestAFloodOfErrorsIsCut(t *testing.T) {
	for source, want := range map[string]int{numbered(2000, "const C%d = nothing%d"): 1001, numbered(2000, "const C%d = * %d"): 101} {
		_, got := checker.Check("main.form", []byte("form T\n"+source), nil)
		if len(got) != want || got[want-1].Code != "limit" {
			t.Errorf("got %d diagnostics, want %d that end in a limit", len(got), want)
		}
	}
}

func TestTheStrictHeaderAloneChangesNoRule(t *testing.T) {
	for _, path := range formtest.Corpus(t) {
		source := read(t, path)
		if filepath.Base(filepath.Dir(path)) != "examples" || strings.Contains(source, "numeric strict") {
			continue
		}
		form, got := checker.Check(path, []byte(source+"\nnumeric strict"), os.ReadFile)
		if form == nil || form.RulesFingerprint() != formtest.File(t, path).RulesFingerprint() {
			t.Errorf("%s differs: %v", path, got)
		}
	}
}
