package toolchain

var (
	getRust = Install{
		Debian:  "sudo apt install rustup && rustup default stable",
		MacOS:   "brew install rust",
		Windows: "winget install Rustlang.Rustup",
	}
	getNode = Install{
		Debian:  "sudo apt install nodejs npm",
		MacOS:   "brew install node",
		Windows: "winget install OpenJS.NodeJS.LTS",
	}
)

// The tools of the targets' languages.
var (
	Go = &Tool{
		Name: "go", Commands: []string{"go"}, VersionArgs: []string{"version"}, Minimum: "1.21",
		Install: Install{
			Debian:  "install it from https://go.dev/dl",
			MacOS:   "brew install go",
			Windows: "winget install GoLang.Go",
		},
	}
	Python = &Tool{
		Name: "python", Commands: []string{"python3", "python", "py"}, VersionArgs: []string{"--version"}, Minimum: "3.10",
		Install: Install{
			Debian:  "sudo apt install python3",
			MacOS:   "brew install python",
			Windows: "winget install Python.Python.3.13",
		},
	}
	Rustc = &Tool{Name: "rustc", Commands: []string{"rustc"}, VersionArgs: []string{"--version"}, Minimum: "1.84", Install: getRust}
	Cargo = &Tool{Name: "cargo", Commands: []string{"cargo"}, VersionArgs: []string{"--version"}, Minimum: "1.84", Install: getRust}
	Node  = &Tool{Name: "node", Commands: []string{"node"}, VersionArgs: []string{"--version"}, Minimum: "18", Install: getNode}
	NPM   = &Tool{Name: "npm", Commands: []string{"npm"}, VersionArgs: []string{"--version"}, Install: getNode}
)
