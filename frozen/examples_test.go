package frozen

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/checker"
	"github.com/formc/formc/internal/ledger"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/ir"
)

// The hashes are those of copies, so that an example can be edited and its old self is still held to them.
func TestFrozenExamples(t *testing.T) {
	slow(t)
	lines := playCopies(t, must.Get(filepath.Glob("examples/*.txtar")))
	if ledger.Keeps(t, "examples.txt", lines) {
		ledger.Hold(t, "examples.txt", append(lines, playCopies(t, copyExamples(t))...))
	}
}

func playCopies(t *testing.T, paths []string) (lines []string) {
	var lock sync.Mutex
	t.Run("copies", func(t *testing.T) {
		for _, path := range paths {
			name := strings.TrimSuffix(filepath.Base(path), ".txtar")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				form := checkCopy(t, must.Get(txtar.ParseFile(path)))
				result := played(form, onEngine(t, form), 3, 600)
				lock.Lock()
				defer lock.Unlock()
				lines = append(lines,
					fmt.Sprintf("%s layout %x", name, form.LayoutFingerprint()),
					fmt.Sprintf("%s rules  %x", name, form.RulesFingerprint()),
					fmt.Sprintf("%s play   %x in %d ticks", name, result.digest.Sum(nil), result.ticks))
			})
		}
	})
	return lines
}

// copyExamples sees that each example has a copy with the same rules, and gives those that it has made.
func copyExamples(t *testing.T) (made []string) {
	examples := os.DirFS("../examples")
	must.Do(fs.WalkDir(examples, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".form" {
			return err
		}
		form, archive := pack(t, examples, path)
		rules := form.RulesFingerprint()
		name := fmt.Sprintf("examples/%s.%x.txtar", strings.TrimSuffix(filepath.Base(path), ".form"), rules[:4])
		if _, err := os.Stat(name); err == nil {
			return nil
		} else if *ledger.Recording {
			made = append(made, name)
			return os.WriteFile(name, txtar.Format(archive), 0o666)
		}
		t.Errorf("examples/%s has rules that no copy has. If you have changed it, run: %s", path, ledger.Command)
		return nil
	}))
	return made
}

// pack gives a Form and all the files that it reads, itself first. Pictures and sounds are left empty.
func pack(t *testing.T, folder fs.FS, path string) (*ir.Form, *txtar.Archive) {
	archive := &txtar.Archive{}
	read := func(path string) ([]byte, error) {
		file := txtar.File{Name: filepath.ToSlash(path)}
		content, err := fs.ReadFile(folder, file.Name)
		if utf8.Valid(content) {
			file.Data = content
		}
		if indexIn(archive, path) < 0 {
			archive.Files = append(archive.Files, file)
		}
		return content, err
	}
	return accepted(t, path, must.Get(read(path)), read), archive
}

func checkCopy(t *testing.T, archive *txtar.Archive) *ir.Form {
	main := archive.Files[0]
	return accepted(t, main.Name, main.Data, func(path string) ([]byte, error) {
		if i := indexIn(archive, path); i >= 0 {
			return archive.Files[i].Data, nil
		}
		return nil, fs.ErrNotExist
	})
}

func indexIn(archive *txtar.Archive, path string) int {
	return slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == filepath.ToSlash(path) })
}

func accepted(t *testing.T, path string, source []byte, read func(string) ([]byte, error)) *ir.Form {
	t.Helper()
	form, diagnostics := checker.Check(path, source, read)
	if form == nil {
		t.Fatalf("the Form was refused: %v", diagnostics)
	}
	return form
}
