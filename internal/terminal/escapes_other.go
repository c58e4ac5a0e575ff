//go:build !windows

package terminal

import "os"

func obeyEscapes(*os.File) bool { return true }
