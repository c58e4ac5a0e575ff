//go:build unix

package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/chromium"
	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
)

const version = "v1.2.3"

func TestMain(m *testing.M) { chromiumtest.Main(m) }

func TestInstallingFromAnArchive(t *testing.T) {
	f := formtest.NewFolder(t, "the go command and Chromium")
	checkout, name := must.Get(filepath.Abs(root)), "formc-"+version+"-"+runtime.GOOS+"-"+runtime.GOARCH
	f.Exec(filepath.Join(checkout, "scripts", "release"), "-version", version, "-o", f.Dir, runtime.GOOS+"/"+runtime.GOARCH)
	if got, want := f.Read("SHA256SUMS"), fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(f.Read(name+".tar.gz"))), name); got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	list := f.Exec("tar", "-xvzf", name+".tar.gz")
	for member, wanted := range map[string]bool{
		"LICENSE": true, "README.md": true, "docs/language/types.md": true, "examples/art/survivors.png": true,
		"licenses/go/LICENSE": true, "licenses/go-fonts/LICENSE": true, "licenses/google.golang.org/grpc/NOTICE.txt": true,
		"licenses/pgregory.net/rapid/LICENSE": false, "examples/ggrs/ggrs_test.go": false,
	} {
		if strings.Contains(list, name+"/"+member+"\n") != wanted {
			t.Errorf("the archive should have %s: %v", member, wanted)
		}
	}
	if strings.Contains(f.Read(name+"/formc"), checkout+"/cmd/") {
		t.Error("the program knows where it was built")
	}
	tryInstalled(f, f.Path(name))
	if output := f.Exec(f.Path(name+"/formc"), "check", name+"/examples/survivors.form", name+"/examples/sokoban.form"); strings.Contains(output, "error") {
		t.Error(output)
	}
}

func TestInstallingWithGoFromGit(t *testing.T) {
	f := formtest.NewFolder(t, "the go command, git and Chromium")
	checkout := must.Get(filepath.Abs(root))
	f.Exec("go", "-C", checkout, "mod", "download")
	setting := func(name string) string { return strings.TrimSpace(f.Exec("go", "env", name)) }
	shareModules(setting("GOMODCACHE"), f.Path("modules"))
	installer := f
	installer.Env = []string{
		"HOME=" + f.Dir, "XDG_CONFIG_HOME=" + f.Dir, "GOENV=off", "GOBIN=" + f.Path("bin"), "GOPRIVATE=" + module, "GIT_ALLOW_PROTOCOL=file",
		"GOMODCACHE=" + f.Path("modules"), "GOPROXY=off", "GOSUMDB=off",
		"GOCACHE=" + setting("GOCACHE"), "GOFLAGS=-trimpath -modcacherw", "CGO_ENABLED=0", "GOGC=400",
	}
	f.Write(".gitconfig", fmt.Sprintf("[url %q]\ninsteadOf = https://%s\n[user]\nname = test\nemail = test@example.com\n", "file://"+f.Path("formc.git"), module))
	installer.Exec("git", "init", "--bare", "formc.git")
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--message", "All of the working tree"}, {"tag", version}} {
		installer.Exec("git", append([]string{"--git-dir", f.Path("formc.git"), "--work-tree", checkout}, args...)...)
	}
	installer.Exec("go", "install", "-gcflags="+module+"/...=-N -l -dwarf=false", "-ldflags=-s -w", module+"/cmd/...@latest") // the flags save time
	must.Do(os.RemoveAll(f.Path("modules")))
	must.Do(os.RemoveAll(f.Path("formc.git")))
	tryInstalled(f, f.Path("bin"))
}

// shareModules makes a module cache that has all of the user's modules, and a place of its own for ours.
func shareModules(users, own string) {
	for _, folder := range []string{".", "github.com", "cache/download", "cache/download/github.com"} {
		must.Do(os.MkdirAll(filepath.Join(own, folder), 0o777))
		for _, entry := range must.Get(os.ReadDir(filepath.Join(users, folder))) {
			if name := entry.Name(); name != "cache" && !slices.Contains(strings.Split(module, "/"), name) {
				must.Do(os.Symlink(filepath.Join(users, folder, name), filepath.Join(own, folder, name)))
			}
		}
	}
}

// tryInstalled uses the programs in a folder as a newcomer would, first on a machine that has nothing else.
func tryInstalled(f formtest.Folder, bin string) {
	formc := filepath.Join(bin, "formc")
	says := func(want string, args ...string) {
		f.Helper()
		if got := f.Exec(formc, args...); !strings.Contains(got, want) {
			f.Errorf("formc %v says %q, want %q", args, got, want)
		}
	}
	f.Env = []string{"PATH=" + bin, "HOME=" + f.Path("home"), "FORMC_CACHE=" + f.Path("cache")}
	says("formc "+version+",", "version")
	says("limit", "explain", "unbounded-loop")
	says("game.form", "new", "game.form")
	says("", "check", "game.form")
	says(" 0 failed", "test", "game.form")
	says("wasm", "conform", "game.form", "--ticks", "100")
	play(f, formc, "game.form")
	if said, _ := f.Try(filepath.Join(bin, "formc-cluster"), "--help"); !strings.Contains(said, "started by formc") { // it says so with status 2
		f.Errorf("formc-cluster says %q", said)
	}
	// These need drivers, and XState a package from npm.
	f.Env = []string{"FORMC_CACHE=" + f.Path("cache")}
	says("xstate", "conform", "game.form", "--ticks", "100", "--targets", "python,c,xstate")
}

// play waits until a browser has played some ticks.
func play(f formtest.Folder, formc, game string) {
	server := exec.CommandContext(f.Context(), formc, "play", game, "--port", "0", "--no-open")
	server.Dir, server.Env = f.Dir, f.Env
	output := must.Get(server.StdoutPipe())
	must.Do(server.Start())
	defer func() { _, _ = server.Process.Kill(), server.Wait() }() // how it ends is tested with the command
	_, url, _ := strings.Cut(must.Get(bufio.NewReader(output).ReadString('\n')), " at ")
	page := must.Get(chromiumtest.Browser(f).Open(f.Context(), strings.TrimSpace(url), chromium.Window{Width: 200, Height: 150, NoWebGPU: true}))
	defer page.Close()
	if err := page.Wait(f.Context(), "player.timeline.tick >= 3"); err != nil || page.Problems() != nil {
		f.Errorf("playing: %v %q", err, page.Problems())
	}
}
