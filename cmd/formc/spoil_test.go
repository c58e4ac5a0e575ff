package main

import (
	"os"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"
)

// spoil gives a script's command that takes a file and the number of a byte in it.
func spoil(change func(content []byte, at int) []byte) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		at, err := strconv.Atoi(args[1])
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), change([]byte(ts.ReadFile(args[0])), at), 0o666))
	}
}

var (
	cut  = spoil(func(content []byte, at int) []byte { return content[:at] })
	flip = spoil(func(content []byte, at int) []byte { content[at] ^= 1; return content })
)
