package fuzz

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/formc/formc/internal/rulewalk"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/ir"
)

// dice are a seeded source of choices.
type dice struct{ rand.PCG }

func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.Uint64(), uint64(n))
	return int(high)
}

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

func pick[T any](d *dice, choices []T) T { return choices[d.below(len(choices))] }

// player makes up turns. Its style stays the same for a while, and leaves some
// controls and events out: a bug that needs many presses of one button is hard
// to meet while another keeps undoing them.
type player struct {
	dice
	console   search.Console
	constants []int64 // of the rules, rising

	hold, gap int  // the longest run, and how many runs have one with host events
	mash      bool // each run changes every control, and not just one
	rest      bool // controls go back to their defaults half of the time
	controls  []int
	events    []search.Panel

	input, args []int64
	turn        []byte
}

var (
	holds = []int{1, 1, 2, 4, 8, 16, 64, 256}
	gaps  = []int{1, 1, 1, 2, 4, 16}
)

// longestTape is where a tape is cut short, in bytes.
const longestTape = 1 << 18

func newPlayer(form *ir.Form) *player {
	p := &player{console: search.ConsoleOf(form)}
	p.input = p.console.Input.Defaults()
	for _, event := range p.console.Events {
		if len(event) > len(p.args) {
			p.args = make([]int64, len(event))
		}
	}
	constants := map[int64]bool{}
	var collect func(v ir.Value)
	collect = func(v ir.Value) {
		constants[v.N] = true
		for _, item := range v.Items[:min(len(v.Items), 64)] {
			collect(item)
		}
	}
	rulewalk.RulesAndWatches(form, func(node any, _ []any) {
		switch n := node.(type) {
		case *ir.Const:
			collect(n.Value)
		case *ir.Match:
			for _, c := range n.Cases {
				for _, value := range c.Values {
					constants[value] = true
				}
			}
		}
	})
	p.constants = slices.Sorted(maps.Keys(constants))
	return p
}

// restyle draws a style that suits tapes of so many ticks, and forgets the turns before.
func (p *player) restyle(ticks int) {
	p.hold, p.gap, p.mash, p.rest = pick(&p.dice, holds), pick(&p.dice, gaps), p.oneIn(2), p.oneIn(2)
	if ticks <= p.hold && len(p.console.Events) > 0 {
		p.gap = 1
	}
	choosy := p.oneIn(2)
	p.controls, p.events = p.controls[:0], p.events[:0]
	clear(p.args)
	for i := range p.console.Input {
		control := &p.console.Input[i]
		if p.input[i] = control.Default; !choosy || !p.oneIn(3) {
			p.controls = append(p.controls, i)
		} else if p.oneIn(4) {
			p.input[i] = p.draw(control)
		}
	}
	for _, event := range p.console.Events {
		if !choosy || !p.oneIn(3) {
			p.events = append(p.events, event)
		}
	}
}

// improvise appends so many ticks to a tape.
func (p *player) improvise(tape search.Tape, ticks int) search.Tape {
	for end := len(tape) + longestTape; ticks > 0 && len(tape) < end; {
		p.move()
		length := min(1+p.below(p.hold), ticks)
		ticks -= length
		if input := len(p.turn); len(p.events) > 0 && p.oneIn(p.gap) {
			p.send()
			if !p.oneIn(8) { // else they are sent in each tick of the run
				tape, p.turn, length = tape.Append(search.Run{Turn: p.turn, Ticks: 1}), p.turn[:input], length-1
			}
		}
		tape = tape.Append(search.Run{Turn: p.turn, Ticks: length})
	}
	return tape
}

// move changes the input, and starts a turn with it.
func (p *player) move() {
	changed := p.controls
	if !p.mash && len(changed) > 1 {
		changed = changed[p.below(len(changed)):][:1]
	}
	for _, i := range changed {
		if control := &p.console.Input[i]; p.rest && p.oneIn(2) {
			p.input[i] = control.Default
		} else {
			p.input[i] = p.draw(control)
		}
	}
	p.turn = p.console.Input.Append(p.turn[:0], p.input)
}

// send adds host events to the turn: mostly one, and now and then a flurry.
// Some take the arguments of the event before, as a Sell does those of a Build.
func (p *player) send() {
	count := 1
	if p.oneIn(16) {
		count += p.below(2 << p.below(5))
	}
	for range count {
		event := pick(&p.dice, p.events)
		p.drawEvent(event, p.oneIn(4))
		p.turn = event.Append(p.turn, p.args)
	}
}

func (p *player) drawEvent(event search.Panel, again bool) {
	for i := range event {
		if !again || !event[i].Contains(p.args[i]) {
			p.args[i] = p.draw(&event[i])
		}
	}
}

// draw favours, in a wide range, its ends, its default, and the constants of the rules.
func (p *player) draw(c *search.Control) int64 {
	const narrow = 16
	if c.Size() > narrow {
		switch p.below(4) {
		case 0:
			return pick(&p.dice, []int64{c.Min, c.Max, c.Default})
		case 1:
			first, _ := slices.BinarySearch(p.constants, c.Min)
			end, _ := slices.BinarySearch(p.constants, c.Max+1)
			if first < end {
				return c.Clamp(pick(&p.dice, p.constants[first:end]) + pick(&p.dice, []int64{0, 0, -1, 1}))
			}
		}
	}
	return c.At(p.Uint64())
}
