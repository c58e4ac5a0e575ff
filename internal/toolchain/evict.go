package toolchain

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	cacheBudget = 1 << 30 // bytes
	// grace protects an entry that a running process may be about to read.
	grace = time.Hour
	// abandoned is the age at which a draft's builder is taken to have died.
	abandoned = 24 * time.Hour

	draftPrefix = "draft-"
	// stampName is a file in each entry. It holds the entry's size, and its
	// time is that of the last use.
	stampName = ".formc-size"
)

func writeStamp(dir string) error {
	var size int64
	err := filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, stampName), strconv.AppendInt(nil, size, 10), 0o644)
}

type stamp struct {
	entry string
	size  int64
	used  time.Time
}

func readStamp(entry string) (s stamp, ok bool) {
	path := filepath.Join(entry, stampName)
	info, err := os.Stat(path)
	if err != nil {
		return s, false
	}
	text, _ := os.ReadFile(path)
	size, err := strconv.ParseInt(string(text), 10, 64)
	return stamp{entry, size, info.ModTime()}, err == nil
}

// evict removes abandoned drafts, and the least recently used entries beyond
// the budget. What it cannot remove is left for the next time.
func evict(builds string, budget int64) {
	var stamps []stamp
	folders, _ := os.ReadDir(builds)
	for _, folder := range folders {
		path := filepath.Join(builds, folder.Name())
		if strings.HasPrefix(folder.Name(), draftPrefix) {
			if info, err := folder.Info(); err == nil && time.Since(info.ModTime()) > abandoned {
				remove(path)
			}
		} else if s, ok := readStamp(path); ok {
			stamps = append(stamps, s)
		}
	}
	slices.SortFunc(stamps, func(a, b stamp) int { return b.used.Compare(a.used) })
	for _, s := range stamps {
		if budget -= s.size; budget < 0 && time.Since(s.used) > grace {
			discard(s.entry)
		}
	}
}

// discard moves an entry away before removing it, so nobody finds half of it.
func discard(entry string) {
	if bin, err := newDraft(filepath.Dir(entry)); err == nil {
		_ = os.Rename(entry, filepath.Join(bin, "old")) // another process may have been first
		remove(bin)
	}
}

// remove deletes a draft. One that stays behind is evicted later.
func remove(draft string) { _ = os.RemoveAll(draft) }
