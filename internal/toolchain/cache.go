package toolchain

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/formc/formc/emit"
)

// Recipe is all that decides the result of a build.
type Recipe struct {
	Name     string // starts the folder's name
	Files    []emit.File
	Tools    []*Tool
	Settings []string // flags and whatever else the build depends on
}

// CacheDir gives the absolute path of the cache: $FORMC_CACHE, or a folder in
// the user's cache folder.
func CacheDir() (string, error) {
	if dir := os.Getenv("FORMC_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder (set FORMC_CACHE): %w", err)
	}
	return filepath.Join(dir, "formc"), nil
}

// Cached gives a folder that holds the recipe's files and whatever build, which
// may be nil, made of them. The build runs only if the cache lacks that folder,
// and in a draft that is renamed when it is complete. So an interrupted build
// is never used, processes need no lock, and results must not hold their path.
func Cached(recipe Recipe, build func(dir string) error) (string, error) {
	root, err := CacheDir()
	if err != nil {
		return "", err
	}
	key, err := recipe.key()
	if err != nil {
		return "", err
	}
	builds := filepath.Join(root, "builds")
	entry := filepath.Join(builds, recipe.Name+"-"+key)
	if use(entry) {
		return entry, nil
	}
	if err := create(entry, recipe.Files, build); err != nil {
		return "", err
	}
	evict(builds, cacheBudget)
	return entry, nil
}

func (r Recipe) key() (string, error) {
	digest := sha256.New()
	add := func(format string, args ...any) { digest.Write(fmt.Appendf(nil, format, args...)) }
	add("%s %s %q\n", runtime.GOOS, runtime.GOARCH, r.Settings)
	for _, tool := range r.Tools {
		program, err := tool.Find()
		if err != nil {
			return "", err
		}
		add("tool %q %q\n", tool.Name, program.Version)
	}
	for _, file := range r.Files {
		add("file %q %d\n", file.Path, len(file.Content))
		digest.Write(file.Content)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:16]), nil
}

// use reports whether an entry is there, and puts off its eviction.
func use(entry string) bool {
	stamp := filepath.Join(entry, stampName)
	_ = os.Chtimes(stamp, time.Time{}, time.Now()) // a read-only cache is still of use
	_, err := os.Stat(stamp)
	return err == nil
}

func create(entry string, files []emit.File, build func(dir string) error) error {
	if _, err := os.Stat(entry); err == nil && !use(entry) {
		discard(entry) // something else has cleaned it out
	}
	draft, err := newDraft(filepath.Dir(entry))
	if err != nil {
		return fmt.Errorf("cannot write to the cache (FORMC_CACHE moves it): %w", err)
	}
	defer remove(draft)
	if err := WriteFiles(draft, files); err != nil {
		return err
	}
	if build != nil {
		if err := build(draft); err != nil {
			return err
		}
	}
	if err := writeStamp(draft); err != nil {
		return err
	}
	// Losing the race to another process is fine: it built the same.
	if err := os.Rename(draft, entry); err != nil && !use(entry) {
		return err
	}
	return nil
}

func newDraft(builds string) (string, error) {
	if err := os.MkdirAll(builds, 0o755); err != nil {
		return "", err
	}
	return os.MkdirTemp(builds, draftPrefix)
}

// WriteFiles writes files below a folder.
func WriteFiles(dir string, files []emit.File) error {
	for _, file := range files {
		local, err := filepath.Localize(file.Path)
		if err != nil {
			return fmt.Errorf("%q: %w", file.Path, err)
		}
		path := filepath.Join(dir, local)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
