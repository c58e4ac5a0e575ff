package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// edit replaces a place with text, which gets the line endings of its file.
func (s *server) edit(place checker.Place, text string) protocol.TextEdit {
	if b := s.buffers[place.Source.Path]; b != nil && strings.Contains(b.text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return protocol.TextEdit{Range: s.rangeOf(place), NewText: text}
}

// format replaces the lines from the first to the last that are not in the layout. It leaves a
// file with an error of syntax as it is.
func (s *server) format(params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	path := pathOf(params.TextDocument.URI)
	if !s.isForm(path) {
		return []protocol.TextEdit{}, nil
	}
	source := s.survey(path).source
	text, errs := syntax.Format(source)
	if errs != nil || text == source.Text {
		return []protocol.TextEdit{}, nil
	}
	old, tidy, span := slices.Collect(strings.Lines(source.Text)), slices.Collect(strings.Lines(text)), source.Whole()
	for ; len(old) > 0 && len(tidy) > 0 && old[0] == tidy[0]; old, tidy = old[1:], tidy[1:] {
		span.Start += len(old[0])
	}
	for ; len(old) > 0 && len(tidy) > 0 && old[len(old)-1] == tidy[len(tidy)-1]; old, tidy = old[:len(old)-1], tidy[:len(tidy)-1] {
		span.End -= len(old[len(old)-1])
	}
	return []protocol.TextEdit{s.edit(checker.Place{Source: source, Span: span}, strings.Join(tidy, ""))}, nil
}

// maxRenamings bounds those among the quick fixes of a range, since each checks the whole Form.
const maxRenamings = 5

// quickFixes gives those of the problems on the lines of a range.
func (s *server) quickFixes(params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions, renamings := []protocol.CodeAction{}, 0
	at, found := s.spotAt(params.TextDocument, params.Range.Start)
	if only := params.Context.Only; !found || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	for _, problem := range at.Problems {
		marked := s.rangeOf(problem.Place)
		if problem.Source != at.source || marked.End.Line < params.Range.Start.Line || marked.Start.Line > params.Range.End.Line {
			continue
		}
		add := func(title string, edit *protocol.WorkspaceEdit) {
			actions = append(actions, protocol.CodeAction{
				Title: title, Kind: new(protocol.CodeActionKindQuickFix), Edit: edit,
				Diagnostics: []protocol.Diagnostic{s.diagnostic(problem)}, IsPreferred: new(len(problem.Fixes) == 1),
			})
		}
		for _, fix := range problem.Fixes {
			add(titleOf(fix), &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{s.uriOf(fix.Source.Path): {s.edit(fix.Place, fix.Text)}}})
		}
		if problem.Code != "unused-value" || problem.Fixes != nil || renamings == maxRenamings {
			continue
		}
		renamings++
		for _, m := range at.Mentions(func(name syntax.Name) bool { return name.Span == problem.Span }) {
			if edit, err := s.renamed(m, "_"+m.Symbol.Name); err == nil && m.Declares() {
				add("Rename it to `_"+m.Symbol.Name+"`", edit)
			}
		}
	}
	return actions, nil
}

func titleOf(fix checker.Fix) string {
	short := func(text string) string {
		const most = 50
		if text = strings.Join(strings.Fields(strings.TrimPrefix(text, ";")), " "); len([]rune(text)) > most {
			return fmt.Sprintf("`%.*s…`", most, text)
		}
		return "`" + text + "`"
	}
	switch old := fix.Source.Slice(fix.Span); {
	case strings.TrimSpace(old) == "":
		return "Add " + short(fix.Text)
	case fix.Text == "":
		return "Remove " + short(old)
	default:
		return "Change " + short(old) + " to " + short(fix.Text)
	}
}
