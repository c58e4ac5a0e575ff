package checker_test

import (
	"strings"
	"testing"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/formtest"
)

func BenchmarkCheck(b *testing.B) {
	for _, l := range formtest.Long(5000) {
		b.Run(l.Name, func(b *testing.B) {
			read := func(path string) ([]byte, error) {
				text, _ := l.Overlay(path)
				return []byte(text), nil
			}
			b.SetBytes(int64(len(l.Text)))
			b.ReportAllocs()
			for b.Loop() {
				if form, diagnostics := checker.Check("large.form", []byte(l.Text), read); form == nil {
					b.Fatal(diagnostics[0])
				}
			}
		})
	}
}

// BenchmarkEdit types a line near the start, in the middle and near the end, and takes it out
// again. Most of the texts on the way have errors.
func BenchmarkEdit(b *testing.B) {
	for _, l := range formtest.Long(5000) {
		b.Run(l.Name, func(b *testing.B) {
			var edits []formtest.LongForm
			lines := strings.SplitAfter(l.Text, "\n")
			for _, at := range []int{50, len(lines) / 2, len(lines) - 50} {
				before, line, after := strings.Join(lines[:at], ""), lines[at], strings.Join(lines[at+1:], "")
				for n := range 8 {
					edit := l
					edit.Text = before + line[:len(line)*n/8] + "\n" + after
					edits = append(edits, edit)
				}
				edits = append(edits, l)
			}
			var cache checker.Cache
			checker.Analyze("large.form", l.Overlay, &cache)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				checker.Analyze("large.form", edits[i%len(edits)].Overlay, &cache)
			}
		})
	}
}
