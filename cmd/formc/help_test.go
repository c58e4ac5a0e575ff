package main

import (
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/formc/formc/internal/complete"
	"github.com/formc/formc/internal/formtest"
)

func TestEachCommandsHelpHasAnExampleThatParses(t *testing.T) {
	for _, command := range formtest.Some(8, newParser(io.Discard, io.Discard).Model.Leaves(true)) {
		example, found := examples[command.Path()]
		_, err := newParser(io.Discard, io.Discard).Parse(strings.Fields(command.Path() + " " + example))
		if !found || err != nil {
			t.Errorf("%s has the example %q: %v", command.Path(), example, err)
		}
	}
}

func TestTheListOfCommandsIsThatOfTheWholeGrammar(t *testing.T) {
	var got, want strings.Builder
	parser := newParser(&want, &want)
	parser.Exit = func(int) {}
	_, _ = parser.Parse([]string{"--help"})
	if listCommands(&got); got.String() != want.String() {
		t.Errorf("it is\n%s\nand not\n%s", &got, &want)
	}
}

func TestBashCompletes(t *testing.T) {
	if testing.Short() {
		t.Skip("starts formc for each case")
	}
	for line, want := range map[string]string{
		"formc con":                          "conform",
		"formc log ''":                       "show info",
		"formc run game.form --tic":          "--ticks",
		"formc run --target pyt":             "python",
		"formc emit --target we":             "web",
		"formc conform --targets go,rust-w":  "go,rust-wasm",
		"formc conform --targets al":         "all",
		"formc run --target = luaj":          "luajit",
		"formc new --template =":             "arcade puzzle versus",
		"formc new --template=p":             "--template=puzzle",
		"formc new --template ''":            "arcade puzzle versus",
		"formc export --format ''":           "gltf usd",
		"formc explain unb":                  "unbounded-loop",
		"formc check --json examples/pong.f": "",
	} {
		script := complete.Scripts["bash"] + "\nCOMP_WORDS=(" + line + `); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _formc; echo "${COMPREPLY[*]}"`
		if got, err := exec.CommandContext(t.Context(), "bash", "-c", script).CombinedOutput(); err != nil || string(got) != want+"\n" {
			t.Errorf("%s gives %q, %v", line, got, err)
		}
	}
}
