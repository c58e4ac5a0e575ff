package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/formc/formc/internal/blame"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/report"
	"github.com/formc/formc/internal/terminal"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/ir"
)

// console sends results to standard output, and all else to standard error.
type console struct {
	out      *bufio.Writer // which keeps its first error for flush
	err      io.Writer
	terminal bool                     // whether err is one
	bar      *progressbar.ProgressBar // nil unless it is on show
}

func newConsole(stdout, stderr io.Writer) *console {
	file, isFile := stderr.(*os.File)
	return &console{out: bufio.NewWriter(stdout), err: stderr, terminal: isFile && terminal.Prepare(file)}
}

func (c *console) result(format string, args ...any) {
	c.hideProgress()
	_, _ = fmt.Fprintf(c.out, format+"\n", args...)
}

// note writes a line to standard error, after the results so far.
func (c *console) note(format string, args ...any) {
	_ = c.flush()
	_, _ = fmt.Fprintf(c.err, format+"\n", args...) // there is nowhere else to complain
}

func (c *console) flush() error {
	c.hideProgress()
	return c.out.Flush()
}

func (c *console) hideProgress() {
	if c.bar != nil {
		_ = c.bar.Finish()
		c.bar = nil
	}
}

// progress shows a bar on a terminal until the next output, or a spinner if the
// total is -1. It gives the function that moves the bar.
func (c *console) progress(label string, total int) func(done int) {
	_ = c.flush()
	if !c.terminal || total == 0 {
		return func(int) {}
	}
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(c.err), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	c.bar = bar
	return func(done int) {
		if c.bar == bar {
			_ = bar.Set(done)
		}
	}
}

func (c *console) diagnose(diagnostics []checker.Diagnostic) {
	_ = report.Text(c.err, diagnostics, c.terminal && os.Getenv("NO_COLOR") == "")
}

// check gives the Forms, or none if any has an error, and all their diagnostics.
func check(files []string, conditions ...checker.Condition) (forms []*ir.Form, all []checker.Diagnostic) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // nearly all that the checker allocates stays in use
	for _, file := range files {
		form, diagnostics := vgdl.CheckFile(file, conditions...)
		if all = append(all, diagnostics...); form != nil {
			forms = append(forms, form)
		}
	}
	if len(forms) < len(files) {
		return nil, all
	}
	return forms, all
}

// load checks Forms for a command that goes on to use them. Warnings alone are
// left to the check command, unless they say that a part of a VGDL game is ignored.
func (c *console) load(files ...string) ([]*ir.Form, error) {
	forms, diagnostics := check(files)
	if forms == nil {
		return nil, c.refuse(files, diagnostics)
	}
	c.diagnose(slices.DeleteFunc(diagnostics, func(d checker.Diagnostic) bool { return !vgdl.IsGame(d.File) }))
	return forms, nil
}

// warn shows the warnings of Forms that load has kept back, for one who is at work on them.
func (c *console) warn(files []string, conditions ...checker.Condition) {
	_ = c.flush()
	if forms, warnings := check(slices.DeleteFunc(slices.Clone(files), vgdl.IsGame), conditions...); forms != nil {
		c.diagnose(warnings)
	}
}

// refuse says why files are no Forms. One that holds a game stands in the wrong place.
func (c *console) refuse(files []string, diagnostics []checker.Diagnostic) error {
	for _, file := range files {
		if sort, _ := blame.SortOf(file); sort == blame.Log || sort == blame.Snapshot {
			return usageError{fmt.Errorf("%s is a %s, and a Form is wanted in its place", file, sort)}
		}
	}
	c.diagnose(diagnostics)
	return status(finding)
}

// loadWatching is load for one Form, whose first watch is a flag's condition. A
// mistake in that alone is wrong usage.
func (c *console) loadWatching(file, flag, condition string) ([]*ir.Form, error) {
	forms, diagnostics := check([]string{file}, checker.Condition{Name: flag, Text: condition})
	if forms != nil {
		return forms, nil
	}
	return nil, c.refuseWatching(file, flag, diagnostics)
}

func (c *console) refuseWatching(file, flag string, diagnostics []checker.Diagnostic) error {
	if slices.ContainsFunc(diagnostics, func(d checker.Diagnostic) bool { return d.Severity == checker.Error && d.File != flag }) {
		return c.refuse([]string{file}, diagnostics)
	}
	c.diagnose(diagnostics)
	return status(misuse)
}
