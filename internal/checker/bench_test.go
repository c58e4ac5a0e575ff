package checker_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/must"
)

// large is a Form that is made by repeating a part.
type large struct {
	name, text string
	files      map[string]string // by their endings
}

func (l large) read(path string) ([]byte, error) {
	text, _ := l.overlay(path)
	return []byte(text), nil
}

func (l large) overlay(path string) (string, bool) {
	if text, ok := l.files[path[strings.LastIndex(path, "."):]]; ok {
		return text, true
	}
	return l.text, true
}

// largeForms reads testdata/large.txt, which says how.
func largeForms(lines int) (all []large) {
	files := map[string]string{}
	for _, section := range must.Get(txtar.ParseFile("testdata/large.txt")).Files {
		if strings.HasPrefix(section.Name, ".") {
			files[section.Name] = string(section.Data)
			continue
		}
		parts := strings.Split(string(section.Data), "...\n")
		text := []string{"form Large\n", parts[0]}
		for i := range lines / strings.Count(parts[1], "\n") {
			text = append(text, strings.ReplaceAll(parts[1], "@", fmt.Sprint(i)))
		}
		all = append(all, large{section.Name, strings.Join(text, "") + parts[2], files})
	}
	return all
}

func BenchmarkCheck(b *testing.B) {
	for _, l := range largeForms(5000) {
		b.Run(l.name, func(b *testing.B) {
			b.SetBytes(int64(len(l.text)))
			b.ReportAllocs()
			for b.Loop() {
				if form, diagnostics := checker.Check("large.form", []byte(l.text), l.read); form == nil {
					b.Fatal(diagnostics[0])
				}
			}
		})
	}
}

// BenchmarkEdit types a line near the start, in the middle and near the end, and takes it out
// again. Most of the texts on the way have errors.
func BenchmarkEdit(b *testing.B) {
	for _, l := range largeForms(5000) {
		b.Run(l.name, func(b *testing.B) {
			var edits []large
			lines := strings.SplitAfter(l.text, "\n")
			for _, at := range []int{50, len(lines) / 2, len(lines) - 50} {
				before, line, after := strings.Join(lines[:at], ""), lines[at], strings.Join(lines[at+1:], "")
				for n := range 8 {
					edits = append(edits, large{text: before + line[:len(line)*n/8] + "\n" + after, files: l.files})
				}
				edits = append(edits, l)
			}
			var cache checker.Cache
			checker.Analyze("large.form", l.overlay, &cache)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				checker.Analyze("large.form", edits[i%len(edits)].overlay, &cache)
			}
		})
	}
}
