package docs_test

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
)

func TestEveryGameHasASmallPicture(t *testing.T) {
	page, err := os.ReadFile("gallery.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range slices.Concat(formtest.Games(t), formtest.Large(t)) {
		picture := "gallery/" + strings.TrimSuffix(filepath.Base(game), ".form") + ".png"
		for _, link := range []string{picture, filepath.ToSlash(game)} {
			if !bytes.Contains(page, []byte("("+link+")")) {
				t.Errorf("the page has no link to %s", link)
			}
		}
		content, _ := os.ReadFile(picture) // a missing one is no PNG
		if _, err := png.DecodeConfig(bytes.NewReader(content)); err != nil || len(content) > 100_000 {
			t.Errorf("%s has %d bytes: %v", picture, len(content), err)
		}
	}
}
