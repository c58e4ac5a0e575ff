package csharp

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// ownTypes are the package's own, the namespaces that its files name, and the members that it adds
// to the Form's structs, since no member can have its struct's name.
const ownTypes = `Game GameEntities GameInput GameSetup GameStates GameVars Memento Effect EffectKind HostEvent
	Fault FaultKind Refusal RefusalException Fixed Vec2 Vec3 IVec2 FVec2 FVec3 Rgba Ref StateInfo Scene SceneNode ScenePatch Utf8
	Recorder Session SessionEnding SessionNews SessionNewsKind SessionOptions SessionPhase SessionStatus
	Internal Samples System
	Id Sender States ToString`

// inherited are the members that every type has.
const inherited = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"

// types is the file that holds the Form's types, and the codec that goes with them.
type types struct {
	printer.Writer
	codec *codec
	rules class
	form  *ir.Form
	scope *names.Scope

	// For the README.
	input, vars, kinds []field
	event              *spelling // the first host event, or nil
	sceneParts         []string
}

// record is a struct to declare.
type record struct {
	name, doc     string
	before, after []field // the API's own
	fields        []*ir.Field
	takesDefaults bool // a host can make one
}

func printTypes(namespace string, rules class) (t *types) {
	form := rules.Program.Form
	t = &types{
		Writer: printer.Writer{Indent: syntax.Indent}, rules: rules, form: form, scope: names.NewScope(ownTypes),
		codec: &codec{Writer: printer.Writer{Indent: syntax.Indent}, spellings: newSpellings(namespace), written: map[string]bool{}},
	}
	const using = "using System.Collections.Generic;\n"
	t.Line("#pragma warning disable CS0649 // The codec alone sets some fields.\n" + using)
	t.codec.Line(using)
	block(&t.Writer, "namespace "+namespace, func() {
		block(&t.codec.Writer, "namespace "+namespace, func() {
			block(&t.codec.Writer, "internal static class _Codec", t.declarations)
		})
	})
	return t
}

func (t *types) declarations() {
	declared := facade.Declare(t.form, t.scope)
	t.codec.Line("public static string Show(string name, params object[] fields) => Internal.Shapes.Show(name, fields);")
	t.game()
	t.namedTypes(declared.Types, facade.Types(t.form))
	setup := t.structure(record{name: "GameSetup", doc: "What the host chooses at the start.", fields: t.form.Setup.Type.Fields, takesDefaults: true})
	input := t.structure(record{name: "GameInput", doc: "One player's input for one tick.", fields: facade.Input(t.form).Fields, takesDefaults: true})
	t.input = t.codec.of(input).fields
	for _, typ := range []*ir.Type{setup, input} {
		t.codec.reader(typ)
		t.codec.writer(typ)
	}
	t.codec.reader(t.states("GameStates", t.form.Chart))
	t.entities(declared.Kinds)
	t.hostEvents(declared.Events, facade.HostEvents(t.form))
	t.effects(declared.Effects)
	t.readers()
	t.components()
}

func (t *types) doc(pattern string, args ...any) {
	t.Line("/// <summary>$1</summary>", printer.Format(pattern, args...))
}

func code(text string) string { return "<c>" + names.Comment(text) + "</c>" }

func (t *types) namedTypes(claimed []string, named []*ir.Type) {
	for i, typ := range named {
		if typ.Class == ir.Enum {
			t.codec.known[typ] = &spelling{base: claimed[i], members: t.enum(claimed[i], "The enum "+code(typ.Name)+".", typ.Members)}
			continue
		}
		declared := t.structure(record{name: claimed[i], doc: "The struct " + code(typ.Name) + ".", fields: typ.Fields, takesDefaults: true})
		t.codec.known[typ] = t.codec.of(declared)
	}
}

func (t *types) enum(name, doc string, hints []string) []string {
	members := names.NewScope().ClaimAll(names.Pascal, hints)
	t.Line("")
	t.doc("$1", doc)
	block(&t.Writer, "public enum "+name, func() {
		for i, member := range members {
			t.doc("$1", code(hints[i]))
			t.Line("$1,", member)
		}
	})
	return members
}

// members names the fields of a type, which C# does not let have that type's name.
func members(scope *names.Scope, of []*ir.Field) []field {
	fields := make([]field, len(of))
	for i, name := range names.ClaimEach(scope, names.Pascal, of, facade.FieldName) {
		fields[i] = field{Field: of[i], name: name, doc: code(of[i].Name + ": " + of[i].Type.String())}
	}
	return fields
}

// structure declares a struct, and gives a type that is spelled as it.
func (t *types) structure(r record) *ir.Type {
	reserved := []string{inherited, r.name}
	for _, f := range slices.Concat(r.before, r.after) {
		reserved = append(reserved, f.name)
	}
	s := &spelling{base: r.name, codec: r.name, fields: slices.Concat(r.before, members(names.NewScope(reserved...), r.fields), r.after)}
	t.Line("")
	t.doc("$1", r.doc)
	block(&t.Writer, "public struct "+r.name, func() {
		for i := range s.fields {
			f := &s.fields[i]
			f.lazy = r.takesDefaults && (f.Type.Elem != nil || facade.HasOwnDefault(f.Field))
			s.owns = s.owns || t.codec.of(f.Type).owns
			t.field(s, *f)
		}
		t.toString(r.name, s.fields)
	})
	typ := &ir.Type{Class: ir.Struct, Name: r.name}
	t.codec.known[typ] = s
	return typ
}

func (t *types) field(of *spelling, f field) {
	s := t.codec.of(f.Type)
	t.doc("$1", f.doc)
	if !f.lazy {
		t.Line("public $1 $2;", s, f.name)
		return
	}
	getter, nullable := "readonly get => $1 ?? _Codec.$2();", "?"
	if s.owns {
		getter = "get => $1 ??= _Codec.$2();"
	}
	if f.Type.Elem != nil {
		nullable = ""
	}
	t.Line("public $1 $2 { $3 set => $4 = value; }", s, f.name, printer.Format(getter, f.stored(), t.codec.fieldDefault(of, f)), f.stored())
	t.Line("internal $1$2 $3;", s, nullable, f.stored())
}

func (t *types) toString(name string, fields []field) {
	args := []string{quote(name)}
	for _, f := range fields {
		args = append(args, quote(f.name), f.name)
	}
	t.Line("/// <inheritdoc/>\npublic override string ToString() => _Codec.Show($1);", strings.Join(args, ", "))
}
