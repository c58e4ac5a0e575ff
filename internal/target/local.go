package target

import (
	"context"
	"fmt"

	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

func interpret(_ context.Context, forms []*ir.Form, _ Emitter) (Starter, error) {
	for _, form := range forms {
		if err := interp.Fits(form); err != nil {
			return nil, fmt.Errorf("%s: %w", form.Files[0], err)
		}
	}
	return func(context.Context) (*wire.Client, error) {
		return wire.Local(func(form int) (wire.Server, error) { return interp.New(forms[form]), nil }), nil
	}, nil
}

func compileWasm(_ context.Context, forms []*ir.Form, _ Emitter) (Starter, error) {
	return modules(forms, engine.CompileHarness), nil
}

func loadWasm(_ context.Context, forms []*ir.Form, emitter Emitter) (Starter, error) {
	return modules(forms, func(form *ir.Form) (*engine.Module, error) {
		files, err := emitter(form, harness.Options(true))
		if err != nil {
			return nil, err
		}
		return engine.Load(files)
	}), nil
}

// modules compiles a Form when an instance is opened, and keeps only the latest
// module, since thousands would fill the memory with machine code.
func modules(forms []*ir.Form, compile func(*ir.Form) (*engine.Module, error)) Starter {
	return func(ctx context.Context) (*wire.Client, error) {
		var latest *engine.Module
		var latestForm int
		return wire.Local(func(form int) (_ wire.Server, err error) {
			if latest == nil || form != latestForm {
				if latest, err = compile(forms[form]); err != nil {
					return nil, err
				}
				latestForm = form
			}
			instance, err := latest.Open()
			if err != nil {
				return nil, err
			}
			return stoppable{instance, context.AfterFunc(ctx, latest.Close)}, nil
		}), nil
	}
}

// stoppable is an instance that is stopped when its target's context ends.
type stoppable struct {
	*engine.Instance
	release func() bool
}

func (s stoppable) Close() error {
	s.release()
	return s.Instance.Close()
}
