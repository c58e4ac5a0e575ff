package toolchain

// The runtimes of the target lua.
var (
	Lua = &Tool{
		Name: "lua", Commands: []string{"lua5.4", "lua54", "lua"}, VersionArgs: []string{"-v"}, Minimum: "5.3", UnixOnly: true,
		Install: Install{Debian: "sudo apt install lua5.4", MacOS: "brew install lua", Windows: "use WSL, since Lua cannot read bytes from a pipe there"},
	}
	LuaJIT = &Tool{
		Name: "luajit", Commands: []string{"luajit"}, VersionArgs: []string{"-v"}, Minimum: "2.0", UnixOnly: true,
		Install: Install{Debian: "sudo apt install luajit", MacOS: "brew install luajit", Windows: Lua.Install.Windows},
	}
)
