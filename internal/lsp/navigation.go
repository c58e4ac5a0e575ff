package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// spot is a place between two characters of a file that has been checked.
type spot struct {
	*checker.Analysis
	source *syntax.Source
	offset int
}

func (s *server) spotAt(document protocol.TextDocumentIdentifier, position protocol.Position) (at spot, found bool) {
	path := pathOf(document.URI)
	for _, p := range s.hostsOf(path) {
		if source := s.checked(p).Source(path); source != nil {
			return spot{s.checked(p), source, s.offsetIn(source, position)}, true
		}
	}
	return at, false
}

// mentionsAt gives those of the name that touches a position.
func (s *server) mentionsAt(params protocol.TextDocumentPositionParams) []checker.Mention {
	at, found := s.spotAt(params.TextDocument, params.Position)
	if !found {
		return nil
	}
	all := at.Mentions(func(name syntax.Name) bool { return name.Start <= at.offset && at.offset <= name.End })
	if names := slices.DeleteFunc(slices.Clone(all), isFile); len(names) > 0 { // a path may be worked out from them
		return names
	}
	return all
}

func isFile(m checker.Mention) bool { return m.Symbol.Kind == checker.KindFile }

func (s *server) definition(params *protocol.DefinitionParams) ([]protocol.Location, error) {
	places := []protocol.Location{}
	for _, m := range s.mentionsAt(params.TextDocumentPositionParams) {
		switch inShader, isPaired := m.Symbol.InShader(); {
		case isFile(m) && (s.buffers[m.Symbol.Name] != nil || stampOf(m.Symbol.Name) != stamp{}):
			places = append(places, protocol.Location{URI: s.uriOf(m.Symbol.Name)})
		case isPaired && m.Declares():
			places = append(places, s.location(inShader))
		case m.Symbol.Home.Source != nil:
			places = append(places, s.location(m.Symbol.Home))
		}
	}
	return places, nil
}

// site is a place in a file, whichever Form reads that.
type site struct {
	path   string
	offset int
}

func siteOf(place checker.Place) site {
	if place.Source == nil {
		return site{}
	}
	return site{place.Source.Path, place.Start - place.Source.Base}
}

// kin is all the mentions that must keep one name, and the projects that have any.
type kin struct {
	mentions []checker.Mention // one for each site
	projects []*project
}

// kinOf follows a mention of one of the Form's own names to its declaration, and on to every use
// in every Form of the workspace. A library's use of a name may have a declaration in each of them.
func (s *server) kinOf(start checker.Mention) (k kin) {
	sites, named := map[site]bool{siteOf(start.Place): true}, map[*project][]checker.Mention{}
	searched, listed := map[string]bool{}, map[site]bool{}
	for known := 0; known < len(sites); {
		known = len(sites)
		for _, m := range append([]checker.Mention{start}, k.mentions...) {
			if path := m.Source.Path; !searched[path] {
				searched[path] = true
				for _, p := range s.allHostsOf(path) {
					if _, has := named[p]; !has {
						named[p], k.projects = s.checked(p).Named(start.Symbol.Name), append(k.projects, p)
					}
				}
			}
		}
		for _, p := range k.projects {
			for _, m := range named[p] {
				at, home := siteOf(m.Place), siteOf(m.Symbol.Home)
				if m.Symbol.BuiltIn || !sites[at] && !sites[home] {
					continue
				}
				if sites[at], sites[home] = true, true; !listed[at] {
					listed[at], k.mentions = true, append(k.mentions, m)
				}
			}
		}
	}
	return k
}

// alike gives the mentions of what stands at a position, within the first Form that has the file.
func (s *server) alike(params protocol.TextDocumentPositionParams) []checker.Mention {
	here := s.mentionsAt(params)
	if len(here) == 0 {
		return nil
	}
	at, _ := s.spotAt(params.TextDocument, params.Position)
	all := slices.DeleteFunc(at.Named(here[0].Symbol.Name), func(m checker.Mention) bool {
		return !slices.ContainsFunc(here, func(h checker.Mention) bool { return isSame(h.Symbol, m.Symbol) })
	})
	return slices.CompactFunc(all, func(a, b checker.Mention) bool { return a.Place == b.Place })
}

func isSame(a, b checker.Symbol) bool {
	return a.Home == b.Home && (!a.BuiltIn || a.Kind == b.Kind && a.Owner == b.Owner)
}

func (s *server) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	s.forgetListing()
	all := s.alike(params.TextDocumentPositionParams)
	if len(all) > 0 && !all[0].Symbol.BuiltIn {
		s.forgetListing()
		all = s.kinOf(all[0]).mentions
	}
	places := []protocol.Location{}
	for _, m := range inOrder(all) {
		if params.Context.IncludeDeclaration || !m.Declares() {
			places = append(places, s.location(m.Place))
		}
	}
	return places, nil
}

// inOrder sorts mentions by file and place.
func inOrder(mentions []checker.Mention) []checker.Mention {
	return slices.SortedFunc(slices.Values(mentions), func(a, b checker.Mention) int {
		x, y := siteOf(a.Place), siteOf(b.Place)
		return cmp.Or(cmp.Compare(x.path, y.path), cmp.Compare(x.offset, y.offset))
	})
}

func (s *server) highlights(params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	marks, path := []protocol.DocumentHighlight{}, pathOf(params.TextDocument.URI)
	for _, m := range s.alike(params.TextDocumentPositionParams) {
		kind := protocol.DocumentHighlightKindRead
		if m.Writes || m.Declares() {
			kind = protocol.DocumentHighlightKindWrite
		}
		if m.Source.Path == path {
			marks = append(marks, protocol.DocumentHighlight{Range: s.rangeOf(m.Place), Kind: kind})
		}
	}
	return marks, nil
}
