package coverage

import (
	"context"
	"time"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// OfTests runs a Form's tests on the engine, and reports what none of them
// reached. A test that fails counts up to where it stopped. It gives up on one
// that takes longer than patience.
func OfTests(ctx context.Context, form *ir.Form, patience time.Duration) ([]string, error) {
	places := Of(form)
	module, err := engine.CompileMarked(form, lower.NewMarks(places.Nodes), true)
	if err != nil {
		return nil, err
	}
	instance, err := module.Open()
	if err != nil {
		return nil, err
	}
	client := wire.Local(func(int) (wire.Server, error) { return instance, nil })
	defer client.Close()
	client.Patience = patience
	for number := range form.Tests {
		if _, err := client.Exchange(ctx, wire.Request{Op: wire.Test, Payload: wire.AppendInt(nil, number)}); err != nil {
			return nil, err
		}
	}
	return places.Report(instance.Reached(len(places.Nodes))), instance.Err()
}
