package checker

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// survey links all the code that can send, call or spawn to what makes it run.
func (v *coverage) survey() {
	steps := map[*ir.Group]*fact{}
	v.surveyChart(v.form.Chart, v.start, v.start)
	for _, stage := range v.form.Stages {
		switch stage := stage.(type) {
		case *ir.Systems:
			for _, system := range stage.List {
				v.follow(system.Body, v.given(v.start, system.While), nil)
			}
		case *ir.Script:
			v.surveyScript(stage)
		case *ir.StepKind:
			steps[stage.Kind] = v.given(v.start, stage.While)
		}
	}
	for _, kind := range v.form.Kinds {
		if kind.Chart != nil && steps[kind] != nil {
			spawned := v.spawned.of(kind).orElse(func() string { return fmt.Sprintf("no `%s` is ever spawned", kind.Name) })
			v.surveyChart(kind.Chart, spawned, steps[kind])
		}
	}
	for _, f := range v.form.Funcs {
		v.surveyFunction(f)
	}
	for _, test := range v.form.Tests {
		v.follow(test.Body, v.start, nil)
	}
}

func (v *coverage) surveyScript(script *ir.Script) {
	awake := v.given(v.start, script.While)
	for _, rule := range script.Rules {
		runs := awake
		if rule.Event != nil {
			runs = allOf(awake, v.listen(rule.Event, nil, rule.Pos))
		}
		v.follow(rule.Body, runs, nil)
	}
}

func (v *coverage) surveyFunction(f *ir.Func) {
	called := v.called.of(f)
	v.follow(f.Body, called.orElse(func() string {
		if called.causes == nil {
			return fmt.Sprintf("nothing calls `%s`", f.Name)
		}
		return fmt.Sprintf("`%s` is called only from code that never runs", f.Name)
	}), nil)
}

// given gives the fact that something runs and a condition, if there is one, holds.
func (v *coverage) given(runs *fact, condition ir.Expr) *fact {
	switch e := condition.(type) {
	case *ir.Const:
		if isAlways(e, false) {
			return never("its condition is always false")
		}
	case *ir.InState:
		return allOf(runs, v.active.of(e.State))
	case *ir.Binary:
		switch e.Op {
		case ir.And:
			return v.given(v.given(runs, e.X), e.Y)
		case ir.Or:
			return anyOf(v.given(runs, e.X), v.given(runs, e.Y))
		}
	}
	return runs
}

// follow records what a part of the tree does if it runs. The chart is the one whose block it is in.
func (v *coverage) follow(code any, runs *fact, chart *ir.Chart) {
	ir.Inspect(code, func(node any) bool {
		switch n := node.(type) {
		case ir.Block:
			v.followBlock(n, runs, chart)
			return false
		case *ir.If:
			v.followIf(n, runs, chart)
			return false
		case *ir.Match:
			v.followMatch(n, runs, chart)
			return false
		case *ir.While:
			v.follow(n.Limit, runs, chart)
			v.follow(n.Cond, runs, chart)
			v.follow(n.Body, v.given(runs, n.Cond), chart)
			return false
		case *ir.Call:
			v.called.of(n.Func).followsFrom(runs)
		case *ir.Spawn:
			v.spawned.of(n.Kind).followsFrom(runs)
		case *ir.Send:
			v.post(n.Event, sender{addressOf(n.To), n.At, runs})
		case *ir.Raise:
			v.post(n.Event, sender{chart, n.At, runs})
		}
		return true
	})
}

func addressOf(recipient ir.Expr) any {
	if recipient == nil {
		return theForm{}
	}
	return recipient.Type().Group
}

func (v *coverage) followBlock(block ir.Block, runs *fact, chart *ir.Chart) {
	for _, stmt := range block {
		v.follow(stmt, runs, chart)
		if alwaysJumps(stmt) {
			runs = never("a constant condition always leaves the block before it")
		}
	}
}

func (v *coverage) followIf(stmt *ir.If, runs *fact, chart *ir.Chart) {
	for _, branch := range stmt.Branches {
		v.follow(branch.Cond, runs, chart)
		v.follow(branch.Body, v.given(runs, branch.Cond), chart)
		if isAlways(branch.Cond, true) {
			runs = never("an earlier condition is always true")
		}
	}
	v.follow(stmt.Else, runs, chart)
}

func (v *coverage) followMatch(stmt *ir.Match, runs *fact, chart *ir.Chart) {
	v.follow(stmt.Value, runs, chart)
	value, constant := known(stmt.Value)
	passed, otherwise := never("its `match` always takes another case"), runs
	for _, arm := range stmt.Cases {
		switch {
		case !constant:
			v.follow(arm.Body, runs, chart)
		case slices.Contains(arm.Values, value):
			v.follow(arm.Body, runs, chart)
			otherwise = passed
		default:
			v.follow(arm.Body, passed, chart)
		}
	}
	v.follow(stmt.Else, otherwise, chart)
}

// alwaysJumps recognizes `if !ENABLED { return }`. What follows any other jump is not in the tree.
func alwaysJumps(stmt ir.Stmt) bool {
	choice, ok := stmt.(*ir.If)
	if !ok || len(choice.Branches) == 0 {
		return false
	}
	first := choice.Branches[0]
	return isAlways(first.Cond, true) && endsIn(first.Body, isJump)
}
