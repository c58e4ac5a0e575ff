// Package tooltest lets tests find the pinned tools that scripts/install-tools puts in .tools.
package tooltest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Use puts the pinned tools first on PATH for the rest of the process: naga, and a python3 that
// has slangpy and usd-core. With -short it skips the test instead.
func Use(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs the tools of scripts/install-tools")
	}
	if err := extendPath(); err != nil {
		t.Fatal(err)
	}
}

var extendPath = sync.OnceValue(func() error { return os.Setenv("PATH", Path(os.Getenv("PATH"))) })

// Path gives a search path with the pinned tools in front.
func Path(path string) string {
	_, here, _, _ := runtime.Caller(0)
	tools := filepath.Join(filepath.Dir(here), "..", "..", "..", ".tools")
	return strings.Join([]string{filepath.Join(tools, "bin"), filepath.Join(tools, "python", "bin"), path}, string(os.PathListSeparator))
}
