// Package xstate emits a Form as an ES module with type declarations, in which
// each chart is an XState v5 machine.
//
// XState picks the transitions and orders the exits and entries. The machines'
// guards and actions call the Form's rules, printed as JavaScript, which hold
// all data. docs/targets/xstate.md describes the package and the mapping.
package xstate

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/harness"
	js "github.com/formc/formc/internal/javascript"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// version is exact, because engine.js relies on how this release orders its work.
const version = "5.33.4"

var (
	//go:embed js/engine.js
	engine string
	//go:embed js/core.js
	core string
	//go:embed js/machines.d.ts
	machineTypes string
	//go:embed readme.txt
	readme string
)

// Emit gives the files of an npm package that depends on XState alone.
func Emit(form *ir.Form, options emit.Options) ([]emit.File, error) {
	program := lower.Lower(form, lower.Options{Harness: harness.Wanted(options), FormEngine: true, EntityEngine: true})
	extra := js.Extra{
		Code:  "export { machine, entityMachines } from \"./machines.js\";\nexport { snapshotOf } from \"./engine.js\";\n",
		Types: machineTypes + entityMachineTypes(form),
	}
	text := strings.NewReplacer("NAME", names.Comment(form.Name), "EXAMPLE", js.Example(form, "./index.js"), "FACADE", js.APIText)
	return append(js.Facade(program, js.Modern, extra),
		js.Source("machines.js", machines(program)),
		js.Source("rules.js", js.Script(program), "export { createCore as createRules };\n"),
		js.Source("engine.js", engine),
		js.Source("core.js", core),
		js.Manifest(form, map[string]string{"xstate": version}),
		emit.File{Path: "README.md", Content: []byte(text.Replace(readme))},
	), nil
}

func kindsWithCharts(form *ir.Form) []*ir.Group {
	return slices.DeleteFunc(slices.Clone(form.Kinds), func(kind *ir.Group) bool { return kind.Chart == nil })
}

func entityMachineTypes(form *ir.Form) string {
	var members []string
	for _, kind := range kindsWithCharts(form) {
		members = append(members, "readonly "+js.Key(kind.Name)+": AnyStateMachine")
	}
	return "/** The chart of each entity kind that has one. */\nexport declare const entityMachines: " + js.Block("{}", members, ";") + ";\n"
}

func machines(program *flat.Program) string {
	form := program.Form
	var kinds, charts, events []string
	for _, kind := range kindsWithCharts(form) {
		kinds = append(kinds, js.Key(kind.Name)+": "+spellMachine(form, kind.Chart))
	}
	for _, hooks := range program.Hooks.Charts {
		if kind := hooks.Chart.Kind; kind != nil {
			charts = append(charts, fmt.Sprintf("{ machine: entityMachines[%s], capacity: %d }", js.Quote(kind.Name), kind.Capacity))
		} else {
			charts = append(charts, "{ machine, capacity: 1 }")
		}
	}
	for _, event := range form.Events {
		events = append(events, eventType(event))
	}
	const module = `import { setup } from "xstate";
import * as engine from "./engine.js";

export const machine = %s;

export const entityMachines = %s;

// The charts and the events, as rules.js numbers them.
export const charts = %s;
export const events = %s;
`
	return fmt.Sprintf(module, spellMachine(form, form.Chart), object(kinds...), js.Block("[]", charts, ","), js.List(append(events, tickEvent), js.Quote))
}
