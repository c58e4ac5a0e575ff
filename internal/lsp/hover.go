package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// maxShown bounds a list in a hover.
const maxShown = 30

func (s *server) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	here := s.mentionsAt(params.TextDocumentPositionParams)
	if len(here) == 0 || isFile(here[0]) {
		return nil, nil
	}
	symbol := here[0].Symbol
	var declarations []string
	for _, d := range signaturesOf(symbol) {
		declarations = append(declarations, inFull(d))
	}
	parts := []string{"```form\n" + strings.Join(declarations, "\n") + "\n```", documentation(symbol)}
	if reads, writes, found := symbol.Footprint(); found {
		parts = append(parts, "Reads "+sentence(reads), "Writes "+sentence(writes))
	}
	text := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}, Range: new(s.rangeOf(here[0].Place))}, nil
}

// inFull gives a declaration with its fields or members.
func inFull(d checker.Description) string {
	if d.Called || len(d.Parts) == 0 {
		return d.String()
	}
	return d.Head + " {\n  " + strings.Join(shortened(d.Parts), "\n  ") + "\n}"
}

func sentence(things []string) string {
	if len(things) == 0 {
		return "nothing of the state."
	}
	return strings.Join(shortened(things), ", ") + "."
}

func shortened(list []string) []string {
	if len(list) <= maxShown {
		return list
	}
	return append(list[:maxShown:maxShown], fmt.Sprintf("… and %d more", len(list)-maxShown))
}

// signaturesOf gives a symbol's description, or each way in which the manual calls a built-in.
func signaturesOf(symbol checker.Symbol) []checker.Description {
	d := symbol.Describe()
	if !d.Called && (symbol.Kind == checker.KindFunction || symbol.Kind == checker.KindMethod) {
		if usages := entryOf(symbol).usages; usages != nil {
			return usages
		}
	}
	return []checker.Description{d}
}

// documentation gives what the manual says of a built-in, or the comment on a declaration.
func documentation(symbol checker.Symbol) string {
	if symbol.BuiltIn {
		return entryOf(symbol).text
	}
	return commentOn(symbol.Home)
}

// commentOn gives the comment above the line of a name, or else the one at its end. They belong
// to the first thing that the line declares.
func commentOn(name checker.Place) string {
	source := name.Source
	number, _ := source.Position(name.Start)
	line := source.Line(number)
	before := source.Text[:name.Start-source.Base]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if strings.ContainsAny(before, "{(,;") {
		return ""
	}
	var lines []string
	for above := number - 1; above > 0; above-- {
		text, isComment := strings.CutPrefix(strings.TrimSpace(source.Line(above)), "//")
		if !isComment {
			break
		}
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(text, "/"), " "))
	}
	if slices.Reverse(lines); lines != nil || !strings.Contains(line, "//") {
		return strings.Join(lines, "\n")
	}
	for token := range source.Tokens(syntax.Span{Start: name.Start, End: name.Start - len(before) + len(line)}) {
		if text, isComment := strings.CutPrefix(token.Text, "//"); isComment {
			return strings.TrimSpace(text)
		}
	}
	return ""
}

func (s *server) signatureHelp(params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	at, found := s.spotAt(params.TextDocument, params.Position)
	if !found {
		return nil, nil
	}
	around := surroundingsOf(at.source, at.offset)
	callee, open, found := around.callee()
	called := at.Mentions(func(name syntax.Name) bool { return name.Span == callee.Span })
	if !found || len(called) == 0 || called[0].Declares() || called[0].Symbol.Kind == checker.KindType || around.within.Class == syntax.CommentToken {
		return nil, nil
	}
	symbol, help := called[0].Symbol, &protocol.SignatureHelp{}
	for i, d := range signaturesOf(symbol) {
		if symbol.Kind == checker.KindEnum {
			d.Parts = []string{"number: int"}
		}
		d.Head, d.Called = symbol.Name, true
		signature, active := protocol.SignatureInformation{Label: d.String()}, open.commas
		for j, part := range d.Parts {
			signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: protocol.String(part)})
			if name, _, _ := strings.Cut(strings.TrimPrefix(part, "inout "), ":"); name == around.label(open) {
				active = j
			}
		}
		if about := documentation(symbol); about != "" {
			signature.Documentation = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: about}
		}
		if i == 0 || help.ActiveSignature == nil && active < len(d.Parts) {
			help.ActiveParameter = protocol.NewNullable(uint32(active))
		}
		if help.ActiveSignature == nil && active < len(d.Parts) {
			help.ActiveSignature = new(uint32(i))
		}
		help.Signatures = append(help.Signatures, signature)
	}
	return help, nil
}
