package frozen

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/formc/formc/internal/must"
)

// Each is built as a part of another module, and run among the stored files with a folder to write to.
func TestFrozenPrograms(t *testing.T) {
	slow(t)
	built, programs := t.TempDir(), must.Get(filepath.Abs("programs"))
	workspace := filepath.Join(built, "go.work")
	env := []string{"GOWORK=" + workspace}
	goTool(t, built, env, "work", "init", programs, must.Get(filepath.Abs("..")))
	goTool(t, programs, env, "build", "-o", built+string(os.PathSeparator), "./...")
	for _, want := range must.Get(filepath.Glob("programs/*/output.txt")) {
		name := filepath.Base(filepath.Dir(want))
		t.Run(name, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), filepath.Join(built, name), t.TempDir())
			cmd.Dir, cmd.Stderr = "formats", t.Output()
			if got, err := cmd.Output(); err != nil || string(got) != must.Read(want) {
				t.Errorf("it does not print %s (%v), but:\n%s", want, err, got)
			}
		})
	}
}
