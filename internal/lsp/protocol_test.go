package lsp_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/lsp"
	"github.com/formc/formc/internal/must"
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}}`
	shutdown   = `{"jsonrpc":"2.0","id":"last","method":"shutdown"}`
	exit       = `{"jsonrpc":"2.0","method":"exit"}`
	unknown    = `{"jsonrpc":"2.0","id":2,"method":"nothing"}`
)

func call(method, params string) string {
	return `{"jsonrpc":"2.0","id":3,"method":"textDocument/` + method + `","params":` + params + `}`
}

func notice(method, params string) string {
	return strings.Replace(call(method, params), `"id":3,`, "", 1)
}

func opening(uri, text string) string {
	return notice("didOpen", `{"textDocument":{"uri":"`+uri+`","languageId":"form","version":1,"text":"`+text+`"}}`)
}

func changing(changes string) string {
	return notice("didChange", `{"textDocument":{"uri":"untitled:1","version":2},"contentChanges":[`+changes+`]}`)
}

func ranged(line1, character1, line2, character2 int, text string) string {
	return fmt.Sprintf(`{"range":%s,"text":"%s"}`, must.Get(json.Marshal(span{position{line1, character1}, position{line2, character2}})), text)
}

func framed(messages ...string) (stream string) {
	for _, m := range messages {
		stream += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(m), m)
	}
	return stream
}

// exchange gives a server all its input at once, and gives its messages and how it ends.
func exchange(t *testing.T, input string) (messages []string, err error) {
	var out bytes.Buffer
	err = lsp.Serve(t.Context(), strings.NewReader(input), &out, "test")
	return regexp.MustCompile(`Content-Length: \d+\r\n\r\n`).Split(out.String(), -1)[1:], err
}

func TestTheServerEndsWellOnlyAfterAShutdown(t *testing.T) {
	for input, want := range map[string]error{
		framed(initialize, shutdown, exit): nil,
		framed(initialize, shutdown):       nil,
		framed(initialize, exit, shutdown): lsp.ErrNoShutdown,
		framed(shutdown, exit):             lsp.ErrNoShutdown,
		"":                                 lsp.ErrNoShutdown,
		framed(initialize) + "Content-Length: 9\r\n\r\n{": io.ErrUnexpectedEOF,
	} {
		if _, err := exchange(t, input); !errors.Is(err, want) {
			t.Errorf("%q ends in %v, not %v", input, err, want)
		}
	}
	if _, err := exchange(t, "form Pong\n\n"); err == nil || !strings.Contains(err.Error(), "header") {
		t.Errorf("text with no header ends in %v", err)
	}
}

func TestOddMessages(t *testing.T) {
	const (
		hoverNowhere = `{"textDocument":{"uri":"untitled:1"},"position":{"line":99,"character":99}}`
		windows      = "file:///C:/Mes%20jeux/%c3%a9t%c3%a9.form"
	)
	for name, test := range map[string]struct{ messages, want []string }{
		"before initialize": {[]string{unknown, opening("untitled:1", "?"), initialize}, []string{`"code":-32002`, `"capabilities"`}},
		"initialize twice":  {[]string{initialize, initialize}, []string{`"id":1,"error":{"code":-32600`}},
		"after shutdown":    {[]string{initialize, shutdown, opening("untitled:1", "?"), unknown}, []string{`"result":null`, `"code":-32600`}},
		"unknown":           {[]string{initialize, notice("nothing", "{}"), `{"jsonrpc":"2.0","id":7,"result":1}`, unknown}, []string{`"capabilities"`, `"code":-32601`}},
		"not JSON":          {[]string{initialize, "{nope", "[]", unknown}, []string{`"id":null,"error":{"code":-32700`, `"code":-32600`, `"code":-32601`}},
		"bad parameters": {
			[]string{initialize, call("hover", `{"position":"here"}`), call("hover", `{"position":{"line":-1}}`), notice("didChange", "[1]")},
			[]string{`"code":-32602`, `"code":-32602`, "window/logMessage"},
		},
		"a file that is not open": {
			[]string{initialize, changing(`{"text":"?"}`), notice("didClose", hoverNowhere), call("hover", hoverNowhere), call("completion", hoverNowhere)},
			[]string{`"capabilities"`, `"result":null`, `"items":[]`},
		},
		"past the end": {
			[]string{initialize, opening("untitled:1", `form A\rvar a: int`), changing(ranged(0, 99, 0, 99, "B") + "," + ranged(9, 0, 1, 7, "nope")), unknown},
			[]string{`"version":2,"diagnostics":[{"range":{"start":{"line":1,"character":7},"end":{"line":1,"character":11}}`, `"code":-32601`},
		},
		"the whole text": {
			[]string{initialize, opening("untitled:1", "?"), changing(`{"text":"form A"}`), unknown},
			[]string{`"uri":"untitled:1","version":2,"diagnostics":[]`, `"code":-32601`},
		},
		"nulls for what is absent": {
			[]string{initialize, opening("untitled:1", "?"), strings.Replace(changing(`{"range":null,"rangeLength":null,"text":"form A"}`), ":2}", ":null}", 1), unknown},
			[]string{`"diagnostics":[]`, `"code":-32601`},
		},
		"abilities that do not matter": {[]string{strings.Replace(initialize, "{}", `{"workspace":[],"general":null}`, 1)}, []string{`"positionEncoding":"utf-16"`}},
		"half an emoji": {
			[]string{initialize, opening("untitled:1", `form A /*\ud83d*/ ?`), changing(ranged(0, 9, 0, 10, `\ude00\ude00`)), unknown},
			[]string{`"version":2,"diagnostics":[{"range":{"start":{"line":0,"character":14}`, `"code":-32601`},
		},
		"another spelling of a URI": {
			[]string{initialize, opening(windows, "form A; var a: int"),
				call("definition", `{"textDocument":{"uri":"file:///c%3A/Mes jeux/été.form"},"position":{"line":0,"character":12}}`)},
			[]string{`"uri":"` + windows + `","version":1`, `"result":[{"uri":"` + windows + `"`},
		},
		"a flat outline": {
			[]string{initialize, opening("untitled:1", "form A; enum E { e }"), call("documentSymbol", hoverNowhere)},
			[]string{`"name":"e","kind":22,"containerName":"E"`},
		},
	} {
		got, _ := exchange(t, framed(test.messages...))
		if len(got) < len(test.want) || !slices.EqualFunc(got[len(got)-len(test.want):], test.want, strings.Contains) {
			t.Errorf("%s: the last messages of\n%s\nshould have\n%s", name, strings.Join(got, "\n"), strings.Join(test.want, "\n"))
		}
	}
}

func TestAnIdleServerNoticesTheDisk(t *testing.T) {
	if testing.Short() {
		t.Skip("waits a second")
	}
	c := edit(t, t.TempDir(), "utf-16")
	c.open("a.form", "form A\nimport \"b.form\"\n")
	if c.settle(); len(c.diagnostics["a.form"]) != 1 {
		t.Fatal(c.diagnostics)
	}
	must.Do(os.WriteFile(c.path("b.form"), nil, 0o644))
	if c.next(); len(c.diagnostics["a.form"]) != 0 {
		t.Error(c.diagnostics)
	}
}

func TestQuickFixesTryOnlyAFewRenamings(t *testing.T) {
	text := `form A; enter {` + strings.Repeat(`\nif true { let spare = 1 }`, 20) + `}`
	all := `{"textDocument":{"uri":"untitled:1"},"range":{"start":{"line":0,"character":0},"end":{"line":99,"character":0}}}`
	got, _ := exchange(t, framed(initialize, opening("untitled:1", text), call("codeAction", all)))
	if n := strings.Count(got[len(got)-1], "Rename it to"); n != 5 {
		t.Errorf("%d renamings in %s", n, got[len(got)-1])
	}
}

// Each built-in that completion offers is described by a table in docs/language.
func TestTheManualDescribesEveryBuiltIn(t *testing.T) {
	const text = `form A; numeric strict; input { a: bool }; setup { b: bool }; host event E; var xs: list[2]int
entity K[1] order by spawn { on E { let a = @ }; view { let a = @; K.@; xs.@ } }
test "t" { @ }`
	s := &session{client: edit(t, t.TempDir(), "utf-16")}
	s.open("a.form", strings.ReplaceAll(text, "@", "x"))
	described := 0
	for _, at := range regexp.MustCompile("@").FindAllStringIndex(text, -1) {
		var list struct {
			Items []struct {
				item
				Kind int
			}
		}
		s.ask("textDocument/completion", s.at("a.form", at[0]), &list)
		for _, item := range list.Items {
			const method, function, value = 2, 3, 12
			if item.Documentation.Value != "" {
				described++
			} else if item.Kind == method || item.Kind == function || item.Kind == value {
				t.Errorf("no table of the manual has `%s` in its first column", item.Label)
			}
		}
	}
	if described < 200 {
		t.Errorf("only %d offers have a description", described)
	}
}

// FuzzMessages sends any two messages.
func FuzzMessages(f *testing.F) {
	f.Add(opening("untitled:1", "form A; enter { x.y( }"), call("completion", `{"textDocument":{"uri":"untitled:1"},"position":{"line":0,"character":20}}`))
	f.Add(opening("untitled:1", "form A"), changing(ranged(0, 1, 0, 3, "é")))
	f.Fuzz(func(t *testing.T, first, second string) {
		if got, _ := exchange(t, framed(initialize, first, second, unknown)); strings.Contains(strings.Join(got, ""), "fault in formc") {
			t.Error(got)
		}
	})
}
