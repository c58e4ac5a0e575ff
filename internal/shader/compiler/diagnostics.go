package compiler

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/toolchain"
)

// Errors is all that is wrong with some shaders.
type Errors []checker.Diagnostic

func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, d := range e {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

func (j *job) refusal(at syntax.Span, message, hint string) Errors {
	line, column := j.source.Position(at.Start)
	location := checker.Location{
		File: j.source.Path, Line: line, Column: column, Width: utf8.RuneCountInString(j.source.Slice(at)), Source: j.source.Line(line),
	}
	return Errors{{Location: location, Severity: checker.Error, Code: "shader", Message: message, Hint: hint}}
}

// diagnose turns a compiler's complaints into diagnostics. One with no place in the user's file
// stands at the first entry point.
func (j *job) diagnose(failure *toolchain.Failure) (errs Errors) {
	generated := j.language == shader.Slang && failure.Tool != toolchain.Slang
	lines := strings.Split(j.source.Text, "\n")
	complaints := parseComplaints(failure.Output)
	if complaints == nil {
		complaints = []*complaint{{details: []string{cmp.Or(strings.Join(strings.Fields(failure.Output), " "), failure.Exit.Error())}}}
	}
	for _, c := range complaints {
		d := j.refusal(j.module.Entries[0].Span, failure.Tool.Name+": "+strings.Join(c.details, ": "), "")[0]
		if generated && c.excerpt != "" {
			d.Hint = "this is about the WGSL that Slang makes of the shader: " + strings.TrimSpace(c.excerpt)
		} else if !generated && c.line >= 1 && c.line <= len(lines) {
			d.Line, d.Source = c.line, lines[c.line-1]
			d.Column, d.Width = c.columnIn(d.Source), c.width
		}
		if !slices.ContainsFunc(errs, func(e checker.Diagnostic) bool { return e.String() == d.String() }) {
			errs = append(errs, d)
		}
	}
	return errs
}

// complaint is an error as naga and Slang print it:
//
//	error: no definition in scope for identifier: `nope`
//	  ┌─ shader.wgsl:2:10
//	2 │   return nope;
//	  │          ^^^^ unknown identifier
//	  = a note
type complaint struct {
	details      []string // the heading, and whatever explains it
	line, column int
	excerpt      string // the source line above the last marks, as it is printed
	marks, width int    // how many characters come before those marks, and how many they are
}

var (
	headingPattern  = regexp.MustCompile(`^(?:fatal |internal )?(error|warning|note)(?:\[\w+\])?: (.*)`)
	oneLinePattern  = regexp.MustCompile(`^\S+\((\d+)\): (?:fatal )?error \d+: (.*)`) // older Slang's
	locationPattern = regexp.MustCompile(`^\s*(?:-->|┌─) .*:(\d+):(\d+)$`)
	excerptPattern  = regexp.MustCompile(`^\s*(\d+) [|│](.*)`)
	marksPattern    = regexp.MustCompile(`^\s*[|│]([ │|]*)(\^+) ?(.*)`)
	notePattern     = regexp.MustCompile(`^\s*= (?:note: )?(.*)`)
)

func parseComplaints(output string) (all []*complaint) {
	c := &complaint{}
	var excerpt []string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if m := headingPattern.FindStringSubmatch(line); m != nil {
			if c = (&complaint{details: m[2:]}); m[1] == "error" {
				all = append(all, c)
			}
		} else if m := oneLinePattern.FindStringSubmatch(line); m != nil {
			all, c = append(all, &complaint{details: m[2:], line: atoi(m[1])}), &complaint{}
		} else if m := locationPattern.FindStringSubmatch(line); m != nil {
			c.line, c.column = atoi(m[1]), atoi(m[2])
		} else if m := excerptPattern.FindStringSubmatch(line); m != nil {
			excerpt = m
		} else if m := marksPattern.FindStringSubmatch(line); m != nil && excerpt != nil {
			c.line, c.excerpt, c.marks, c.width = atoi(excerpt[1]), excerpt[2], utf8.RuneCountInString(m[1]), len(m[2])
			c.explain(m[3])
		} else if m := notePattern.FindStringSubmatch(line); m != nil {
			c.explain(m[1])
		}
	}
	return all
}

func (c *complaint) explain(detail string) {
	detail = strings.TrimSuffix(detail, ".")
	switch {
	case detail == "" || strings.HasPrefix(detail, "naga::"): // the name of one of its own types
	case len(c.details) == 1 && strings.HasPrefix(detail, c.details[0]):
		c.details[0] = detail
	default:
		c.details = append(c.details, detail)
	}
}

// columnIn prefers the marks to the heading's place, which in naga is often the whole function's.
// Both compilers change a line's indentation when they print it.
func (c *complaint) columnIn(line string) int {
	text := strings.TrimSpace(line)
	gutter, _, found := strings.Cut(c.excerpt, text)
	if indent, _, _ := strings.Cut(line, text); found && text != "" && c.marks >= utf8.RuneCountInString(gutter) {
		return utf8.RuneCountInString(indent) + c.marks - utf8.RuneCountInString(gutter) + 1
	}
	return max(c.column, 1)
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // too many digits give a number that is no line either
	return n
}
