package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/formc/formc/internal/must"
)

const root = "../../.."

func TestBothFormatsHaveFixedOrderTimesAndModes(t *testing.T) {
	files := tree{"formc": {[]byte("program"), 0o755}, "docs/é.md": {[]byte("page"), 0o644}, "LICENSE": {nil, 0o644}}
	const want = `top/LICENSE -rw-r--r-- 946684800 ""
top/docs/é.md -rw-r--r-- 946684800 "page"
top/formc -rwxr-xr-x 946684800 "program"
`
	line := func(name string, info fs.FileInfo, content io.Reader) string {
		return fmt.Sprintf("%s %v %d %q\n", name, info.Mode(), info.ModTime().Unix(), must.Get(io.ReadAll(content)))
	}
	var inTar, inZip string
	reader := tar.NewReader(must.Get(gzip.NewReader(bytes.NewReader(must.Get(tarball("top", files))))))
	for header, err := reader.Next(); err == nil; header, err = reader.Next() {
		inTar += line(header.Name, header.FileInfo(), reader)
	}
	packed := must.Get(zipped("top", files))
	for _, member := range must.Get(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))).File {
		inZip += line(member.Name, member.FileInfo(), must.Get(member.Open()))
	}
	if inTar != want || inZip != want {
		t.Errorf("the tarball has\n%sand the zip\n%s", inTar, inZip)
	}
}

func TestAFailedReleaseWritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for complaint, args := range map[string][]string{
		`"1.0" is no version`:       {"1.0", "linux/amd64"},
		`"plan9/386" is not one of`: {"v1.0.0", "linux/amd64", "plan9/386"},
		"LICENSE":                   {"v1.0.0", "linux/amd64"}, // this is not the repository
	} {
		if err := release(t.Context(), args[0], "dist", args[1:]); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%v: %v", args, err)
		}
	}
	if left := must.Get(os.ReadDir(".")); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
