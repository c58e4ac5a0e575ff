package javascript

import (
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/flat/fit"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// limits keep functions small enough to be optimized, and the longest chain of calls within the stack.
var limits = fit.Limits{Statements: 1500, Nesting: 100, Depth: 100, Params: 100, Locals: 300}

// Script gives a declaration of createCore(engine), each call of which makes an independent core.
// It splits the program's largest functions in place.
//
// If the program has hooks, the core also has raised, raisedEvent, recall, charts and lastScene, and
// calls engine(chart, self, event) for each run. Each of charts has the functions of a
// flat.ChartHooks: enter and exit by state number, and guard and action as [Transitions] lists them.
func Script(program *flat.Program) string {
	fit.Program(program, limits)
	syntax := syntaxOf("_")
	s := script{printer.New(program, syntax, dialect{}), syntax}
	primitives := strings.NewReplacer("Math.trunc(", "_trunc(", "Math.abs(", "_abs(").Replace(ES5.Read("primitives.js"))
	s.Line("var createCore = (function () {")
	s.Nest(func() {
		s.Line("\"use strict\";\n\n$1\n$2", ES5.Read("math.es5.js"), primitives)
		s.tables()
		s.Line("return function (engine) {")
		s.Nest(s.instance)
		s.Line("};")
	})
	s.Line("})();")
	return string(s.Bytes())
}

type script struct {
	*printer.Printer
	syntax *printer.Syntax
}

// declare prints a variable that keeps its value, such as a column.
func (s script) declare(name, value string) {
	s.Line("$1 $2 = $3", strings.Fields(s.syntax.Let)[0], name, value)
}

var arrays = map[flat.Storage]string{
	flat.Flag: "Uint8Array", flat.U8: "Uint8Array", flat.I32: "Int32Array", flat.U32: "Int32Array",
	flat.I64: "Float64Array", flat.F64: "Float64Array",
}

func (s script) tables() {
	for _, v := range s.Program.Vars {
		if v.Table != nil {
			s.declare(s.VarName(v), "new "+arrays[v.Storage]+"([")
			s.Items(v.Len, func(i int) string { return element(v, v.Table[i]) })
			s.Line("]);\n")
		}
	}
}

// instance prints the body of a factory of cores.
func (s script) instance() {
	for _, v := range s.Program.Vars {
		switch t := v.Storage.Type(); {
		case v == s.Program.Fault && s.Program.API.Step == nil: // only a Form's rules use it
		case v.Len == 0:
			s.Statement(s.syntax.LetMutable, s.VarName(v), s.syntax.Types[t], s.Expr(flat.Zero(t)))
		case v.Table == nil:
			s.declare(s.VarName(v), printer.Format("new $1($2);", arrays[v.Storage], v.Len))
		}
	}
	bytes := s.VarName(s.Program.Bytes)
	if s.Program.API.Step != nil {
		s.declare("_view", "new DataView("+bytes+".buffer);")
	}
	for _, f := range s.Program.Funcs {
		if !f.Extern {
			s.Line("")
			s.Func(f)
		}
	}
	s.Line("")
	members := []string{"bytes: " + bytes}
	for _, export := range exportsOf(s.Program) {
		members = append(members, export.Name+": "+s.name(export.Func))
	}
	if hooks := s.Program.Hooks; hooks != nil {
		s.externs(hooks)
		members = append(members,
			"raised: "+s.name(hooks.Raised), "raisedEvent: "+s.name(hooks.RaisedEvent), "recall: "+s.name(hooks.Recall),
			rows("charts", printer.Each(hooks.Charts, s.chart)))
		if hooks.LastScene != nil {
			members = append(members, "lastScene: "+s.lastScene(hooks.LastScene))
		}
	}
	s.Line("return $1;", Block("{}", members, ","))
}

func (s script) lastScene(last *flat.LastScene) string {
	count := s.VarName(last.Count)
	return Block("{}", []string{
		"get count() { return " + count + "; }",
		"set count(_count) { " + count + " = _count; }",
		"columns: " + List(last.Columns, s.VarName),
	}, ",")
}

func (s script) externs(hooks *flat.Hooks) {
	for i, chart := range hooks.Charts {
		s.Line("function $1(self, event) {\n  return engine($2, self, event);\n}\n", s.name(chart.Run), i)
	}
}

func (s script) chart(c *flat.ChartHooks) string {
	transitions := Transitions(c.Chart)
	members := []string{
		"enter: " + List(c.Enter, s.name),
		"exit: " + List(c.Exit, s.name),
		"guard: " + List(transitions, func(t *ir.Transition) string { return s.name(c.Guard[t]) }),
		"action: " + List(transitions, func(t *ir.Transition) string { return s.name(c.Action[t]) }),
		"probe: " + s.name(c.Probe), "id: " + s.name(c.ID),
		"active: " + s.name(c.Active), "recorded: " + s.name(c.Recorded),
	}
	return Block("{}", members, ",")
}

func (s script) name(f *flat.Func) string {
	if f == nil {
		return "null"
	}
	return s.FuncName(f)
}
