package mutate

import (
	"fmt"
	"iter"
	"slices"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// How much random play decides whether a mutant changes a trace.
const (
	games        = 8
	ticksPerGame = 1000
)

// trace has the state's hash and the effects of each tick.
type trace []string

// baseline holds the traces of the unchanged Form.
type baseline struct{ games, tests []trace }

func (s *subject) playBaseline() error {
	for seed := range uint64(games) {
		s.baseline.games = append(s.baseline.games, slices.Collect(randomPlay(s.form, seed)))
	}
	for number, test := range s.form.Tests {
		played, passed := testPlay(s.form, number)
		if !passed {
			return fmt.Errorf("%s: the test %q fails on the unchanged Form", s.source.Path, test.Name)
		}
		s.baseline.tests = append(s.baseline.tests, played)
	}
	return nil
}

// equals plays no further than the first difference.
func (t trace) equals(ticks iter.Seq[string]) bool {
	for tick := range ticks {
		if len(t) == 0 || t[0] != tick {
			return false
		}
		t = t[1:]
	}
	return len(t) == 0
}

func randomPlay(form *ir.Form, seed uint64) iter.Seq[string] {
	return func(yield func(string) bool) {
		game, player := interp.New(form), play.Random(form, seed)
		outcome := serve(game, wire.Reset, wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}.Encode(form)).Reply
		for tick := 0; yield(hash(game)+string(outcome)) && !wire.Ended(outcome) && tick < ticksPerGame; tick++ {
			outcome = serve(game, wire.Step, player().Encode(form)).Reply
		}
	}
}

func testPlay(form *ir.Form, number int) (played trace, passed bool) {
	game := interp.New(form)
	game.Stepped = func(effects []wire.Effect) {
		tick := []byte(hash(game))
		for _, e := range effects {
			tick = wire.AppendValue(append(tick, e.Effect.Name...), e.Effect.Args, e.Args)
		}
		played = append(played, string(tick))
	}
	var ending ir.FaultKind
	if fault := serve(game, wire.Test, wire.AppendInt(nil, number)).Fault; fault != nil {
		ending = fault.Kind
	}
	return append(played, hash(game)), ending == form.Tests[number].Faults
}

func hash(game *interp.Instance) string { return string(serve(game, wire.Hash, nil).Reply) }

func serve(game *interp.Instance, op wire.Op, payload []byte) wire.Answer {
	answer, err := game.Serve(op, payload)
	if err != nil {
		panic(err) // only a request out of order fails
	}
	return answer
}
