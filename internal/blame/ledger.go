package blame

import (
	"cmp"
	"strings"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Ledger remembers which line last wrote each place, in a game on the reference
// interpreter. The zero Ledger knows of no write.
type Ledger struct {
	entries       map[string]entry
	steps, writes int
}

type entry struct {
	at           ir.Pos
	step, number int // the number counts from 1
}

// Open gives an interpreter that keeps the ledger. A game may move between
// several, by snapshots.
func (l *Ledger) Open(form *ir.Form) wire.Server {
	instance := interp.New(form)
	instance.Observe = func(w interp.Write) {
		l.writes++
		l.entries[w.Place] = entry{w.At, l.steps, l.writes}
	}
	return keeper{instance, l}
}

type keeper struct {
	wire.Server
	ledger *Ledger
}

func (k keeper) Serve(op wire.Op, payload []byte) (wire.Answer, error) {
	switch {
	case op == wire.Reset, op == wire.Test, k.ledger.entries == nil:
		*k.ledger = Ledger{entries: map[string]entry{}}
	case op == wire.Step:
		k.ledger.steps++
	}
	return k.Server.Serve(op, payload)
}

// Find gives the line that last wrote the place of a difference, and how many
// steps have followed that one.
func (l *Ledger) Find(d state.Difference) (at ir.Pos, stepsAgo int, found bool) {
	e := l.latest(cmp.Or(d.Cell, d.Place))
	if wider := l.latest(d.Place); e.number == 0 || wider.step > e.step {
		e = wider
	}
	return e.at, l.steps - e.step, e.number > 0
}

// latest looks at a place and at all that it is in: Rock#3.pos.x, Rock#3.pos and Rock#3.
func (l *Ledger) latest(place string) (latest entry) {
	for end := len(place); end > 0; end = strings.LastIndexAny(place[:end], ".[") {
		if e := l.entries[place[:end]]; e.number > latest.number {
			latest = e
		}
	}
	return latest
}
