package lua

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// typeWords are Luau's own types, and those of src/api.luau and [printTypes].
const typeWords = `any boolean buffer integer never number string thread unknown vector typeof userdata keyof rawkeyof index rawget
	Fault Kind Node Scene Patch Memento Game Seed Setup Input HostEvent Effect States Vars Entities Components Vec2 Vec3 WholeSetup WholeInput`

// types spells the Form's types in Luau.
type types struct {
	printer.Writer
	scope *names.Scope
	named map[*ir.Type]string
	kinds map[*ir.Group]string
}

// printTypes gives the module that a Luau host requires.
func printTypes(form *ir.Form) string {
	t := &types{scope: names.NewScope(keywords, typeWords), named: map[*ir.Type]string{}, kinds: map[*ir.Group]string{}}
	own, builtIn := facade.SceneTypes(form)
	name := func(prefix string, types []*ir.Type) {
		for _, named := range types {
			t.named[named] = t.scope.Claim(names.Kept, prefix+named.Name)
		}
	}
	name("", facade.Types(form))
	for _, kind := range form.Kinds {
		t.kinds[kind] = t.scope.Claim(names.Kept, kind.Name)
	}
	name("", own) // these last, so that a view renames nothing
	name("Scene", builtIn)
	t.Line("\nexport type Vec2 = { x: number, y: number }\nexport type Vec3 = { x: number, y: number, z: number }\n")
	for _, named := range slices.Concat(facade.Types(form), own, builtIn) {
		t.Line("export type $1 = $2", t.named[named], t.structure(named))
	}
	t.Line("\nexport type Setup = $1\nexport type Input = $2", t.record(form.Setup.Type.Fields, "?"), t.record(facade.Input(form).Fields, "?"))
	t.Line("type WholeSetup = $1\ntype WholeInput = $2", t.structure(form.Setup.Type), t.structure(facade.Input(form)))
	t.union("HostEvent", printer.Each(facade.HostEvents(form), func(i int) string {
		return printer.Format("{ type: $1, sender: number?, args: $2? }", quote(form.Events[i].Name), t.record(form.Events[i].Args.Fields, "?"))
	}))
	t.union("Effect", printer.Each(form.Effects, func(effect *ir.Effect) string {
		return printer.Format("{ type: $1, args: $2 }", quote(effect.Name), t.structure(effect.Args))
	}))
	t.Line("export type States = $1\n", ages(form.Chart))
	kinds := printer.Each(form.Kinds, func(kind *ir.Group) string { return key(kind.Name) + ": Kind<" + t.entity(kind) + ">" })
	t.block("Entities", kinds)
	t.block("Vars", printer.Each(form.Vars, func(v *ir.Var) string { return key(v.Name) + ": " + t.spell(v.Type) }))
	t.block("Components", printer.Each(facade.Components(form), func(c *ir.Type) string { return key(c.Name) + ": " + t.structure(c) + "?" }))
	luau := dialect{luau: true}
	return string(t.Bytes()) + "\n" + luau.source("api.luau") + entry(form, `require("@self/game") :: (seed: Seed?, setup: Setup?) -> Game`)
}

func (t *types) entity(kind *ir.Group) string {
	id, states := entityKeys(kind)
	fields := append([]string{id + ": number"}, t.fields(kind.Fields, "")...)
	if kind.Chart != nil {
		fields = append(fields, states+": "+ages(kind.Chart))
	}
	t.Line("export type $1 = $2", t.kinds[kind], braces(fields))
	return t.kinds[kind]
}

func ages(chart *ir.Chart) string {
	return braces(printer.Each(facade.StateNames(chart), func(name string) string { return key(name) + ": number?" }))
}

func (t *types) union(name string, members []string) {
	if len(members) == 0 {
		t.Line("export type $1 = { type: string, args: {} } -- the Form has none", name)
		return
	}
	t.Line("export type $1 =\n  $2", name, strings.Join(members, "\n  | "))
}

func (t *types) block(name string, fields []string) {
	t.Line("export type $1 = {", name)
	for _, field := range fields {
		t.Line("  $1,", field)
	}
	t.Line("}")
}

func (t *types) fields(fields []*ir.Field, suffix string) []string {
	return printer.Each(fields, func(field *ir.Field) string { return key(field.Name) + ": " + t.spell(field.Type) + suffix })
}

func (t *types) record(fields []*ir.Field, suffix string) string {
	return braces(t.fields(fields, suffix))
}

func (t *types) spell(of *ir.Type) string {
	if name := t.named[of]; name != "" {
		return name
	} else if of.Class == ir.Enum {
		return "(" + t.structure(of) + ")"
	} else if of.Class == ir.Vector && t.named != nil {
		return []string{2: "Vec2", 3: "Vec3"}[len(of.Fields)]
	}
	return t.structure(of)
}

func (t *types) structure(of *ir.Type) string {
	switch {
	case of.Class == ir.Bool:
		return "boolean"
	case of.Class == ir.String:
		return "string"
	case of.Class == ir.Enum:
		return strings.Join(printer.Each(of.Members, quote), " | ")
	case of.IsScalar():
		return "number"
	case of.Class == ir.Grid:
		return "{ { " + t.spell(of.Elem) + " } }"
	case of.Elem != nil && of.Index == nil:
		return "{ " + t.spell(of.Elem) + " }"
	}
	fields, _ := facade.Fields(of)
	return t.record(fields, "")
}
