package formc

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/checker"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/vgdl"
	"github.com/formc/formc/ir"
)

// Form is a checked and compiled Form. It is safe for concurrent use.
type Form struct {
	rules    *ir.Form
	module   *engine.Module
	warnings []checker.Diagnostic
}

// CheckError says why the checker refused a Form.
type CheckError struct {
	// Diagnostics are all the errors, and any warnings.
	Diagnostics []checker.Diagnostic
}

// Error gives each error on a line, as file:line:col: error[code]: message.
func (e *CheckError) Error() string {
	var lines []string
	for _, d := range e.Diagnostics {
		if d.Severity == checker.Error {
			lines = append(lines, d.String())
		}
	}
	return strings.Join(lines, "\n")
}

// Load loads the Form in a file, or imports the VGDL game in one whose name ends
// in .txt or .vgdl. If the file is not there, the error is [fs.ErrNotExist] for
// [errors.Is]. If the checker refuses it, the error is a [*CheckError].
func Load(path string) (*Form, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return compile(vgdl.CheckFile(path))
}

// LoadFS is like [Load], and takes the Form and all that it imports from fsys,
// such as an [embed.FS].
func LoadFS(fsys fs.FS, path string) (*Form, error) {
	read := func(path string) ([]byte, error) { return fs.ReadFile(fsys, filepath.ToSlash(path)) }
	source, err := read(path)
	if err != nil {
		return nil, err
	}
	if vgdl.IsGame(path) {
		return compile(vgdl.Check(path, vgdl.Options{Files: fsys}))
	}
	return compile(checker.Check(path, source, read))
}

// LoadSource is like [Load] for the text of a Form, which can read no other
// file. Diagnostics and faults give name as its file.
func LoadSource(name, source string) (*Form, error) {
	return compile(checker.Check(name, []byte(source), func(string) ([]byte, error) { return nil, fs.ErrNotExist }))
}

func compile(rules *ir.Form, diagnostics []checker.Diagnostic) (*Form, error) {
	if rules == nil {
		return nil, &CheckError{diagnostics}
	}
	module, err := engine.Compile(rules)
	if err != nil {
		return nil, err
	}
	return &Form{rules: rules, module: module, warnings: diagnostics}, nil
}

// Name gives the name that the Form declares.
func (f *Form) Name() string { return f.rules.Name }

// Rate gives the number of ticks in a second.
func (f *Form) Rate() int { return f.rules.Rate }

// Players gives the number of players.
func (f *Form) Players() int { return f.rules.Players }

// Rules gives the Form as the checker has built it: its variables, kinds and
// types, and its fingerprints. An emitter takes it. It must not be changed.
func (f *Form) Rules() *ir.Form { return f.rules }

// Warnings gives the checker's warnings.
func (f *Form) Warnings() []checker.Diagnostic { return slices.Clone(f.warnings) }
