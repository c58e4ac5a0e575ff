package generate

import (
	"fmt"
	"strings"

	"github.com/formc/formc/ir"
)

// generator holds what a Form has declared.
type generator struct {
	*writer
	danger          map[ir.FaultKind]int // the chance of risking each kind of fault, in percent
	oddNames        []string
	players         int
	types           []*ir.Type
	hot             *ir.Type   // may be nil
	related         []*ir.Type // the hot type, and those that code needs to take it apart
	globals         []variable
	inputs, setup   []*ir.Field
	events, effects []*message
	groups          []*ir.Group
	unordered       map[*ir.Group]bool
	charts          map[*ir.Group]*state // the Form's is under nil
}

type message struct {
	name   string
	params []*ir.Field
	host   bool
}

type function struct {
	name   string
	params []*ir.Field
	inout  []bool
	result *ir.Type
	pure   bool
}

// Form gives a random Form. Most run for long, and the others risk a few kinds of fault.
func Form(seed uint64) string { return rules(seed).text.String() }

// rules writes a Form, and gives the scope of its top level.
func rules(seed uint64) scope {
	g := &generator{writer: newWriter(seed), danger: map[ir.FaultKind]int{}, unordered: map[*ir.Group]bool{}, charts: map[*ir.Group]*state{}}
	for range pick(g.writer, 0, 1, 1, 2, 3) {
		kind := pick(g.writer, pick(g.writer, ir.FaultKinds()...), pick(g.writer, ir.FaultKinds()[:5]...))
		g.danger[kind] = dangers[kind]
	}
	if g.chance(25) {
		g.oddNames = shuffled(g.writer, strings.Fields(oddNames))
	}
	g.header()
	g.planEntities()
	g.declareTypes()
	if g.chance(40) {
		g.chooseHotType()
	}
	g.declareMessages()
	g.declareVariables()
	g.planFields()
	s := g.topScope()
	s.funcs = s.declareMeddlers()
	for range max(g.between(1, 4)-len(s.funcs), 1) {
		s.funcs = append(s.funcs, s.declareFunction())
	}
	s.declareChart(nil)
	s.declareStages()
	if g.danger["invariant"] > 0 {
		g.line(`invariant "holds" %s || tick < %d`, s.purely().condition(), g.IntN(40))
	}
	if g.chance(30) {
		s.declareTest()
	}
	for range pick(g.writer, 0, 0, 3) {
		s.declareEdgeTest()
	}
	g.declareSenders()
	return s
}

// dangers are higher for the faults that code has fewer chances to risk.
var dangers = map[ir.FaultKind]int{
	"overflow": 30, "divide-by-zero": 60, "domain": 80, "index": 30, "range": 60,
	"dead-ref": 20, "capacity": 50, "assert": 100, "invariant": 100, "livelock": 50,
}

// oddNames mean something in some target's language or facade.
const oddNames = `type class def func impl len new this static lambda yield async int32 range go fmt
	None True Self Game Fault Fixed Error Object Math Vec Option String NaN undefined prototype constructor
	hash save reset restore effects finished checksum bytes result index value id
	foo_bar fooBar FooBar FOO_BAR größe été µ _hidden trailing_ __proto__ In _event`

func (g *generator) name(prefix string) (name string) {
	if len(g.oddNames) == 0 || g.chance(50) {
		return g.fresh(prefix)
	}
	name, g.oddNames = g.oddNames[0], g.oddNames[1:]
	return name
}

func (g *generator) header() {
	g.players = pick(g.writer, 1, 1, 2, 3)
	g.line("form Generated")
	g.line("players %d", g.players)
	if g.chance(20) {
		g.line("rate %s", g.word("1 7 50 1000"))
	}
	if g.danger["capacity"] > 0 && g.chance(50) {
		g.line("queue %d", g.between(3, 20))
	}
}

func (g *generator) declareMessages() {
	for range g.between(0, 3) {
		event := &message{name: g.name("Event"), host: g.chance(35)}
		event.params = g.fields(0, 2, g.anyType)
		if event.host {
			event.params = g.fields(0, 2, g.outside)
		}
		g.line("%sevent %s", strings.Repeat("host ", truth(event.host)), signature(event))
		g.events = append(g.events, event)
	}
	for range g.between(2, 3) - len(g.effects) {
		effect := &message{name: g.name("Effect"), params: g.fields(1, 2, g.anyType)}
		if g.chance(10) {
			effect.params[0].Type = ir.StringType
		}
		g.line("effect %s", signature(effect))
		g.effects = append(g.effects, effect)
	}
}

func signature(m *message) string {
	if len(m.params) == 0 {
		return m.name
	}
	return call(m.name, parameters(m.params))
}

// declareVariables gives each type a global, so that code always has one to read.
func (g *generator) declareVariables() {
	g.inputs = append(g.fields(0, 2, g.outside), &ir.Field{Name: "button", Type: ir.BoolType})
	g.line("input { %s }", g.withDefaults(g.inputs))
	for _, field := range g.inputs {
		g.globals = append(g.globals, variable{text: g.input(field.Name), of: field.Type})
	}
	if g.chance(25) {
		g.setup = g.fields(1, 2, g.outside)
		g.line("setup { %s }", g.withDefaults(g.setup))
	}
	for _, field := range g.setup {
		g.globals = append(g.globals, variable{text: "setup." + field.Name, of: field.Type})
	}
	g.line("var fuel: int = 4")
	for _, t := range g.types {
		v := variable{text: g.name("g"), of: t, writable: true}
		g.line("var %s", g.initialized(v.text, t, 80))
		g.globals = append(g.globals, v)
	}
	if table := (&ir.Type{Class: ir.Array, Elem: g.anyType(), Len: 3}); g.chance(30) {
		if value := g.literal(table); !strings.Contains(value, "none") {
			g.line("const TABLE: %s = %s", table, value)
			g.globals = append(g.globals, variable{text: "TABLE[tick % 3]", of: table.Elem})
		}
	}
}

func (g *generator) input(field string) string {
	if g.players == 1 {
		return "input." + field
	}
	return fmt.Sprintf("input[%s].%s", pick(g.writer, "0", "1", fmt.Sprint("tick % ", g.players)), field)
}

func (g *generator) button() string { return g.input("button") }

func (g *generator) topScope() scope {
	g.charts[nil] = g.tree(pick(g.writer, 0, 0, 2, 4))
	s := scope{generator: g, variables: g.globals, depth: pick(g.writer, 1, 2, 2), nesting: 2}
	if g.hot != nil {
		s.depth = 1
	}
	for _, state := range g.charts[nil].descendants() {
		s.states = append(s.states, state.name)
	}
	return s
}

func (s scope) declareFunction() *function {
	f := &function{name: s.name("fn"), params: s.fields(0, 3, s.anyType), pure: s.chance(25)}
	if f.pure || s.chance(85) {
		f.result = pick(s.writer, ir.IntType, ir.IntType, ir.FixedType, s.anyType(), s.anyType())
	}
	s.pure, s.nesting = f.pure, 1
	s.define(f, func(s scope) {
		if f.pure {
			s = s.declare()
		}
		s = s.statements(truth(!f.pure), 2)
		if f.result != nil {
			s.line("return %s", s.value(f.result))
		}
	})
	return f
}

func (s scope) define(f *function, body func(scope)) {
	var params []string
	for _, param := range f.params {
		inout := !f.pure && s.chance(40)
		f.inout = append(f.inout, inout)
		params = append(params, strings.Repeat("inout ", truth(inout))+param.Name+": "+param.Type.String())
		s = s.with(variable{text: param.Name, of: param.Type, writable: inout || s.chance(30)})
	}
	head := "fn " + call(f.name, params...)
	if f.result != nil {
		head += ": " + f.result.String()
	}
	s.function = f
	s.braces(head, func() { body(s) })
}

func (s scope) declareStages() {
	stages := []func(){s.declareSystem, s.declareSystem, func() { s.line("system refuel { fuel = %d }", s.between(2, 9)) }}
	for _, group := range s.groups {
		if group.IsKind() {
			stages = append(stages, func() { s.declareKind(group) }, func() { s.declareBreeder(group) })
		}
	}
	if len(s.groups) > 0 && s.chance(40) {
		stages = append(stages, func() { s.line("commit") })
	}
	if s.chance(15) {
		stages = append(stages, s.declareSchedule)
	}
	for _, stage := range shuffled(s.writer, stages) {
		stage()
	}
}

func (s scope) while() string { return s.sometimes(20, " while "+s.purely().condition()) }

func (s scope) declareSystem() {
	s.braces("system "+s.name("system")+s.while(), func() { s.statements(1, 4) })
}

// declareSchedule writes systems that cannot conflict, since each has its own variable.
func (s scope) declareSchedule() {
	s.line("var first_result: int\nvar second_result: int")
	s.braces("parallel", func() {
		for _, name := range []string{"first", "second"} {
			s.line("system %s_half%s { %[1]s_result ^= %[3]s }", name, s.while(), s.purely().expr(ir.IntType))
		}
	})
}
