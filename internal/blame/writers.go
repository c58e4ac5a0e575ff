package blame

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// widening is how much further back each search for a write looks than the last.
const widening = 64

// findWriters fills in one column of the rows. The reference is slow, so it
// repeats the last step alone, and looks further back only if it must.
func (s Side) findWriters(ctx context.Context, tick int, rows []Row, column int) error {
	if interp.Fits(s.Form) != nil {
		return nil
	}
	for window, whole := 1, false; !whole && slices.ContainsFunc(rows, func(r Row) bool { return r.Writers[column] == "" }); window *= widening {
		whole = tick-window <= s.Log.First
		ledger, err := s.repeat(ctx, tick-window, tick)
		if err != nil {
			return err
		}
		for i, row := range rows {
			if at, stepsAgo, found := ledger.Find(row.Difference); found {
				rows[i].Writers[column] = "last written at " + line(s.Form, at) + s.when(tick, stepsAgo)
			} else if whole {
				rows[i].Writers[column] = s.unwritten(row.Difference)
			}
		}
	}
	return nil
}

// repeat has the engine play as far as one tick, and the reference on to another.
func (s Side) repeat(ctx context.Context, from, to int) (*Ledger, error) {
	var snapshot []byte
	if from > s.Log.First {
		instance, err := s.module.Open()
		if err != nil {
			return nil, err
		}
		defer func() { _ = instance.Close() }() // it only frees memory
		g, err := s.playTo(ctx, instance, nil, from)
		if err != nil {
			return nil, err
		}
		snapshot = g.snapshot()
	}
	ledger := &Ledger{}
	_, err := s.playTo(ctx, ledger.Open(s.Form), snapshot, to)
	return ledger, err
}

func (s Side) when(tick, stepsAgo int) string {
	switch {
	case stepsAgo == 0:
		return ""
	case tick-stepsAgo == s.Log.First:
		return ", at the start"
	}
	return fmt.Sprintf(", in the step to tick %d", tick-stepsAgo)
}

func (s Side) unwritten(d state.Difference) string {
	if s.Log.Snapshot != nil {
		return "as in the saved game"
	}
	if v, _ := declaration(s.Form, d); v != nil {
		return "never written, and declared at " + line(s.Form, v.Pos)
	}
	return "never written"
}

func line(form *ir.Form, at ir.Pos) string { return fmt.Sprintf("%s:%d", form.Files[at.File], at.Line) }

// declaration finds the variable or the entity's field that a difference is in, if it is in one.
func declaration(form *ir.Form, d state.Difference) (*ir.Var, *ir.Field) {
	place := strings.TrimSuffix(strings.TrimPrefix(d.Place, "size("), ")")
	path := append(strings.FieldsFunc(place, func(r rune) bool { return r == '.' || r == '[' }), "")
	for _, v := range form.Vars {
		if v.Name == path[0] {
			return v, nil
		}
	}
	for _, kind := range form.Kinds {
		for _, field := range kind.Fields {
			if strings.HasPrefix(path[0], kind.Name+"#") && field.Name == path[1] {
				return nil, field
			}
		}
	}
	return nil, nil
}
