package lsp

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// maxSymbols bounds the answer to a search of the workspace. A client asks again as its user types.
const maxSymbols = 1000

// heading is a declaration in the outline of a file.
type heading struct {
	name     syntax.Name // or for a part of a chart, its clause
	detail   string
	kind     protocol.SymbolKind
	whole    syntax.Span
	children []heading
	nameless bool // nothing can refer to it
}

func (s *survey) outline() []heading {
	if s.headings == nil {
		file, _ := syntax.Parse(s.source) // what has an error is outlined as far as it was read
		s.headings = headingsOf(s.source, file.Decls)
	}
	return s.headings
}

func headingsOf[N syntax.Node](source *syntax.Source, nodes []N) []heading {
	headings := []heading{}
	for _, node := range nodes {
		if h := headingOf(source, node); strings.TrimSpace(h.name.Text) != "" {
			h.whole = syntax.Span{Start: min(node.Extent().Start, h.name.Start), End: max(node.Extent().End, h.name.End)}
			headings = append(headings, h)
		}
	}
	return headings
}

func headingOf(source *syntax.Source, node syntax.Node) heading {
	clause := firstClause(source, node.Extent())
	named := func(name syntax.Name, kind protocol.SymbolKind, children ...heading) heading {
		return heading{name: name, detail: clause.Text, kind: kind, children: children}
	}
	nameless := func(kind protocol.SymbolKind, children ...heading) heading {
		return heading{name: clause, kind: kind, children: children, nameless: true}
	}
	switch node := node.(type) {
	case *syntax.Form:
		return named(node.Name, protocol.SymbolKindModule)
	case *syntax.Variable:
		if node.Keyword == "const" {
			return named(node.Name, protocol.SymbolKindConstant)
		}
		return named(node.Name, protocol.SymbolKindVariable)
	case *syntax.Enum:
		return named(node.Name, protocol.SymbolKindEnum, headingsOf(source, node.Members)...)
	case *syntax.Member:
		return named(node.Name, protocol.SymbolKindEnumMember)
	case *syntax.Record:
		if node.Name.Text == "" {
			return nameless(protocol.SymbolKindStruct, headingsOf(source, node.Fields)...)
		} else if node.Keyword == "component" {
			return named(node.Name, protocol.SymbolKindInterface, headingsOf(source, node.Fields)...)
		}
		return named(node.Name, protocol.SymbolKindStruct, headingsOf(source, node.Fields)...)
	case *syntax.Field:
		return named(node.Name, protocol.SymbolKindField)
	case *syntax.Function:
		return named(node.Name, protocol.SymbolKindFunction)
	case *syntax.Event:
		return named(node.Name, protocol.SymbolKindEvent)
	case *syntax.Entity:
		return named(node.Name, protocol.SymbolKindClass, headingsOf(source, node.Body)...)
	case *syntax.State:
		return named(node.Name, protocol.SymbolKindNamespace, headingsOf(source, node.Body)...)
	case *syntax.History:
		return named(node.Name, protocol.SymbolKindNamespace)
	case *syntax.System:
		return named(node.Name, protocol.SymbolKindMethod)
	case *syntax.Script:
		return named(node.Name, protocol.SymbolKindPackage)
	case *syntax.SceneComponent:
		return named(node.Name, protocol.SymbolKindStruct, headingsOf(source, node.Fields)...)
	case *syntax.Prefab:
		return named(node.Name, protocol.SymbolKindConstructor)
	case *syntax.Material:
		return named(node.Name, protocol.SymbolKindStruct, headingsOf(source, node.Resources)...)
	case *syntax.Resource:
		return named(node.Name, protocol.SymbolKindProperty, headingsOf(source, node.Members)...)
	case *syntax.Test:
		return named(syntax.Name{Span: node.Name.Span, Text: node.Name.Value}, protocol.SymbolKindMethod)
	case *syntax.Invariant:
		return named(syntax.Name{Span: node.Name.Span, Text: node.Name.Value}, protocol.SymbolKindBoolean)
	case *syntax.Schedule:
		return nameless(protocol.SymbolKindNamespace, headingsOf(source, node.Body)...)
	case *syntax.Transition, *syntax.Activity:
		return nameless(protocol.SymbolKindEvent)
	case *syntax.View, *syntax.Controls:
		return nameless(protocol.SymbolKindObject)
	}
	return heading{}
}

// firstClause gives what a declaration has on its first line before any block, within a limit.
func firstClause(source *syntax.Source, whole syntax.Span) syntax.Name {
	const most = 100
	span := syntax.Span{Start: whole.Start, End: whole.Start}
	for token := range source.Tokens(whole) {
		if token.Text == "{" || token.Class == syntax.CommentToken || strings.Contains(token.Text, "\n") || token.End-span.Start > most {
			break
		}
		span.End = token.End
	}
	return syntax.Name{Span: span, Text: source.Slice(span)}
}

func (s *server) outline(params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	path := pathOf(params.TextDocument.URI)
	if !s.isForm(path) {
		return protocol.DocumentSymbolSlice{}, nil
	}
	file := s.survey(path)
	if s.nestsOutline {
		return protocol.DocumentSymbolSlice(s.nested(file.source, file.outline())), nil
	}
	flat := protocol.SymbolInformationSlice{}
	eachNamed(file.outline(), "", func(h heading, container string) { flat = append(flat, s.information(file.source, h, container)) })
	return flat, nil
}

func (s *server) nested(source *syntax.Source, headings []heading) []protocol.DocumentSymbol {
	symbols := make([]protocol.DocumentSymbol, len(headings))
	for i, h := range headings {
		symbols[i] = protocol.DocumentSymbol{
			Name: h.name.Text, Kind: h.kind, Children: s.nested(source, h.children),
			Range:          s.rangeOf(checker.Place{Source: source, Span: h.whole}),
			SelectionRange: s.rangeOf(checker.Place{Source: source, Span: h.name.Span}),
		}
		if h.detail != "" {
			symbols[i].Detail = &h.detail
		}
	}
	return symbols
}

func eachNamed(headings []heading, container string, visit func(h heading, container string)) {
	for _, h := range headings {
		if !h.nameless {
			visit(h, container)
		}
		eachNamed(h.children, h.name.Text, visit)
	}
}

func (s *server) information(source *syntax.Source, h heading, container string) protocol.SymbolInformation {
	symbol := protocol.SymbolInformation{Location: s.location(checker.Place{Source: source, Span: h.name.Span})}
	if symbol.Name, symbol.Kind = h.name.Text, h.kind; container != "" {
		symbol.ContainerName = &container
	}
	return symbol
}

// search gives the declarations whose names have the query's letters in order, the shortest first.
func (s *server) search(params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	found, query := []protocol.SymbolInformation{}, strings.ToLower(params.Query)
	s.forgetListing()
	for _, path := range s.formFiles() {
		if b := s.buffers[path]; b == nil && !slices.ContainsFunc(s.folders, func(folder string) bool { return isWithin(path, folder) }) {
			continue
		}
		file := s.survey(path)
		eachNamed(file.outline(), "", func(h heading, container string) {
			if hasInOrder(strings.ToLower(h.name.Text), query) {
				found = append(found, s.information(file.source, h, container))
			}
		})
	}
	slices.SortStableFunc(found, func(a, b protocol.SymbolInformation) int { return cmp.Compare(len(a.Name), len(b.Name)) })
	return found[:min(len(found), maxSymbols)], nil
}

func isWithin(path, folder string) bool {
	way, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(way)
}

func hasInOrder(name, letters string) (found bool) {
	for _, letter := range letters {
		if _, name, found = strings.Cut(name, string(letter)); !found {
			return false
		}
	}
	return true
}
