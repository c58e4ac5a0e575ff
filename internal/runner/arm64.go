package runner

import (
	"context"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/toolchain"
)

// The targets that are built for Linux on ARM64, and run under qemu-user.
var (
	GoARM64 = emulated(Go, toolchain.Go, func(ctx context.Context, packages [][]emit.File) (string, error) {
		return compileGo(ctx, packages, "driver", "GOOS=linux", "GOARCH=arm64")
	})
	RustARM64 = emulated(Rust, toolchain.RustcARM64, func(ctx context.Context, packages [][]emit.File) (string, error) {
		return compileRust(ctx, packages, emulating, rustDriver, "harness", "--target="+toolchain.ARM64, "-Clinker=rust-lld")
	})
	CARM64 = emulated(C, toolchain.CCARM64, func(ctx context.Context, packages [][]emit.File) (string, error) {
		return compileC(ctx, toolchain.CCARM64, packages, emulating, "harness", "-static")
	})
)

// emulated puts that word in the target's name, so that no report can leave it out.
func emulated(native *Target, compiler *toolchain.Tool, compile func(context.Context, [][]emit.File) (string, error)) *Target {
	build := func(ctx context.Context, packages [][]emit.File) (Command, error) {
		qemu, err := toolchain.QEMU.Find()
		if err != nil {
			return Command{}, err
		}
		program, err := compile(ctx, packages)
		return Command{Path: qemu.Path, Args: []string{program}}, err
	}
	return &Target{Name: native.Name + "-arm64-emulated", Emit: native.Emit, Tools: []*toolchain.Tool{compiler, toolchain.QEMU}, Build: build}
}
