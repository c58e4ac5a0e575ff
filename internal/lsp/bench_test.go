package lsp_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
)

// BenchmarkKey times a real `formc lsp` from each key until the client has what it waits for.
// docs/editors.md has the method.
func BenchmarkKey(b *testing.B) {
	formc := filepath.Join(b.TempDir(), "formc.exe")
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", formc, "../../cmd/formc").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	for _, form := range formtest.Long(5000) {
		folder := b.TempDir()
		for _, name := range regexp.MustCompile(`\w+\.wgsl`).FindAllString(form.Text, -1) {
			text, _ := form.Overlay(name)
			must.Do(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
		}
		for _, wait := range []string{"diagnostics", "hover", "completion"} {
			b.Run(form.Name+"/"+wait, func(b *testing.B) { timeKeys(b, formc, folder, form.Text, wait) })
		}
	}
}

func timeKeys(b *testing.B, formc, folder, text, wait string) {
	const name = "long.form"
	server := exec.CommandContext(b.Context(), formc, "lsp")
	in, out := must.Get(server.StdoutPipe()), must.Get(server.StdinPipe())
	must.Do(server.Start())
	c := connect(b, in, out, folder, "utf-16")
	c.open(name, text)
	if c.settle(); slices.ContainsFunc(c.diagnostics[name], func(d diagnostic) bool { return d.Severity == 1 }) {
		b.Fatal(c.diagnostics[name][0])
	}
	var times []time.Duration
	for keys := retyping(text); b.Loop(); keys = append(keys[1:], keys[0]) {
		key, start := keys[0], time.Now()
		delete(c.diagnostics, name)
		if c.splice(name, key.start, key.end, key.text); wait != "diagnostics" {
			c.ask("textDocument/"+wait, c.at(name, key.start+len(key.text)), new(json.RawMessage))
		} else {
			for c.diagnostics[name] == nil {
				c.next()
			}
		}
		times = append(times, time.Since(start))
		c.settle()
	}
	c.ask("shutdown", nil, new(any))
	c.tell("exit", nil)
	must.Do(server.Wait())
	slices.Sort(times)
	for unit, share := range map[string]int{"median-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(times[(len(times)-1)*share/100].Seconds()*1000, unit)
	}
	b.ReportMetric((server.ProcessState.UserTime()+server.ProcessState.SystemTime()).Seconds()*1000/float64(len(times)), "cpu-ms/op")
	b.ReportMetric(0, "ns/op")
}

type key struct {
	start, end int
	text       string
}

// retyping clears the longest of some lines near the start, the middle and the end of a text, and types each again.
func retyping(text string) (keys []key) {
	lines := strings.SplitAfter(text, "\n")
	for _, near := range []int{50, len(lines) / 2, len(lines) - 50} {
		line := slices.MaxFunc(lines[near:near+20], func(a, b string) int { return len(a) - len(b) })
		start := len(strings.Join(lines[:near+slices.Index(lines[near:], line)], ""))
		keys = append(keys, key{start, start + len(line) - 1, ""})
		for i, r := range line[:len(line)-1] {
			keys = append(keys, key{start + i, start + i, string(r)})
		}
	}
	return keys
}
