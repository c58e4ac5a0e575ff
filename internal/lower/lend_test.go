package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/lower"
)

// What loans must not change is in testdata/rules/large-arguments.form.

func TestABoardIsNotCopiedForItsHelpers(t *testing.T) {
	form := formtest.Source(t, `form Life
		var board: [64, 64]int
		fn cell(g: [64, 64]int, at: ivec2): int { return inside(g, at) ? g[at] : 0 }
		fn around(g: [64, 64]int, at: ivec2): int { return cell(g, at + ivec2(1, 0)) + cell(g, at - ivec2(1, 0)) }
		fn paint(inout g: [64, 64]int, at: ivec2, n: int) { g[at] = n }
		system grow { for x in 0..<64 { paint(board, ivec2(x, 1), around(board, ivec2(x, 0))) } }`)
	for _, f := range lower.Lower(form, lower.Options{}).Funcs {
		flat.EachStmt(f.Body, func(s flat.Stmt) {
			if c, ok := s.(*flat.Copy); ok && c.To.Var.Len >= 64*64 {
				t.Errorf("%s copies %s to %s", f.Name, c.From.Var.Name, c.To.Var.Name)
			}
		})
	}
}

func TestLoansDoNotMultiplyFunctions(t *testing.T) {
	const depth = 30
	var source strings.Builder
	source.WriteString("form Fan\nvar n: int\nfn f0(a: [20]int, b: [20]int): int { return a[0] + b[0] }\n")
	for i := 1; i <= depth; i++ {
		fmt.Fprintf(&source, "var v%d: [20]int\nfn f%[1]d(a: [20]int, b: [20]int): int { return f%d(a, v%[1]d) + f%[2]d(v%[1]d, b) }\n", i, i-1)
	}
	fmt.Fprintf(&source, "system s { n = f%d(v1, v2) }", depth)
	if n := len(lower.Lower(formtest.Source(t, source.String()), lower.Options{}).Funcs); n > 12*depth {
		t.Errorf("%d functions became %d", depth, n)
	}
}
