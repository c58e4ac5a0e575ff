package outdir

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/formc/formc/emit"
)

const (
	manifestName   = ".formc-files"
	manifestHeader = "# The files that formc emit wrote here, which it may replace or remove.\n"
)

var errNotRegular = errors.New("will not overwrite what is not a plain file")

// manifest maps the path of each file that was written to the digest of its content.
type manifest map[string]string

func manifestOf(files []emit.File) emit.File {
	content := []byte(manifestHeader)
	for _, file := range files {
		content = fmt.Appendf(content, "%s  %s\n", sumOf(file.Content), file.Path)
	}
	return emit.File{Path: manifestName, Content: content}
}

func readManifest(root *os.Root) (manifest, error) {
	content, err := readPlain(root, manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	lines, ours := strings.CutPrefix(string(withUnixLines(content)), manifestHeader)
	if err != nil || !ours {
		return nil, errors.Join(refusal(root, manifestName, false), err)
	}
	m := manifest{}
	for line := range strings.SplitSeq(lines, "\n") {
		if sum, name, ok := strings.Cut(line, "  "); ok && fs.ValidPath(name) {
			m[name] = sum
		}
	}
	return m, nil
}

func readPlain(root *os.Root, name string) ([]byte, error) {
	info, err := root.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return root.ReadFile(name)
}

func sumOfFile(root *os.Root, name string) (string, error) {
	content, err := readPlain(root, name)
	return sumOf(content), err
}

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(withUnixLines(content))) }

// withUnixLines undoes what a checkout on Windows does to text, which is not an edit.
func withUnixLines(content []byte) []byte {
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return content
	}
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}
