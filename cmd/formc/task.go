package main

import (
	"errors"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/task"
	"github.com/formc/formc/ir"
)

// taskFlags are a task.Task.
type taskFlags struct {
	Observe    []string `sep:"none" placeholder:"[NAME=]CEL" help:"With the target gymnasium, what an agent sees. May be repeated. The default is the whole state."`
	Reward     string   `placeholder:"CEL" help:"With the target gymnasium, the value whose change is the reward. The default is score, if there is one."`
	TickReward string   `placeholder:"CEL" help:"With the target gymnasium, a reward that is paid after each tick."`
	Done       string   `placeholder:"CEL" help:"With the target gymnasium, what ends an episode before the game does."`
}

// task gives the flags' task. A mistake in one of its expressions is wrong usage.
func (f taskFlags) task(c *console, file, target string) (task.Task, error) {
	if (f.Observe != nil || f.Reward+f.TickReward+f.Done != "") && target != "gymnasium" {
		return task.Task{}, usageError{errors.New("--observe, --reward, --tick-reward and --done are only for the target gymnasium")}
	}
	checkAgain := func(conditions ...checker.Condition) (*ir.Form, error) {
		forms, diagnostics := check([]string{file}, conditions...)
		if forms == nil {
			c.diagnose(diagnostics)
			return nil, status(misuse)
		}
		return forms[0], nil
	}
	return task.Task{Observe: f.Observe, Reward: f.Reward, TickReward: f.TickReward, Done: f.Done, Check: checkAgain}, nil
}
