// Package terminal makes up for what the consoles and shells of Windows leave to each program.
package terminal

import (
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/term"
)

// Arguments gives the program's arguments, with wildcards expanded as a Unix shell would have.
func Arguments() []string {
	if runtime.GOOS == "windows" {
		return expand(os.Args[1:])
	}
	return os.Args[1:]
}

// expand keeps an argument that matches no file.
func expand(args []string) (expanded []string) {
	for _, arg := range args {
		matches, _ := filepath.Glob(arg) // what is no pattern has none
		if _, err := os.Lstat(arg); err == nil || matches == nil {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// Prepare reports whether a file is a terminal that obeys escape sequences, and if need be has it do so.
func Prepare(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && obeyEscapes(file)
}
