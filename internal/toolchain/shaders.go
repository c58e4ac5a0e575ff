package toolchain

import _ "embed"

//go:embed slangc.py
var slangcScript string

const (
	getNaga  = "cargo install --locked naga-cli"
	getSlang = "pip install slangpy, or put slangc from https://github.com/shader-slang/slang/releases on your PATH"
)

// The shader compilers.
var (
	Naga = &Tool{
		Name: "naga", Commands: []string{"naga"}, VersionArgs: []string{"--version"}, Minimum: "25.0",
		Install: Install{Debian: getNaga, MacOS: getNaga, Windows: getNaga},
	}
	Slang = &Tool{
		Name: "slang", Commands: []string{"slangc"}, VersionArgs: []string{"-v"}, Minimum: "2025.1",
		Install: Install{Debian: getSlang, MacOS: getSlang, Windows: getSlang},
		StandIn: slangcScript,
	}
)
