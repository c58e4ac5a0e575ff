// Package formc runs Forms inside a Go program.
//
// A Form is a game's rules as one checked state machine. [Load] checks one and
// compiles it to WebAssembly and on to machine code, in process and with no
// other tool. [Form.New] then makes any number of independent games, each of
// which reaches the same [Game.Hash] at every tick as the Form does on every
// other target.
//
// # Values
//
// State goes by the Form's own names, and in the shapes of formc's JSON. What
// you read is a [Value]. What you give, a setup, inputs or an event's
// arguments, is anything that [encoding/json] marshals to the right shape: a
// map[string]any, or a struct of yours whose json tags are the Form's names.
// Fields that you leave out have their defaults, and a fixed is rounded to the
// nearest 1/65536.
//
// # Faults and errors
//
// A [Fault] is a bug in the rules, such as an overflow, and ends the run. It is
// a value and not an error. An error means that a call was refused, and has
// changed nothing.
//
// To build a Form into your program with types of its own, and no dependency on
// this package, use formc emit --target go.
package formc
