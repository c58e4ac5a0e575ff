// Package harness asks emitters for what no user's package has: the Form's tests and traces,
// and the entry point through which formc drives a package in conformance runs.
package harness

import (
	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/hidden"
)

// Options gives the options for a package with a harness, or for a user's.
func Options(wanted bool) (options emit.Options) {
	hidden.Of(&options).Harness = wanted
	return options
}

// Wanted reports whether the options ask for a harness.
func Wanted(options emit.Options) bool { return hidden.Of(&options).Harness }
