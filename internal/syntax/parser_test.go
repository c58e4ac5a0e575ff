package syntax_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/syntax"
)

// The wording and recovery of errors are tested with the checker's other rules.

func parse(t *testing.T, text string) (*syntax.Source, *syntax.File) {
	t.Helper()
	source := syntax.NewSource("test.form", []byte(text), 1000)
	file, errs := syntax.Parse(source)
	if errs != nil {
		t.Fatalf("%s: %v", text, errs[0])
	}
	return source, file
}

// bracketed spells an expression with every operator in parentheses.
func bracketed(source *syntax.Source, e syntax.Expr) string {
	in := func(e syntax.Expr) string { return bracketed(source, e) }
	switch e := e.(type) {
	case *syntax.Unary:
		return fmt.Sprintf("(%s%s)", e.Operator, in(e.Operand))
	case *syntax.Binary:
		return fmt.Sprintf("(%s %s %s)", in(e.Left), e.Operator.Text, in(e.Right))
	case *syntax.Conditional:
		return fmt.Sprintf("(%s ? %s : %s)", in(e.Condition), in(e.Then), in(e.Else))
	case *syntax.Range:
		return fmt.Sprintf("(%s to %s)", in(e.Low), in(e.High))
	}
	return source.Slice(e.Extent())
}

func TestPrecedenceIsGosThenConditionalsThenRanges(t *testing.T) {
	for text, want := range map[string]string{
		"a - b - c":              "((a - b) - c)",
		"a + b << c & d":         "(a + ((b << c) & d))",
		"a | b ^ c * d":          "((a | b) ^ (c * d))",
		"a & b == c":             "((a & b) == c)",
		"a || b && c < d":        "(a || (b && (c < d)))",
		"-a.b[0](1) * ~c":        "((-a.b[0](1)) * (~c))",
		"a - -b":                 "(a - (-b))",
		"a || b ? c : d ? e : f": "((a || b) ? c : (d ? e : f))",
		"a ? b : c..=d + 1":      "((a ? b : c) to (d + 1))",
		"0.5..<1":                "(0.5 to 1)",
		"spawn A(b: 1).c + 1":    "(spawn A(b: 1).c + 1)",
	} {
		source, file := parse(t, "const X = "+text)
		if got := bracketed(source, file.Decls[0].(*syntax.Variable).Value); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAStrayTokenAtTheStartOfALineIsOneError(t *testing.T) {
	for _, block := range []string{"%s", "enter {\n%s\n}", "enter {\nif a { }\n%s\n}", "state A {\n%s\n}", "struct S {\n%s\n}", "controls {\n%s\n}"} {
		for stray := range strings.FieldsSeq("-> , ) ] = += : ? . *") {
			text := fmt.Sprintf(block, stray+" a")
			if _, errs := syntax.Parse(syntax.NewSource("test.form", []byte(text), 0)); len(errs) != 1 {
				t.Errorf("%q has %d errors", text, len(errs))
			}
		}
	}
}

func TestSpansAndCommentsAreKept(t *testing.T) {
	decls := []string{"form A", "fn f() {\n  if a { } // inner\n\n}", "state S { on E ->\n T }", "var n: [2]int = [1,\n2]"}
	source, file := parse(t, "/* é */ "+strings.Join(decls, " // outer\n\n")+";")
	var got []string
	for _, decl := range file.Decls {
		got = append(got, source.Slice(decl.Extent()))
	}
	got = append(got, source.Slice(file.Decls[1].(*syntax.Function).Body.Stmts[0].Extent()))
	for _, comment := range file.Comments {
		got = append(got, source.Slice(comment))
	}
	if want := append(decls, "if a { }", "/* é */", "// outer", "// inner", "// outer", "// outer"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	source := syntax.NewSource("test.form", []byte("\ufeffé\r\n\t\"日本\" + word\r\n"), 7)
	line, column := source.Position(7 + strings.Index(source.Text, "word"))
	if line != 2 || column != 9 || source.Slice(source.Token(2, 9)) != "word" || source.Line(2) != "\t\"日本\" + word" {
		t.Errorf("got %d:%d, %q in %q", line, column, source.Slice(source.Token(2, 9)), source.Line(2))
	}
}

func FuzzParse(f *testing.F) {
	for _, pattern := range []string{"../../examples/*.form", "../checker/testdata/s*.txtar", "../checker/testdata/views.txtar"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			for part := range strings.SplitSeq(strings.ReplaceAll(string(content), "\n-- ", "\n\n// "), "\n\n") {
				f.Add(part)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := syntax.NewSource("test.form", []byte(text), 10)
		file, errs := syntax.Parse(source)
		spans := file.Comments
		for _, err := range errs {
			spans = append(spans, err.Span)
		}
		for _, decl := range file.Decls {
			if _, broken := decl.(*syntax.Broken); broken && errs == nil {
				t.Error("a declaration is broken, but there is no error")
			}
			spans = append(spans, decl.Extent())
		}
		for _, span := range spans {
			if span.Start < source.Base || span.End < span.Start || span.End > source.Base+len(source.Text) {
				t.Errorf("the span %v is outside the text", span)
			}
		}
	})
}
