package syntax_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/property"
	"github.com/formc/formc/internal/syntax"
)

var typed = []string{
	"", " ", "\n", "\n\n", "{", "}", "(", ")", "[", ",", ";", ".", `"`, `"""`, "/*", "*/", "// é\n", " +", "x", "else { }", "\nelse { }\n",
	"\n-x\n", "\n{\n", "\nfn f() {\n", "\nstate S {\n", "\nscript S {\n", "\ncontrols {\n", "\nwhen x in y do f()\n", "\nlet a = 1\n",
}

func TestAMemoryGivesWhatAFreshParseDoes(t *testing.T) {
	paths := must.Get(filepath.Glob("../../examples/*.form"))
	if testing.Short() {
		t.Skip("it parses the examples over a thousand times")
	}
	property.Check(t, func(t *rapid.T) {
		var memory syntax.Memory
		versions := []string{string(must.Read(rapid.SampledFrom(paths).Draw(t, "path")))}
		for range 7 {
			text := versions[len(versions)-1]
			source := syntax.NewSource("test.form", []byte(text), rapid.SampledFrom([]int{0, 0, 0, 1000}).Draw(t, "base"))
			file, errs := memory.Parse(source)
			if fresh, freshErrs := syntax.Parse(source); !reflect.DeepEqual(file, fresh) || !reflect.DeepEqual(errs, freshErrs) {
				t.Fatalf("the errors are %v and not %v, or the trees differ, for\n%s", errs, freshErrs, text)
			}
			if errs != nil && rapid.Bool().Draw(t, "undo") {
				versions = versions[:len(versions)-1]
				continue
			}
			at := int(rapid.Uint64().Draw(t, "place") * 0x9e3779b97f4a7c15 >> 33 % uint64(len(text))) // rapid favours small numbers
			if rapid.Bool().Draw(t, "at a line's end") {
				at += max(strings.IndexByte(text[at:], '\n'), 0)
			}
			removed := min(rapid.SampledFrom([]int{0, 0, 1, 2, 30}).Draw(t, "removed"), len(text)-at)
			versions = append(versions, text[:at]+rapid.SampledFrom(typed).Draw(t, "typed")+text[at+removed:])
		}
	})
}

func TestAMemoryKeepsTheNodesThatAnEditHasNotTouched(t *testing.T) {
	var memory syntax.Memory
	rows := strings.Repeat("  when n > 0 -> A { n -= 1 }\n", 100)
	ends := func(middle string) (first, last syntax.Node) {
		file, _ := memory.Parse(syntax.NewSource("test.form", []byte("state A {\n"+rows+middle+rows+"}\n"), 0))
		body := file.Decls[0].(*syntax.State).Body
		return body[0], body[len(body)-1]
	}
	first, last := ends("")
	for _, middle := range []string{"  enter { }\n", "  enter {\n", "  enter { f(\n", "  exit }\n", ""} {
		if a, b := ends(middle); a != first || b != last {
			t.Errorf("with %q, a member far from it was read again", middle)
		}
	}
}

func TestAMemoryKeepsTheLimitOnNesting(t *testing.T) {
	var memory syntax.Memory
	nest := func(n int, text string) string {
		return strings.Repeat("state S {\n", n) + text + strings.Repeat("}\n", n)
	}
	inner := nest(syntax.MaxNesting, "")
	for _, text := range []string{inner + "}", "state T {\n" + inner + "}"} {
		if _, errs := memory.Parse(syntax.NewSource("test.form", []byte(text), 0)); len(errs) != 1 {
			t.Errorf("got %v", errs)
		}
	}
}
