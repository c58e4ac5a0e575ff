// Package tidy puts Forms into the standard layout, as files and with the checker's diagnostics.
package tidy

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/syntax"
)

// Result is what formatting makes of a file.
type Result struct {
	Text     string               // in the standard layout; empty if there are errors
	Changed  bool                 // from the file's bytes
	Untidy   bool                 // in more than line endings and a byte order mark, which a checkout may have chosen
	Problems []checker.Diagnostic // the errors of syntax
}

// Read formats all that a reader has. The path is for diagnostics.
func Read(path string, r io.Reader) (Result, error) {
	content, err := io.ReadAll(io.LimitReader(r, checker.MaxSource+1))
	if err != nil {
		return Result{}, err
	} else if len(content) > checker.MaxSource {
		return Result{}, fmt.Errorf("%s is too large: a Form has at most %d MiB of source", path, checker.MaxSource>>20)
	}
	source := syntax.NewSource(path, content, 0)
	text, errs := syntax.Format(source)
	if len(text) > checker.MaxSource {
		return Result{}, fmt.Errorf("%s would be too large in the layout: a Form has at most %d MiB of source", path, checker.MaxSource>>20)
	} else if errs == nil {
		return Result{Text: text, Changed: text != string(content), Untidy: text != source.Text}, nil
	}
	return Result{Problems: checker.Diagnose(source, errs)}, nil
}

// File is Read on a file.
func File(path string) (Result, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Result{}, fmt.Errorf("%s is not a plain file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return Read(path, file)
}

// Find gives the paths, with each folder replaced by the Forms in it. It leaves out hidden files and folders there.
func Find(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		root := path + string(filepath.Separator) // which follows a link
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch hidden := path != root && strings.HasPrefix(filepath.Base(path), "."); {
			case err != nil:
				return err
			case hidden && entry.IsDir():
				return filepath.SkipDir
			case !hidden && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".form"):
				files = append(files, path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
