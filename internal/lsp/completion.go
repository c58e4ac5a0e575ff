package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

var itemKinds = map[checker.Kind]protocol.CompletionItemKind{
	checker.KindConstant: protocol.CompletionItemKindConstant, checker.KindValue: protocol.CompletionItemKindValue,
	checker.KindVariable: protocol.CompletionItemKindVariable, checker.KindLocal: protocol.CompletionItemKindVariable,
	checker.KindParameter: protocol.CompletionItemKindVariable, checker.KindField: protocol.CompletionItemKindField,
	checker.KindEnum: protocol.CompletionItemKindEnum, checker.KindMember: protocol.CompletionItemKindEnumMember,
	checker.KindStruct: protocol.CompletionItemKindStruct, checker.KindType: protocol.CompletionItemKindStruct,
	checker.KindEntity: protocol.CompletionItemKindClass, checker.KindComponent: protocol.CompletionItemKindInterface,
	checker.KindState: protocol.CompletionItemKindModule, checker.KindWord: protocol.CompletionItemKindKeyword,
	checker.KindFunction: protocol.CompletionItemKindFunction, checker.KindMethod: protocol.CompletionItemKindMethod,
	checker.KindEvent: protocol.CompletionItemKindEvent, checker.KindEffect: protocol.CompletionItemKindEvent,
	checker.KindPrefab: protocol.CompletionItemKindConstructor, checker.KindSceneComponent: protocol.CompletionItemKindConstructor,
}

func (s *server) complete(params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	list, path := &protocol.CompletionList{Items: []protocol.CompletionItem{}}, pathOf(params.TextDocument.URI)
	if !s.isForm(path) {
		return list, nil
	}
	source := s.survey(path).source
	offset := s.offsetIn(source, params.Position)
	around := surroundingsOf(source, offset)
	if typed := params.Context.TriggerCharacter; typed != nil && !around.invites(*typed) {
		return list, nil
	}
	switch word := around.within.Span; around.within.Class {
	case syntax.CommentToken, syntax.NumberToken:
	case syntax.StringToken:
		if hole, closers, found := holeAt(source, around.within, offset); found {
			list.Items = s.offers(source, hole, closers+source.Text[hole.End:])
		} else {
			list.Items = append(list.Items, s.paths(source, &around, offset)...)
		}
	default:
		end, closers := around.missingClosers(source)
		list.Items = s.offers(source, word, source.Text[word.End:end]+closers+source.Text[end:])
		for _, keyword := range around.keywords() {
			list.Items = append(list.Items, protocol.CompletionItem{
				Label: keyword, Kind: protocol.CompletionItemKindKeyword, SortText: sortText(checker.Global, keyword),
			})
		}
	}
	return list, nil
}

// triggers are the characters after which a client asks by itself.
var triggers = []string{".", " ", `"`, "/", "{", ">"}

// invites reports whether such a character leaves few enough choices to show them unasked.
func (s *surroundings) invites(typed string) bool {
	switch inString := s.within.Class == syntax.StringToken; typed {
	case " ", ">":
		return !inString && slices.Contains([]string{"->", "emit", "send", "raise", "spawn", "on", "ref", "initial", "click", "do"}, s.last(0))
	case `"`, "/", "{":
		return inString
	}
	return true
}

// offers checks the text with the cursor's name in the place of a word, and the rest after it.
func (s *server) offers(source *syntax.Source, word syntax.Span, rest string) []protocol.CompletionItem {
	items, hosts := []protocol.CompletionItem{}, s.hostsOf(source.Path)
	if len(hosts) == 0 {
		return items
	}
	text := source.Text[:word.Start] + checker.Cursor + rest
	for _, offer := range s.trial(hosts[0], map[string]string{source.Path: text}).Offers() {
		item := protocol.CompletionItem{Label: strings.TrimSpace(offer.Text), Kind: itemKinds[offer.Kind], SortText: sortText(offer.Rank, offer.Text)}
		if item.Label != offer.Text {
			item.InsertText.Set(offer.Text)
		}
		if offer.Kind != checker.KindWord {
			item.Detail.Set(signaturesOf(offer.Symbol)[0].String())
		}
		if about := documentation(offer.Symbol); about != "" {
			item.Documentation = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: about}
		}
		items = append(items, item)
	}
	return items
}

func sortText(rank checker.Rank, text string) protocol.Optional[string] {
	return protocol.NewOptional(fmt.Sprint(int(rank), text))
}

// holeAt finds the word at an offset in a hole of a string, and what the hole and the string lack.
func holeAt(source *syntax.Source, text syntax.Token, offset int) (word syntax.Span, closers string, found bool) {
	before, after := text.Text[:offset-text.Start], text.Text[offset-text.Start:]
	open := strings.LastIndexAny(before, "{}")
	if open < 0 || before[open] == '}' || before[open-1] == '\\' || strings.HasPrefix(before, `"""`) {
		return word, "", false
	}
	word = syntax.Span{Start: offset, End: offset}
	for token := range source.Tokens(syntax.Span{Start: text.Start + open, End: text.End}) {
		if token.Class == syntax.WordToken && token.Start <= offset && offset <= token.End {
			word = token.Span
		}
	}
	if end := strings.IndexAny(after, "{}"); end < 0 || after[end] == '{' || !isClosed(text) {
		closers = "}"
	}
	if !isClosed(text) {
		closers += `"`
	}
	return word, closers, true
}

// extensions has those of the files that a string names, by the word before it. An empty list allows any.
var extensions = map[string][]string{
	"import": {".form"}, "from": {".wgsl", ".slang"}, "file": {}, "font": {}, "image": {}, "texture": {}, "asset": {}, "sound": {}, "music": {},
}

// paths offers the next part of a path in a string.
func (s *server) paths(source *syntax.Source, around *surroundings, offset int) (items []protocol.CompletionItem) {
	word := around.last(0)
	if word == "(" || word == ":" || word == "=" {
		word = around.last(1)
	}
	wanted, isPath := extensions[word]
	typed := source.Text[around.within.Start+1 : offset]
	typed = typed[:strings.LastIndexByte(typed, '/')+1]
	folder := filepath.Join(filepath.Dir(source.Path), filepath.FromSlash(typed))
	entries, err := os.ReadDir(folder)
	if !isPath || err != nil {
		return nil
	}
	part := checker.Place{Source: source, Span: syntax.Span{Start: around.within.Start + 1 + len(typed), End: offset}}
	for _, entry := range entries {
		item := protocol.CompletionItem{Label: entry.Name(), Kind: protocol.CompletionItemKindFile}
		switch {
		case strings.HasPrefix(item.Label, ".") || filepath.Join(folder, item.Label) == source.Path:
			continue
		case entry.IsDir():
			item.Label, item.Kind = item.Label+"/", protocol.CompletionItemKindFolder
		case len(wanted) > 0 && !slices.Contains(wanted, filepath.Ext(item.Label)), word != "import" && hasFormName(item.Label):
			continue
		}
		item.TextEdit = new(s.edit(part, escape(item.Label)))
		items = append(items, item)
	}
	return items
}

// escape spells text for the inside of a string.
func escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "{", `\{`).Replace(text)
}
