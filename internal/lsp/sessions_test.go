package lsp_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/must"
)

var update = flag.Bool("update", false, "write the answers into the sessions")

// habit is a way in which an editor counts columns and keeps its files.
type habit struct{ encoding, start, newline string }

var habits = []habit{{"utf-16", "", "\n"}, {"utf-16", "\ufeff", "\r\n"}, {"utf-8", "\ufeff", "\n"}, {"utf-32", "", "\r\n"}}

// An archive in testdata starts with a session, and then has the files of its workspace. In the
// session a line that starts with "> " is a command, one with "#" a comment, and the rest what the
// commands print. That is the same for every habit.
func TestSessions(t *testing.T) {
	for _, path := range must.Get(filepath.Glob("testdata/*.txtar")) {
		for i, habit := range habits {
			if i > 0 && *update || testing.Short() && (i > 0 || !strings.Contains(path, "libraries")) {
				break
			}
			t.Run(fmt.Sprintf("%s/%d", filepath.Base(path), i), func(t *testing.T) {
				archive := must.Get(txtar.ParseFile(path))
				got := play(t, archive, habit)
				if *update {
					archive.Comment = []byte(got)
					must.Do(os.WriteFile(path, txtar.Format(archive), 0o644))
				}
				gotParts, wantParts := strings.Split(got, "\n> "), strings.Split(string(archive.Comment), "\n> ")
				for i, want := range wantParts {
					if gotParts[i] != want {
						t.Errorf("got:\n> %s\nwant:\n> %s", gotParts[i], want)
					}
				}
			})
		}
	}
}

// session carries out commands.
type session struct {
	*client
	habit
	out strings.Builder
}

func play(t *testing.T, archive *txtar.Archive, h habit) string {
	folder := filepath.Join(t.TempDir(), "jeu d'été 100% #1")
	s := &session{client: edit(t, folder, h.encoding), habit: h}
	for _, file := range archive.Files {
		s.write(file.Name, string(file.Data))
	}
	for line := range strings.Lines(string(archive.Comment)) {
		command, isCommand := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "> ")
		if isCommand || line[0] == '#' || line == "\n" {
			s.out.WriteString(line)
		}
		if isCommand {
			verb, rest, _ := strings.Cut(command, " ")
			name, rest, _ := strings.Cut(rest, " ")
			commands[verb](s, name, strings.ReplaceAll(rest, "⏎", h.newline))
		}
	}
	return s.out.String()
}

func (s *session) write(name, text string) {
	must.Do(os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	must.Do(os.WriteFile(s.path(name), []byte(s.start+strings.ReplaceAll(text, "\n", s.newline)), 0o644))
}

func (s *session) print(format string, args ...any) {
	for line := range strings.Lines(fmt.Sprintf(format, args...) + "\n") {
		if line != "\n" {
			s.out.WriteString("  " + line)
		}
	}
}

// find gives the offset of the ‸ in some text of a file, or of the start of that text.
func (s *session) find(name, text string) int {
	before, after, isMarked := strings.Cut(text, "‸")
	start := strings.Index(s.text(name), before+after)
	if start < 0 {
		s.tb.Fatalf("%s has no %q", name, text)
	} else if isMarked {
		start += len(before)
	}
	return start
}

func (s *session) change(name, change string) (start int, old, text string) {
	old, text, _ = strings.Cut(change, " => ")
	start = s.find(name, old)
	s.splice(name, start, start+len(old), strings.Replace(text, "‸", "", 1))
	return start, old, text
}

// typing makes a change, asks at its ‸ or at its end, and takes it back.
func typing(ask func(s *session, name string, at object)) func(*session, string, string) {
	return func(s *session, name, change string) {
		start, old, text := s.change(name, change)
		before, after, _ := strings.Cut(text, "‸")
		ask(s, name, s.at(name, start+len(before)))
		s.splice(name, start, start+len(before+after), old)
	}
}

func pointing(ask func(s *session, name string, at object)) func(*session, string, string) {
	return func(s *session, name, text string) { ask(s, name, s.at(name, s.find(name, text))) }
}

// commands take a file, and the rest of their line: some text of that file, or "old => new".
var commands = map[string]func(s *session, name, rest string){
	"open":   func(s *session, name, _ string) { s.open(name, s.start+s.text(name)) },
	"close":  func(s *session, name, _ string) { s.close(name) },
	"change": func(s *session, name, change string) { s.change(name, change) },
	"disk": func(s *session, name, change string) { // which the server is not told of
		s.settle()
		old, text, _ := strings.Cut(change, " => ")
		s.write(name, strings.Replace(strings.ReplaceAll(s.text(name), "\r", ""), old, text, 1))
	},
	"diagnostics": func(s *session, _, _ string) { s.showDiagnostics() },
	"complete":    typing((*session).complete),
	"item":        typing((*session).item),
	"typed":       typing((*session).typed),
	"signature":   typing((*session).signature),
	"fixes":       typing((*session).fixes),
	"hover":       pointing((*session).hover),
	"definition":  pointing(places("textDocument/definition")),
	"references":  pointing(places("textDocument/references")),
	"highlights":  pointing((*session).highlights),
	"rename":      (*session).rename,
	"outline":     (*session).outline,
	"symbols":     (*session).symbols,
	"format":      typing((*session).format),
}

func (s *session) showDiagnostics() {
	s.settle()
	for _, name := range slices.Sorted(maps.Keys(s.diagnostics)) {
		for _, d := range s.diagnostics[name] {
			message := strings.NewReplacer("\n", "\n  ", filepath.ToSlash(s.folder), "…").Replace(d.Message)
			s.print("%s\n  %s[%s]: %s", s.marked(name, d.Range), []string{1: "error", 2: "warning"}[d.Severity], d.Code, message)
			for _, note := range d.RelatedInformation {
				s.print("  %s: %s", note.Message, s.marked(s.name(note.Location.URI), note.Location.Range))
			}
		}
	}
}

type item struct {
	Label, Detail, SortText, InsertText string
	Documentation                       struct{ Value string }
	TextEdit                            *textEdit
}

func (s *session) items(at object) []item {
	var list struct{ Items []item }
	s.ask("textDocument/completion", at, &list)
	slices.SortStableFunc(list.Items, func(a, b item) int { return cmp.Compare(a.SortText, b.SortText) })
	return list.Items
}

// complete prints a line for each rank. It leaves out a long list of built-ins, which grows with the language.
func (s *session) complete(name string, at object) {
	ranks := map[string][]string{}
	for _, item := range s.items(at) {
		if item.TextEdit != nil {
			item.Label = "«" + s.text(name)[s.offset(s.text(name), item.TextEdit.Range.Start):s.offset(s.text(name), item.TextEdit.Range.End)] + "»" + item.Label
		}
		rank := (item.SortText + " ")[:1]
		ranks[rank] = append(ranks[rank], item.Label)
	}
	for _, rank := range slices.Sorted(maps.Keys(ranks)) {
		if rank == "3" && len(ranks[rank]) > 30 {
			ranks[rank] = []string{"(many built-ins)"}
		}
		s.print("%s", strings.Join(ranks[rank], " "))
	}
}

// typed completes as a client does by itself after a space.
func (s *session) typed(name string, at object) {
	at["context"] = object{"triggerKind": 2, "triggerCharacter": " "}
	s.complete(name, at)
}

// item prints the items whose label is the word before the cursor.
func (s *session) item(name string, at object) {
	before := s.text(name)[:s.offset(s.text(name), at["position"].(position))]
	word := before[strings.LastIndexAny(before, " .(")+1:]
	for _, item := range s.items(at) {
		if strings.TrimSuffix(item.Label, ":") == word {
			s.print("%q is %s\n%s", cmp.Or(item.InsertText, item.Label), item.Detail, item.Documentation.Value)
		}
	}
}

func (s *session) signature(_ string, at object) {
	var help struct {
		Signatures []struct {
			Label      string
			Parameters []struct{ Label string }
		}
		ActiveSignature, ActiveParameter int
	}
	s.ask("textDocument/signatureHelp", at, &help)
	for i, signature := range help.Signatures {
		if i == help.ActiveSignature && help.ActiveParameter < len(signature.Parameters) {
			signature.Label += " at " + signature.Parameters[help.ActiveParameter].Label
		}
		s.print("%s", signature.Label)
	}
}

func (s *session) hover(name string, at object) {
	var hover *struct {
		Contents struct{ Value string }
		Range    span
	}
	if s.ask("textDocument/hover", at, &hover); hover != nil {
		s.print("%s", strings.NewReplacer("```form\n", "", "\n```", "").Replace(hover.Contents.Value))
		if cursor := at["position"].(position); cursor.Character < hover.Range.Start.Character || cursor.Character > hover.Range.End.Character {
			s.tb.Errorf("the hover at %v is about %s", cursor, s.marked(name, hover.Range))
		}
	}
}

func places(method string) func(*session, string, object) {
	return func(s *session, _ string, at object) {
		var found []location
		at["context"] = object{"includeDeclaration": true}
		s.ask(method, at, &found)
		for _, place := range found {
			s.print("%s", s.marked(s.name(place.URI), place.Range))
		}
	}
}

func (s *session) highlights(name string, at object) {
	var marks []struct {
		Range span
		Kind  int
	}
	s.ask("textDocument/documentHighlight", at, &marks)
	for _, mark := range marks {
		s.print("%s %s", []string{2: "read ", 3: "write"}[mark.Kind], s.marked(name, mark.Range))
	}
}

// showEdit prints the lines that an edit changes or adds.
func (s *session) showEdit(edit workspaceEdit) {
	for _, uri := range slices.Sorted(maps.Keys(edit.Changes)) {
		name := s.name(uri)
		old := strings.Split(s.text(name), s.newline)
		for i, line := range strings.Split(s.edited(s.text(name), edit.Changes[uri]), s.newline) {
			if !slices.Contains(old, line) {
				s.print("%s:%d: %s", name, i+1, strings.TrimPrefix(line, "\ufeff"))
			}
		}
	}
}

func (s *session) rename(name, change string) {
	text, newName, _ := strings.Cut(change, " => ")
	at := s.at(name, s.find(name, text))
	var prepared struct {
		Range       span
		Placeholder string
	}
	var edit workspaceEdit
	err := s.try("textDocument/prepareRename", at, &prepared)
	if at["newName"] = newName; err == nil {
		if !strings.Contains(s.marked(name, prepared.Range), "«"+prepared.Placeholder+"»") {
			s.tb.Errorf("%q is not %s", prepared.Placeholder, s.marked(name, prepared.Range))
		}
		err = s.try("textDocument/rename", at, &edit)
	}
	if s.showEdit(edit); err != nil {
		s.print("refused: %v", err)
	}
}

// fixes prints each quick fix of the line. Each must leave no diagnostic at all.
func (s *session) fixes(name string, at object) {
	var actions []struct {
		Title string
		Edit  workspaceEdit
	}
	cursor, broken := at["position"].(position), s.text(name)
	s.ask("textDocument/codeAction", object{"textDocument": s.document(name), "range": span{cursor, cursor}, "context": object{"diagnostics": []any{}}}, &actions)
	for _, action := range actions {
		s.print("%s", action.Title)
		s.showEdit(action.Edit)
		mended := s.edited(broken, action.Edit.Changes[s.uri(name)])
		s.splice(name, 0, len(broken), mended)
		if s.settle(); len(s.diagnostics[name]) > 0 {
			s.tb.Errorf("%s leaves %v", action.Title, s.diagnostics[name])
		}
		s.splice(name, 0, len(mended), broken)
	}
}

func (s *session) format(name string, at object) {
	var edits []textEdit
	at["options"] = object{"tabSize": 8, "insertSpaces": false}
	s.ask("textDocument/formatting", at, &edits)
	s.showEdit(workspaceEdit{map[string][]textEdit{s.uri(name): edits}})
}

func (s *session) outline(name, _ string) {
	type symbol struct {
		Name                  string
		Kind                  int
		Range, SelectionRange span
		Children              []symbol
	}
	var show func([]symbol, string)
	show = func(symbols []symbol, indent string) {
		for _, symbol := range symbols {
			s.print("%s%s, lines %d-%d", indent, symbol.Name, symbol.Range.Start.Line+1, symbol.Range.End.Line+1)
			if marked := s.marked(name, symbol.SelectionRange); !strings.Contains(strings.ReplaceAll(marked, `"`, ""), "«"+symbol.Name+"»") {
				s.tb.Errorf("%s is at %s", symbol.Name, marked)
			}
			show(symbol.Children, indent+"  ")
		}
	}
	var symbols []symbol
	s.ask("textDocument/documentSymbol", object{"textDocument": s.document(name)}, &symbols)
	show(symbols, "")
}

func (s *session) symbols(query, _ string) {
	var found []struct {
		Name, ContainerName string
		Location            location
	}
	s.ask("workspace/symbol", object{"query": query}, &found)
	for _, symbol := range found {
		s.print("%s in %s", strings.TrimPrefix(symbol.ContainerName+"."+symbol.Name, "."), s.marked(s.name(symbol.Location.URI), symbol.Location.Range))
	}
}
