package runner

import (
	"context"
	_ "embed"
	"os"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/toolchain"
)

//go:embed drivers/wasm32.rs
var rustWasmDriver []byte

// RustWasm compiles Rust crates that were emitted with Options.Harness to one
// Wasm module, which has no imports and the exports of drivers/wasm32.rs.
func RustWasm(ctx context.Context, packages [][]emit.File, optimized bool) ([]byte, error) {
	const stack = "-Clink-arg=-zstack-size=16777216" // enough for the longest chain of calls
	use := comparing
	if optimized {
		use = shipping
	}
	path, err := compileRust(ctx, packages, use, rustWasmDriver, "harness.wasm", "--target="+toolchain.Wasm32, "--crate-type=cdylib", stack)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
