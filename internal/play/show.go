package play

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Lines gives a log's turns as the lines of an inputs file. The first line sets
// every input, and each later one those that change.
func Lines(log *gamelog.Log) iter.Seq[string] {
	return func(yield func(string) bool) {
		form, next := log.Outline, log.Turns(log.Outline, log.First)
		var before ir.Value
		for tick := log.First; tick < log.Last; tick++ {
			turn, parts := next(), ""
			if len(facade.Input(form).Fields) > 0 && !turn.Input.Equal(before) {
				parts += `,"input":` + changes(form, before, turn.Input)
			}
			if len(turn.Events) > 0 {
				parts += `,"events":` + EventsJSON(form, turn.Events)
			}
			if before = turn.Input; parts != "" && !yield(fmt.Sprintf(`{"tick":%d%s}`, tick, parts)) {
				return
			}
		}
	}
}

func changes(form *ir.Form, before, input ir.Value) string {
	players := make([]string, len(input.Items))
	for p, player := range input.Items {
		var fields []string
		for i, field := range facade.Input(form).Fields {
			if before.Items == nil || !before.Items[p].Items[i].Equal(player.Items[i]) {
				fields = append(fields, quoted(field.Name)+":"+string(state.AppendJSON(nil, form, field.Type, player.Items[i])))
			}
		}
		players[p] = "{" + strings.Join(fields, ",") + "}"
	}
	return "[" + strings.Join(players, ",") + "]"
}

// EventsJSON spells host events as an inputs file does.
func EventsJSON(form *ir.Form, events []wire.HostEvent) string {
	spelled := make([]string, len(events))
	for i, e := range events {
		spelled[i] = fmt.Sprintf(`{"event":%s,"sender":%d,"args":%s}`, quoted(e.Event.Name), e.Sender, state.AppendJSON(nil, form, e.Event.Args, e.Args))
	}
	return "[" + strings.Join(spelled, ",") + "]"
}

func quoted(name string) string {
	text, _ := json.Marshal(name) // every string has an encoding
	return string(text)
}
