package fuzz

import (
	"slices"

	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/wire"
)

// vary appends runs to a tape, with one of them changed, left out or moved in time.
func (p *player) vary(tape search.Tape, runs []search.Run) search.Tape {
	chosen := p.below(len(runs))
	for i, run := range runs {
		switch {
		case i != chosen:
		case p.oneIn(8):
			tape = p.improvise(tape, 1+p.below(2))
		case p.oneIn(4):
			run.Ticks = p.below(2*run.Ticks + 2)
		default:
			run.Turn = p.retouch(run.Turn)
		}
		tape = tape.Append(run)
	}
	return tape
}

// retouch gives a turn like this one, but for its input or one of its events.
func (p *player) retouch(turn []byte) []byte {
	r := wire.Reader{Rest: turn}
	p.console.Input.Take(&r, p.input)
	onInput := len(p.input) > 0 && (len(r.Rest) == 0 || p.oneIn(2))
	if onInput {
		i := p.below(len(p.input))
		p.input[i] = p.draw(&p.console.Input[i])
	}
	p.turn = p.console.Input.Append(p.turn[:0], p.input)
	if onInput || len(r.Rest) == 0 {
		return append(p.turn, r.Rest...)
	}
	count := 0
	for counted := r; len(counted.Rest) > 0; count++ {
		p.takeEvent(&counted)
	}
	for n, chosen := 0, p.below(count); n < count; n++ {
		event := p.takeEvent(&r)
		if n == chosen && p.oneIn(4) {
			event = pick(&p.dice, p.console.Events)
			p.drawEvent(event, false)
		} else if n == chosen {
			p.drawArgument(event)
		}
		p.turn = event.Append(p.turn, p.args)
	}
	return p.turn
}

// takeEvent reads an event into the player's arguments, and gives its panel.
func (p *player) takeEvent(r *wire.Reader) search.Panel {
	head := *r
	number := int64(head.Int())
	event := p.console.Events[slices.IndexFunc(p.console.Events, func(e search.Panel) bool { return e[0].Min == number })]
	for i := range event {
		p.args[i] = event[i].Default // for the unused slots of lists
	}
	event.Take(r, p.args)
	return event
}

// drawArgument draws one control of an event again, if it can one that has a choice.
func (p *player) drawArgument(event search.Panel) {
	i := p.below(len(event))
	for i < len(event)-1 && event[i].Size() == 1 {
		i++
	}
	p.args[i] = p.draw(&event[i])
}
