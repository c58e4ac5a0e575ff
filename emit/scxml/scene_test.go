package scxml_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/formtest"
)

func TestAHostOnQtReadsScenes(t *testing.T) {
	needsTools(t)
	const hatch = `{"type": "Hatch"}`
	exchanges := []struct {
		request, data string
		reply         []string // parts of its JSON, in which Qt sorts the keys
	}{
		{"scene", `{}`, []string{`has not started`}},
		{"reset", `{}`, nil},
		{"step", `{"events": [` + hatch + `,` + hatch + `]}`, nil},
		{"scene", `{"viewer": 1}`, []string{
			`{"fault":null,"nodes":[{"children":[{"children":[{"children":[],"components":{"Path":{}},"index":2,"key":"","parent":1,`,
			`"text":"«2» \"\\ €🐦\n"}},"index":1,"key":"é \"1\"/🐦","parent":0,"parentPath":"hud","path":"hud/é \"1\"/🐦"}`,
			`"Bird":{"moods":{"tame":1,"wild":-2.5},"name":"Zoë","own":2,"perch":{"at":{"x":3,"y":-4},"marks":[]},"seen":[[false,true]]}`,
			`"key":"#2","parent":null,"parentPath":null,"path":"#2"}],"status":"done"}`,
		}},
		{"step", `{"inputs": [{"trouble": "repeat"}], "events": [{"type": "Fly"}]}`, nil},
		{"scene", `{}`, []string{`"file":"stage.form","kind":"duplicate-key","line":48`, `"nodes":[],"status":"faulted"`}},
		{"step", `{}`, []string{`"status":"done"`}},
		{"patch", `{"viewer": 1}`, []string{`{"added":[],"changed":[],"fault":null,"removed":["#1"],"status":"done"}`}},
		{"patch", `{"viewer": 2}`, []string{`"message":"viewer must be an integer from 0 to 1","reason":"bad-input","status":"refused"`}},
	}
	host, err := os.ReadFile("testdata/ask.cpp")
	if err != nil {
		t.Fatal(err)
	}
	args := []string{"-c", `c++ -std=c++17 -fPIC ask.cpp -o ask $(pkg-config --cflags --libs Qt6Scxml) && ./ask "$@"`, "sh"}
	for _, e := range exchanges {
		args = append(args, "host."+e.request, e.data)
	}
	cmd := exec.CommandContext(t.Context(), "sh", args...)
	cmd.Env = append(cmd.Environ(), "QT_LOGGING_RULES=*=false", "LC_ALL=C.UTF-8")
	cmd.Dir = written(t, append(emitted(formtest.Sample(t, "stage")), emit.File{Path: "ask.cpp", Content: host}))
	replies := strings.Split(strings.TrimSpace(run(t, cmd)), "\n")
	if len(replies) != len(exchanges) {
		t.Fatalf("got the replies %q", replies)
	}
	for i, e := range exchanges {
		for _, part := range e.reply {
			if !strings.Contains(replies[i], part) {
				t.Errorf("request %d: no %s in\n%s", i, part, replies[i])
			}
		}
	}
}
