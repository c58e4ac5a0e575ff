// Package outdir writes an emitted package into a folder that may hold other
// files too. It changes everything or nothing, and replaces or removes only
// files that it wrote itself and that nobody has edited since.
package outdir

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/formc/formc/emit"
)

// Write makes the folder if it must, and brings the files in it up to date.
func Write(dir string, files []emit.File) (err error) {
	created := missingFolders(filepath.Clean(dir), filepath.Dir, os.Lstat)
	defer func() {
		if err != nil {
			removeEmpty(created, os.Remove)
		}
	}()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds nothing to flush
	old, err := readManifest(root)
	if err != nil {
		return err
	}
	changed, stale, err := plan(root, old, files)
	if err != nil {
		return err
	}
	t := transaction{root: root, scratch: ".formc-" + rand.Text()}
	return t.run(append(changed, manifestOf(files)), stale)
}

// plan gives the files to write and the paths to remove.
func plan(root *os.Root, old manifest, files []emit.File) (changed []emit.File, stale []string, err error) {
	left := maps.Clone(old)
	for _, file := range files {
		delete(left, file.Path)
		switch sum, failure := sumOfFile(root, file.Path); {
		case errors.Is(failure, fs.ErrNotExist):
			changed = append(changed, file)
		case failure != nil:
			err = errors.Join(err, fmt.Errorf("%s: %w", filepath.Join(root.Name(), file.Path), failure))
		case sum == sumOf(file.Content):
		case sum == old[file.Path]:
			changed = append(changed, file)
		default:
			_, edited := old[file.Path]
			err = errors.Join(err, refusal(root, file.Path, edited))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		if sum, failure := sumOfFile(root, name); failure == nil && sum == left[name] {
			stale = append(stale, name)
		}
	}
	return changed, stale, err
}

func refusal(root *os.Root, name string, edited bool) error {
	reason := "formc did not write it"
	if edited {
		reason = "it has been edited since formc wrote it"
	}
	return fmt.Errorf("will not overwrite %s: %s; move it away, or choose another folder", filepath.Join(root.Name(), name), reason)
}

// transaction writes all new files to a scratch folder first, and then only
// renames, which it can undo.
type transaction struct {
	root    *os.Root
	scratch string
	undo    []func() error
}

func (t *transaction) run(files []emit.File, stale []string) error {
	if err := t.root.Mkdir(t.scratch, 0o700); err != nil {
		return fmt.Errorf("writing to %s: %w", t.root.Name(), err)
	}
	err := t.apply(files, stale)
	if err != nil {
		err = fmt.Errorf("writing to %s: %w", t.root.Name(), err)
		for _, undo := range slices.Backward(t.undo) {
			err = errors.Join(err, undo())
		}
	}
	for _, name := range stale {
		removeEmpty(ancestors(name), t.root.Remove)
	}
	return errors.Join(err, t.root.RemoveAll(t.scratch))
}

func (t *transaction) apply(files []emit.File, stale []string) error {
	draft := func(i int) string { return path.Join(t.scratch, "new"+strconv.Itoa(i)) }
	for i, file := range files {
		if err := t.root.WriteFile(draft(i), file.Content, 0o666); err != nil {
			return err
		}
	}
	for _, name := range stale {
		if err := t.setAside(name); err != nil {
			return err
		}
	}
	for i, file := range files {
		if err := t.install(draft(i), file.Path); err != nil {
			return err
		}
	}
	return nil
}

func (t *transaction) install(draft, name string) error {
	created := missingFolders(path.Dir(name), path.Dir, t.root.Lstat)
	t.undo = append(t.undo, func() error { removeEmpty(created, t.root.Remove); return nil })
	if err := t.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	if err := t.setAside(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return t.rename(draft, name)
}

func (t *transaction) setAside(name string) error {
	return t.rename(name, path.Join(t.scratch, "old"+strconv.Itoa(len(t.undo))))
}

func (t *transaction) rename(from, to string) error {
	err := t.root.Rename(from, to)
	if err == nil {
		t.undo = append(t.undo, func() error { return t.root.Rename(to, from) })
	}
	return err
}

// missingFolders lists a folder and its parents, from the inside out, as far as they do not exist.
func missingFolders(dir string, parent func(string) string, stat func(string) (fs.FileInfo, error)) (missing []string) {
	for ; dir != parent(dir); dir = parent(dir) {
		if _, err := stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func ancestors(name string) (folders []string) {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		folders = append(folders, dir)
	}
	return folders
}

func removeEmpty(folders []string, remove func(string) error) {
	for _, dir := range folders {
		_ = remove(dir) // which fails, rightly, if the folder is in use
	}
}
