// Package task says what an agent sees and wants in an environment for Gymnasium.
package task

import (
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/ir"
)

// Task holds expressions in CEL, which may be empty. docs/targets/gymnasium.md describes each as a flag.
type Task struct {
	Observe                  []string
	Reward, TickReward, Done string
	// Check checks the Form once more, with the conditions that the expressions stand for.
	Check func(conditions ...checker.Condition) (*ir.Form, error)
}
