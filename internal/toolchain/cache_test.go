package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/formc/formc/emit"
)

// freshCache gives the folder of the entries.
func freshCache(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "caché")
	t.Setenv("FORMC_CACHE", dir)
	return filepath.Join(dir, "builds")
}

func recipe(path, content string) Recipe {
	return Recipe{Name: "test", Files: []emit.File{{Path: path, Content: []byte(content)}}}
}

func mustCache(t *testing.T, r Recipe, build func(string) error) string {
	t.Helper()
	dir, err := Cached(r, build)
	if err != nil {
		t.Error(err)
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-by)); err != nil {
		t.Fatal(err)
	}
}

func TestEachPartOfARecipeIsInItsKey(t *testing.T) {
	freshCache(t)
	recipes := []Recipe{recipe("a", "bc"), recipe("ab", "c"), recipe("a", "bd"), recipe("a", "bc"), recipe("a", "bc"), recipe("a", "bc")}
	recipes[3].Settings = []string{"-O"}
	recipes[4].Tools = []*Tool{fakeTool(t, "", "say", "1.0")}
	recipes[5].Tools = []*Tool{fakeTool(t, "", "say", "1.1")}
	builds := 0
	for _, r := range slices.Repeat(recipes, 2) {
		mustCache(t, r, func(string) error { builds++; return nil })
	}
	if builds != len(recipes) {
		t.Errorf("%d builds of %d recipes", builds, len(recipes))
	}
}

func TestFailedBuildLeavesNothing(t *testing.T) {
	builds, broken := freshCache(t), errors.New("broken")
	if _, err := Cached(recipe("src/a", "x"), func(string) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	if _, err := Cached(recipe("../a", "x"), nil); err == nil {
		t.Error("a file outside the entry was written")
	}
	if left, err := os.ReadDir(builds); len(left) > 0 || err != nil {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestRacingBuildsShareOneEntry(t *testing.T) {
	builds := freshCache(t)
	const racers = 8
	var building, done sync.WaitGroup
	building.Add(racers)
	for range racers {
		done.Go(func() {
			dir := mustCache(t, recipe("src/a", "x"), func(dir string) error {
				building.Done()
				building.Wait()
				return os.Rename(filepath.Join(dir, "src", "a"), filepath.Join(dir, "out"))
			})
			if !exists(filepath.Join(dir, "out")) {
				t.Error("an entry lacks its result")
			}
		})
	}
	done.Wait()
	if left, err := os.ReadDir(builds); len(left) != 1 || err != nil {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestCleanedOutEntryIsBuiltAgain(t *testing.T) {
	freshCache(t)
	dir := mustCache(t, recipe("src/a", "x"), nil)
	source := filepath.Join(dir, "src", "a")
	if err := errors.Join(os.Remove(source), os.Remove(filepath.Join(dir, stampName))); err != nil {
		t.Fatal(err)
	}
	if mustCache(t, recipe("src/a", "x"), nil); !exists(source) {
		t.Error("the entry is still empty")
	}
}

func TestEvictionTakesTheLeastRecentlyUsed(t *testing.T) {
	builds := freshCache(t)
	var entries []string
	for i, name := range []string{"a", "b", "c"} {
		entries = append(entries, mustCache(t, recipe(name, "x"), nil))
		age(t, filepath.Join(entries[i], stampName), time.Duration(2+i)*grace)
	}
	mustCache(t, recipe("c", "x"), nil)
	kept := func() []bool { return []bool{exists(entries[0]), exists(entries[1]), exists(entries[2])} }
	one, _ := readStamp(entries[0])
	if evict(builds, 2*one.size); !slices.Equal(kept(), []bool{true, false, true}) {
		t.Errorf("with room for two: %v", kept())
	}
	if evict(builds, 0); !slices.Equal(kept(), []bool{false, false, true}) {
		t.Errorf("with no room, but one in use: %v", kept())
	}
}

func TestEvictionTakesOnlyAbandonedDrafts(t *testing.T) {
	builds := freshCache(t)
	dead, err1 := newDraft(builds)
	running, err2 := newDraft(builds)
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	age(t, dead, 2*abandoned)
	if evict(builds, 0); exists(dead) || !exists(running) {
		t.Errorf("dead draft kept: %v; running draft kept: %v", exists(dead), exists(running))
	}
}
