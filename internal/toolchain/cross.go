package toolchain

import (
	"os"
	"os/exec"
	"strings"
)

// The platforms, besides this one, for which formc has rustc compile. Neither
// needs a C toolchain: Rust brings the linker, and musl for ARM64.
const (
	Wasm32 = "wasm32-unknown-unknown"
	ARM64  = "aarch64-unknown-linux-musl"
)

const noQEMU = "it runs only on Linux, so use a container or a virtual machine"

// The tools that build for other processors, and run the result.
var (
	RustcWasm32 = rustcFor(Wasm32)
	RustcARM64  = rustcFor(ARM64)
	QEMU        = &Tool{
		Name: "qemu-aarch64", Commands: []string{"qemu-aarch64", "qemu-aarch64-static"}, VersionArgs: []string{"--version"},
		Install: Install{Debian: "sudo apt install qemu-user", MacOS: noQEMU, Windows: noQEMU},
	}
)

// rustcFor is a rustc that has the standard library of a platform.
func rustcFor(platform string) *Tool {
	tool, get := *Rustc, "install Rust with rustup, and run rustup target add "+platform
	tool.Name, tool.Install = "rustc for "+platform, Install{get, get, get}
	tool.Complete = func(path string) bool {
		cmd := exec.Command(path, "--print=target-libdir", "--target="+platform)
		cmd.Dir = os.TempDir() // as for its version
		folder, err := cmd.Output()
		if err == nil {
			_, err = os.Stat(strings.TrimSpace(string(folder)))
		}
		return err == nil
	}
	return &tool
}
