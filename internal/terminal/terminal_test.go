package terminal

import (
	"os"
	"slices"
	"testing"

	"github.com/formc/formc/internal/must"
)

func TestWildcardsBecomeFilesAndAllElseStays(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"b.log", "a.log", "[a].log", "game.form"} {
		must.Do(os.WriteFile(name, nil, 0o666))
	}
	got := expand([]string{"replay", "?.log", "*.form", "[a].log", "*.snap", "--until", "x * 2 > cells[0", ""})
	if want := []string{"replay", "a.log", "b.log", "game.form", "[a].log", "*.snap", "--until", "x * 2 > cells[0", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
