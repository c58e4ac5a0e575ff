package tally

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/internal/departure"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/internal/work/perform"
)

func result(name string, data any) work.Result {
	encoded, err := json.Marshal(data)
	if err != nil {
		panic(err)
	}
	return work.Result{Name: name, Data: encoded}
}

func report(t *testing.T, job work.Job, options Options, stopped error, results ...work.Result) (text string, found bool, err error) {
	t.Helper()
	options.Print = func(line string) { text += line + "\n" }
	options.Note = options.Print
	tally, err := New(job, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		stopped = errors.Join(stopped, tally.Take(r))
	}
	found, err = tally.Close(stopped)
	return text, found, err
}

func TestAUsersTextStaysText(t *testing.T) {
	const name, message = `</testcase> "é" & 100%d.log`, "]]> <!-- \t\\\"\nsecond\x00\x1b line"
	var out strings.Builder
	junit := filepath.Join(t.TempDir(), "report.xml")
	_, found, err := report(t, perform.Replay{}.Job(perform.Logs{}), Options{JSON: &out, JUnit: junit}, errors.New(message),
		result(name, perform.Checked{Text: message, Found: true}), work.Result{Name: name, Error: message}, result(name, perform.Checked{Text: message}))
	var asJSON struct {
		Results                []Case
		Passed, Failed, Errors int
		Stopped                string
	}
	if failure := json.Unmarshal([]byte(out.String()), &asJSON); failure != nil || !found || err == nil || len(asJSON.Results) != 3 {
		t.Fatalf("%v, %v in %s", err, failure, &out)
	}
	if c := asJSON.Results[0]; c.Name != name || c.Message != message || asJSON.Stopped != message || asJSON.Passed*asJSON.Failed*asJSON.Errors != 1 {
		t.Errorf("got %+v", asJSON)
	}
	var asXML struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	content, _ := os.ReadFile(junit)
	if err := xml.Unmarshal(content, &asXML); err != nil || len(asXML.Cases) != 4 || asXML.Tests != 4 || asXML.Failures != 1 || asXML.Errors != 2 {
		t.Fatalf("%v in %s", err, content)
	}
	if c := asXML.Cases[0]; c.Name != name || c.Failure != strings.NewReplacer("\x00", "\uFFFD", "\x1b", "\uFFFD").Replace(message) {
		t.Errorf("got %+v", c)
	}
}

func TestTargetsThatDepartTogetherMakeOneFindingWhereverTheyRan(t *testing.T) {
	departed := func(target string, moment int, got string) work.Result {
		d := departure.Departure{Target: target, Moment: moment, Tick: moment, Viewer: -1, Differences: []departure.Difference{{Place: "x", Want: "1", Got: got}}}
		return result("", perform.Played{Ticks: 256, Games: 1, Departures: []perform.Departure{{Departure: d, Rerun: "run " + target}}})
	}
	spec := perform.Conform{Files: []string{"a.form"}, Against: "reference", Targets: []string{"go", "rust", "wasm", "python"}}
	text, found, err := report(t, spec.Job(), Options{}, nil,
		departed("go", 9, "2"), departed("rust", 4, "3"), result("", perform.Played{Ticks: 1000, Games: 3, Faults: 2, FirstFault: "it"}), departed("python", 9, "4"))
	const want = `a.form: mismatch at tick 4 of seed 0 on rust
  x:
    reference  1
    rust       3
  to see it: run rust
a.form: mismatch at tick 9 of seed 0 on go, python
  x:
    reference  1
    go         2
    python     4
  to see it: run go
  2 games ended in a fault, the first with it
`
	if text != want || !found || err != nil {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestBaselinesThatDifferBetweenMachinesAreAFinding(t *testing.T) {
	spec := perform.Conform{Files: []string{"a.form"}, Against: "reference", Targets: []string{"go"}, CPUs: []string{"amd64", "arm64"}}
	text, found, _ := report(t, spec.Job(), Options{}, nil, result("", perform.Played{Digest: "aa"}), result("", perform.Played{Digest: "ab"}))
	if !found || text != "a.form: reference reached other hashes on the machine that ran go/arm64 than on the one that ran go/amd64\n" {
		t.Errorf("got %s", text)
	}
}

func TestAFindingsNameIsNoPath(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"../escaped", filepath.Join(dir, "escaped"), "sub/escaped", "..", ""} {
		_, _, err := report(t, perform.Fuzz{}.Job(1, ""), Options{Findings: filepath.Join(dir, "out")}, nil, result("", perform.Searched{Findings: []search.Record{{Name: name}}}))
		if written, _ := os.ReadDir(dir); err == nil || len(written) > 0 {
			t.Errorf("%q gave %v and %v", name, written, err)
		}
	}
}
