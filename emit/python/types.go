package python

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// ownClasses are the package's own, and those that _types.py imports.
const ownClasses = "Game Memento Fault Refusal Vec2 Vec3 IVec2 Entity HostEvent Effect Setup Input State Vars Scene PLAYERS RATE Any Callable"

// ownFields are the names that a class's body, or mypy's view of it, needs for itself.
const ownFields = keywords + " " + builtins + " dataclasses mro"

// types is the generated end of _types.py.
type types struct {
	printer.Writer
	rules *printer.Printer
	form  *ir.Form
	scope *names.Scope
	spellings

	public             []string // all that the package takes from _types.py
	vars, kinds, input []string // their names
	event              string   // a call that makes the first host event, if there is one
	codecCount         int
}

func printTypes(rules *printer.Printer) *types {
	form := rules.Program.Form
	t := &types{Writer: printer.Writer{Indent: syntax.Indent}, rules: rules, form: form, spellings: spellings{}}
	t.scope = names.NewScope(keywords, builtins, ownClasses)
	t.public = []string{"PLAYERS", "RATE", "Entity", "HostEvent", "Effect", "Vars"}
	declared := facade.Declare(form, t.scope)

	t.Line("\n\nPLAYERS = $1\nRATE = $2", form.Players, form.Rate)
	facade.Walk(form, func(typ *ir.Type) {
		if facade.IsNamed(typ) {
			t.namedType(declared.Types[0], typ)
			declared.Types = declared.Types[1:]
		} else {
			t.shorten(typ)
		}
	})
	t.class("Setup", "", "What the host chooses at the start.", form.Setup.Type.Fields, "", true)
	t.input = t.class("Input", "", "One player's input for one tick.", facade.Input(form).Fields, "", true)
	t.Line("\n\n_SETUP = $1", t.recordCodec("Setup", form.Setup.Type.Fields))
	t.Line("_INPUT = $1", t.recordCodec("Input", facade.Input(form).Fields))
	t.states("State", form.Chart)
	t.entities(declared.Kinds)
	t.events(declared.Events, facade.HostEvents(form))
	t.effects(declared.Effects)
	t.readers()
	t.sceneTypes()
	return t
}

// sceneTypes declares the Form's types that only scene components hold.
func (t *types) sceneTypes() {
	own, _ := facade.SceneTypes(t.form)
	claimed := names.ClaimEach(t.scope, names.Pascal, own, facade.TypeName)
	facade.WalkScene(t.form, func(typ *ir.Type, builtIn bool) {
		switch {
		case builtIn:
		case facade.IsNamed(typ):
			t.namedType(claimed[0], typ)
			claimed = claimed[1:]
		default:
			t.shorten(typ)
		}
	})
}

func doc(what, name string) string { return fmt.Sprintf("The %s %s.", what, names.Comment(name)) }

// codec keeps a codec in a constant, so that it is made once.
func (t *types) codec(expression string) string {
	t.codecCount++
	name := fmt.Sprint("_CODEC_", t.codecCount)
	t.Line("$1 = $2", name, expression)
	return name
}

func (t *types) namedType(name string, typ *ir.Type) {
	if typ.Class == ir.Enum {
		members := t.enum(name, doc("enum", typ.Name), typ.Members)
		t.Line("\n")
		t.spellings[typ] = spelling{name: name, codec: t.codec("_codec.Member(" + name + ")"), initial: name + "." + members[0], members: members}
		return
	}
	t.class(name, "", doc("struct", typ.Name), typ.Fields, "", true)
	t.Line("\n")
	t.spellings[typ] = spelling{name: name, codec: t.codec(t.recordCodec(name, typ.Fields)), initial: name + "()"}
}

// shorten names the spelling of a type that nests deeply, since Python limits the nesting of brackets.
func (t *types) shorten(typ *ir.Type) {
	const deepest = 8
	s := t.of(typ)
	if strings.Count(s.name, "[") < deepest {
		return
	}
	short := spelling{codec: t.codec(s.codec)}
	short.name, short.initial = fmt.Sprint("_Type", t.codecCount), fmt.Sprint("_INITIAL_", t.codecCount)
	t.Line("$1 = $2\n$3: $1 = $4", short.name, s.name, short.initial, s.initial)
	t.spellings[typ] = short
}

func (t *types) enum(name, doc string, hints []string) []string {
	t.public = append(t.public, name)
	members := names.NewScope().ClaimAll(names.Upper, hints)
	t.Line("\n\nclass $1(_Enum):\n    \"\"\"$2\"\"\"", name, doc)
	for i, member := range members {
		if i == 0 {
			t.Line("")
		}
		t.Line("    $1 = $2", member, i)
	}
	return members
}

func (t *types) states(name string, chart *ir.Chart) {
	members := facade.StateNames(chart)
	t.enum(name, doc("states of", chart.States[0].Name), members)
}

// class declares a dataclass, and gives the names of its fields, which keep clear of the inherited ones.
func (t *types) class(name, base, doc string, fields []*ir.Field, inherited string, defaults bool) []string {
	t.public = append(t.public, name)
	parts := names.ClaimEach(names.NewScope(ownFields, inherited), names.Snake, fields, facade.FieldName)
	t.Line("\n\n@dataclasses.dataclass(frozen=True, slots=True)\nclass $1$2:\n    \"\"\"$3\"\"\"", name, base, doc)
	for i, field := range fields {
		if i == 0 {
			t.Line("")
		}
		declaration := parts[i] + ": " + t.of(field.Type).name
		if defaults {
			declaration += " = " + t.fieldDefault(field)
		}
		t.Line("    $1  # $2", declaration, names.Comment(field.Type.String()))
	}
	return parts
}

func (t *types) fieldDefault(field *ir.Field) string {
	value := t.of(field.Type).initial
	if field.Default != nil {
		value = t.literal(field.Type, *field.Default, t.form.Strings)
	}
	if field.Type.Class == ir.Struct || field.Type.Class == ir.Vector {
		return "dataclasses.field(default=" + value + ")" // linters cannot tell that it is immutable
	}
	return value
}

func (t *types) entities(classes []string) {
	t.kinds = classes
	var rows []string
	for i, kind := range t.form.Kinds {
		codecs := append([]string{"_codec.INT"}, t.codecs(kind.Fields)...)
		states := ""
		if kind.Chart != nil {
			states = t.scope.Claim(names.Pascal, classes[i]+"State")
			codecs = append(codecs, "_codec.Ages("+states+")")
			t.states(states, kind.Chart)
		}
		t.class(classes[i], "(Entity)", doc("kind", kind.Name), kind.Fields, "id states", false)
		if states != "" {
			t.Line("    states: dict[$1, int]  # the active ones, with their ages", states)
		}
		api, name := t.rules.Program.API.Kinds[i], t.rules.FuncName
		rows = append(rows, printer.Format("$1: _Kind(_rules.Rules.$2, _rules.Rules.$3, _rules.Rules.$4, $5)",
			classes[i], name(api.Count), name(api.Find), name(api.Read), record(classes[i], codecs)))
	}
	t.table("_KINDS: dict[type[Entity], _Kind]", rows)
}

func (t *types) events(classes []string, numbers []int) {
	var rows []string
	for i, number := range numbers {
		event := t.form.Events[number]
		fields := t.class(classes[i], "(HostEvent)", doc("host event", event.Name), event.Args.Fields, "sender", true)
		if i == 0 {
			t.event = classes[i] + "(" + facade.Blanks(append(fields, "sender"), "=") + ")"
		}
		rows = append(rows, printer.Format("$1: ($2, $3)", classes[i], number, t.recordCodec(classes[i], event.Args.Fields)))
	}
	t.table("_EVENTS: dict[type[HostEvent], tuple[int, _codec.Codec[Any]]]", rows)
}

func (t *types) effects(classes []string) {
	var rows []string
	for i, effect := range t.form.Effects {
		t.class(classes[i], "(Effect)", doc("effect", effect.Name), effect.Args.Fields, "", false)
		rows = append(rows, printer.Format("$1: $2", i, t.recordCodec(classes[i], effect.Args.Fields)))
	}
	t.table("_EFFECTS: dict[int, _codec.Codec[Any]]", rows)
}

func (t *types) table(declaration string, rows []string) {
	t.Line("\n\n$1 = {", declaration)
	for _, row := range rows {
		t.Line("    $1,", row)
	}
	t.Line("}")
}

func (t *types) readers() {
	t.vars = names.ClaimEach(names.NewScope(ownFields), names.Snake, t.form.Vars, facade.VarName)
	codecs := make([]string, len(t.vars))
	for i, v := range t.form.Vars {
		codecs[i] = t.codec(t.of(v.Type).codec)
	}
	t.Line(varsClass)
	for i, v := range t.form.Vars {
		read := t.rules.FuncName(t.rules.Program.API.Vars[i])
		t.Line(varProperty, t.vars[i], t.of(v.Type).name, names.Comment(v.Name+": "+v.Type.String()), read, codecs[i])
	}
}

const varsClass = `

class Vars:
    """Reads a game's vars, one property for each."""

    __slots__ = ("_instance",)

    def __init__(self, rules: _rules.Rules) -> None:
        self._instance = rules`

const varProperty = `
    @property
    def $1(self) -> $2:
        """var $3"""
        self._instance.$4()
        return $5.read(_codec.Reader(self._instance.bytes))`
