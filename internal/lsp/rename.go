package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/text/unicode/norm"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
)

func refusal(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}

func (s *server) renamable(params protocol.TextDocumentPositionParams) (m checker.Mention, err error) {
	here := s.mentionsAt(params)
	switch {
	case len(here) == 0 || isFile(here[0]):
		return m, refusal("there is no name of the Form here")
	case here[0].Symbol.BuiltIn:
		return m, refusal("`%s` is built in", here[0].Symbol.Name)
	}
	return here[0], nil
}

func (s *server) prepareRename(params *protocol.PrepareRenameParams) (*protocol.PrepareRenamePlaceholder, error) {
	m, err := s.renamable(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: s.rangeOf(m.Place), Placeholder: m.Symbol.Name}, nil
}

func (s *server) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s.forgetListing()
	m, err := s.renamable(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	s.forgetListing()
	return s.renamed(m, norm.NFC.String(params.NewName))
}

// renaming gives new text to the mentions in some files.
type renaming struct {
	old, new string
	texts    map[string]string  // as the files would be, by path
	shifts   map[string][]shift // likewise, and in order
}

// shift says how far the text after a renamed mention moves.
type shift struct{ after, by int }

// renamed gives the edits of a renaming, once it has tried them on each Form that they touch.
// So it needs no rules of its own about what may clash.
func (s *server) renamed(m checker.Mention, name string) (*protocol.WorkspaceEdit, error) {
	source := syntax.NewSource("", []byte(name), 0)
	switch tokens := slices.Collect(source.Tokens(source.Whole())); {
	case len(tokens) == 1 && tokens[0].Class == syntax.ReservedToken:
		return nil, refusal("`%s` is a reserved word", name)
	case len(tokens) != 1 || tokens[0].Class != syntax.WordToken || tokens[0].Text != name || name == "_":
		return nil, refusal("%q is not a name, which is letters, digits and `_`, and starts with no digit", name)
	}
	k, r := s.kinOf(m), renaming{m.Symbol.Name, name, map[string]string{}, map[string][]shift{}}
	edit, places := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}, map[string][]checker.Place{}
	for _, m := range inOrder(k.mentions) {
		at := s.location(m.Place)
		places[m.Source.Path] = append(places[m.Source.Path], m.Place)
		edit.Changes[at.URI] = append(edit.Changes[at.URI], protocol.TextEdit{Range: at.Range, NewText: name})
	}
	for _, inFile := range places {
		r.rewrite(inFile)
	}
	for _, p := range k.projects {
		if err := r.judge(s.checked(p), s.trial(p, r.texts)); err != nil {
			return nil, err
		}
	}
	return edit, nil
}

// rewrite puts the new name in places of one file, which are in order.
func (r renaming) rewrite(places []checker.Place) {
	var text strings.Builder
	source, done := places[0].Source, 0
	for _, place := range places {
		start := siteOf(place).offset
		text.WriteString(source.Text[done:start] + r.new)
		done = start + place.End - place.Start
		r.shifts[source.Path] = append(r.shifts[source.Path], shift{start, text.Len() - done})
	}
	r.texts[source.Path] = text.String() + source.Text[done:]
}

func (r renaming) judge(before, after *checker.Analysis) error {
	if lost, found := r.unplaced(before); found {
		return refusal("the `%s` at %s may be the same, but an error keeps it from being checked; mend that first", r.old, lineOf(lost))
	}
	allowed := map[string]int{}
	for _, problem := range errorsIn(before) {
		allowed[problem.Code]++
	}
	for _, problem := range errorsIn(after) {
		if allowed[problem.Code]--; allowed[problem.Code] < 0 {
			return refusal("that would be an error at %s: %s", lineOf(problem.Place), problem.Message)
		}
	}
	if after.Bindings() != before.Bindings() && len(errorsIn(before)) == 0 {
		return refusal("that would change the keys, since `controls` finds a direction by its name")
	}
	now := map[link]bool{}
	for _, m := range after.Named(r.old, r.new) {
		now[link{siteOf(m.Place), siteOf(m.Symbol.Home)}] = true
	}
	for _, m := range before.Named(r.old, r.new) {
		if !now[link{r.moved(m.Place), r.moved(m.Symbol.Home)}] {
			return refusal("the `%s` at %s would then stand for something else", r.new, lineOf(m.Place))
		}
	}
	return nil
}

// link leads from a mention to its declaration.
type link struct{ from, to site }

// moved gives where a place will be.
func (r renaming) moved(place checker.Place) site {
	at := siteOf(place)
	shifts := r.shifts[at.path]
	if before := sort.Search(len(shifts), func(i int) bool { return shifts[i].after >= at.offset }); before > 0 {
		at.offset += shifts[before-1].by
	}
	return at
}

// unplaced finds the old name where the checker has not resolved it. An error in one file may
// cause that in any other.
func (r renaming) unplaced(a *checker.Analysis) (lost checker.Place, found bool) {
	if len(errorsIn(a)) == 0 {
		return lost, false
	}
	placed := map[checker.Place]bool{}
	for _, m := range a.Named(r.old) {
		placed[m.Place] = true
	}
	for _, source := range a.Sources() {
		if isShader(source.Path) {
			continue
		}
		for _, word := range wordsIn(source, source.Whole()) {
			if lost = (checker.Place{Source: source, Span: word.Span}); norm.NFC.String(word.Text) == r.old && !placed[lost] {
				return lost, true
			}
		}
	}
	return lost, false
}

// wordsIn gives the words of a span, with those in the holes of its strings.
func wordsIn(source *syntax.Source, span syntax.Span) (words []syntax.Token) {
	for token := range source.Tokens(span) {
		if token.Class == syntax.WordToken {
			words = append(words, token)
		} else if hole := strings.IndexByte(token.Text, '{'); token.Class == syntax.StringToken && hole >= 0 {
			words = append(words, wordsIn(source, syntax.Span{Start: token.Start + hole, End: token.End})...)
		}
	}
	return words
}

func errorsIn(a *checker.Analysis) []checker.Problem {
	return slices.DeleteFunc(slices.Clone(a.Problems), func(p checker.Problem) bool { return p.Severity != checker.Error })
}

func lineOf(place checker.Place) string {
	line, _ := place.Source.Position(place.Start)
	return fmt.Sprintf("%s:%d", filepath.Base(place.Source.Path), line)
}

func isShader(path string) bool {
	_, known := shader.LanguageOf(path)
	return known
}
