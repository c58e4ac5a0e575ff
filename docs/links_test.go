package docs_test

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/manual/manualtest"
)

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	code        = regexp.MustCompile("`[^`\n]+`")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors gives the page's own path, and that of each heading as GitHub spells it.
func anchors(page manualtest.Page) []string {
	all, seen := []string{page.Path}, map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(page.Prose, -1) {
		anchor := page.Path + "#" + strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprint(anchor, "-", seen[anchor]-1)
		}
		all = append(all, anchor)
	}
	return all
}

func TestLinksLeadSomewhereAndToEveryPage(t *testing.T) {
	known, linked := map[string]bool{}, map[string]bool{"README.md": true}
	for _, page := range pages {
		for _, anchor := range anchors(page) {
			known[anchor] = true
		}
	}
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(page.Prose, ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, anchored := strings.Cut(match[1], "#")
			target := page.Path
			if file != "" {
				target = path.Join(path.Dir(page.Path), file)
				linked[target] = true
			}
			if _, err := os.Stat("../" + target); err != nil || anchored && !known[target+"#"+anchor] {
				t.Errorf("%s: %s leads nowhere", page.Path, match[1])
			}
		}
	}
	for _, page := range pages {
		if !linked[page.Path] {
			t.Errorf("no page links to %s", page.Path)
		}
	}
}
