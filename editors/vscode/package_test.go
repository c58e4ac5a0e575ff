// Package vscode has the tests of the extension for VS Code.
package vscode

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
)

func TestThePackageIsComplete(t *testing.T) {
	f := formtest.NewFolder(t, "Node")
	here := must.Get(os.Getwd())
	f.Exec("npm", "--prefix", here, "run", "package", "--", "--out", f.Path("formc.vsix"))
	archive := must.Get(zip.OpenReader(f.Path("formc.vsix")))
	must.Do(os.CopyFS(f.Dir, archive))
	must.Do(archive.Close())

	var manifest struct {
		Contributes struct {
			Languages, Grammars, Snippets []struct{ Path, Configuration string }
		}
	}
	must.Do(json.Unmarshal([]byte(f.Read("extension/package.json")), &manifest))
	c := manifest.Contributes
	for packed, source := range map[string]string{
		c.Languages[0].Configuration: "language-configuration.json", c.Grammars[0].Path: "form.tmLanguage.json", c.Snippets[0].Path: "snippets.json",
		"LICENSE.txt": "../../LICENSE", "node_modules/vscode-languageclient/License.txt": "node_modules/vscode-languageclient/License.txt",
	} {
		if f.Read("extension/"+packed) != must.Read(source) {
			t.Errorf("%s is not %s", packed, source)
		}
	}

	// Activating loads every module, so none can be missing.
	missing := f.Path("no formc")
	for trust, want := range map[string]string{
		"trusted":   `"` + missing + `" was not found, so Forms are not checked. Put formc on PATH, or set formc.path.`,
		"untrusted": "",
	} {
		if got := f.Exec("node", filepath.Join(here, "testdata", "activate.js"), f.Path("extension"), missing, trust); strings.TrimSpace(got) != want {
			t.Errorf("in a workspace that is %s it says %q", trust, got)
		}
	}
}
