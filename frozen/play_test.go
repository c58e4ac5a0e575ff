package frozen

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"testing"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// table plays a Form with the setups and inputs that seeds stand for, and digests all that comes of it.
type table struct {
	form          *ir.Form
	game          wire.Server
	digest        hash.Hash
	ticks, faults int
}

func onEngine(t *testing.T, form *ir.Form) wire.Server {
	instance := must.Get(must.Get(engine.CompileHarness(form)).Open())
	t.Cleanup(func() { must.Do(instance.Close()) })
	return instance
}

// played plays so many games, from the seed 0 on, each for at most so many ticks.
func played(form *ir.Form, game wire.Server, games uint64, ticks int) table {
	t := table{form: form, game: game, digest: sha256.New()}
	for seed := range games {
		seed *= 0x9e3779b97f4a7c15 // so that all 64 bits count
		goesOn, player := t.serve(wire.Reset, wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)}.Encode(form)), play.Random(form, seed)
		for end := t.ticks + ticks; goesOn && t.ticks < end; t.ticks++ {
			goesOn = t.serve(wire.Step, player().Encode(form))
		}
	}
	return t
}

// serve digests a fault's kind, or else the state's hash and the effects. It reports whether the game goes on.
func (t *table) serve(op wire.Op, payload []byte) bool {
	answer := must.Get(t.game.Serve(op, payload))
	if answer.Fault != nil {
		t.faults++
		must.Get(fmt.Fprintln(t.digest, answer.Fault.Kind))
		return false
	}
	outcome := must.Get((&wire.Decoder{Form: t.form}).Outcome(answer.Reply))
	must.Get(fmt.Fprintf(t.digest, "%x\n", must.Get(t.game.Serve(wire.Hash, nil)).Reply))
	for _, e := range outcome.Effects {
		must.Get(fmt.Fprintf(t.digest, "%s %s\n", e.Effect.Name, state.AppendJSON(nil, t.form, e.Effect.Args, e.Args)))
	}
	return !outcome.Finished
}
