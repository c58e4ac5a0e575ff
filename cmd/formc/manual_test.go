package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/formc/formc/internal/manual/manualtest"
	"github.com/formc/formc/internal/must"
)

// Each page is followed as a reader would: its files are saved, and the commands of its console blocks must print
// what it shows. If testdata/manual has a script with the page's name, that then runs in the same folder.
func TestTheManualsExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("they take seconds")
	}
	for _, page := range manualtest.Pages("../..") {
		if !slices.ContainsFunc(page.Blocks, func(b manualtest.Block) bool { return b.Language == "console" }) {
			continue
		}
		t.Run(page.Name(), func(t *testing.T) {
			sequel, _ := os.ReadFile("testdata/manual/" + page.Name() + ".txtar") // most pages have none
			params := scripts(t, t.TempDir())
			must.Do(os.WriteFile(filepath.Join(params.Dir, "page.txtar"), append([]byte("follow\n"), sequel...), 0o666))
			var env []string
			setup := params.Setup
			params.Setup = func(e *testscript.Env) error {
				err := setup(e)
				e.Setenv("BROWSER", "true")
				e.Setenv("ROOT", must.Get(filepath.Abs("../..")))
				env = e.Vars
				return err
			}
			params.Cmds["follow"] = func(ts *testscript.TestScript, _ bool, _ []string) { reader{ts, env, freeAddress()}.follow(page) }
			testscript.Run(t, params)
		})
	}
}

func freeAddress() string {
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { must.Do(listener.Close()) }()
	return listener.Addr().String()
}

// reader follows a page in a script's folder.
type reader struct {
	*testscript.TestScript
	env   []string
	relay string // stands for the relay's usual address, which may be taken
}

func (r reader) follow(page manualtest.Page) {
	for _, block := range page.Blocks {
		r.Logf("%s:%d", page.Path, block.Line)
		if block.Language == "console" {
			for _, step := range strings.Split("\n"+strings.ReplaceAll(block.Text, "127.0.0.1:7650", r.relay), "\n$ ")[1:] {
				command, want, _ := strings.Cut(step, "\n")
				r.run(command, strings.TrimRight(want, "\n"))
			}
		} else if name, _ := block.File(); name != "" {
			r.save(block)
		}
	}
}

func (r reader) save(block manualtest.Block) {
	name, addition := block.File()
	text := block.Text
	if addition {
		text = r.ReadFile(name) + "\n" + text
	} else if block.Language == "diff" {
		side := func(other string) string {
			return regexp.MustCompile(`(?m)^`+other+`.*\n|^.`).ReplaceAllString(block.Text, "")
		}
		if text = r.ReadFile(name); strings.Count(text, side(`\+`)) != 1 {
			r.Fatalf("%s does not have this once:\n%s", name, side(`\+`))
		}
		text = strings.Replace(text, side(`\+`), side("-"), 1)
	}
	r.Check(os.MkdirAll(filepath.Dir(r.MkAbs(name)), 0o777))
	r.Check(os.WriteFile(r.MkAbs(name), []byte(text), 0o666))
}

// run wants a command to print the lines that are shown, in which … stands for anything. formc play and
// a command in the background go on once they have printed as many, until the page ends.
func (r reader) run(line, want string) {
	command, background := strings.CutSuffix(line, " &")
	if background = background || strings.HasPrefix(command, "formc play"); background {
		command = "exec " + command // so that it is the process which is killed
	}
	ctx, kill := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, "bash", "-o", "pipefail", "-c", command)
	output := bufio.NewScanner(must.Get(cmd.StdoutPipe()))
	cmd.Dir, cmd.Env, cmd.Stderr = r.MkAbs("."), r.env, cmd.Stdout
	r.Defer(func() { kill(); _ = cmd.Wait() })
	r.Check(cmd.Start())
	var lines []string
	for (!background || len(lines) <= strings.Count(want, "\n")) && output.Scan() {
		lines = append(lines, output.Text())
	}
	// formc play takes another port if its own is busy.
	pattern := strings.NewReplacer("…", ".*", ":7412/", `:\d+/`).Replace(regexp.QuoteMeta(want))
	if got := strings.Join(lines, "\n"); !regexp.MustCompile("(?s)^" + pattern + "$").MatchString(got) {
		r.Fatalf("%s printed\n%s", line, got)
	}
	if !background && cmd.Wait() != nil && want == "" { // one that prints may be meant to fail
		r.Fatalf("%s failed", line)
	}
}

// A sh block is not run, as it takes long, never ends, or needs files of the reader's own.
func TestTheManualsOtherCommandsParse(t *testing.T) {
	for _, page := range manualtest.Pages("../..") {
		for _, block := range page.Blocks {
			for _, command := range block.Commands() {
				if words := manualtest.Words(command); block.Language != "console" && len(words) > 1 && words[0] == "formc" {
					parser := parserOf(grammar(words[1]), io.Discard, io.Discard)
					parser.Exit = func(int) {}
					if _, err := parser.Parse(words[1:]); err != nil {
						t.Errorf("%s:%d: %s: %v", page.Path, block.Line, command, err)
					}
				}
			}
		}
	}
}

func TestTheManualNamesEveryFlagAndNoOther(t *testing.T) {
	pages := map[string][]string{}
	for _, page := range manualtest.Pages("../..") {
		pages[page.Path] = page.Commands()
	}
	for _, command := range newParser(io.Discard, io.Discard).Model.Leaves(true) {
		start, described := "formc "+command.Path(), ""
		for page, snippets := range pages {
			for _, snippet := range snippets {
				if !strings.HasPrefix(snippet, start+" ") {
					continue
				}
				for _, word := range manualtest.Words(snippet) {
					name, _, _ := strings.Cut(word, "=")
					is := func(flag *kong.Flag) bool { return "--"+flag.Name == name }
					if strings.HasPrefix(name, "--") && name != "--help" && !slices.ContainsFunc(command.Flags, is) {
						t.Errorf("%s: %s has no %s", page, start, name)
					}
				}
			}
			if text := strings.Join(snippets, "\n"); strings.Contains(text, start) {
				described += text
			}
		}
		for _, flag := range command.Flags {
			if !flag.Hidden && !strings.Contains(described, "--"+flag.Name) {
				t.Errorf("%s --%s is missing", command.Name, flag.Name)
			}
		}
	}
}
