// Package lower turns a checked Form into a flat program.
package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// Options says what a target needs.
type Options struct {
	// Harness adds the tests, the traces and API.Serve.
	Harness bool
	// HostHash leaves out API.Hash, for a platform with a SHA-256 of its own.
	HostHash bool
	// FormEngine and EntityEngine leave the Form's chart, and the entities'
	// charts, to an outside engine: see flat.Hooks.
	FormEngine, EntityEngine bool
}

// Lower gives a fresh, linked program, which the caller may change.
func Lower(form *ir.Form, options Options) *flat.Program {
	panic("not written yet")
}
