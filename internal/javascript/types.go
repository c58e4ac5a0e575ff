package javascript

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// ownTypes are declared or used by the declarations of this package and of its users.
const ownTypes = `Vec2 Vec3 Color Ref Seed Fault FaultKind Entity Population Refusal Memento Game Setup Input Vars Entities State
	HostEvent Effect Structs Enums Scene SceneNode ScenePatch ScenePatchNode SceneComponents AnyMachineSnapshot AnyStateMachine
	Defaults Instance
	Array Error Iterable Object Partial Promise Record Symbol Uint8Array WebAssembly`

// printTypes gives the TypeScript declarations of a Form's values, entities, events, effects and scene components.
func printTypes(form *ir.Form) string {
	d := declarations{scope: names.NewScope(ownTypes), named: map[*ir.Type]string{}}
	types := facade.Types(form)
	d.name("", types)
	kinds := append(ir.FaultKinds(), ir.Fault{Cause: ir.DuplicateKey}.Kind())
	d.alias("FaultKind", union(printer.Each(kinds, func(kind ir.FaultKind) string { return Quote(string(kind)) })))
	d.declared(types)
	d.record("Setup", d.fields(form.Setup.Type.Fields))
	d.record("Input", d.fields(facade.Input(form).Fields))
	d.alias("State", union(printer.Each(facade.StateNames(form.Chart), Quote)))
	d.record("Vars", printer.Each(form.Vars, func(v *ir.Var) string { return readonly(v.Name, d.spell(v.Type)) }))
	d.record("Entities", printer.Each(form.Kinds, d.kind))
	d.alias("HostEvent", union(printer.Each(facade.HostEvents(form), func(i int) string { return d.event(form.Events[i]) })))
	d.alias("Effect", union(printer.Each(form.Effects, d.effect)))
	d.components(form)
	return source("values.d.ts") + d.text.String()
}

type declarations struct {
	text  strings.Builder
	scope *names.Scope
	named map[*ir.Type]string
}

func (d *declarations) name(prefix string, types []*ir.Type) {
	for i, name := range names.ClaimEach(d.scope, names.Pascal, types, func(t *ir.Type) string { return prefix + t.Name }) {
		d.named[types[i]] = name
	}
}

func (d *declarations) alias(name, definition string) {
	fmt.Fprintf(&d.text, "\nexport type %s = %s;\n", name, definition)
}

func (d *declarations) record(name string, members []string) {
	fmt.Fprintf(&d.text, "\nexport interface %s %s\n", name, Block("{}", members, ";"))
}

func union(members []string) string {
	if len(members) == 0 {
		return "never"
	}
	return strings.Join(members, " | ")
}

func readonly(name, spelling string) string { return "readonly " + Key(name) + ": " + spelling }

func (d *declarations) declared(types []*ir.Type) {
	var enums, structs []string
	for _, t := range types {
		if d.declare(t); t.Class == ir.Enum {
			enums = append(enums, readonly(t.Name, d.named[t]+"[]"))
		} else {
			structs = append(structs, readonly(t.Name, d.named[t]))
		}
	}
	d.record("Enums", enums)
	d.record("Structs", structs)
}

func (d *declarations) declare(t *ir.Type) {
	if t.Class == ir.Enum {
		d.alias(d.named[t], union(printer.Each(t.Members, Quote)))
	} else {
		d.record(d.named[t], d.fields(t.Fields))
	}
}

// components comes after all else has been named, so that a view renames nothing.
func (d *declarations) components(form *ir.Form) {
	own, builtIn := facade.SceneTypes(form)
	d.name("", own)
	d.name("Scene", builtIn)
	for _, t := range slices.Concat(own, builtIn) {
		d.declare(t)
	}
	d.record("SceneComponents", printer.Each(facade.Components(form), func(t *ir.Type) string {
		return Key(t.Name) + ": " + Block("{}", d.fields(t.Fields), ";")
	}))
}

func (d *declarations) kind(kind *ir.Group) string {
	name := d.scope.Claim(names.Pascal, kind.Name)
	d.alias(name, fmt.Sprintf("Entity<%s, %s>", Block("{}", d.fields(kind.Fields), ";"), union(printer.Each(facade.StateNames(kind.Chart), Quote))))
	return readonly(kind.Name, "Population<"+name+">")
}

func (d *declarations) event(event *ir.Event) string {
	fields := event.Args.Fields
	args := Block("{}", printer.Each(fields, func(f *ir.Field) string { return d.field(f, f.Default != nil) }), ";")
	key := "args?: "
	if slices.ContainsFunc(fields, func(f *ir.Field) bool { return f.Default == nil }) {
		key = "args: "
	}
	name := d.scope.Claim(names.Pascal, event.Name)
	d.record(name, []string{"type: " + Quote(event.Name), "sender?: number", key + args})
	return name
}

func (d *declarations) effect(effect *ir.Effect) string {
	name := d.scope.Claim(names.Pascal, effect.Name)
	d.record(name, []string{"type: " + Quote(effect.Name), "args: " + Block("{}", d.fields(effect.Args.Fields), ";")})
	return name
}

func (d *declarations) fields(fields []*ir.Field) []string {
	return printer.Each(fields, func(f *ir.Field) string { return d.field(f, false) })
}

// field has the Form's own type as its comment, since a number shows neither its class nor its range.
func (d *declarations) field(f *ir.Field, optional bool) string {
	key, spelling := Key(f.Name), d.spell(f.Type)
	if optional {
		key += "?"
	}
	return fmt.Sprintf("/** `%s` */\n%s: %s", names.Comment(f.Type.String()), key, spelling)
}

var scalars = map[ir.Class]string{
	ir.Bool: "boolean", ir.Int: "number", ir.Fixed: "number", ir.Float: "number",
	ir.Color: "Color", ir.String: "string", ir.Ref: "Ref",
}

func (d *declarations) spell(t *ir.Type) string {
	switch {
	case t.Class == ir.Enum, t.Class == ir.Struct:
		return d.named[t]
	case t.Class == ir.Vector:
		return fmt.Sprint("Vec", len(t.Fields))
	case t.Index != nil:
		return "Record<" + d.named[t.Index] + ", " + d.spell(t.Elem) + ">"
	case t.Class == ir.Grid:
		return d.spell(t.Elem) + "[][]"
	case t.Elem != nil:
		return d.spell(t.Elem) + "[]"
	}
	return scalars[t.Class]
}
