package rhai

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/internal/script"
	"github.com/formc/formc/ir"
)

const scriptsHeader = `// The Form's scripts, with a function for each rule.
//
// A rule is handed a view, which reads the state and does the Form's exact arithmetic, and the actions.
// Both are closures, with the methods at the end of this file: they have no property to write, and what
// they give is a copy. A rule's ~while~, ~on~ and ~each~ say when it is called, and for what. A ~once~ rule
// returns whether it has fired, and is then called no more.
`

// scriptWords are the module's own names.
const scriptWords = "view actions exists all count filter map min_by max_by fixed"

// scripts is the module that holds the Form's scripts. It imports nothing.
type scripts struct {
	*printer.Scripts
	form *ir.Form
	text string
}

func printScripts(form *ir.Form, module *script.Module) *scripts {
	s := &scripts{form: form}
	s.Scripts = printer.NewScripts(module, s.syntax(), indent)
	s.Line("$1", strings.ReplaceAll(scriptsHeader, "~", "`"))
	for _, rule := range module.Rules {
		if params := s.Begin(rule, scriptWords); rule.TooLarge {
			s.Line("")
		} else {
			function(&s.Writer, "fn "+s.Rules[rule]+"("+strings.Join(append([]string{"view", "actions"}, params...), ", ")+")", func() { s.Body(rule) })
		}
	}
	printed := map[string]bool{}
	s.methods("What the view shows.", module.View, printed)
	s.methods("The actions.", module.Actions, printed)
	s.text = string(s.Bytes()) + s.Helpers(source("src/searches.rhai"), "private fn ")
	return s
}

// methods prints a method of closures for each door. A member of the view and an action may share one.
func (s *scripts) methods(heading string, doors []*script.Door, printed map[string]bool) {
	if len(doors) > 0 {
		s.Line("// $1", heading)
	}
	for _, door := range doors {
		params := make([]string, len(door.Params))
		for i := range params {
			params[i] = fmt.Sprint("a", i)
		}
		line := printer.Format(`private fn "Fn".$1($2) { this.call($3, [$2]) }`, s.Doors[door], strings.Join(params, ", "), quote(s.Doors[door]))
		if !printed[line] {
			printed[line] = true
			s.Line("$1", line)
		}
	}
	if len(doors) > 0 {
		s.Line("")
	}
}

func (s *scripts) syntax() *printer.ScriptSyntax {
	operators, floats := map[ir.Op]printer.Operator{}, map[ir.Op]printer.Operator{}
	for op, same := range printer.ScriptOperators {
		if operators[op] = syntax.Operators[same]; same.IsComparison() {
			floats[op] = finiteComparison(same)
		}
	}
	return &printer.ScriptSyntax{
		Reserved: keywords, Comment: "// $1", If: "if $1 {", End: "}", Call: "actions.$1($2);", Return: "return $1;",
		Read: "view.$1()", Ask: "view.$1($2)", Search: "$1($2, |$3| $4)",
		Operators: operators, Floats: floats, ToReal: syntax.Operators[flat.ToFloat],
		Literal: func(t *ir.Type, n int64) string { return scalar(s.form, t, n) },
		Field: func(of printer.Code, t *ir.Type, field int) printer.Code {
			return printer.Code{Text: of.At(printer.Atom) + member(t.Fields[field].Name), Level: printer.Atom}
		},
		Choice: func(_ *ir.Type, cond, then, otherwise printer.Code) printer.Code {
			return printer.Choice.Code("if $1 { $2 } else { $3 }", cond.At(printer.Or), then, otherwise)
		},
	}
}

// doors prints what src/doors.rhai must know of the module, and the functions by which the rules run it.
func (p *parts) doors(named *printer.Scripts) {
	module := p.rules.Program.Scripts
	p.fn("private fn doors_at()", fmt.Sprint(module.At))
	rules := slices.DeleteFunc(slices.Clone(module.Rules), func(rule *script.Rule) bool { return p.rules.FuncName(module.Run[rule]) == "" })
	for i, rule := range rules {
		p.fn("private fn _"+p.rules.FuncName(module.Run[rule])+"()", printer.Format("this.run_rule($1)", i))
	}
	p.fn("private fn read_rule_args(number)", cases("number", len(rules), func(i int) string {
		return fmt.Sprint(i, " => ", array(printer.Each(rules[i].Params, func(param *ir.Local) string { return p.codec.read(param.Type) })))
	}))
	p.fn("private fn call_rule(number, view, actions, args)", `import "scripts" as scripts;`, cases("number", len(rules), func(i int) string {
		args := ""
		for n := range rules[i].Params {
			args += fmt.Sprintf(", args[%d]", n)
		}
		return printer.Format("$1 => scripts::$2(view, actions$3)", i, named.Rules[rules[i]], args)
	}))
	p.opener("open_view", "a member of the view", module.View, named)
	p.opener("open_action", "an action", module.Actions, named)
}

func (p *parts) opener(name, wanted string, doors []*script.Door, named *printer.Scripts) {
	all := printer.Each(doors, func(door *script.Door) string { return named.Doors[door] })
	p.fn("private fn "+name+"(door, args)", "this._at = doors_at();", byName("door", all, "refuse(door, "+quote(wanted)+")", func(i int) any {
		var lines []string
		for n, param := range doors[i].Params {
			lines = append(lines, p.codec.write(param, fmt.Sprintf("args[%d]", n), "door"))
		}
		lines = append(lines, p.call(p.rules.Program.Scripts.Open[doors[i]], "")+";", "this.pass_door();")
		if doors[i].Result != nil {
			lines = append(lines, p.codec.read(doors[i].Result))
		}
		return block(lines...)
	}))
}
