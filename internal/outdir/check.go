package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrInUse refuses an output that would destroy another of a command's files.
var ErrInUse = errors.New("this command needs that file for something else")

// CheckFile refuses a path that is a folder, lies in none, or leads to one of the
// files to be kept, so that a command can fail before its work rather than after.
// An empty path stands for no file.
func CheckFile(path string, kept ...string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return &fs.PathError{Op: "write", Path: path, Err: errors.New("is a directory")}
	} else if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	if _, err := os.Stat(filepath.Dir(path) + "/."); err != nil { // the dot makes a file fail
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	for _, other := range kept {
		if sameFile(path, other) || filepath.Base(path) == filepath.Base(other) && sameFile(filepath.Dir(path), filepath.Dir(other)) {
			return fmt.Errorf("%s cannot be written: %w", path, ErrInUse)
		}
	}
	return nil
}

// sameFile is false of what does not exist yet.
func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}
