package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Test gives a test block that plays the finding's game. That of a bug fails
// until the bug is fixed. That of a goal expects the goal, if compiles accepts
// the block so: a goal is CEL, and not all of that is Form.
func (f *Finding) Test(compiles func(test string) bool) (string, error) {
	form := f.build.Form
	moves := fold(testMoves(form, f.Tape))
	switch f.Kind {
	case Goal:
		goal := strings.Join(strings.Fields(form.Watches[0].Text), " ")
		if test := f.block("reaches "+goal, append(moves, "expect "+goal)); compiles(test) {
			return test, nil
		}
		return f.block("reaches "+goal, append(moves, fmt.Sprintf("expect tick == %d // and %s", f.Tick, goal))), nil
	case SoftLock:
		g, err := f.build.Open()
		if err != nil {
			return "", err
		}
		defer g.Close()
		g.Replay(context.Background(), f.Start, f.Tape)
		moves = append(moves, escape(form, g.Decoded())...)
		return f.block(fmt.Sprintf("no soft-lock at %s:%d", f.File, f.Line), moves), nil
	}
	return f.block(fmt.Sprintf("no %s fault at %s:%d", f.Kind, f.File, f.Line), moves), nil
}

func (f *Finding) block(name string, lines []string) string {
	form, unique := f.build.Form, quoted(name)
	for n := 2; slices.ContainsFunc(form.Tests, func(t *ir.Test) bool { return quoted(t.Name) == unique }); n++ {
		unique = quoted(fmt.Sprintf("%s (%d)", name, n))
	}
	head := "test " + unique
	if f.Start.Seed != 0 {
		head += fmt.Sprintf(" seed %d", f.Start.Seed)
	}
	var setup []string
	for i, field := range form.Setup.Type.Fields {
		setup = append(setup, field.Name+": "+literal(field.Type, f.Start.Setup.Items[i]))
	}
	if setup != nil {
		head += " setup(" + strings.Join(setup, ", ") + ")"
	}
	return strings.Join(braces(head, lines), "\n") + "\n"
}

func braces(head string, body []string) []string {
	lines := []string{head + " {"}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	return append(lines, "}")
}

// testMoves gives a line for each run.
func testMoves(form *ir.Form, tape Tape) (lines []string) {
	input := form.Input.Type.Initial(form.Input.Init)
	for run := range tape.Runs() {
		turn := decodeTurn(form, run.Turn)
		var statements []string
		eachInput(form, func(player, i int, place string, t *ir.Type) {
			if v := turn.Input.Items[player].Items[i]; !v.Equal(input.Items[player].Items[i]) {
				statements = append(statements, place+" = "+literal(t, v))
			}
		})
		input = turn.Input
		if len(turn.Events) == 0 {
			lines = append(lines, strings.Join(append(statements, fmt.Sprint("step ", run.Ticks)), "; "))
			continue
		}
		var tick []string
		for _, e := range turn.Events {
			tick = append(tick, sending(form, e))
		}
		step := strings.Join(append(tick, "step 1"), "; ")
		if run.Ticks > 1 {
			step = fmt.Sprintf("%s { %s }", repeating(run.Ticks), step)
		}
		lines = append(lines, strings.Join(append(statements, step), "; "))
	}
	return lines
}

func eachInput(form *ir.Form, visit func(player, field int, place string, t *ir.Type)) {
	for player := range form.Players {
		owner := "input"
		if form.Players > 1 {
			owner = fmt.Sprintf("input[%d]", player)
		}
		for i, field := range form.Input.Type.Elem.Fields {
			visit(player, i, owner+"."+field.Name, field.Type)
		}
	}
}

func sending(form *ir.Form, e wire.HostEvent) string {
	args := make([]string, len(e.Args.Items))
	for i, arg := range e.Args.Items {
		args[i] = literal(e.Event.Args.Item(i), arg)
	}
	return send(form, e.Event, args, fmt.Sprint(e.Sender))
}

func send(form *ir.Form, event *ir.Event, args []string, sender string) string {
	text := "send " + event.Name
	if len(args) > 0 {
		text += "(" + strings.Join(args, ", ") + ")"
	}
	if form.Players > 1 {
		text += " from " + sender
	}
	return text
}

func repeating(times int) string { return fmt.Sprintf("for _ in 0..<%d", times) }

// fold makes a loop of a few lines that repeat three times or more.
func fold(lines []string) (folded []string) {
	const longest, fewest = 8, 3
	for len(lines) > 0 {
		size, repeats := 1, 1
		for n := 1; n <= min(longest, len(lines)/fewest) && repeats < fewest; n++ {
			for size, repeats = n, 1; len(lines) >= (repeats+1)*n && slices.Equal(lines[:n], lines[repeats*n:][:n]); {
				repeats++
			}
		}
		if repeats < fewest {
			folded, lines = append(folded, lines[0]), lines[1:]
		} else {
			folded, lines = append(folded, braces(repeating(repeats), lines[:size])...), lines[size*repeats:]
		}
	}
	return folded
}
