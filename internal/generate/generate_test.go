package generate_test

import (
	"fmt"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
)

var generators = map[string]func(uint64) string{
	"form": generate.Form, "chart": generate.Chart, "layered": generate.Layered, "strict": generate.Strict, "crowd": generate.Crowd,
	"parallel": generate.Parallel, "maths": generate.Maths,
}

func TestTheCheckerAcceptsEveryProgram(t *testing.T) {
	seeds := uint64(400)
	if testing.Short() {
		seeds = 8
	}
	for name, source := range generators {
		for seed := range seeds {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) { formtest.Source(t, source(seed)) })
		}
	}
}

func TestASeedGivesOneProgram(t *testing.T) {
	if testing.Short() {
		t.Skip("writes hundreds of programs")
	}
	for name, source := range generators {
		for seed := range uint64(20) {
			if text := source(seed); text != source(seed) || text == source(seed+1) {
				t.Errorf("%s %d depends on more than its seed, or not on it", name, seed)
			}
		}
	}
}
