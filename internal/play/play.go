// Package play gives a Form its inputs: none, random ones, or those of an inputs
// file or a log. [Run] plays them on a target, and can record them.
package play

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Player gives the turn of each tick, from tick 0 on unless it is said otherwise.
type Player func() wire.Turn

// From gives the player's turns from a tick on.
func (p Player) From(tick int) Player {
	return func() wire.Turn {
		for ; tick > 0; tick-- {
			p()
		}
		return p()
	}
}

// Idle leaves every input at its default, and sends no event.
func Idle(form *ir.Form) Player { return Recorded(form, nil) }

// Setup gives the default setup, changed by assignments of the form NAME=VALUE.
// A value is JSON, but for a member of an enum or a color the quotes are optional.
func Setup(form *ir.Form, assignments []string) (ir.Value, error) {
	given := map[string]any{}
	for _, assignment := range assignments {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok {
			return ir.Value{}, fmt.Errorf("setup: expected NAME=VALUE, found %q", assignment)
		}
		data, err := state.ParseJSON([]byte(text))
		if err != nil || data == nil {
			data = text
		}
		given[name] = data
	}
	t := form.Setup.Type
	setup, err := state.FromJSON("setup", t, t.Initial(form.Setup.Init), given)
	if err != nil {
		return ir.Value{}, err
	}
	return setup, state.Complete("setup", t, setup)
}

// Assignments is the reverse of Setup.
func Assignments(form *ir.Form, setup ir.Value) (assignments []string) {
	for i, field := range form.Setup.Type.Fields {
		value := string(state.AppendJSON(nil, form, field.Type, setup.Items[i]))
		assignments = append(assignments, field.Name+"="+strings.Trim(value, `"`))
	}
	return assignments
}
