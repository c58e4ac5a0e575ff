// Package manualtest reads the README and the pages under docs/, for the tests that hold them to the product.
package manualtest

import (
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/formc/formc/internal/must"
)

// Page is one file of Markdown.
type Page struct {
	Path   string // from the repository's root, with forward slashes
	Prose  string // the text without its fenced blocks
	Blocks []Block
}

// Block is a fenced block.
type Block struct {
	Language string
	Text     string
	Line     int
	Lead     string // the prose since the block before, trimmed
}

// Pages reads the manual of the repository at root.
func Pages(root string) (pages []Page) {
	files := os.DirFS(root)
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md", "examples/*/*.md", "frozen/*.md"} {
		for _, path := range must.Get(fs.Glob(files, pattern)) {
			pages = append(pages, parse(path, string(must.Get(fs.ReadFile(files, path)))))
		}
	}
	return pages
}

// Name gives a file name for the page, such as engines-godot.
func (p Page) Name() string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(p.Path, "docs/"), ".md"), "/", "-")
}

var fenced = regexp.MustCompile("(?ms)^( *)```(\\w*)\n(.*?)^ *```$")

func parse(path, text string) Page {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	page, end := Page{Path: path, Prose: fenced.ReplaceAllString(text, "")}, 0
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		indent := "\n" + text[at[2]:at[3]]
		page.Blocks = append(page.Blocks, Block{
			Language: text[at[4]:at[5]],
			Text:     strings.ReplaceAll("\n"+text[at[6]:at[7]], indent, "\n")[1:],
			Line:     1 + strings.Count(text[:at[0]], "\n"),
			Lead:     strings.TrimSpace(text[end:at[0]]),
		})
		end = at[1]
	}
	return page
}

var named = regexp.MustCompile("(the\\s+end\\s+of\\s+)?`([\\w/.-]+\\.\\w+)`:$")

// File gives the file that the block belongs in, if its lead ends as in "Here is `a.form`:". After
// "the end of `a.form`:" the block is an addition to that file, and a diff is a change to it.
func (b Block) File() (name string, addition bool) {
	match := named.FindStringSubmatch(b.Lead)
	if match == nil || b.Language == "console" || b.Language == "sh" {
		return "", false
	}
	return match[2], match[1] != ""
}

// Commands gives the lines of a sh block, or those behind a prompt in any other, with their continuations joined.
func (b Block) Commands() (commands []string) {
	for line := range strings.Lines(strings.ReplaceAll(b.Text, "\\\n", " ")) {
		if command, prompted := strings.CutPrefix(line, "$ "); prompted || b.Language == "sh" {
			commands = append(commands, strings.TrimSpace(command))
		}
	}
	return commands
}

var span = regexp.MustCompile("`([^`\n]+)`")

// Commands gives all that the page offers as a command, in blocks and in its prose. Much of that is other code.
func (p Page) Commands() (commands []string) {
	for _, match := range span.FindAllStringSubmatch(p.Prose, -1) {
		commands = append(commands, match[1])
	}
	for _, block := range p.Blocks {
		commands = append(commands, block.Commands()...)
	}
	return commands
}

var word = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)

// Words splits a simple command as a shell would, up to a comment, a pipe or the like.
func Words(command string) (words []string) {
	for _, w := range word.FindAllString(command, -1) {
		if strings.ContainsAny(w[:1], "#|&>;") {
			break
		}
		words = append(words, strings.NewReplacer("'", "", `"`, "").Replace(w))
	}
	return words
}
