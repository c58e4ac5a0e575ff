// Package toolchain finds the outside programs that build and run the targets,
// and keeps what they build in the user's cache folder.
//
// Start at [Tool] for the programs, [Cached] for builds, and [NodePackages] for
// pinned npm packages.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Tool is an outside program.
type Tool struct {
	Name        string
	Commands    []string // its names on PATH, or full paths, tried in order
	VersionArgs []string // make it print its version
	Minimum     string   // the oldest version that will do, such as "1.21"
	Install     Install
	// Complete, if not nil, reports whether a program has the optional parts that this tool needs.
	Complete func(path string) bool
}

// Install says how to get a tool on each system.
type Install struct{ Debian, MacOS, Windows string }

// Here gives the advice for the running system.
func (i Install) Here() string {
	switch runtime.GOOS {
	case "darwin":
		return i.MacOS
	case "windows":
		return i.Windows
	}
	return i.Debian
}

// Program is a tool that was found.
type Program struct {
	Path    string
	Version string // such as "1.21.3"
}

// MissingError reports a tool that is absent, broken or too old.
type MissingError struct {
	Tool   *Tool
	Reason string // follows the tool's name
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s %s; to get it: %s", e.Tool.Name, e.Reason, e.Tool.Install.Here())
}

type search struct {
	tool *Tool
	path string
}

// searches maps each search to a function that does it once.
var searches sync.Map

// Find looks for the tool, and remembers the answer. Its error is a *MissingError.
func (t *Tool) Find() (Program, error) {
	find, _ := searches.LoadOrStore(search{t, os.Getenv("PATH")}, sync.OnceValues(t.find))
	return find.(func() (Program, error))()
}

func (t *Tool) find() (Program, error) {
	reason := "is not installed"
	for _, command := range t.Commands {
		path, err := exec.LookPath(command)
		if err != nil {
			continue
		}
		switch version, err := t.version(path); {
		case err != nil:
			reason = fmt.Sprintf("does not run (%s: %v)", path, err)
		case slices.Compare(numbers(version), numbers(t.Minimum)) < 0:
			reason = fmt.Sprintf("is version %s, and %s or later is needed", version, t.Minimum)
		case t.Complete != nil && !t.Complete(path):
			reason = "is not installed"
		default:
			return Program{path, version}, nil
		}
	}
	return Program{}, &MissingError{t, reason}
}

var versionPattern = regexp.MustCompile(`\d+(\.\d+)+`)

func (t *Tool) version(path string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, t.VersionArgs...)
	// Builds run outside the user's project, whose files may select another version.
	cmd.Dir = os.TempDir()
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	return string(versionPattern.Find(output)), err
}

func numbers(version string) []int {
	var all []int
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part) // an unknown version counts as 0
		all = append(all, n)
	}
	return all
}

// Run runs the tool in a folder, with env added to the environment. If it
// fails, the error holds the start of its output.
func (t *Tool) Run(ctx context.Context, dir string, env []string, args ...string) error {
	program, err := t.Find()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, program.Path, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s was stopped: %w", t.Name, context.Cause(ctx))
	}
	return fmt.Errorf("%s failed: %w\n%.8000s", t.Name, err, strings.TrimSpace(string(output)))
}
