// Package docs_test holds the manual to the product. The commands of its console blocks run in cmd/formc's tests.
package docs_test

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/formc/formc/internal/manual/manualtest"
	"github.com/formc/formc/internal/must"
)

var (
	pages         = manualtest.Pages("..")
	indentedBlock = regexp.MustCompile(`\n\n    .*`)
)

// elsewhere names the test that takes all of a page's blocks in a language.
var elsewhere = map[string]string{
	"docs/editors.md lua":              "cmd/formc/lsp_test.go",
	"docs/engines/browser.md ts":       "emit/typescript/browser_test.go",
	"docs/engines/unity.md csharp":     "emit/csharp/csharp_test.go",
	"docs/errors.md form":              "internal/checker/docs_test.go",
	"docs/go-api.md go":                "formc_test.go",
	"docs/netplay.md go":               "session_test.go",
	"docs/targets/c.md c":              "emit/c/c_test.go",
	"docs/targets/csharp.md csharp":    "emit/csharp/csharp_test.go",
	"docs/targets/go.md go":            "emit/go/emit_test.go",
	"docs/targets/godot.md gdscript":   "emit/godot/godot_test.go",
	"docs/targets/gymnasium.md python": "emit/gymnasium/gymnasium_test.go",
	"docs/targets/lua.md lua":          "emit/lua/lua_test.go",
	"docs/targets/lua.md luau":         "emit/lua/lua_test.go",
	"docs/targets/python.md python":    "emit/python/python_test.go",
	"docs/targets/rhai.md rhai":        "emit/rhai/rhai_test.go",
	"docs/targets/rhai.md rust":        "emit/rhai/rhai_test.go",
	"docs/targets/rust.md rust":        "emit/rust/rust_test.go",
	"docs/targets/sessions.md rust":    "emit/rust/sidecar_test.go",
	"docs/targets/typescript.md ts":    "emit/typescript/browser_test.go",
	"docs/targets/wasm.md js":          "emit/wasm/wasm_test.go",
	"docs/targets/xstate.md js":        "emit/xstate/xstate_test.go",
}

func TestEveryBlockIsTested(t *testing.T) {
	for _, page := range pages {
		if indented := indentedBlock.FindString(page.Prose); indented != "" {
			t.Errorf("%s: fence this, and name its language:%s", page.Path, indented)
		}
		for _, block := range page.Blocks {
			if err := tested(page, block); err != nil {
				t.Errorf("%s:%d: %v", page.Path, block.Line, err)
			}
		}
	}
}

func tested(page manualtest.Page, block manualtest.Block) error {
	if test, listed := elsewhere[page.Path+" "+block.Language]; listed {
		if !strings.Contains(must.Read("../"+test), page.Path) {
			return errors.New(test + " does not read the page")
		}
		return nil
	}
	switch block.Language {
	case "console", "form", "scene":
		return nil // they are run on every page
	case "sh":
		return nil // its commands are checked, and not run
	case "text":
		return nil // a sample of output, a grammar, a formula or a diagram
	case "json":
		return parses(block.Text)
	case "toml":
		return toml.Unmarshal([]byte(block.Text), new(any))
	}
	if name, _ := block.File(); name == "" || !slices.ContainsFunc(page.Blocks, isConsole) {
		return errors.New("no test takes this block")
	} else if !uses(page, name) {
		return errors.New("no command uses " + name)
	}
	return nil
}

func isConsole(block manualtest.Block) bool { return block.Language == "console" }

// uses tells whether a file is named by a command that runs, by the script that follows the page, or by a Form.
func uses(page manualtest.Page, file string) bool {
	sequel, _ := os.ReadFile("../cmd/formc/testdata/manual/" + page.Name() + ".txtar") // most pages have none
	return strings.Contains(string(sequel), file) || slices.ContainsFunc(page.Blocks, func(block manualtest.Block) bool {
		return (isConsole(block) || block.Language == "form") && strings.Contains(block.Text, file)
	})
}

func parses(text string) error {
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		if err := decoder.Decode(new(any)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func TestShellBlocksParse(t *testing.T) {
	var script strings.Builder
	for _, page := range pages {
		for _, block := range page.Blocks {
			if block.Language == "sh" {
				script.WriteString(block.Text)
			}
		}
	}
	if output, err := exec.CommandContext(t.Context(), "bash", "-n", "-c", script.String()).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

var (
	ourCommand = regexp.MustCompile(`^(go (test|run) \./|go test -|formc |bench/run|scripts/[a-z-]+( |$))`)
	ourPath    = regexp.MustCompile(`^(\./|(bench|cmd|docs|emit|examples|internal|scripts)/)[\w/.*-]*$`)
)

// Paths in commands start at the repository's root.
func TestCommandsNameFilesAndTestsThatExist(t *testing.T) {
	for _, page := range pages {
		for _, command := range page.Commands() {
			words := manualtest.Words(command)
			if !ourCommand.MatchString(command) {
				continue
			}
			if words[0] == "bench/run" && len(words) > 1 {
				words = []string{"bench/" + strings.ToLower(words[1])}
			}
			for _, word := range words {
				if ourPath.MatchString(word) && must.Get(filepath.Glob("../"+strings.TrimSuffix(word, "/..."))) == nil {
					t.Errorf("%s: %s: there is no %s", page.Path, command, word)
				}
			}
			if strings.HasPrefix(command, "go test") {
				checkPatterns(t, page, words)
			}
		}
	}
}

// checkPatterns wants what follows -run and -bench to match a function of the package.
func checkPatterns(t *testing.T, page manualtest.Page, words []string) {
	folder := "."
	if i := slices.IndexFunc(words, ourPath.MatchString); i >= 0 {
		folder = words[i]
	}
	for i, word := range words[1:] {
		if flag := words[i]; (flag == "-run" || flag == "-bench") && word != "-" && word != "^$" { // which are meant to match nothing
			pattern, _, _ := strings.Cut(word, "/")
			declared := regexp.MustCompile(`func (Test|Benchmark|Fuzz)\w*(` + strings.TrimPrefix(pattern, "Test") + `)`)
			has := func(file string) bool { return declared.MatchString(must.Read(file)) }
			if !slices.ContainsFunc(must.Get(filepath.Glob("../"+folder+"/*_test.go")), has) {
				t.Errorf("%s: %s has nothing for %s %s", page.Path, folder, flag, word)
			}
		}
	}
}
