package perform

import (
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/ir"
)

// Source is a Form with its imports, levels and shaders, under the user's own paths. Assets stay behind,
// since no rule reads them, and a VGDL game travels as the Form that it became.
type Source struct {
	Path  string            // of the main file. All paths have forward slashes
	Files map[string][]byte // by path
	Rules string            // the fingerprint that it must come to again
}

// Pack gathers the files of a Form that was loaded from a path.
func Pack(path string, form *ir.Form) (Source, error) {
	s := Source{Path: filepath.ToSlash(form.Files[0]), Files: map[string][]byte{}, Rules: rules(form)}
	assets := assetPaths(form)
	read := func(path string) (content []byte, err error) {
		if !slices.Contains(assets, path) {
			content, err = os.ReadFile(path)
			s.Files[filepath.ToSlash(path)] = content
		}
		return content, err
	}
	var again *ir.Form
	if vgdl.IsGame(path) {
		if imported, _ := vgdl.Import(path, vgdl.Options{}); imported != nil {
			again, s.Files[s.Path] = imported.Form, []byte(imported.Source)
		}
	} else if main, err := read(path); err == nil {
		again, _ = checker.Check(path, main, read)
	}
	if again == nil || rules(again) != s.Rules {
		return s, fmt.Errorf("%s has changed while it was being read", path)
	}
	return s, nil
}

// PackAll is [Pack] for several.
func PackAll(paths []string, forms []*ir.Form) (_ []Source, err error) {
	sources := make([]Source, len(forms))
	for i := 0; i < len(forms) && err == nil; i++ {
		sources[i], err = Pack(paths[i], forms[i])
	}
	return sources, err
}

func rules(form *ir.Form) string {
	fingerprint := form.RulesFingerprint()
	return hex.EncodeToString(fingerprint[:])
}

func assetPaths(form *ir.Form) (paths []string) {
	if form.View != nil {
		paths = append(paths, form.View.Assets...)
	}
	if form.Controls != nil {
		paths = append(paths, form.Controls.Assets...)
	}
	for i, name := range paths {
		paths[i] = filepath.Join(filepath.Dir(form.Files[0]), filepath.FromSlash(name))
	}
	return paths
}

// check checks the Form with some text added. A file that is not there counts as empty: it is an asset,
// or an import that was read under another of its paths, which only the user's working folder makes the same.
func (s Source) check(more string, conditions ...checker.Condition) *ir.Form {
	read := func(path string) ([]byte, error) { return s.Files[filepath.ToSlash(path)], nil }
	form, _ := checker.Check(filepath.FromSlash(s.Path), slices.Concat(s.Files[s.Path], []byte(more)), read, conditions...)
	return form
}

// Accepts tells whether the Form would accept a test block.
func (s Source) Accepts(test string) bool { return s.check("\n"+test) != nil }

// form gives the Form again. Builds of formc that have no version may still differ, which this finds out.
func (s Source) form(conditions ...checker.Condition) (*ir.Form, error) {
	form := s.check("", conditions...)
	if form == nil || rules(form) != s.Rules {
		return nil, work.Unfit{Reason: "this formc reads " + s.Path + " otherwise than the one that started the campaign"}
	}
	return form, nil
}
