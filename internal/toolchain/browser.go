package toolchain

// Chromium draws for `render` and `conform --pixels`. Chrome and Edge will do as well.
var Chromium = &Tool{
	Name: "chromium", VersionArgs: []string{"--version"}, Minimum: "121.0", UnixOnly: true,
	Commands: []string{
		"chromium", "chromium-browser", "google-chrome", "microsoft-edge",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
	},
	Install: Install{
		Debian:  "sudo apt install chromium",
		MacOS:   "brew install --cask google-chrome",
		Windows: "use WSL, since formc drives it only on Linux and macOS",
	},
}
