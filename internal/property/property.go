// Package property runs rapid's property tests from a fixed seed, so that a test
// gives the same verdict each time. RAPID_SEED or -rapid.seed picks another.
package property

import (
	"flag"
	"sync"

	"pgregory.net/rapid"
)

var seed = sync.OnceValue(func() error {
	if value := flag.Lookup("rapid.seed").Value; value.String() == "0" {
		return value.Set("1")
	}
	return nil
})

// Check is rapid.Check.
func Check(t rapid.TB, holds func(*rapid.T)) {
	t.Helper()
	if err := seed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, holds)
}
