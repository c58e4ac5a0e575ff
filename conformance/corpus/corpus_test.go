// Package corpus runs the charts of the SCXML test framework on every target,
// by translating each to a Form with a test. It holds nothing but tests.
package corpus

import (
	"encoding/json"
	"encoding/xml"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/conformance"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/ir"
)

const folder = "../../../shared/scxml-tests"

// inexpressible gives, for each chart that a Form cannot express, a part of the checker's reason.
var inexpressible = map[string]string{
	"w3c-ecma/test413.txml": "found `,`", // its initial names two states, deep in the tree
}

// contradictory charts expect another result than Appendix D gives.
var contradictory = []string{"more-parallel/test10", "more-parallel/test10b"}

func load(t *testing.T, path string, decode func([]byte, any) error, into any) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = decode(data, into)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
}

func expressible(t *testing.T) (forms []*ir.Form) {
	paths, _ := filepath.Glob(folder + "/*/*.scxml")
	if len(paths) == 0 {
		t.Skipf("no charts in %s", folder)
	}
	for _, path := range paths {
		var root element
		var s script
		stem := strings.TrimSuffix(path, ".scxml")
		load(t, path, xml.Unmarshal, &root)
		load(t, stem+".json", json.Unmarshal, &s)
		name := filepath.Base(filepath.Dir(stem)) + "/" + filepath.Base(stem)
		form, diagnostics := checker.Check(name, []byte(translate(&root, s)), nil)
		reason, listed := inexpressible[name]
		switch {
		case form != nil && !listed:
			form.Tests = form.Tests[:1]
			forms = append(forms, form)
		case !listed || !slices.ContainsFunc(diagnostics, func(d checker.Diagnostic) bool { return strings.Contains(d.Message, reason) }):
			t.Errorf("%s is listed with the reason %q, and the checker says %v", name, reason, diagnostics)
		}
	}
	t.Logf("%d of %d charts can be expressed", len(forms), len(paths))
	return forms
}

func TestChartsPass(t *testing.T) {
	options := conformance.Options{Targets: []string{"all"}}
	if testing.Short() {
		options.Targets = []string{"reference"}
	}
	forms := expressible(t)
	suite, err := conformance.Open(t.Context(), forms, options)
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	for i, form := range forms {
		results, err := suite.Test(t.Context(), i)
		if err != nil || len(results) == 0 {
			t.Fatalf("%s ran no test: %v", form.Files[0], err)
		}
		for _, r := range results {
			if passed := r.Failure == ""; passed == slices.Contains(contradictory, form.Files[0]) || r.Failure != results[0].Failure {
				t.Errorf("%s on %s ends with %q", form.Files[0], r.Target, r.Failure)
			}
		}
	}
}

func TestTheManualListsEveryException(t *testing.T) {
	manual, err := os.ReadFile("../../docs/conformance.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.AppendSeq(slices.Clone(contradictory), maps.Keys(inexpressible)) {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/conformance.md does not name %s", name)
		}
	}
}
