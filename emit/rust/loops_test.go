package rust

import (
	"regexp"
	"slices"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
)

func TestALoopThatFillsAColumnHasNoContinue(t *testing.T) {
	form := formtest.Source(t, `form Loops
entity Few[32] order by spawn { n: int }
var picked: list[32]int
system pick {
  picked.clear()
  for f in Few {
    if f.n < 0 { continue }
    picked.push(f.n)
  }
  if size(Few) < 32 { spawn Few(n: tick) }
  for f in Few { if f.n < tick - 5 { despawn f } }
}`)
	files := must.Get(Emit(form, emit.Options{}))
	rules := files[slices.IndexFunc(files, func(f emit.File) bool { return f.Path == "src/rules.rs" })].Content
	loop := regexp.MustCompile(`(?s)for f in .*?self\.picked\w*\[`).Find(rules)
	if !regexp.MustCompile(`(?s)\{\s+if self\.live.* >= 0 \{`).Match(loop) || regexp.MustCompile(`continue`).Match(loop) {
		t.Errorf("the loop starts with\n%s", loop)
	}
}
