package search

import (
	"math"

	"github.com/formc/formc/internal/search/merge"
	"github.com/formc/formc/ir"
)

// Countless stands for any number of turns that is too large to count.
const Countless = math.MaxInt32

// Turns numbers all the turns that can be told apart, the idle one first. It is
// not for concurrent use.
type Turns struct {
	Count int // at most Countless
	// Widest names the field or the host event with the most values, and
	// WidestCount is how many it has.
	Widest      string
	WidestCount int

	input       choice
	events      []choice
	eventsCount int // of all together
}

// choice is a panel of which some controls vary.
type choice struct {
	Panel
	varied []int
	values []int64
	count  int
}

// NewTurns leaves what is not seen at its default, and puts at most so many
// host events in a turn.
func NewTurns(form *ir.Form, sight merge.Sight, events int) *Turns {
	t := &Turns{input: choice{count: 1}}
	initial := form.Input.Type.Initial(form.Input.Init)
	for player := range form.Players {
		for i, field := range form.Input.Type.Elem.Fields {
			count := t.input.add(field.Type, initial.Items[player].Items[i], sight.Input[merge.Field{Player: player, Index: i}])
			t.note("the input "+field.Name, count)
		}
	}
	for number, event := range form.Events {
		if event.Host && events > 0 {
			c := eventChoice(form, number, sight)
			t.events, t.eventsCount = append(t.events, c), min(t.eventsCount+c.count, Countless)
			t.note("the host event "+event.Name, c.count)
		}
	}
	sequences := 1
	for range events {
		sequences = min(1+times(sequences, t.eventsCount), Countless)
	}
	t.Count = times(t.input.count, sequences)
	return t
}

func eventChoice(form *ir.Form, number int, sight merge.Sight) choice {
	const sender = 1
	c, event := choice{Panel: eventHead(form, number), count: 1}, form.Events[number]
	if c.values = c.Defaults(); sight.Sender {
		c.varied, c.count = []int{sender}, form.Players
	}
	for i, arg := range event.Args.Fields {
		c.add(arg.Type, arg.Type.Initial(arg.Default), sight.Args[merge.Arg{Event: event, Index: i}])
	}
	return c
}

func times(a, b int) int { return int(min(int64(a)*int64(b), Countless)) }

func (t *Turns) note(name string, count int) {
	if count > t.WidestCount {
		t.Widest, t.WidestCount = name, count
	}
}

// add gives how many values the new part takes.
func (c *choice) add(t *ir.Type, initial ir.Value, seen bool) int {
	first, count := len(c.Panel), 1
	c.Panel = c.Add(t, initial)
	c.values = append(c.values, c.Panel[first:].Defaults()...)
	for i := first; seen && i < len(c.Panel); i++ {
		c.varied, count = append(c.varied, i), times(count, c.Panel[i].Size())
	}
	c.count = times(c.count, count)
	return count
}

// append counts each control round from its default.
func (c *choice) append(b []byte, number int) []byte {
	for _, i := range c.varied {
		control, size := &c.Panel[i], c.Panel[i].Size()
		if c.values[i] = control.Default + int64(number%size); c.values[i] > control.Max {
			c.values[i] -= int64(size)
		}
		number /= size
	}
	return c.Append(b, c.values)
}

// Append appends the bytes of a turn. If the count is Countless, the number must be 0.
func (t *Turns) Append(b []byte, number int) []byte {
	b = t.input.append(b, number%t.input.count)
	for number /= t.input.count; number > 0; number = (number - 1) / t.eventsCount {
		which, event := (number-1)%t.eventsCount, 0
		for ; which >= t.events[event].count; event++ {
			which -= t.events[event].count
		}
		b = t.events[event].append(b, which)
	}
	return b
}
