package lsp

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// maxListed bounds the search of the workspace, which may be a home folder.
const maxListed = 50_000

// survey is what a Form file's tokens tell, which is enough to find the Forms that use a file
// without checking every one.
type survey struct {
	source   *syntax.Source
	stamp    stamp
	isMain   bool            // it starts with `form`
	names    map[string]bool // the paths that its strings could stand for; nil until they are needed
	headings []heading       // likewise
}

func (w *workspace) survey(path string) *survey {
	if w.surveys[path] != nil {
		return w.surveys[path]
	}
	s := &survey{stamp: stampOf(path)}
	if text, found := w.unsaved(path); found {
		s.source = syntax.NewSource(path, []byte(text), 0)
	} else {
		content, _ := checker.ReadFile(path) // what cannot be read declares nothing
		s.source = syntax.NewSource(path, content, 0)
	}
	for token := range s.source.Tokens(s.source.Whole()) {
		if token.Class != syntax.CommentToken && token.Class != syntax.NewlineToken {
			s.isMain = token.Text == "form"
			break
		}
	}
	w.surveys[path] = s
	return s
}

// unescapePath reads the inside of a string as a path, in which a backslash separates too.
var unescapePath = strings.NewReplacer(`\\`, "/", `\`, "")

func (s *survey) named() map[string]bool {
	if s.names != nil {
		return s.names
	}
	s.names = map[string]bool{}
	for token := range s.source.Tokens(s.source.Whole()) {
		if token.Class == syntax.StringToken {
			path := filepath.FromSlash(unescapePath.Replace(strings.Trim(token.Text, `"`)))
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(s.source.Path), path)
			}
			s.names[filepath.Clean(path)] = true
		}
	}
	return s.names
}

// usersOf gives the Forms that seem to have a file as a part, nearest first. With none, it gives
// the outermost library that does, and the file itself if it is one.
func (w *workspace) usersOf(path string) (mains []string) {
	files, reached, outermost := w.formFiles(), map[string]bool{path: true}, path
	for pending := []string{path}; len(pending) > 0; pending = pending[1:] {
		if w.isForm(pending[0]) && w.survey(pending[0]).isMain {
			mains = append(mains, pending[0])
			continue
		}
		outermost = pending[0]
		for _, file := range files {
			if !reached[file] && w.survey(file).named()[pending[0]] {
				reached[file], pending = true, append(pending, file)
			}
		}
	}
	if mains == nil {
		return slices.DeleteFunc(slices.Compact([]string{outermost, path}), func(file string) bool { return !w.isForm(file) })
	}
	steps := func(main string) int {
		way, _ := filepath.Rel(filepath.Dir(main), path) // both are absolute
		return strings.Count(way, string(filepath.Separator))
	}
	slices.SortStableFunc(mains, func(a, b string) int { return cmp.Compare(steps(a), steps(b)) })
	return mains
}

// forgetListing makes the next search look at the disk again.
func (w *workspace) forgetListing() { w.listing = nil }

// formFiles lists the Form files that are open, in the workspace, or in a folder above an open file.
func (w *workspace) formFiles() []string {
	if w.listing != nil {
		return w.listing
	}
	maps.DeleteFunc(w.surveys, func(path string, s *survey) bool { return s.stamp != stampOf(path) })
	found, above := formsBelow(w.folders), map[string]bool{}
	for path, b := range w.buffers {
		if b.isForm {
			found = append(found, path)
		}
		for folder := filepath.Dir(path); !above[folder]; folder = filepath.Dir(folder) {
			forms, _, _ := list(folder)
			above[folder], found = true, append(found, forms...)
		}
	}
	slices.Sort(found)
	w.listing = slices.Compact(found)
	return w.listing
}

// formsBelow searches folders, the shallow ones first.
func formsBelow(folders []string) []string {
	found := []string{}
	for pending, seen := slices.Clone(folders), 0; len(pending) > 0 && seen < maxListed; {
		forms, inner, entries := list(pending[0])
		found, pending, seen = append(found, forms...), append(pending[1:], inner...), seen+entries
	}
	return found
}

// list gives the Form files and the folders in a folder, hidden ones aside, and counts all that it holds.
func list(folder string) (forms, folders []string, count int) {
	entries, _ := os.ReadDir(folder) // what cannot be read holds nothing
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, ".") || name == "node_modules":
		case entry.IsDir():
			folders = append(folders, filepath.Join(folder, name))
		case hasFormName(name):
			forms = append(forms, filepath.Join(folder, name))
		}
	}
	return forms, folders, len(entries)
}
