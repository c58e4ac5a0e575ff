package blame

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// Compare plays two sides as far as both logs go, and stops at the first state in
// which something that the Form declares differs. Progress, unless it is nil, is
// told now and then which tick has been reached.
func Compare(ctx context.Context, sides [2]Side, progress func(tick int)) (Report, error) {
	c := comparison{Report: Report{Names: [2]string{sides[0].Name, sides[1].Name}}}
	first, last := max(sides[0].Log.First, sides[1].Log.First), min(sides[0].Log.Last, sides[1].Log.Last)
	if first > last {
		return c.Report, fmt.Errorf("%s and %s have no tick in common", sides[0].Name, sides[1].Name)
	}
	var err error
	for i, side := range sides {
		instance, failure := side.module.Open()
		if failure != nil {
			return c.Report, failure
		}
		defer func() { _ = instance.Close() }() // it only frees memory
		if c.games[i], err = side.playTo(ctx, instance, nil, first); err != nil {
			break
		}
	}
	if err == nil {
		err = c.play(ctx, first, last, progress)
	}
	if m, unfit := errors.AsType[misfit](err); unfit {
		c.Stopped, err = m.Error(), nil
	}
	return c.Report, err
}

type comparison struct {
	Report
	games    [2]*game
	blamable bool // whether what was found is in the state
}

func (c *comparison) play(ctx context.Context, first, last int, progress func(int)) error {
	a, b := c.games[0], c.games[1]
	if a.Log.Snapshot == nil && b.Log.Snapshot == nil {
		c.note(differences("the seed", fmt.Sprint(a.Log.Seed), fmt.Sprint(b.Log.Seed)))
	}
	for c.Tick = first; ; c.Tick++ {
		if err := c.look(c.Tick > first); err != nil {
			return err
		}
		if c.Found != nil {
			return c.blame(ctx)
		}
		if c.Tick == last || a.ended() || b.ended() {
			break
		}
		if c.Tick%play.Batch == 0 && progress != nil {
			progress(c.Tick)
		}
		for _, g := range c.games {
			if err := g.advance(ctx, c.Tick+1); err != nil {
				return err
			}
		}
	}
	for i, g := range c.games {
		if other := c.games[1-i]; g.Log.Last < other.Log.Last {
			c.Stopped = fmt.Sprintf("%s ends at tick %d, and %s goes on to tick %d", g.Name, g.Log.Last, other.Name, other.Log.Last)
		}
	}
	return nil
}

// look compares the games as they are now.
func (c *comparison) look(stepped bool) error {
	a, b := c.games[0], c.games[1]
	if stepped && c.Before == nil && a.Log != b.Log {
		c.note(differences("the host events of the step", play.EventsJSON(a.Form, a.turn.Events), play.EventsJSON(b.Form, b.turn.Events)))
	}
	if f, g := a.answer.Fault, b.answer.Fault; f != nil || g != nil {
		if f == nil || g == nil || f.Kind != g.Kind {
			c.Found = rows(differences("the fault", f.Describe(a.Form), g.Describe(b.Form)))
		}
		return nil
	}
	if a.layout != b.layout || !bytes.Equal(a.snapshot(), b.snapshot()) {
		x, errX := a.state()
		y, errY := b.state()
		if err := errors.Join(errX, errY); err != nil {
			return err
		}
		pair := state.Pair{Forms: [2]*ir.Form{a.Form, b.Form}, States: [2]*state.State{x, y}}
		c.Found = rows(pair.Declared())
		if c.note(pair.Given()); c.Found == nil {
			c.note(pair.Internal())
		}
	}
	if c.blamable = c.Found != nil; !c.blamable {
		c.note(differences("the effects", a.effects(), b.effects()))
		c.Found = rows(differences("whether the game has finished", fmt.Sprint(a.ended()), fmt.Sprint(b.ended())))
	}
	return nil
}

// note keeps the first differences that are not in what the Form declares.
func (c *comparison) note(found []state.Difference) {
	if found != nil && (c.Before == nil || c.BeforeTick == c.Tick) {
		c.Before, c.BeforeTick = append(c.Before, rows(found)...), c.Tick
	}
}

func differences(place, a, b string) []state.Difference {
	if a == b {
		return nil
	}
	return []state.Difference{{Place: place, A: a, B: b}}
}

func (g *game) effects() string {
	outcome, _ := g.decoder.Outcome(g.answer.Reply) // the engine's own answer is well-formed
	spelled := make([]string, len(outcome.Effects))
	for i, e := range outcome.Effects {
		spelled[i] = e.Format(g.Form)
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

func (c *comparison) blame(ctx context.Context) error {
	if !c.blamable {
		return nil
	}
	for i, g := range c.games {
		if err := g.findWriters(ctx, g.tick, c.Found[:min(len(c.Found), shown)], i); err != nil {
			return err
		}
	}
	return nil
}
