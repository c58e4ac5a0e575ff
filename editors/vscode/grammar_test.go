package vscode

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/syntax"
)

// token is a piece of text and its scopes, from the outermost in.
type token [2]string

// colour gives the tokens of each text, from the library that VS Code uses.
func colour(t *testing.T, texts ...string) (tokens [][]token) {
	if testing.Short() {
		t.Skip("needs Node")
	}
	cmd := exec.CommandContext(t.Context(), "node", "testdata/scopes.js")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must.Get(json.Marshal(texts))), t.Output()
	must.Do(json.Unmarshal(must.Get(cmd.Output()), &tokens))
	return tokens
}

func TestScopes(t *testing.T) {
	cases := []struct{ source, text, scope string }{
		{"after 1.5s -> Over", "1.5s", "constant.numeric.duration"},
		{"x = 0..<1_000", "1_000", "constant.numeric"},
		{"x = 1e-3", "1e-3", "constant.numeric"},
		{"Rect(color: #ff880080)", "#ff880080", "constant.other.color"},
		{"Rect(color: ink)", "color", "variable.other"},
		{"var ink: color", "color", "support.type"},
		{"fn épée(): int", "épée", "entity.name.function"},
		{"x = MAX_SPEED", "MAX_SPEED", "variable.other.constant"},
		{"enum Door { enter, exit }", "exit", "variable.other.enummember"},
		{`trace "a\n"`, `\n`, "constant.character.escape"},
		{`trace "a\q"`, `\q`, "invalid.illegal.escape"},
		{`trace "hp {hp + 1}"`, "1", "constant.numeric"},
		{`trace "hp \{hp}"`, "hp}", "string.quoted.double"},
		{`Text(text: "{x:06.2}")`, ":06.2", "constant.other.format"},
		{`Text(text: "{n == 1 ? "cat" : "cats"} {n}")`, "cats", "string.quoted.double"},
		{`x = ["{", up, "}"]`, "up", "variable.other"},
		{"grid(Tile, \"\"\"\n#.\" // {a}\n\"\"\")", `#." // {a}`, "string.quoted.triple"},
		{"/* one\nstate Two\n*/", "state Two", "comment.block"},
		{"script S {\nwhen name == 'do {x}' do win()\n}", "'do {x}'", "string.quoted.other"},
		{"script S { once do win() }\nvar each = 1", "each", "variable.other"},
		{"trace \"open\nstate Next", "state", "storage.type"},
		{"enter { f(1,\n}\nstate Next", "state", "storage.type"},
	}
	var sources []string
	for _, c := range cases {
		sources = append(sources, c.source)
	}
	for i, tokens := range colour(t, sources...) {
		if c := cases[i]; !slices.ContainsFunc(tokens, func(k token) bool { return k[0] == c.text && strings.HasSuffix(k[1], c.scope+".form") }) {
			t.Errorf("in %q, %q is no %s: %q", c.source, c.text, c.scope, tokens)
		}
	}
}

// The parser says what each word is, in every example and in every Form of the manual.
func TestTheGrammarAgreesWithTheParser(t *testing.T) {
	texts := []string{must.Read("testdata/words.form")}
	for _, path := range slices.Concat(formtest.Corpus(t), formtest.Large(t), formtest.Patterns(t)) {
		texts = append(texts, syntax.NewSource(path, []byte(must.Read(path)), 0).Text)
	}
	for _, page := range must.Get(filepath.Glob("../../docs/language/*.md")) {
		texts = append(texts, formtest.Blocks(must.Read(page), "form")...)
	}
	unseen, word := keywords(), regexp.MustCompile(`[\pL\d_]+`)
	for i, tokens := range colour(t, texts...) {
		text, want := texts[i], parsed(texts[i])
		var got []string // for each byte
		for _, k := range tokens {
			got = append(got, slices.Repeat([]string{classOf(k[1])}, len(k[0]))...)
		}
		for _, at := range word.FindAllStringIndex(text[:len(want)], -1) {
			if w := text[at[0]:at[1]]; got[at[0]] != want[at[0]] {
				t.Errorf("%q is a %s, and is coloured as a %s, after %q", w, want[at[0]], got[at[0]], text[max(at[0]-40, 0):at[0]])
			} else if want[at[0]] == "keyword" {
				delete(unseen, w)
			}
		}
	}
	for keyword := range unseen {
		t.Errorf("no Form has tried the keyword %q: add it to testdata/words.form", keyword)
	}
}

// keywords gives the words that the lexer reserves, that start a clause, or that stand in the tags of the tree.
func keywords() map[string]bool {
	all := map[string]bool{}
	places := regexp.MustCompile(`(?s)parser:"[^"]*"|Keywords = \[\]string\{.*?\}|case [^\n]*\s*return reserved`)
	for _, path := range must.Get(filepath.Glob("../../internal/syntax/*.go")) {
		for _, place := range places.FindAllString(must.Read(path), -1) {
			for _, quoted := range regexp.MustCompile(`['"]([a-z]+)['"]`).FindAllStringSubmatch(place, -1) {
				all[quoted[1]] = true
			}
		}
	}
	if !all["self"] || !all["controls"] || !all["inout"] {
		panic("the keywords are no longer where they are looked for")
	}
	return all
}

func classOf(scopes string) string {
	for _, c := range [][2]string{
		{"comment.", "comment"}, {"string.", "text"}, {"constant.numeric", "number"}, {"constant.other.color", "number"},
		{"keyword.", "keyword"}, {"storage.", "keyword"}, {".language", "keyword"},
	} {
		if strings.Contains(scopes, c[0]) {
			return c[1]
		}
	}
	return "name"
}

// parsed gives the class of each byte, or none if the text has an error. A word that the tree has no place for is a keyword.
func parsed(text string) []string {
	file, errors := syntax.Parse(syntax.NewSource("", []byte(text), 0))
	if errors != nil {
		return nil
	}
	classes := slices.Repeat([]string{"keyword"}, len(text))
	mark := func(span syntax.Span, class string) {
		copy(classes[span.Start:], slices.Repeat([]string{class}, span.End-span.Start))
	}
	var visit func(reflect.Value)
	visit = func(part reflect.Value) {
		switch part.Kind() {
		case reflect.Pointer, reflect.Interface:
			visit(part.Elem())
		case reflect.Slice:
			for i := range part.Len() {
				visit(part.Index(i))
			}
		case reflect.Struct:
			for _, field := range part.Fields() {
				visit(field)
			}
			switch node := part.Interface().(type) {
			case syntax.Name:
				if !slices.Contains([]string{"true", "false", "none", "self", "in"}, text[node.Start:node.End]) {
					mark(node.Span, "name")
				}
			case syntax.Setting:
				mark(node.Keyword.Span, "keyword")
			case syntax.Option:
				if node.Setup != nil {
					mark(syntax.Span{Start: node.Setup.Extent().Start, End: node.Setup.Extent().Start + len("setup")}, "keyword")
				}
			case syntax.Number:
				mark(node.Span, "number")
			case syntax.Color:
				mark(node.Span, "number")
			case syntax.String:
				mark(node.Span, "text")
			case syntax.Trace:
				mark(syntax.Span{Start: node.Start + len("trace"), End: node.End}, "text")
			}
		}
	}
	visit(reflect.ValueOf(file.Decls))
	for _, comment := range file.Comments {
		mark(comment, "comment")
	}
	return classes
}
