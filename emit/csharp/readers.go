package csharp

import (
	"bytes"
	"slices"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

const gameConstants = `/// <summary>How many players there are.</summary>
public const int Players = $1;

/// <summary>How many ticks make a second.</summary>
public const int Rate = $2;`

const soloStep = `
/// <summary>Runs one tick with the only player's input, and gives its fault if it has one.</summary>
public Fault? Step(GameInput input, IReadOnlyList<HostEvent> events = null) =>
    Step(System.Runtime.InteropServices.MemoryMarshal.CreateReadOnlySpan(ref input, 1), events);`

// game declares the part of Game that depends on the Form.
func (t *types) game() {
	block(&t.Writer, "public sealed partial class Game", func() {
		t.Line(gameConstants, t.form.Players, t.form.Rate)
		if t.form.Players == 1 {
			t.Line(soloStep)
		}
	})
}

// states declares a struct with a field for each of a chart's states.
func (t *types) states(name string, chart *ir.Chart) *ir.Type {
	var fields []*ir.Field
	for _, state := range facade.StateNames(chart) {
		fields = append(fields, &ir.Field{Name: state, Type: stateInfo})
	}
	typ := t.structure(record{name: name, doc: "The states of " + code(chart.States[0].Name) + ".", fields: fields})
	t.codec.of(typ).isChart = true
	return typ
}

// own gives a field that the API adds to a struct.
func own(name, doc string, typ *ir.Type) []field {
	return []field{{Field: &ir.Field{Type: typ}, name: name, doc: doc}}
}

func (t *types) entities(claimed []string) {
	var kinds []*ir.Field
	for i, kind := range t.form.Kinds {
		r := record{name: claimed[i], doc: "A copy of an entity of the kind " + code(kind.Name) + ".", fields: kind.Fields}
		r.before = own("Id", "Its id.", &ir.Type{Class: ir.Ref})
		if kind.Chart != nil {
			r.after = own("States", "The states of its chart.", t.states(t.scope.Claim(names.Pascal, claimed[i]+"States"), kind.Chart))
		}
		kinds = append(kinds, &ir.Field{Name: kind.Name, Type: t.structure(r)})
	}
	t.kinds = members(names.NewScope(inherited, "GameEntities"), kinds)

	t.Line("\n/// <summary>A game's entities, in a table for each kind.</summary>")
	block(&t.Writer, "public sealed class GameEntities", func() {
		block(&t.Writer, "internal GameEntities(Internal.Rules rules)", func() {
			for i, kind := range t.kinds {
				api, name := t.rules.Program.API.Kinds[i], t.rules.FuncName
				t.Line("$1 = new EntityTable<$2>(rules.bytes, rules.$3, rules.$4, rules.$5, _Codec.$6);",
					kind.name, claimed[i], name(api.Count), name(api.Find), name(api.Read), t.codec.reader(kind.Type))
			}
		})
		for i, kind := range t.kinds {
			t.Line("\n/// <summary>The kind $1.</summary>\npublic EntityTable<$2> $3 { get; }", code(kind.Name), claimed[i], kind.name)
		}
	})
}

const varsStart = `readonly Internal.Rules _rules;

internal GameVars(Internal.Rules rules) => _rules = rules;`

// $1 type, $2 name, $3 doc, $4 the rules' function, $5 the expression that reads.
const varProperty = `
/// <summary>$3</summary>
public $1 $2 { get { _rules.$4(); var from = new Internal.Reader(_rules.bytes); return $5; } }`

const varFiller = `
/// <summary>Reads $3 into a value of yours, and uses its arrays and lists again.</summary>
public void $2(ref $1 value) { _rules.$4(); var from = new Internal.Reader(_rules.bytes); value = $5; }`

func (t *types) readers() {
	var vars []*ir.Field
	for _, v := range t.form.Vars {
		vars = append(vars, &ir.Field{Name: v.Name, Type: v.Type})
	}
	scope := names.NewScope(inherited, "GameVars")
	t.vars = members(scope, vars)
	t.Line("\n/// <summary>Gives copies of a game's vars.</summary>")
	block(&t.Writer, "public sealed class GameVars", func() {
		t.Line(varsStart)
		for i, v := range t.vars {
			s, leave := t.codec.of(v.Type), t.rules.FuncName(t.rules.Program.API.Vars[i])
			t.Line(varProperty, s, v.name, v.doc, leave, t.codec.read(v.Type, "default"))
			if s.owns {
				t.Line(varFiller, s, scope.Claim(names.Pascal, "Read"+v.name), v.doc, leave, t.codec.read(v.Type, "value"))
			}
		}
		t.Line("")
		t.toString("GameVars", t.vars)
	})
}

// $1 type, $2 its number, $3 its reader.
const componentGetter = `
/// <summary>Gives the node's <see cref="$1"/>, if it has one.</summary>
public bool TryGet(out $1 component) { component = default; return TryRead(ref component); }

/// <summary>Likewise, but fills a component of yours, and uses its arrays and lists again.</summary>
public bool TryRead(ref $1 component)
{
    if (!Seek($2, out Internal.Reader from)) return false;
    component = _Codec.$3(ref from, component);
    return true;
}`

// components declares what only scenes hold. It is named last, so that a view renames nothing.
func (t *types) components() {
	ownTypes, enums := facade.SceneTypes(t.form)
	t.namedTypes(names.ClaimEach(t.scope, names.Pascal, ownTypes, facade.TypeName), ownTypes)
	records := facade.Components(t.form)
	claimed := names.ClaimEach(t.scope, names.Pascal, slices.Concat(records, enums), func(typ *ir.Type) string {
		return "Scene" + names.Pascal.Spell(typ.Name)
	})
	t.namedTypes(claimed[len(records):], enums)
	t.sceneParts = claimed[:len(records)]
	getters := printer.Writer{}
	for number, component := range records {
		typ := t.structure(record{name: claimed[number], doc: "The scene component " + code(component.Name) + ".", fields: component.Fields})
		getters.Line(componentGetter, claimed[number], number, t.codec.reader(typ))
	}
	if len(records) > 0 {
		t.Line("")
		block(&t.Writer, "public readonly partial struct SceneNode", func() { t.Line("$1", string(bytes.TrimSpace(getters.Bytes()))) })
	}
}
