package scxml_test

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/scxml"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/harness"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/internal/xmltree"
	"github.com/formc/formc/ir"
)

var charts = flag.Uint64("charts", 60, "how many random charts the processors run")

// bundle writes the packages as the scripts in testdata read them, and gives the file's path.
func bundle(dir string, forms []*ir.Form, options emit.Options) (string, error) {
	var packages []map[string]any
	for _, form := range forms {
		files, err := scxml.Emit(form, options)
		if err != nil {
			return "", err
		}
		document, err := xmltree.Parse([]byte(formtest.Content(files, "form.scxml")))
		if err != nil {
			return "", err
		}
		packages = append(packages, map[string]any{"document": document, "script": formtest.Content(files, "form.js")})
	}
	text, err := json.Marshal(packages)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "packages.json")
	return path, os.WriteFile(path, text, 0o644)
}

// addPlainProcessor makes testdata/processor.js a target until the test ends.
func addPlainProcessor(t *testing.T, name string) {
	all, dir := target.All, t.TempDir()
	t.Cleanup(func() { target.All = all })
	prepare := func(_ context.Context, forms []*ir.Form, _ target.Emitter) (target.Starter, error) {
		path, err := bundle(dir, forms, harness.Options(true))
		return func(ctx context.Context) (*wire.Client, error) {
			return wire.Process(exec.CommandContext(ctx, "node", "testdata/serve.js", path))
		}, err
	}
	target.All = append(slices.Clone(all), target.Target{Name: name, Prepare: prepare})
}

// Each snapshot goes to a session that holds an older state, histories included.
func TestDocumentsAgreeWithTheReferenceAsEmittedAndAsAdaptedToQt(t *testing.T) {
	needsTools(t)
	addPlainProcessor(t, "appendix-d")
	forms := sample(t, *charts)
	suite, err := conformance.Open(t.Context(), forms, conformance.Options{Targets: []string{"reference", "appendix-d", "scxml"}})
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	for i, form := range forms {
		report, err := suite.Play(t.Context(), i, conformance.Play{Ticks: 40, Seed: uint64(i), SnapshotEvery: 6})
		if err != nil || len(report.Findings) > 0 {
			t.Errorf("%s (%d of %d): %v %v", form.Name, i, len(forms), err, report.Findings)
		}
		results, err := suite.Test(t.Context(), i)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			if result.Failure != "" {
				t.Errorf("%s: %q on %s: %s", form.Name, result.Test.Name, result.Target, result.Failure)
			}
		}
	}
}

func TestAHostDrivesTheDocumentByEvents(t *testing.T) {
	needsTools(t)
	path, err := bundle(t.TempDir(), []*ir.Form{formtest.File(t, "testdata/host.form")}, emit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	run(t, exec.CommandContext(t.Context(), "node", "testdata/host.js", path))
}
