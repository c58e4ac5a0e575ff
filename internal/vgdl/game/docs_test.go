package game

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheManualListsAllThatIsSupported(t *testing.T) {
	page, err := os.ReadFile("../../../docs/vgdl.md")
	if err != nil {
		t.Fatal(err)
	}
	names := slices.Concat(slices.Collect(maps.Keys(classes)), slices.Collect(maps.Keys(effects)), slices.Collect(maps.Keys(endings)), unsupportedEffects)
	for _, name := range names {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("%s is missing", name)
		}
	}
}
