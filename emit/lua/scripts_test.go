package lua_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/rulewalk"
	"github.com/formc/formc/internal/toolchain/tooltest"
	"github.com/formc/formc/ir"
)

var scriptedForms = flag.Int("scripted", 12, "how many random Forms have their expressions made into rules")

func TestScriptsGiveTheReferencesStatesAndFaults(t *testing.T) {
	tooltest.Use(t)
	agree(t, []*ir.Form{formtest.Sample(t, "scripted")}, conformance.Play{Ticks: 500, Seed: 1}, "lua", "luajit", "luau")
}

// The generator writes little CEL, but many expressions.
func TestAnyPureExpressionCanStandInARule(t *testing.T) {
	tooltest.Use(t)
	var forms []*ir.Form
	rules := 0
	for seed := range uint64(*scriptedForms) {
		source := []func(uint64) string{generate.Form, generate.Strict}[seed%2](seed)
		form := formtest.Source(t, source+"\nvar chosen_rule: int\nsystem choose_rule { chosen_rule = random(0..<8) }\n")
		form.Files[0], form.Tests = fmt.Sprint("seed ", seed), nil
		forms = append(forms, withRules(form))
		rules += len(form.Scripts()[0].Rules)
	}
	if rules < 10*len(forms) {
		t.Errorf("only %d rules were made", rules)
	}
	agree(t, forms, conformance.Play{Ticks: 60, Seed: 1}, "luajit")
}

// withRules adds a script that now and then emits the value of each expression that could stand in one.
func withRules(form *ir.Form) *ir.Form {
	script := &ir.Script{Name: "Everything"}
	chosen := &ir.VarRef{Node: ir.Node{T: ir.IntType}, Var: form.Vars[slices.IndexFunc(form.Vars, func(v *ir.Var) bool { return v.Name == "chosen_rule" })]}
	covered := map[any]bool{}
	rulewalk.RulesAndWatches(form, func(node any, _ []any) {
		e, ok := node.(ir.Expr)
		if !ok || covered[e] || e.Type() == nil || e.Type().String() == "none" || !standsAlone(e) {
			return
		}
		ir.Inspect(e, func(inner any) bool {
			covered[inner] = true
			return true
		})
		if _, constant := e.(*ir.Const); constant && e.Type().IsScalar() {
			return
		}
		name := fmt.Sprint("show_", len(script.Rules))
		value := &ir.Local{Name: "value", Type: e.Type()}
		effect := &ir.Effect{Name: name, Args: &ir.Type{Class: ir.Struct, Fields: []*ir.Field{{Name: "value", Type: e.Type()}}}}
		show := &ir.Emit{At: form.Pos, Effect: effect, Args: []ir.Arg{{Value: &ir.LocalRef{Node: ir.Node{T: e.Type()}, Local: value}}}}
		call := &ir.Call{Node: ir.Node{At: form.Pos}, Func: &ir.Func{Name: name, Params: []*ir.Local{value}, Body: ir.Block{show}, Action: true}, Args: []ir.Arg{{Value: e}}}
		turn := &ir.Const{Node: chosen.Node, Value: ir.Value{N: int64(len(script.Rules) % 8)}}
		branch := ir.Branch{Cond: &ir.Binary{Node: ir.Node{T: ir.BoolType}, Op: ir.Equal, X: chosen, Y: turn}, Body: ir.Block{&ir.Eval{X: call}}}
		form.Effects = append(form.Effects, effect)
		script.Rules = append(script.Rules, &ir.Rule{Pos: e.Position(), Body: ir.Block{&ir.If{Branches: []ir.Branch{branch}}}})
	})
	form.Stages = append(form.Stages, script)
	return form
}

// standsAlone reports whether an expression is pure, and reads no local but its own.
func standsAlone(e ir.Expr) bool {
	own, alone := map[*ir.Local]bool{}, true
	ir.Inspect(e, func(node any) bool {
		switch node := node.(type) {
		case *ir.Query:
			own[node.Member] = true
		case *ir.Filter:
			own[node.Member] = true
		case *ir.LocalRef:
			alone = alone && own[node.Local]
		case *ir.Call:
			alone = alone && node.Func.BuiltIn != "" && node.Func.Callback == nil
		case *ir.Random, *ir.Mutate, *ir.Spawn, *ir.Sender:
			alone = false
		}
		return alone
	})
	return alone
}
