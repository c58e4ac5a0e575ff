package javascript

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// APIText describes the facade for a README.
const APIText = "`index.d.ts` describes the API and the Form's types. `step` takes each player's input and a list of host events\n" +
	"`{ type, sender, args }`, and gives a fault or `null`. A value or a snapshot that the Form cannot take throws a `Refusal`\n" +
	"and changes nothing. A `fixed` is a number, an enum its member's name, a `ref` an id or `null`, and a grid an array of rows.\n" +
	"`scene(viewer)` gives the tree of nodes that the Form's view shows to a player, and `patch(viewer)` what has changed in it.\n"

// Example gives a module that imports the facade, steps the Form for one second and reads its scene.
func Example(form *ir.Form, importFrom string) string {
	shown := []string{"game.tick", "game.states"}
	if len(form.Vars) > 0 {
		shown = append(shown, "game.vars"+member(form.Vars[0].Name))
	}
	if len(form.Kinds) > 0 {
		shown = append(shown, "game.entities"+member(form.Kinds[0].Name)+".size")
	}
	const example = `import { Game, defaults, rate } from %s;

const game = new Game(1);
const input = defaults.input;
%s
while (game.tick < rate && !game.finished && !game.fault) {
  game.step([input]);%s
  for (const effect of game.effects) console.log(effect);
}
for (const node of game.scene(0)) console.log(node.path, node.components);
console.log(game.patch(0)); // only what has changed since
console.log(%s);
console.log(game.fault ?? game.hash());
`
	return fmt.Sprintf(example, Quote(importFrom), press(facade.Input(form)), send(form), strings.Join(shown, ", "))
}

func send(form *ir.Form) string {
	event := facade.FirstEvent(form)
	if event == nil {
		return ""
	}
	args := facade.Blanks(printer.Each(event.Args.Fields, facade.FieldName), ": ")
	return fmt.Sprintf(` // with a host event: step([input], [{ type: "%s", sender: 0, args: { %s } }])`, names.Comment(event.Name), args)
}

// press sets the first input that has a value which is easy to name.
func press(input *ir.Type) string {
	for _, field := range input.Fields {
		switch field.Type.Class {
		case ir.Bool:
			return fmt.Sprintf("input%s = true;\n", member(field.Name))
		case ir.Int:
			return fmt.Sprintf("input%s = %d;\n", member(field.Name), field.Type.Bounds().Max)
		}
	}
	return ""
}

func member(name string) string {
	if plainKey.MatchString(name) {
		return "." + name
	}
	return "[" + Quote(name) + "]"
}
