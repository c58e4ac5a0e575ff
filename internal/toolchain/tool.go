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
	AnyStatus   bool     // it prints its version, and then exits as if it had failed
	UnixOnly    bool     // on Windows it is of no use, even if it is installed
	Minimum     string   // the oldest version that will do, such as "1.21"
	Install     Install
	// Complete, if not nil, reports whether a program has the optional parts that this tool needs.
	Complete func(path string) bool
	// Pick, if not nil, chooses the part of what VersionArgs print that has the version.
	Pick func(output string) string
	// StandIn is a Python script that takes the tool's place where none of the Commands will do.
	StandIn string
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

	args []string // that come before any others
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
	if t.UnixOnly && runtime.GOOS == "windows" {
		return Program{}, &MissingError{t, "cannot be used on Windows"}
	}
	reason := "is not installed"
	for _, command := range t.Commands {
		path, err := exec.LookPath(command)
		if err != nil {
			continue
		}
		switch version, err := t.version(Program{Path: path}); {
		case err != nil:
			reason = fmt.Sprintf("does not run (%s: %v)", path, err)
		case t.tooOld(version):
			reason = fmt.Sprintf("is version %s, and %s or later is needed", version, t.Minimum)
		case t.Complete != nil && !t.Complete(path):
			reason = "is not installed"
		default:
			return Program{Path: path, Version: version}, nil
		}
	}
	if program, ok := t.findStandIn(); ok {
		return program, nil
	}
	return Program{}, &MissingError{t, reason}
}

func (t *Tool) findStandIn() (program Program, ok bool) {
	if t.StandIn == "" {
		return program, false
	}
	// With -c, Python would import from the working folder.
	script := "import sys; sys.path = [p for p in sys.path if p]\n" + t.StandIn
	for _, python := range Python.Commands {
		path, err := exec.LookPath(python)
		if err != nil {
			continue
		}
		program = Program{Path: path, args: []string{"-c", script}}
		if program.Version, err = t.version(program); err == nil && !t.tooOld(program.Version) {
			return program, true
		}
	}
	return program, false
}

func (t *Tool) tooOld(version string) bool {
	return slices.Compare(numbers(version), numbers(t.Minimum)) < 0
}

func (p Program) command(ctx context.Context, dir string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.Path, slices.Concat(p.args, args)...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	return cmd
}

var versionPattern = regexp.MustCompile(`\d+(\.\d+)+`)

func (t *Tool) version(program Program) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	// Builds run outside the user's project, whose files may select another version.
	cmd := program.command(ctx, os.TempDir(), t.VersionArgs)
	var stderr strings.Builder // where slangc prints it
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if t.Pick != nil {
		output = []byte(t.Pick(string(output)))
	}
	version := versionPattern.FindString(string(output) + "\n" + stderr.String())
	if t.AnyStatus && len(output) > 0 && version != "" {
		err = nil
	}
	return version, err
}

func numbers(version string) []int {
	var all []int
	for part := range strings.SplitSeq(version, ".") {
		n, _ := strconv.Atoi(part) // an unknown version counts as 0
		all = append(all, n)
	}
	return all
}

// Failure reports a tool that ran and failed.
type Failure struct {
	Tool   *Tool
	Exit   error
	Output string
}

func (f *Failure) Error() string {
	return fmt.Sprintf("%s failed: %v\n%.8000s", f.Tool.Name, f.Exit, f.Output)
}

func (f *Failure) Unwrap() error { return f.Exit }

// Run runs the tool in a folder, with env added to the environment. If it
// fails, the error is a *Failure.
func (t *Tool) Run(ctx context.Context, dir string, env []string, args ...string) error {
	program, err := t.Find()
	if err != nil {
		return err
	}
	cmd := program.command(ctx, dir, args)
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s was stopped: %w", t.Name, context.Cause(ctx))
	}
	return &Failure{t, err, strings.TrimSpace(string(output))}
}
