// Package bench times emitted Go beside hand-written Go. Start it with ./run,
// which emits the package that the files with the build tag "emitted" need.
package bench
