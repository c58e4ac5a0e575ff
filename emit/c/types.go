package c

import (
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// ownTypes are the package's own. A Form's type of such a name gains a number,
// since an underscore would put two in the names of its members, which C++ forbids.
const ownTypes = `Game Memento Scene Patch Setup Input State Event EventKind Effect EffectKind Recorder Session News`

// comment also keeps a text from ending in the trigraph of a backslash.
func comment(text string) string { return strings.ReplaceAll(names.Comment(text), "?/", "? /") }

func (e *emitter) constants() string {
	return printer.Format(e.prefixed(`#define FORM_PLAYERS $1
#define FORM_RATE $2 // ticks in a second
#define FORM_SNAPSHOT_SIZE $3 // the most bytes of one
#define FORM_MOST_NODES $4 // no scene has more
`), e.form.Players, e.form.Rate, e.program.API.SnapshotSize, max(e.sceneRoom().Count, 1))
}

func (e *emitter) printTypes() {
	e.spellings = spellings{scope: names.NewScope(), helpers: names.NewScope(), byType: map[*ir.Type]*ctype{}, byShape: map[shape]*ctype{}}
	e.scope.ClaimAll(names.Pascal, strings.Fields(ownTypes))
	declared := facade.DeclareTypes(e.form, e.scope)
	e.kinds = declared.Kinds
	for i, t := range facade.Types(e.form) {
		e.namedType(declared.Types[i], t)
	}
	e.given("Setup", "What the host chooses at the start.", e.form.Setup.Type)
	e.given("Input", "One player's input for one tick.", facade.Input(e.form))
	e.states("State", e.form.Chart)
}

func (e *emitter) namedType(word string, t *ir.Type) {
	if t.Class == ir.Enum {
		e.declareEnum(word, "The enum "+comment(t.Name)+".", t.Members)
		e.byType[t] = &ctype{class: ir.Enum, base: e.own(word), word: word}
	} else {
		e.byType[t] = e.declareStruct(word, "The struct "+comment(t.Name)+".", e.membersOf(t.Fields))
	}
}

// given declares a struct that the host fills.
func (e *emitter) given(word, doc string, t *ir.Type) {
	e.byType[t] = e.declareStruct(word, doc, e.membersOf(t.Fields))
	e.writerOf(e.byType[t])
	e.printDefaults(t)
}

func (e *emitter) declareStruct(word, doc string, members []member) *ctype {
	e.types.Line("\n// $1\ntypedef struct $2 {", doc, e.own(word))
	e.types.Nest(func() {
		for _, m := range members {
			e.types.Line("$1;$2", m.declare(m.name), m.note)
		}
		if len(members) == 0 {
			e.types.Line("char private_unused;")
		}
	})
	e.types.Line("} $1;", e.own(word))
	return &ctype{class: ir.Struct, base: e.own(word), word: word, members: members}
}

// declareEnum gives the names of the members, without the type's.
func (e *emitter) declareEnum(word, doc string, members []string) []string {
	name, members := e.own(word), names.NewScope().ClaimAll(names.Pascal, members)
	e.types.Line("\n// $1", doc)
	if len(members) == 0 {
		e.types.Line("typedef int32_t $1;", name)
	} else {
		e.types.Line("typedef enum $1 {", name)
		e.types.Items(len(members), func(i int) string { return name + "_" + members[i] })
		e.types.Line("} $1;", name)
	}
	e.types.Line("enum { $1_count = $2 };", name, len(members))
	return members
}

// states declares a chart's states, without its root, and gives their number.
func (e *emitter) states(word string, chart *ir.Chart) int {
	return len(e.declareEnum(word, "The states of "+comment(chart.States[0].Name)+".", facade.StateNames(chart)))
}
