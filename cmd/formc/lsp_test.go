package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
)

// Neovim gets the configuration that the manual gives.
func TestEditors(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the Neovim of scripts/install-tools")
	}
	params := scripts(t, "testdata/editors")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		configuration := formtest.Blocks(must.Read("../../docs/editors.md"), "lua")[0]
		return errors.Join(setup(env), os.WriteFile(filepath.Join(env.WorkDir, "init.lua"), []byte(configuration), 0o666))
	}
	testscript.Run(t, params)
}
