// Package emit holds what all emitters share. Each target has a package below
// this one, whose Emit takes a checked Form and gives the files of a package in
// that target's language. In one release, the same Form always gives the same bytes.
package emit

import (
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/internal/task"
)

// File is one file of an emitted package.
type File struct {
	Path    string // relative, with forward slashes
	Content []byte
}

// Options adjusts an emitter. Each field does what the flag of formc emit with its name does,
// and an emitter ignores those of other targets. The zero value suits them all.
type Options struct {
	// Panel gives a web page the panel of `formc play`, and with it the Form's source.
	Panel bool
	// Relay lets a web page play in matches on the relay at that address, such as wss://relay.example.com.
	Relay string
	// Godot3 makes a Godot project one for Godot 3.2 and the later 3s, and not for Godot 4.
	Godot3 bool

	hiddenOptions //nolint:unused // hidden.Of reaches it
}

type hiddenOptions = hidden.Fields[struct { //nolint:unused // only as that field
	Harness bool // see internal/harness
	Task    task.Task
}]
