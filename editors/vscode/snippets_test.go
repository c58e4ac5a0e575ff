package vscode

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
)

func TestEachSnippetIsSoundAsItStands(t *testing.T) {
	var snippets map[string]struct{ Body []string }
	must.Do(json.Unmarshal([]byte(must.Read("snippets.json")), &snippets))
	for _, snippet := range snippets {
		text := strings.Join(snippet.Body, "\n")
		for _, placeholder := range regexp.MustCompile(`\$\{(\d):([^}]*)\}`).FindAllStringSubmatch(text, -1) {
			text = strings.NewReplacer(placeholder[0], placeholder[2], "$"+placeholder[1], placeholder[2]).Replace(text)
		}
		formtest.Source(t, "form Snippet\n"+text)
	}
}
