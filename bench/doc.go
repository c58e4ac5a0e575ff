// Package bench times emitted Go: a tick beside hand-written Go, and a large
// scene, which the folder rust times in Rust. Start it with ./run, or with
// ./check for the tests alone. Both emit the packages that the files with the
// build tag "emitted" need.
package bench
