package c

import (
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/sidecar/sidecartest"
)

func TestTheRecorderAndTheSession(t *testing.T) {
	f := newFolder(t)
	f.Write("exchange.c", sidecartest.Driver("exchange.c"))
	f.cc(append([]string{f.add(sidecartest.Form(t)) + ".c", "exchange.c", "-lm", "-o", "exchange"}, sanitized...)...)
	sidecartest.Run(t, func(script string) string { return f.Exec("./exchange", script) })
}

func TestAFormWithTooManyPlayersHasNoSession(t *testing.T) {
	f := newFolder(t)
	f.cc("-fsyntax-only", f.add(formtest.Source(t, "form Crowd\nplayers 9"))+".c")
	if readme := f.Read("README.md"); !strings.Contains(readme, `no session: "Crowd" has 9 players`) {
		t.Errorf("the README does not say why there is no session:\n%s", readme)
	}
}
