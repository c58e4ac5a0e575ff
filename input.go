package formc

import (
	"encoding/json"
	"fmt"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Event is a host event for [Game.Step].
type Event struct {
	Name   string
	Sender int // a player
	Args   any // an object; nil if there are none, or all have defaults
}

func convertTurn(form *ir.Form, inputs any, events []Event) (turn wire.Turn, err error) {
	if turn.Input, err = convertInputs(form, inputs); err != nil {
		return turn, err
	}
	if len(events) > ir.MaxHostEvents {
		return turn, fmt.Errorf("%d host events, and a step takes at most %d", len(events), ir.MaxHostEvents)
	}
	turn.Events = make([]wire.HostEvent, len(events))
	for i, event := range events {
		if turn.Events[i], err = convertEvent(form, event); err != nil {
			return turn, fmt.Errorf("events[%d]: %w", i, err)
		}
	}
	return turn, nil
}

func convertInputs(form *ir.Form, inputs any) (ir.Value, error) {
	data, err := asJSON("input", inputs)
	if err != nil {
		return ir.Value{}, err
	}
	players, isList := data.([]any)
	switch {
	case len(players) > form.Players, !isList && data != nil && form.Players > 1:
		return ir.Value{}, fmt.Errorf("input: expected a list with at most an object for each player, and the Form has %d", form.Players)
	case !isList:
		players = []any{data}
	}
	players = append(players, make([]any, form.Players-len(players))...)
	all := make([]ir.Value, form.Players)
	for i, player := range players {
		if all[i], err = fromJSON(fmt.Sprintf("input[%d]", i), facade.Input(form), player); err != nil {
			return ir.Value{}, err
		}
	}
	return ir.Value{Items: all}, nil
}

func convertEvent(form *ir.Form, given Event) (wire.HostEvent, error) {
	numbers := facade.HostEvents(form)
	i, err := lookUp("host event", given.Name, numbers, func(number int) string { return form.Events[number].Name })
	if err != nil {
		return wire.HostEvent{}, err
	}
	if given.Sender < 0 || given.Sender >= form.Players {
		return wire.HostEvent{}, fmt.Errorf("the sender %d is outside 0..<%d", given.Sender, form.Players)
	}
	event := form.Events[numbers[i]]
	args, err := convert(event.Name, event.Args, given.Args)
	return wire.HostEvent{Event: event, Sender: given.Sender, Args: args}, err
}

// convert turns a host's object into a struct of the Form. Errors start with path.
func convert(path string, t *ir.Type, given any) (ir.Value, error) {
	data, err := asJSON(path, given)
	if err != nil {
		return ir.Value{}, err
	}
	return fromJSON(path, t, data)
}

func asJSON(path string, given any) (any, error) {
	if given == nil {
		return nil, nil
	}
	text, err := json.Marshal(given)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return state.ParseJSON(text)
}

func fromJSON(path string, t *ir.Type, data any) (v ir.Value, err error) {
	v = t.Initial(nil)
	if data != nil {
		if v, err = state.FromJSON(path, t, v, data); err != nil {
			return v, err
		}
	}
	return v, state.Complete(path, t, v)
}

// lookUp gives the index of the thing that has a name, or says what might have been meant.
func lookUp[T any](sort, name string, things []T, nameOf func(T) string) (int, error) {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = nameOf(thing)
	}
	return state.Lookup(sort, name, names)
}
