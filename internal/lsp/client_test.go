package lsp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"

	"github.com/formc/formc/internal/lsp"
	"github.com/formc/formc/internal/must"
)

// The client has types and arithmetic of its own, so that it does not agree with the server by sharing its faults.
type (
	object   = map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   string
		Range span
	}
	textEdit struct {
		Range   span
		NewText string
	}
	workspaceEdit struct{ Changes map[string][]textEdit }
	diagnostic    struct {
		Range              span
		Severity           int
		Code, Message      string
		RelatedInformation []struct {
			Location location
			Message  string
		}
	}
)

// client is an editor.
type client struct {
	tb          testing.TB
	stream      jsonrpc2.Stream
	inbox       chan jsonrpc2.Message
	encoding    string
	folder      string
	buffers     map[string]string // by name within the folder
	version     int
	diagnostics map[string][]diagnostic // likewise
	calls       int64
}

// serve starts a server in this process, and gives its ends and what it returns.
func serve(tb testing.TB) (io.Reader, io.WriteCloser, <-chan error) {
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- lsp.Serve(tb.Context(), serverIn, serverOut, "test")
		_, _ = serverOut.Close(), serverIn.Close()
	}()
	return fromServer, toServer, done
}

// edit starts a server for a folder, and initializes it.
func edit(tb testing.TB, folder, encoding string) *client {
	in, out, _ := serve(tb)
	return connect(tb, in, out, folder, encoding)
}

func connect(tb testing.TB, in io.Reader, out io.WriteCloser, folder, encoding string) *client {
	c := &client{tb: tb, folder: folder, encoding: encoding, buffers: map[string]string{}, diagnostics: map[string][]diagnostic{}}
	c.stream, c.inbox = jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{in, out}), make(chan jsonrpc2.Message, 1000)
	tb.Cleanup(func() { _ = out.Close() })
	go func() {
		defer close(c.inbox)
		for {
			m, _, err := c.stream.Read(tb.Context())
			if err != nil {
				return
			} else if n, ok := m.(*jsonrpc2.Notification); ok {
				m = jsonrpc2.NewNotification(strings.Clone(n.Method()), slices.Clone(n.Params()))
			}
			c.inbox <- m
		}
	}()
	abilities := object{"textDocument": object{"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}}}
	if encoding != "utf-16" {
		abilities["general"] = object{"positionEncodings": []string{"utf-7", encoding, "utf-16"}}
	}
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	if c.ask("initialize", object{"capabilities": abilities, "rootUri": c.uri(".")}, &result); result.Capabilities.PositionEncoding != encoding {
		tb.Fatalf("asked for %s, and got %+v", encoding, result)
	}
	c.tell("initialized", object{})
	return c
}

func (c *client) path(name string) string { return filepath.Join(c.folder, filepath.FromSlash(name)) }

func (c *client) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(c.path(name)), "/")}).String()
}

func (c *client) name(uri string) string {
	path := filepath.FromSlash(must.Get(url.Parse(uri)).Path)
	if filepath.VolumeName(path[1:]) != "" {
		path = path[1:]
	}
	name := filepath.ToSlash(must.Get(filepath.Rel(c.folder, path)))
	if _, isOpen := c.buffers[name]; isOpen && uri != c.uri(name) {
		c.tb.Errorf("the server spells %s as %s", c.uri(name), uri)
	}
	return name
}

func (c *client) tell(method string, params any) {
	must.Get(c.stream.Write(c.tb.Context(), jsonrpc2.NewNotification(method, must.Get(json.Marshal(params)))))
}

// try sends a request, and takes the notifications that come before its answer.
func (c *client) try(method string, params, result any) error {
	c.calls++
	must.Get(c.stream.Write(c.tb.Context(), jsonrpc2.NewCall(jsonrpc2.NewNumberID(c.calls), method, must.Get(json.Marshal(params)))))
	for {
		if answer := c.next(); answer != nil && answer.Err() != nil {
			return answer.Err()
		} else if answer != nil {
			return json.Unmarshal(answer.Result(), result)
		}
	}
}

func (c *client) ask(method string, params, result any) {
	c.tb.Helper()
	if err := c.try(method, params, result); err != nil {
		c.tb.Fatalf("%s %v: %v", method, params, err)
	}
}

// next takes one message, and gives it if it is an answer.
func (c *client) next() *jsonrpc2.Response {
	switch m := (<-c.inbox).(type) {
	case *jsonrpc2.Response:
		return m
	case *jsonrpc2.Notification:
		var params struct {
			URI, Message string
			Diagnostics  []diagnostic
		}
		if must.Do(json.Unmarshal(m.Params(), &params)); params.Diagnostics == nil {
			c.tb.Fatalf("%s: %s", m.Method(), m.Params())
		}
		c.diagnostics[c.name(params.URI)] = params.Diagnostics
	default:
		c.tb.Fatal("the server has gone")
	}
	return nil
}

// settle waits for the diagnostics of all edits so far, which come before the answer to any request.
func (c *client) settle() { _ = c.try("test/nothing", nil, nil) }

// text gives a buffer, or a file as an editor would open it.
func (c *client) text(name string) string {
	if text, isOpen := c.buffers[name]; isOpen {
		return text
	}
	content, _ := os.ReadFile(c.path(name))
	return strings.TrimPrefix(string(content), "\ufeff")
}

func (c *client) document(name string) object { return object{"uri": c.uri(name)} }

func (c *client) open(name, text string) {
	c.buffers[name] = text
	c.tell("textDocument/didOpen", object{"textDocument": object{
		"uri": c.uri(name), "languageId": strings.TrimPrefix(filepath.Ext(name), "."), "version": c.version, "text": text,
	}})
}

func (c *client) close(name string) {
	c.tell("textDocument/didClose", object{"textDocument": c.document(name)})
	c.settle()
	delete(c.buffers, name)
}

// splice replaces the bytes from start to end of a buffer.
func (c *client) splice(name string, start, end int, text string) {
	old := c.buffers[name]
	c.buffers[name], c.version = old[:start]+text+old[end:], c.version+1
	c.tell("textDocument/didChange", object{
		"textDocument":   object{"uri": c.uri(name), "version": c.version},
		"contentChanges": []object{{"range": span{c.position(old, start), c.position(old, end)}, "text": text}},
	})
}

// edited gives a text with edits, which must be in order.
func (c *client) edited(text string, edits []textEdit) string {
	for _, e := range slices.Backward(edits) {
		text = text[:c.offset(text, e.Range.Start)] + e.NewText + text[c.offset(text, e.Range.End):]
	}
	return text
}

func (c *client) at(name string, offset int) object {
	return object{"textDocument": c.document(name), "position": c.position(c.text(name), offset)}
}

func (c *client) units(text string) int {
	switch c.encoding {
	case "utf-8":
		return len(text)
	case "utf-16":
		return len(utf16.Encode([]rune(text)))
	}
	return len([]rune(text))
}

func (c *client) position(text string, offset int) position {
	return position{strings.Count(text[:offset], "\n"), c.units(text[strings.LastIndex(text[:offset], "\n")+1 : offset])}
}

func (c *client) offset(text string, at position) int {
	lines := strings.SplitAfter(text, "\n")
	line := strings.TrimRight(lines[at.Line], "\r\n")
	for i := range line + " " {
		if c.units(line[:i]) == at.Character {
			return len(strings.Join(lines[:at.Line], "")) + i
		}
	}
	panic(fmt.Sprintf("%v is not between two characters of %q", at, line))
}

// marked gives the file and line of a span, and that line with the span in guillemets.
func (c *client) marked(name string, s span) string {
	text := c.text(name)
	start, end := c.offset(text, s.Start), c.offset(text, s.End)
	line := strings.Split(text[:start]+"«"+text[start:end]+"»"+text[end:], "\n")[s.Start.Line]
	return fmt.Sprintf("%s:%d: %s", name, s.Start.Line+1, strings.TrimSpace(strings.ReplaceAll(line, "\ufeff", "")))
}
