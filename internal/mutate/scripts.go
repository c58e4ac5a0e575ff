package mutate

import (
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

const scriptAction = "script-action"

var (
	renamedAction    = Operator{"rename an action where it is declared", scriptAction}
	demotedAction    = Operator{"turn an action into a function", scriptAction}
	retypedParameter = Operator{"retype an action's parameter", scriptAction}
	renamedCall      = Operator{"rename an action in a script", scriptAction}
	retypedArgument  = Operator{"retype an argument", scriptAction}
	droppedArgument  = Operator{"drop an argument", scriptAction}
	addedArgument    = Operator{"add an argument", scriptAction}
	renamedArgument  = Operator{"rename an argument", "unknown-name"}
)

func (g *generator) breakScripts() {
	given := map[string]int{} // by action that a script calls: the most arguments that it gets
	for _, rule := range find[syntax.Rule](g.tree) {
		for _, call := range rule.Actions {
			name, args := invoked(call)
			given[name.Text] = max(given[name.Text], len(args))
			g.breakCall(call)
		}
	}
	for _, decl := range find[syntax.Function](g.tree) {
		arguments, called := given[decl.Name.Text]
		if !called {
			continue
		}
		g.add(renamedAction, renamed(decl.Name))
		g.add(demotedAction, replace(syntax.Span{Start: decl.Start, End: decl.Name.Start}, "fn "))
		for i, param := range g.function(decl.Name).Params[:arguments] {
			g.add(retypedParameter, redeclared(decl.Params[i], misfit(param.Type).typ))
		}
	}
}

func (g *generator) breakCall(call syntax.Expr) {
	name, args := invoked(call)
	params := g.function(name).Params
	var texts []string
	g.add(renamedCall, renamed(name))
	for i, arg := range args {
		texts = append(texts, g.text(arg.Value))
		g.add(retypedArgument, replace(arg.Value, misfit(params[i].Type).value))
		if word, ok := arg.Value.(*syntax.Name); ok && !slices.Contains([]string{"true", "false", "null"}, g.text(word)) {
			g.add(renamedArgument, renamed(*word))
		}
	}
	with := func(texts ...string) edit { return replace(call, name.Text+"("+strings.Join(texts, ", ")+")") }
	if len(args) == len(params) {
		g.add(addedArgument, with(append(slices.Clone(texts), "0")...))
	}
	if len(args) > 0 && !g.hasDefault(name, len(args)-1) {
		g.add(droppedArgument, with(texts[:len(texts)-1]...))
	}
}

func (g *generator) function(name syntax.Name) *ir.Func {
	return g.form.Funcs[slices.IndexFunc(g.form.Funcs, func(f *ir.Func) bool { return f.Name == name.Text })]
}

// hasDefault reports whether a call may leave a parameter out. One declared in an import may.
func (g *generator) hasDefault(function syntax.Name, param int) bool {
	for _, decl := range find[syntax.Function](g.tree) {
		if decl.Name.Text == function.Text {
			return decl.Params[param].Default != nil
		}
	}
	return true
}
