//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnInterruptedFuzzKeepsItsFindings(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a search in a process of its own")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "f.form"), []byte("form F\nvar n: int(0..=9)\nsystem count { n += 1 }"), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "formc", "fuzz", "f.form", "--seconds", "1000")
	cmd.Dir = dir
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	stdout := bufio.NewReader(pipe)
	if err == nil {
		_, err = stdout.ReadString('\n')
	}
	if err == nil {
		err = cmd.Process.Signal(os.Interrupt)
	}
	if err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(stdout)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != interrupted || !strings.Contains(string(rest), "1 finding in ") {
		t.Errorf("it ended with %v after\n%s", cmd.ProcessState, rest)
	}
	if _, err := os.Stat(filepath.Join(dir, "findings", "f-range-3.log")); err != nil {
		t.Error(err)
	}
}
