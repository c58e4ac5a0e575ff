package checker_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/checker"
)

// example is a section of a testdata archive. A line that should get a diagnostic ends in a comment
// such as `// error[type] part of its message or hint`. Warnings count only in warnings.txtar.
// A section that is named like a file can be read by the others.
type example struct {
	name, source string
	files        map[string][]byte
}

func examples(tb testing.TB) (all []example) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files := map[string][]byte{}
		for _, section := range archive.Files {
			if filepath.Ext(section.Name) != "" {
				files[section.Name] = section.Data
			} else {
				all = append(all, example{filepath.Base(path) + "/" + section.Name, withHeader(string(section.Data)), files})
			}
		}
	}
	return all
}

func withHeader(source string) string {
	if first, _, _ := strings.Cut(source, "\n"); strings.HasPrefix(first, "form ") && !strings.Contains(first, "error[") {
		return source
	}
	return "form T\n" + source
}

func (e example) read(path string) ([]byte, error) {
	if content, ok := e.files[filepath.ToSlash(path)]; ok {
		return content, nil
	}
	return nil, fs.ErrNotExist
}

var marker = regexp.MustCompile(`(error|warning)\[[a-z-]+\]`)

type expectation struct {
	line           int
	kind, fragment string
}

func expectations(source string) (all []expectation) {
	for i, line := range strings.Split(source, "\n") {
		fragments := marker.Split(line, -1)[1:]
		for j, kind := range marker.FindAllString(line, -1) {
			all = append(all, expectation{i + 1, kind, strings.TrimSpace(fragments[j])})
		}
	}
	return all
}

func (e expectation) matches(d checker.Diagnostic) bool {
	return e.line == d.Line && e.kind == fmt.Sprintf("%s[%s]", d.Severity, d.Code) && strings.Contains(d.Message+"\n"+d.Hint, e.fragment)
}

func verify(t *testing.T, e example, warnings bool) {
	form, diagnostics := checker.Check("main.form", []byte(e.source), e.read)
	if refused := strings.Contains(e.source, "error["); refused != (form == nil) {
		t.Errorf("refused: got %v, want %v", form == nil, refused)
	}
	wanted := expectations(e.source)
	for _, d := range diagnostics {
		if i := slices.IndexFunc(wanted, func(e expectation) bool { return e.matches(d) }); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else if warnings || d.Severity == checker.Error {
			t.Errorf("unexpected %v (%s)\n%s", d, d.Hint, d.Source)
		}
	}
	for _, e := range wanted {
		t.Errorf("line %d: missing %s %s", e.line, e.kind, e.fragment)
	}
}

func TestRules(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) { verify(t, e, strings.HasPrefix(e.name, "warnings.txtar")) })
	}
}
