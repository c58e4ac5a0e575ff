//go:build unix

package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/formc/formc/internal/gamelog"
)

const stalling = `form Stalling
input { move: int(-1..=1) }
var x: int
system spin {
  x += input.move
  if tick == 99 { trace "stalling" }
  if tick == 100 { for i in 0..<2_000_000_000 { for j in 0..<2_000_000_000 { x = j } } }
}
`

// The game hangs in the middle of a batch, so only the writer's timer can have written its last ticks.
func TestAKilledRunLeavesItsLog(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a log to be flushed")
	}
	form, path := filepath.Join(t.TempDir(), "stalling.form"), filepath.Join(t.TempDir(), "killed.log")
	if err := os.WriteFile(form, []byte(stalling), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "formc", "run", form, "--inputs", "random", "--record", path)
	cmd.Env = append(cmd.Environ(), "GOGC=5", "GOMAXPROCS=1") // the worst case for that timer
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, err = bufio.NewReader(stderr).ReadString('\n')
	for written := 0; err == nil && written < 100 && ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		var log *gamelog.Log
		if log, err = gamelog.ReadFile(path); err == nil {
			written = log.Last
		}
	}
	cancel() // which sends SIGKILL
	if killed := cmd.Wait(); err != nil || killed == nil {
		t.Fatal(err, killed)
	}
	var output strings.Builder
	status := execute(t.Context(), []string{"replay", form, path, "--target", "reference"}, &output, &output)
	if status != fine || !strings.Contains(output.String(), "was cut") || !strings.Contains(output.String(), "after 100 ticks, as recorded") {
		t.Errorf("the status is %d, after\n%s", status, &output)
	}
}
