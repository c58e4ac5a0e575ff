package target_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/target"
)

func TestTheSameFormGivesTheSameBytesWhereverItLies(t *testing.T) {
	if testing.Short() {
		t.Skip("emits every package six times")
	}
	for _, name := range []string{"hostile", "scripted", "stage"} {
		path := "../../emit/testdata/" + name + ".form"
		first, second := formtest.File(t, path), formtest.File(t, must.Get(filepath.Abs(path)))
		for _, on := range slices.Concat(target.All, target.EmitOnly) {
			if on.Emit == nil || on.Name == "shaders" || on.Name == "rust-wasm" { // no materials; the package of rust
				continue
			}
			if !reflect.DeepEqual(must.Get(on.Emit(first, emit.Options{})), must.Get(on.Emit(second, emit.Options{}))) {
				t.Errorf("%s gives two different packages for %s", name, on.Name)
			}
		}
	}
}
