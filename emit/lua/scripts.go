package lua

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/internal/script"
	"github.com/formc/formc/ir"
)

// scripts is the module that holds the Form's scripts. It names no global and requires nothing.
type scripts struct {
	dialect
	*printer.Scripts
	form  *ir.Form
	types types // with no names, so that each is spelled out
	text  string
}

// scriptWords are the module's own names.
const scriptWords = "scripts view actions exists all count filter map min_by max_by fixed"

// printScripts gives nil for a Form that has none.
func (d dialect) printScripts(program *flat.Program) *scripts {
	if program.Scripts == nil {
		return nil
	}
	s, module := &scripts{dialect: d, form: program.Form}, program.Scripts.Module
	s.Scripts = printer.NewScripts(module, s.syntax(), "  ")
	if d.luau {
		s.doorTypes("View", module.View)
		s.doorTypes("Actions", module.Actions)
	}
	s.Line("local scripts = {}\n")
	for _, rule := range module.Rules {
		s.rule(rule)
	}
	s.Line("return scripts")

	helpers, _, _ := strings.Cut(d.source("scripts.lua"), "return { fixed,")
	s.text = s.Helpers(helpers, "local function ") + string(s.Bytes())
	return s
}

func (s *scripts) doorTypes(name string, doors []*script.Door) {
	s.Line("export type $1 = {", name)
	for _, door := range doors {
		params, result := "("+strings.Join(printer.Each(door.Params, s.types.spell), ", ")+") -> ", "()"
		if door.Result != nil {
			result = s.types.spell(door.Result)
		}
		if door.Result != nil && len(door.Params) == 0 {
			params = ""
		}
		s.Line("  $1: $2$3,", s.Doors[door], params, result)
	}
	s.Line("}\n")
}

func (s *scripts) rule(rule *script.Rule) {
	params := s.Begin(rule, scriptWords)
	if rule.TooLarge {
		s.Line("")
		return
	}
	view, result := "view", ""
	if len(rule.View) == 0 {
		view = "_view"
	}
	if rule.Once != nil {
		result = s.choose("", ": boolean")
	}
	params = slices.Insert(params, 0, view+s.choose("", ": View"), "actions"+s.choose("", ": Actions"))
	s.Line("function scripts.$1($2)$3", s.Rules[rule], strings.Join(params, ", "), result)
	s.Nest(func() { s.Body(rule) })
	s.Line("end\n")
}

func (s *scripts) syntax() *printer.ScriptSyntax {
	operators := map[ir.Op]printer.Operator{}
	for op, same := range printer.ScriptOperators {
		operators[op] = luaSyntax.Operators[same]
	}
	return &printer.ScriptSyntax{
		Reserved: keywords, Comment: "-- $1", If: "if $1 then", End: "end", Call: "actions.$1($2)", Return: "return $1",
		Read: "view.$1", Ask: "view.$1($2)", Search: "$1($2, function($3) return $4 end)",
		Operators: operators, Choice: s.choice,
		Retest:  printer.Operator{Pattern: s.choose("", "($1 :: any)"), Result: printer.Atom, X: printer.Atom},
		Literal: func(t *ir.Type, n int64) string { return scalar(s.form, t, n) },
		Typed:   func(name string, t *ir.Type) string { return name + s.choose("", ": "+s.types.spell(t)) },
		Field: func(of printer.Code, t *ir.Type, field int) printer.Code {
			return printer.Code{Text: of.At(printer.Atom) + member(t.Fields[field].Name), Level: printer.Atom}
		},
	}
}

// choice cannot use Lua's `a and b or c` where b may be false.
func (s *scripts) choice(t *ir.Type, cond, then, otherwise printer.Code) printer.Code {
	switch {
	case s.luau:
		return printer.Choice.Code("if $1 then $2 else $3", cond.At(printer.Or), then.At(printer.Or), otherwise)
	case t.Class == ir.Bool:
		return printer.Atom.Code("($1 and { $2 } or { $3 })[1]", cond.At(printer.And), then, otherwise)
	}
	return printer.Choice.Code("$1 and $2 or $3", cond.At(printer.And), then.At(printer.Comparison), otherwise.At(printer.And))
}
