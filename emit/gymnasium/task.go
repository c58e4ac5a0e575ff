package gymnasium

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/task"
	"github.com/formc/formc/ir"
)

// withWatches gives the Form with the expressions of a task as its Watches.
func withWatches(form *ir.Form, t task.Task) (*ir.Form, error) {
	var conditions []checker.Condition
	seen := observe(form)
	for _, text := range t.Observe {
		if !seen.has(text) {
			_, value := named(text)
			conditions = append(conditions, checker.Condition{Name: "--observe", Text: value, Any: true, Viewer: true})
		}
	}
	for _, c := range []checker.Condition{
		{Name: "--reward", Text: t.Reward, Number: true, Viewer: true},
		{Name: "--tick-reward", Text: t.TickReward, Number: true, Viewer: true},
		{Name: "--done", Text: t.Done},
	} {
		if c.Text != "" {
			conditions = append(conditions, c)
		}
	}
	if conditions == nil {
		return form, nil
	}
	return t.Check(conditions...)
}

// named splits NAME=CEL. An expression without a name is its own.
func named(text string) (name, value string) {
	if parts := regexp.MustCompile(`(?s)^\s*([\pL_][\pL\pN_]*)\s*=([^=].*)$`).FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2]
	}
	return text, text
}

// resolvedTask is a task whose expressions have become features. Each may be nil.
type resolvedTask struct {
	Observe    []string `json:"observe"`
	Reward     *feature `json:"reward"`
	TickReward *feature `json:"tick_reward"`
	Done       *feature `json:"done"`
}

// resolve adds the readings of a task.
func (o *observations) resolve(t task.Task) (resolvedTask, error) {
	watches := o.form.Watches
	next := func() (watch *ir.Watch) {
		watch, watches = watches[0], watches[1:]
		return watch
	}
	resolved, own := resolvedTask{}, *o
	for _, text := range t.Observe {
		name, _ := named(text)
		if resolved.Observe = append(resolved.Observe, name); own.has(text) {
			continue
		}
		if o.has(name) {
			return resolvedTask{}, fmt.Errorf("--observe: the name %q is taken", name)
		}
		if o.addWatch(name, next()); !o.has(name) {
			return resolvedTask{}, fmt.Errorf("--observe: %q holds no number", name)
		}
	}
	if t.Observe == nil {
		resolved.Observe = o.usual
	}
	if t.Reward != "" {
		resolved.Reward = o.measure(next())
	} else if t.TickReward == "" {
		resolved.Reward = o.measure(score(o.form))
	}
	if t.TickReward != "" {
		resolved.TickReward = o.measure(next())
	}
	if t.Done != "" {
		resolved.Done = o.measure(next())
	}
	return resolved, nil
}

func (o *observations) measure(watch *ir.Watch) *feature {
	if watch == nil {
		return nil
	}
	return o.table(lower.Reading{Watch: watch}).of(strings.TrimSpace(watch.Text), watch.Value.Type(), nil)[0]
}

// score gives the reward of a task that has none: `score`, if that is a number or has one for each player. Else it gives nil.
func score(form *ir.Form) *ir.Watch {
	isNumber := func(t *ir.Type) bool { return t.Class == ir.Int || t.Class == ir.Fixed || t.Class == ir.Float }
	for _, v := range form.Vars {
		switch t := v.Type; {
		case v.Name != "score":
		case isNumber(t):
			return &ir.Watch{Text: "score", Value: read(v)}
		case t.Class == ir.Array && t.Len == form.Players && isNumber(t.Elem):
			viewer := &ir.Local{Name: "viewer", Type: ir.IntType}
			index := &ir.LocalRef{Node: ir.Node{T: ir.IntType}, Local: viewer}
			return &ir.Watch{Text: "score[viewer]", Value: &ir.Index{Node: ir.Node{T: t.Elem, At: v.Pos}, Of: read(v), Index: index}, Viewer: viewer}
		}
	}
	return nil
}
