package formtest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/ir"
)

// Samples checks Forms of emit/testdata, which the tests of all emitters share.
func Samples(tb testing.TB, names ...string) (forms []*ir.Form) {
	tb.Helper()
	for _, name := range names {
		forms = append(forms, Sample(tb, name))
	}
	return forms
}

// Sample checks one of the [Samples].
func Sample(tb testing.TB, name string) *ir.Form {
	tb.Helper()
	return File(tb, filepath.Join(root(tb), "emit", "testdata", name+".form"))
}

// Random checks what each generator gives for the first so many seeds. No two Forms have one name.
func Random(tb testing.TB, seeds int, generators ...func(seed uint64) string) (forms []*ir.Form) {
	tb.Helper()
	for seed := range uint64(seeds) {
		for i, generator := range generators {
			form := Source(tb, generator(seed))
			form.Name = fmt.Sprintf("random_%d_%d", i, seed)
			forms = append(forms, form)
		}
	}
	return forms
}

// Deep gives the text of a Form that strains a language's limits, with a chain of calls, 120 nested
// blocks, a long expression and a chain of else-ifs. Each function of the chain has the body link, in
// which %d is the number of the next. The Form's first tick sets n to 2.
func Deep(calls int, link string, branches int) string {
	var source strings.Builder
	source.WriteString("form Deep\nrate 2\nvar n: int\nfn f0() { n += 1 }\n")
	for i := range calls {
		fmt.Fprintf(&source, "fn f%d() { "+link+" }\n", i+1, i)
	}
	fmt.Fprintf(&source, "system count {\nf%d()\n", calls)
	for i := range 60 {
		fmt.Fprintf(&source, "for i%d in 0..<1 { if n > 0 {\n", i)
	}
	source.WriteString("n = n" + strings.Repeat(" % 7 / 1 ^ 0 | n", 200) + "\nif n == 0 { n = 0 }")
	for i := range branches {
		fmt.Fprintf(&source, " else if n == %d { n += 1 }", branches-i)
	}
	return source.String() + strings.Repeat("\n} }", 60) + "\n}\n"
}
