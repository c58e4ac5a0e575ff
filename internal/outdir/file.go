package outdir

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces a file whole, or leaves it as it was. It follows a link,
// and writes straight into what is no plain file, such as a pipe.
func WriteFile(path string, content []byte) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666)
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	draft := filepath.Join(filepath.Dir(target), ".formc-"+rand.Text())
	if err = writeDraft(draft, content, old); err == nil {
		err = os.Rename(draft, target)
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(draft) // it may not have been made
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

// writeDraft gives the draft the permissions of the old file, if there is one.
func writeDraft(path string, content []byte, old fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have none
	}
	if _, err = file.Write(content); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
