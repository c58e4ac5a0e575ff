package library_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/ir"
)

// calls spells each function of the golden vectors, on the vector v.
var calls = map[string]string{
	"length": "length(v)", "normalize": "normalize(v).x", "atan2": "atan2(v.x, v.y)", "pow": "pow(v.x, v.y)",
	"noise": "noise(int(v.x * 65536), int(v.y * 65536))",
}

// goldenForm keeps the vectors in tables, so that the checker cannot fold the calls.
func goldenForm(t *testing.T) *ir.Form {
	text, err := os.ReadFile("../../../frozen/maths.txt")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	rows := map[string]string{}
	for line := range strings.Lines(string(text)) {
		var name string
		var a, b, c, want int64
		if _, err := fmt.Sscan(line, &name, &a, &b, &c, &want); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if rows[name] == "" {
			names = append(names, name)
		}
		rows[name] += fmt.Sprintf("Row(vec3(%s, %s, %s), %s),\n", ir.FormatFixed(a), ir.FormatFixed(b), ir.FormatFixed(c), ir.FormatFixed(want))
	}
	source := "form Golden\nstruct Row { v: vec3, want: fixed }\n"
	for _, name := range names {
		source += fmt.Sprintf(`const %[1]s_rows = [%[2]s]
			test %[1]q { for row in %[1]s_rows { let v = row.v; trace "{v}"; expect %[3]s == row.want } }
			`, name, rows[name], cmp.Or(calls[name], name+"(v.x)"))
	}
	return formtest.Source(t, source)
}

func TestGoldenVectorsOnEveryTarget(t *testing.T) {
	options := conformance.Options{Targets: []string{"all"}}
	if testing.Short() {
		options.Targets = []string{"reference", "wasm"}
	}
	suite, err := conformance.Open(t.Context(), []*ir.Form{goldenForm(t)}, options)
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	results, err := suite.Test(t.Context(), 0)
	if err != nil || len(results) == 0 {
		t.Fatalf("no test ran: %v", err)
	}
	for _, r := range results {
		if r.Failure != "" {
			t.Errorf("%s on %s, at %v: %s", r.Test.Name, r.Target, r.Traces[max(len(r.Traces)-1, 0):], r.Failure)
		}
	}
}
