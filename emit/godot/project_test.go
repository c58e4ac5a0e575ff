//go:build unix

package godot_test

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/godot"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/ir"
)

// folder holds a project for Godot 3, which is the version that the tests can run.
type folder struct {
	formtest.Folder
	engine []string // the command
}

func newFolder(t *testing.T, form *ir.Form) *folder {
	f := &folder{formtest.NewFolder(t, "Godot 3"), []string{"godot3-server"}}
	f.Dir = f.Path("a gäme")
	f.Add("", must.Get(godot.Emit(form, emit.Options{Godot3: true}))...)
	return f
}

// script runs a main loop that is written for Godot 4.
func (f *folder) script(source string, env []string, args ...string) string {
	f.Helper()
	f.Write("probe.gd", godot.ForGodot3(source))
	return f.run(env, append([]string{"--script", "probe.gd"}, args...)...)
}

// run gives what the project prints. A script goes on after an error, and may then never quit, so the first ends the run.
func (f *folder) run(env []string, args ...string) string {
	f.Helper()
	ctx, stop := context.WithTimeout(f.Context(), 5*time.Minute)
	defer stop()
	home := filepath.Dir(f.Dir)
	cmd := exec.CommandContext(ctx, f.engine[0], append(append(f.engine[1:], "--fixed-fps", "30", "--path", f.Dir), args...)...)
	cmd.Env = append(append(cmd.Environ(), "LANG=en_US.UTF-8", "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home), env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // xvfb-run has children
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	var output strings.Builder
	cmd.Stdout = &output
	complaints, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		f.Fatal(err)
	}
	lines := bufio.NewScanner(complaints)
	for lines.Scan() {
		if line := lines.Text(); strings.Contains(line, "ERROR") && lines.Scan() {
			f.Errorf("%s\n%s", line, lines.Text())
			stop()
			break
		}
	}
	if err := cmd.Wait(); err != nil {
		f.Fatalf("%v, after:\n%.2000s", err, &output)
	}
	_, printed, _ := strings.Cut(output.String(), "\n \n") // after the engine's greeting
	return printed
}
