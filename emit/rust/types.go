package rust

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// ownTypes are the crate's own.
const ownTypes = `Game Memento Fault FaultKind Refusal Entity HostEvent Vars Chart Color Fixed FVec2 FVec3 IVec2 Vec2 Vec3 Ref
	Setup Input Event Effect State Scene PLAYERS RATE STATES`

// preludeTypes are those that a host that imports everything must not lose.
const preludeTypes = `Option Result Vec Box String Default Clone Copy Iterator From Into Send Sync Sized`

// ownMethods are those that Vars has from traits, or of which clippy expects a certain signature.
const ownMethods = "new len clone into try_into to_string"

// types is the module that holds the Form's types and the readers of its vars.
type types struct {
	printer.Writer
	rules *rules
	form  *ir.Form
	scope *names.Scope
	spellings

	vars, kinds []string // their names
	event       spelling // the first host event, if there is one
}

func printTypes(rules *rules) *types {
	form := rules.Program.Form
	t := &types{Writer: printer.Writer{Indent: syntax.Indent}, rules: rules, form: form, spellings: spellings{}}
	t.scope = names.NewScope(keywords, ownTypes, preludeTypes)
	declared := facade.DeclareTypes(form, t.scope)
	t.kinds = declared.Kinds

	t.Line(typesHeader, form.Players, form.Rate, len(facade.States(form.Chart))-1)
	for i, typ := range facade.Types(form) {
		t.namedType(declared.Types[i], typ)
	}
	t.structure("Setup", "What the host chooses at the start.", form.Setup.Type)
	t.structure("Input", "One player's input for one tick.", facade.Input(form))
	t.states("State", form.Chart)
	for i := range form.Kinds {
		t.kind(i)
	}
	t.events()
	t.effects()
	t.readers()
	inScenes, _ := facade.SceneTypes(form)
	for i, name := range names.ClaimEach(t.scope, names.Pascal, inScenes, facade.TypeName) {
		t.namedType(name, inScenes[i])
	}
	return t
}

const typesHeader = generated + `//! The Form's own types.

#![allow(clippy::type_complexity)] // They nest as the Form nests them.
#![allow(clippy::approx_constant, clippy::excessive_precision)] // The defaults are the Form's own.

use crate::codec::{members, record};

/// How many players there are.
pub const PLAYERS: usize = $1;

/// How many ticks make a second.
pub const RATE: u32 = $2;

/// How many members [State] has.
pub const STATES: usize = $3;`

func (t *types) doc(prefix, text string) { t.Line("/// $1`$2`.", prefix, names.Comment(text)) }

func (t *types) namedType(name string, typ *ir.Type) {
	if typ.Class == ir.Struct {
		t.structure(name, "The struct `"+names.Comment(typ.Name)+"`.", typ)
		return
	}
	t.Line("")
	t.doc("The enum ", typ.Name)
	t.spellings[typ] = t.enum(name, typ.Members, true)
}

func (t *types) enum(name string, members []string, hasDefault bool) spelling {
	s := enumeration(name, members)
	t.derive(s, hasDefault, "PartialOrd", "Ord")
	t.Line("pub enum $1 {", name)
	t.Nest(func() {
		for i, member := range s.parts {
			t.doc("", members[i])
			if i == 0 && hasDefault {
				t.Line("#[default]")
			}
			t.Line("$1,", member)
		}
	})
	t.Line("}\n\nmembers!($1 { $2 });", name, strings.Join(s.parts, ", "))
	return s
}

func (t *types) derive(s spelling, hasDefault bool, more ...string) {
	traits := []string{"Clone"}
	if !s.owns {
		traits = append(traits, "Copy")
	}
	if hasDefault {
		traits = append(traits, "Default")
	}
	if traits = append(traits, "Debug", "PartialEq"); !s.floats {
		traits = append(traits, "Eq", "Hash")
	}
	t.Line("#[derive($1)]", strings.Join(append(traits, more...), ", "))
}

func (t *types) structure(name, doc string, typ *ir.Type) {
	s := t.record(name, typ.Fields, nil)
	t.spellings[typ] = s
	manual := slices.ContainsFunc(typ.Fields, func(f *ir.Field) bool { return t.of(f.Type).manual || facade.HasOwnDefault(f) })
	t.Line("\n/// $1", doc)
	t.derive(s, !manual)
	t.Line("pub struct $1 {", name)
	t.fields("pub ", s, typ.Fields)
	t.Line("}\n\nrecord!($1 { $2 });", name, strings.Join(s.parts, ", "))
	if !manual {
		return
	}
	t.Line("\nimpl Default for $1 {\n    fn default() -> Self {\n        Self {", name)
	for i, field := range typ.Fields {
		value := t.of(field.Type).initial
		if facade.HasOwnDefault(field) {
			value = t.literal(field.Type, *field.Default, t.form.Strings)
		}
		t.Line("            $1: $2,", s.parts[i], value)
	}
	t.Line("        }\n    }\n}")
}

func (t *types) fields(visibility string, s spelling, fields []*ir.Field) {
	t.Nest(func() {
		for i, field := range fields {
			t.doc("", field.Name+": "+field.Type.String())
			t.Line("$1$2: $3,", visibility, s.parts[i], t.of(field.Type).name)
		}
	})
}

// states declares a chart's states, without its root, and gives the type of such a chart.
func (t *types) states(name string, chart *ir.Chart) string {
	members := facade.StateNames(chart)
	t.Line("")
	t.doc("The states of ", chart.States[0].Name)
	t.enum(name, members, false)
	return printer.Format("crate::Chart<$1, $2>", name, len(members))
}

func (t *types) kind(number int) {
	kind, name, api := t.form.Kinds[number], t.kinds[number], t.rules.Program.API.Kinds[number]
	s := t.record(name, kind.Fields, []string{"id chart"})
	parts, chart := append([]string{"id"}, s.parts...), ""
	if kind.Chart != nil {
		parts, chart = append(parts, "chart"), t.states(t.scope.Claim(names.Pascal, name+"State"), kind.Chart)
	}
	t.Line("")
	t.doc("A copy of an entity of the kind ", kind.Name)
	t.derive(s, false)
	t.Line("pub struct $1 {\n    /// Its id.\n    pub id: crate::Ref,", name)
	t.fields("pub ", s, kind.Fields)
	if chart != "" {
		t.Line("    /// Its active states, and their ages.\n    pub chart: $1,", chart)
	}
	t.Line("}\n\nrecord!($1 { $2 });", name, strings.Join(parts, ", "))
	t.Line(kindTraits, name, t.rules.FuncName(api.Count), t.rules.FuncName(api.Find), t.rules.FuncName(api.Read))
}

const kindTraits = `
impl crate::Entity for $1 {}

impl crate::codec::Kind for $1 {
    const COUNT: fn(&mut crate::rules::Rules) -> i64 = crate::rules::Rules::$2;
    const FIND: fn(&mut crate::rules::Rules, i64) -> i64 = crate::rules::Rules::$3;
    const READ: fn(&mut crate::rules::Rules, i64) = crate::rules::Rules::$4;
}`

func (t *types) readers() {
	t.vars = names.ClaimEach(names.NewScope(keywords, ownMethods), names.Snake, t.form.Vars, facade.VarName)
	if len(t.vars) == 0 {
		return
	}
	t.Line("\nimpl crate::Vars<'_> {")
	t.Nest(func() {
		for i, v := range t.form.Vars {
			if i > 0 {
				t.Line("")
			}
			t.doc("", "var "+v.Name+": "+v.Type.String())
			t.Line("pub fn $1(&self) -> $2 {", t.vars[i], t.of(v.Type).name)
			t.Line("    self.game.read(crate::rules::Rules::$1)\n}", t.rules.FuncName(t.rules.Program.API.Vars[i]))
		}
	})
	t.Line("}")
}
