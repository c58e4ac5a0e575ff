package toolchain

import (
	"errors"
	"strings"
	"testing"
)

func TestARustcWithoutAPlatformsLibraryIsMissing(t *testing.T) {
	if testing.Short() {
		t.Skip("needs rustc")
	}
	if _, err := RustcWasm32.Find(); err != nil {
		t.Error(err)
	}
	const unshipped = "m68k-unknown-linux-gnu" // rustc knows it, and rustup has no library for it
	_, err := rustcFor(unshipped).Find()
	if missing := new(*MissingError); !errors.As(err, missing) || !strings.Contains(err.Error(), "rustup target add "+unshipped) {
		t.Errorf("got %v", err)
	}
}
