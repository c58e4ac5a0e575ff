// Package merge decides which states a search may take for one.
//
// Two states merge if the rules and the watches cannot tell them apart, now or
// after any further turns. [Reads] finds where the code looks at the clocks (the
// tick and the ages) and at what the host gives, [See] works out how much it
// sees there, and a [Keyer] wipes the rest out of a state's canonical bytes.
// What is not understood counts as seen in full.
//
// One thing is left out: that the tick, an age or the entity ids overflow when
// they come near 2³¹.
package merge

import (
	"slices"

	"github.com/formc/formc/internal/rulewalk"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// Read is a place where the code looks at a clock, or at what the host gives.
type Read struct {
	Node   any
	within []ir.Expr // the expressions around it, innermost first
	arg    Arg
}

// Field is one player's field of the input.
type Field struct{ Player, Index int }

// Arg is an argument of an event.
type Arg struct {
	Event *ir.Event
	Index int
}

// Reads lists those of the rules and the watches.
func Reads(form *ir.Form) (reads []Read) {
	args := map[*ir.Local]Arg{}
	receive := func(event *ir.Event, params []*ir.Local) {
		for i, param := range params {
			args[param] = Arg{event, i}
		}
	}
	rulewalk.RulesAndWatches(form, func(node any, within []any) {
		read, wanted := Read{Node: node}, false
		switch n := node.(type) {
		case *ir.Transition:
			receive(n.Event, n.Params)
		case *ir.Rule:
			receive(n.Event, n.Params)
		case *ir.LocalRef:
			read.arg, wanted = args[n.Local]
		case *ir.VarRef:
			wanted = n.Var == form.Tick || n.Var == form.Input || n.Var == form.LastInput
		case *ir.InState:
			wanted = n.T.Class != ir.Bool
		case *ir.Sender:
			wanted = true
		}
		if wanted {
			read.within = enclosing(within)
			reads = append(reads, read)
		}
	})
	return reads
}

func enclosing(within []any) (exprs []ir.Expr) {
	for _, node := range slices.Backward(within) {
		e, ok := node.(ir.Expr)
		if !ok {
			break
		}
		exprs = append(exprs, e)
	}
	return exprs
}

// Sight is how much some reads see. The zero Sight sees nothing.
type Sight struct {
	Tick Clock
	Ages map[*ir.State]Clock
	// Input has the fields that are read at all, and Held those that are still
	// read a tick later, by pressed or released.
	Input, Held map[Field]bool
	Args        map[Arg]bool
	Sender      bool
}

// See works out a sight. If unchanged is not nil, the sight holds only while the
// variables and the entities' fields stay as they are in that state.
func See(form *ir.Form, reads []Read, unchanged *state.State) Sight {
	s := Sight{Ages: map[*ir.State]Clock{}, Input: map[Field]bool{}, Held: map[Field]bool{}, Args: map[Arg]bool{}}
	r := &ranger{form: form, unchanged: unchanged, results: map[*ir.Func]ir.Bounds{}}
	for _, read := range reads {
		switch n := read.Node.(type) {
		case *ir.LocalRef:
			s.Args[read.arg] = true
		case *ir.Sender:
			s.Sender = true
		case *ir.InState:
			s.Ages[n.State] = s.Ages[n.State].join(r.clock(n, read.within))
		case *ir.VarRef:
			if n.Var == form.Tick {
				s.Tick = s.Tick.join(r.clock(n, read.within))
				continue
			}
			for _, field := range fieldsRead(form, n, read.within) {
				if s.Input[field] = true; n.Var == form.LastInput {
					s.Held[field] = true
				}
			}
		}
	}
	return s
}

// fieldsRead narrows a read of the input by the player and the field that it names.
func fieldsRead(form *ir.Form, input ir.Expr, within []ir.Expr) (fields []Field) {
	const every = -1
	named := Field{every, every}
	if len(within) > 0 {
		if index, ok := within[0].(*ir.Index); ok && index.Of == input {
			if player, ok := index.Index.(*ir.Const); ok {
				named.Player = int(player.Value.N)
			}
			if selected, ok := within[min(1, len(within)-1)].(*ir.Select); ok {
				named.Index = selected.Field
			}
		}
	}
	for player := range form.Players {
		for index := range form.Input.Type.Elem.Fields {
			if (named.Player == every || named.Player == player) && (named.Index == every || named.Index == index) {
				fields = append(fields, Field{player, index})
			}
		}
	}
	return fields
}

// Horizon is a number of ticks in which every clock that is not seen in full
// shows all that it can.
func (s Sight) Horizon() int64 {
	horizon := s.Tick.span()
	for _, age := range s.Ages {
		horizon = max(horizon, age.span())
	}
	return horizon
}

// Endless tells whether some clock is seen in full.
func (s Sight) Endless() bool {
	endless := s.Tick.Full != nil
	for _, age := range s.Ages {
		endless = endless || age.Full != nil
	}
	return endless
}
