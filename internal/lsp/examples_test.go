package lsp_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

var stride = flag.Int("stride", 6, "rename one name in so many, and complete one use in its square")

func allForms(t *testing.T) (paths []string) {
	if testing.Short() {
		t.Skip("goes through every example")
	}
	for _, path := range slices.Concat(formtest.Corpus(t), formtest.Large(t), formtest.Patterns(t)) {
		if form, _ := checker.CheckFile(path); form != nil {
			paths = append(paths, must.Get(filepath.Abs(path)))
		}
	}
	return paths
}

// A renaming leaves the same typed Form but for its names, so the game behaves the same. It is
// refused only where something outside the Form's text depends on the name.
func TestRenamingKeepsTheMeaning(t *testing.T) {
	const newName = "renommé_𝑥"
	mayRefuse := []string{"`near` needs", "in the shader", "would change the keys", "gives a direction", "cannot read"}
	count, renamed := 0, 0
	for _, path := range allForms(t) {
		c, before := edit(t, filepath.Dir(path), "utf-16"), formtest.File(t, path)
		c.open(filepath.Base(path), must.Read(path))
		for _, m := range mentionsIn(path) {
			if !m.Declares() || m.Symbol.BuiltIn {
				continue
			} else if count++; count%*stride != 0 {
				continue
			}
			var changes workspaceEdit
			at := c.at(must.Get(filepath.Rel(c.folder, m.Source.Path)), m.Start-m.Source.Base)
			at["newName"] = newName
			if err := c.try("textDocument/rename", at, &changes); err != nil {
				if !slices.ContainsFunc(mayRefuse, func(reason string) bool { return strings.Contains(err.Error(), reason) }) {
					t.Errorf("%s: `%s`: %v", path, m.Symbol.Name, err)
				}
				continue
			}
			read := func(file string) ([]byte, error) {
				name := must.Get(filepath.Rel(c.folder, file))
				for uri, edits := range changes.Changes {
					if c.name(uri) == filepath.ToSlash(name) {
						return []byte(c.edited(c.text(name), edits)), nil
					}
				}
				return checker.ReadFile(file)
			}
			after, problems := checker.Check(path, must.Get(read(path)), read)
			if renamed++; after == nil || !slices.Equal(before.Strings, after.Strings) || !(pairing{}).alike(reflect.ValueOf(before), reflect.ValueOf(after)) {
				t.Errorf("%s means something else once `%s` is renamed: %v", path, m.Symbol.Name, problems)
			}
		}
	}
	if t.Logf("renamed %d of %d names", renamed, count); renamed < count/(*stride+1) {
		t.Error("too few")
	}
}

// Wherever an example uses a name, completion offers it.
func TestCompletionOffersWhatIsWritten(t *testing.T) {
	count := 0
	for _, path := range allForms(t) {
		c, name := edit(t, filepath.Dir(path), "utf-16"), filepath.Base(path)
		c.open(name, must.Read(path))
		for _, m := range mentionsIn(path) {
			if m.Declares() || m.Source.Path != path || m.Symbol.Kind == checker.KindFile {
				continue
			} else if count++; count%(*stride**stride) != 0 {
				continue
			}
			var list struct{ Items []struct{ Label string } }
			c.ask("textDocument/completion", c.at(name, m.End), &list)
			if !slices.ContainsFunc(list.Items, func(item struct{ Label string }) bool { return strings.TrimSuffix(item.Label, ":") == m.Symbol.Name }) {
				t.Errorf("not offered: %s", c.marked(name, span{c.position(c.text(name), m.Start), c.position(c.text(name), m.End)}))
			}
		}
	}
}

func mentionsIn(path string) []checker.Mention {
	return checker.Analyze(path, func(string) (string, bool) { return "", false }, nil).Mentions(func(syntax.Name) bool { return true })
}

// pairing matches the pointers of one typed Form with those of another.
type pairing map[any]any

// alike compares all but names and places.
func (p pairing) alike(a, b reflect.Value) bool {
	if a.IsValid() != b.IsValid() || a.IsValid() && a.Type() != b.Type() {
		return false
	} else if !a.IsValid() || a.Kind() == reflect.String || a.Type() == reflect.TypeFor[ir.Pos]() {
		return true
	}
	switch a.Kind() {
	case reflect.Pointer:
		if other, met := p[a.Interface()]; met || a.Interface() == b.Interface() {
			return !met || other == b.Interface()
		}
		p[a.Interface()] = b.Interface()
		return p.alike(a.Elem(), b.Elem())
	case reflect.Interface:
		return p.alike(a.Elem(), b.Elem())
	case reflect.Struct:
		return all(a.NumField(), func(i int) bool { return p.alike(a.Field(i), b.Field(i)) })
	case reflect.Slice:
		return a.Len() == b.Len() && all(a.Len(), func(i int) bool { return p.alike(a.Index(i), b.Index(i)) })
	case reflect.Map:
		keys := a.MapKeys()
		return a.Len() == b.Len() && all(len(keys), func(i int) bool { return p.alike(a.MapIndex(keys[i]), b.MapIndex(keys[i])) })
	default:
		return a.Equal(b)
	}
}

func all(n int, holds func(int) bool) bool {
	for i := range n {
		if !holds(i) {
			return false
		}
	}
	return true
}

// Whatever is cut out of an example or typed into it, every request has an answer, and the
// diagnostics are those of a server that has only just opened that text.
func TestEveryRequestIsAnsweredInBrokenText(t *testing.T) {
	paths := allForms(t)
	typed := []string{"", ".", "(", "{", "}", "\"", "\"{", "->", " ", "\n", "😀", "é", "/*", ":", ",", "[", "on ", "import \""}
	property.Check(t, func(r *rapid.T) {
		path := rapid.SampledFrom(paths).Draw(r, "form")
		c, name := edit(t, filepath.Dir(path), "utf-16"), filepath.Base(path)
		c.open(name, must.Read(path))
		for range 3 {
			text := c.buffers[name]
			boundary := func(at int) int {
				for at = min(at, len(text)); at < len(text) && !utf8.RuneStart(text[at]); {
					at++
				}
				return at
			}
			start, insertion := boundary(int(rapid.Uint32().Draw(r, "place")*2654435761>>8)%(len(text)+1)), rapid.SampledFrom(typed).Draw(r, "typed")
			c.splice(name, start, boundary(start+rapid.IntRange(0, 40).Draw(r, "cut")), insertion)
			for _, offset := range []int{start, start + len(insertion)} {
				at := c.at(name, offset)
				at["range"], at["context"], at["newName"] = object{"start": at["position"], "end": at["position"]}, object{}, "x"
				for method := range strings.FieldsSeq("completion signatureHelp hover definition references documentHighlight rename documentSymbol formatting codeAction") {
					var answer any
					if err := c.try("textDocument/"+method, at, &answer); err != nil && (method != "rename" || strings.Contains(err.Error(), "fault in formc")) {
						r.Fatalf("%s at %v: %v", method, at["position"], err)
					}
				}
			}
		}
		fresh := edit(t, c.folder, "utf-16")
		fresh.open(name, c.buffers[name])
		if fresh.settle(); fmt.Sprint(c.diagnostics[name]) != fmt.Sprint(fresh.diagnostics[name]) {
			r.Fatalf("after the edits: %v\nafresh: %v", c.diagnostics[name], fresh.diagnostics[name])
		}
	})
}
