package lua

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/internal/controls"
	"github.com/formc/formc/internal/device"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// printKeys gives what the keyboard does by the Form's `controls`, for src/love.lua.
func printKeys(form *ir.Form) string {
	var pushes, events printer.Writer
	data := controls.Of(form)
	for player, seat := range data.Seats {
		for _, field := range seat.Fields {
			path := []string{fmt.Sprint(player + 1)}
			for _, step := range field.Path {
				if index, ok := step.(int); ok {
					step = index + 1
				}
				path = append(path, plain(step))
			}
			for _, push := range field.Pushes {
				if device.FamilyOf(push.Button) == device.Keyboard && push.Pointer == "" {
					pushes.Line("    { key = $1, path = $2, value = $3 },", quote(push.Button), braces(path), plain(push.Value))
				}
			}
		}
		for _, event := range seat.Events {
			if device.FamilyOf(event.Button) == device.Keyboard && len(event.Places) == 0 {
				events.Line("    { key = $1, event = { type = $2, sender = $3, args = $4 } },", quote(event.Button), quote(event.Name), player, plain(event.Args))
			}
		}
	}
	const module = `-- What the keys do, by the Form's controls.

return {
  -- While a key is down, a part of the inputs has a value.
  pushes = {
$1  },
  -- When a key goes down, an event is sent.
  events = {
$2  },
}
`
	return printer.Format(module, string(pushes.Bytes()), string(events.Bytes()))
}

// plain spells a value that package controls has made for JSON.
func plain(value any) string {
	switch value := value.(type) {
	case json.RawMessage:
		var scalar any
		_ = json.Unmarshal(value, &scalar) // it was written as JSON
		return plain(scalar)
	case nil:
		return "0"
	case string:
		if color, ok := strings.CutPrefix(value, "#"); ok {
			return "0x" + color
		}
		return quote(value)
	case []any:
		return braces(printer.Each(value, plain))
	case map[string]any:
		return braces(printer.Each(slices.Sorted(maps.Keys(value)), func(name string) string { return key(name) + " = " + plain(value[name]) }))
	}
	return fmt.Sprint(value)
}
