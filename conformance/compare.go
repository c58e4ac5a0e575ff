package conformance

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func agree(decoder *wire.Decoder, op wire.Op, a, b wire.Answer) bool {
	return a.Fault.Equal(b.Fault) && bytes.Equal(a.Reply, b.Reply) || compare(decoder, op, a, b) == nil
}

// compare gives the first difference between two answers, or nil. Traces do not
// count, since an engine may try a guard that traces more or less often.
func compare(decoder *wire.Decoder, op wire.Op, a, b wire.Answer) *state.Difference {
	if !a.Fault.Equal(b.Fault) {
		return &state.Difference{Place: "the fault", A: a.Fault.Describe(decoder.Form), B: b.Fault.Describe(decoder.Form)}
	}
	if op <= wire.Test {
		x, errX := decoder.Outcome(a.Reply)
		y, errY := decoder.Outcome(b.Reply)
		if errX == nil && errY == nil {
			return compareOutcomes(decoder.Form, x, y)
		}
	}
	if bytes.Equal(a.Reply, b.Reply) {
		return nil
	}
	if d := compareScenes(decoder.Form, op, a, b); d != nil {
		return d
	}
	const shown = 32
	from := 0
	for len(a.Reply) > shown && from < min(len(a.Reply), len(b.Reply)) && a.Reply[from] == b.Reply[from] {
		from++
	}
	place := map[wire.Op]string{wire.Save: "the snapshot", wire.Checksum: "the checksum", wire.Hash: "the hash"}[op]
	if place == "" {
		place = "the malformed answer"
	}
	if from > 0 {
		place += fmt.Sprintf(" from byte %d", from)
	}
	return &state.Difference{Place: place, A: fmt.Sprintf("%.*x", shown, a.Reply[from:]), B: fmt.Sprintf("%.*x", shown, b.Reply[from:])}
}

func compareOutcomes(form *ir.Form, a, b wire.Outcome) *state.Difference {
	candidates := []state.Difference{
		{Place: "the status", A: a.Status.String(), B: b.Status.String()},
		{Place: "tick", A: fmt.Sprint(a.Tick), B: fmt.Sprint(b.Tick)},
		{Place: "finished", A: fmt.Sprint(a.Finished), B: fmt.Sprint(b.Finished)},
	}
	for i := range max(len(a.Effects), len(b.Effects)) {
		candidates = append(candidates, state.Difference{Place: fmt.Sprintf("effect %d", i), A: effect(form, a, i), B: effect(form, b, i)})
	}
	if i := slices.IndexFunc(candidates, func(d state.Difference) bool { return d.A != d.B }); i >= 0 {
		return &candidates[i]
	}
	return nil
}

func effect(form *ir.Form, o wire.Outcome, i int) string {
	if i >= len(o.Effects) {
		return "none"
	}
	return o.Effects[i].Format(form)
}

// compareStates gives nil if either snapshot cannot be read, as after a fault.
func compareStates(form *ir.Form, a, b []byte) *state.Difference {
	x, errX := state.FromSnapshot(form, a)
	y, errY := state.FromSnapshot(form, b)
	if errX != nil || errY != nil {
		return nil
	}
	return state.FirstDifference(form, x, y)
}
