// Package runner builds emitted packages with their targets' own tools, into
// processes that speak the harness protocol of docs/formats.md.
//
// Each target has a file that defines its [Target], and a hand-written driver
// under drivers/.
package runner

import (
	"context"
	"os/exec"
	"path"
	"runtime"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/ir"
)

// largeBatch is the number of Forms from which a build is taken to cost more than their play.
const largeBatch = 16

// purpose says what a build is for, from which each compiler's file chooses how far to optimise.
type purpose int

const (
	comparing purpose = iota // short plays, beside which the build counts
	emulating                // the same under qemu, where unoptimized code soon costs more than the build
	shipping                 // long plays, as fast as a game that is shipped
)

// Target is a target that runs in a process of its own.
type Target struct {
	Name  string
	Emit  func(*ir.Form, emit.Options) ([]emit.File, error)
	Tools []*toolchain.Tool
	// Build takes packages emitted with Options.Harness, and gives the command
	// of one process that serves them all. A Form's number is its index.
	Build func(ctx context.Context, packages [][]emit.File) (Command, error)
}

// Command says how to start a process, any number of times.
type Command struct {
	Path string
	Args []string
	Dir  string   // empty for the current folder
	Env  []string // added to the environment
	// Calls says that it speaks on a socket, as wire.Caller has it, and not on its standard input and output.
	Calls bool
}

// Cmd prepares a process that is killed when the context ends.
func (c Command) Cmd(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	return cmd
}

// under moves files into a folder.
func under(folder string, files []emit.File) []emit.File {
	moved := make([]emit.File, len(files))
	for i, file := range files {
		moved[i] = emit.File{Path: path.Join(folder, file.Path), Content: file.Content}
	}
	return moved
}

// Executable gives the file name of a program on the running system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}
