package fuzz

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Starts gives an Options.Start that draws whatever is not given: the seed, if
// that is nil, and the setup values that no NAME=VALUE assigns. The first game
// is the one that run would play, if the setup has defaults.
func Starts(form *ir.Form, seed *uint64, assignments []string) (func(number uint64) wire.Start, error) {
	first, err := play.Setup(form, assignments)
	if err != nil {
		first, err = play.Setup(form, slices.Concat(play.Assignments(form, play.RandomSetup(form, 0)), assignments))
	}
	return func(number uint64) wire.Start {
		start := wire.Start{Seed: number, Setup: play.RandomSetup(form, number)}
		if seed != nil {
			start.Seed = *seed
		}
		for i, field := range form.Setup.Type.Fields {
			if number == 0 || slices.ContainsFunc(assignments, func(a string) bool { return strings.HasPrefix(a, field.Name+"=") }) {
				start.Setup.Items[i] = first.Items[i]
			}
		}
		return start
	}, err
}
