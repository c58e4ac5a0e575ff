package outdir

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/must"
)

// files takes paths and contents in turn.
func files(pairs ...string) (list []emit.File) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, emit.File{Path: pairs[i], Content: []byte(pairs[i+1])})
	}
	return list
}

// tree gives all that is below a folder but the manifest; a folder's content is "/".
func tree(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must.Do(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		content := []byte("/")
		if err == nil && !entry.IsDir() {
			content, err = os.ReadFile(filepath.Join(dir, name))
		}
		found[name] = string(content)
		return err
	}))
	delete(found, ".")
	delete(found, manifestName)
	return found
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	must.Do(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
}

func TestWriteUpdatesItsOwnFilesAndLeavesTheRest(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "café")
	must.Do(Write(dir, files("a", "1\n", "old/deep/b", "2", "edited", "3", "src/c", "4")))
	put(t, dir, "mine", "5")
	put(t, dir, "edited", "6")
	put(t, dir, "a", "1\r\n")
	must.Do(Write(dir, files("a", "7", "src/c", "4")))
	if got, want := tree(t, dir), (map[string]string{"a": "7", "edited": "6", "mine": "5", "src": "/", "src/c": "4"}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARefusedWriteChangesNothing(t *testing.T) {
	for want, obstruct := range map[string]func(dir string){
		"b: formc did not write it":            func(dir string) { put(t, dir, "b", "mine") },
		"a: it has been edited":                func(dir string) { put(t, dir, "a", "edited") },
		".formc-files: formc did not write it": func(dir string) { put(t, dir, manifestName, "mine") },
		"b: will not overwrite what is not":    func(dir string) { must.Do(os.Mkdir(filepath.Join(dir, "b"), 0o777)) },
		"not a plain file":                     func(dir string) { must.Do(os.Symlink("stale", filepath.Join(dir, "b"))) },
		"not a directory":                      func(dir string) { put(t, dir, "src", "mine") },
	} {
		dir := t.TempDir()
		must.Do(Write(dir, files("a", "1", "stale", "2")))
		obstruct(dir)
		before := tree(t, dir)
		err := Write(dir, files("a", "3", "b", "4", "src/c", "5"))
		if err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(tree(t, dir), before) {
			t.Errorf("got %v and %v, want %q", err, tree(t, dir), want)
		}
	}
}

func TestAWriteThatFailsHalfwayIsUndone(t *testing.T) {
	impossible := files("a", "3", "src/b", "4", "src/b/c", "5")
	dir := t.TempDir()
	must.Do(Write(dir, files("a", "1", "old/stale", "2")))
	before := tree(t, dir)
	for _, target := range []string{dir, filepath.Join(dir, "new", "newer")} {
		if err := Write(target, impossible); err == nil || !maps.Equal(tree(t, dir), before) {
			t.Errorf("got %v and %v", err, tree(t, dir))
		}
	}
}

func TestAManifestCannotReachOutsideItsFolder(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "out")
	must.Do(os.Mkdir(dir, 0o777))
	put(t, parent, "precious", "1")
	put(t, dir, manifestName, string(manifestOf(files("../precious", "1")).Content))
	must.Do(Write(dir, files("a", "2")))
	if tree(t, parent)["precious"] != "1" {
		t.Error("it is gone")
	}
}
