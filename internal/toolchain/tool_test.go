package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

// TestMain lets the test binary play a tool: "say TEXT" prints the text, and "fail TEXT" also fails.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && (os.Args[1] == "say" || os.Args[1] == "fail") {
		fmt.Println(os.Args[2])
		if os.Args[1] == "fail" {
			os.Exit(3)
		}
		return
	}
	m.Run()
}

func fakeTool(t *testing.T, minimum string, versionArgs ...string) *Tool {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return &Tool{
		Name: "fake", Commands: []string{"formc-absent-tool", self}, VersionArgs: versionArgs, Minimum: minimum,
		Install: Install{Debian: "fetch it", MacOS: "fetch it", Windows: "fetch it"},
	}
}

func TestFindComparesVersionsByNumber(t *testing.T) {
	program, err := fakeTool(t, "3.9", "say", "Fake v3.10.2 (built 2020.1)").Find()
	if err != nil || program.Version != "3.10.2" {
		t.Errorf("got %+v, %v", program, err)
	}
}

func TestMissingToolSaysWhyAndHowToGetIt(t *testing.T) {
	absent := fakeTool(t, "")
	absent.Commands = absent.Commands[:1]
	for want, tool := range map[string]*Tool{
		"fake is not installed":                            absent,
		"fake is version 3.9, and 3.10 or later is needed": fakeTool(t, "3.10", "say", "3.9"),
		"fake does not run":                                fakeTool(t, "", "fail", "1.0"),
	} {
		err := tool.Run(t.Context(), "", nil)
		var missing *MissingError
		if !errors.As(err, &missing) || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), "fetch it") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRunReportsOutputAndCancellation(t *testing.T) {
	tool := fakeTool(t, "", "say", "1.0")
	if err := tool.Run(t.Context(), "", nil, "fail", "line 3: oops"); err == nil || !strings.Contains(err.Error(), "line 3: oops") {
		t.Errorf("a failure gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := tool.Run(ctx, "", nil, "say", "hello"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
}

func TestNodePackagesNeedNpmOnlyOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("needs npm")
	}
	t.Setenv("FORMC_CACHE", t.TempDir())
	first, err := NodePackages(t.Context(), map[string]string{})
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	if again, err := NodePackages(t.Context(), map[string]string{}); again != first || err != nil {
		t.Errorf("got %q, %v, want %q", again, err, first)
	}
	var missing *MissingError
	if _, err := NodePackages(t.Context(), map[string]string{"xstate": "5.33.4"}); !errors.As(err, &missing) {
		t.Errorf("other packages without npm gave %v", err)
	}
}
