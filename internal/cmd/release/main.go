// Command release builds formc's archives, and a file of their checksums. The same sources, version
// and Go toolchain give the same bytes. It runs in the repository's root, through scripts/release.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/mod/semver"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/work"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	// This program's own version is the one that `go install` would give formc: the commit's tag, or else its time and hash.
	version := flag.String("version", work.Version(), "the `version` that the programs tell")
	dir := flag.String("o", "dist", "the `folder` to write to")
	flag.Parse()
	chosen := platforms
	if flag.NArg() > 0 {
		chosen = slices.Compact(slices.Sorted(slices.Values(flag.Args())))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := release(ctx, *version, *dir, chosen)
	if stop(); err != nil {
		log.Fatal("release: ", err)
	}
}

// release writes to the folder only when all is built.
func release(ctx context.Context, version, dir string, chosen []string) error {
	if !semver.IsValid(version) {
		return fmt.Errorf("%q is no version: give one such as -version v1.0.0", version)
	}
	for _, platform := range chosen {
		if !slices.Contains(platforms, platform) {
			return fmt.Errorf("%q is not one of %s", platform, strings.Join(platforms, ", "))
		}
	}
	var archives []emit.File
	var sums []byte
	for _, platform := range chosen {
		log.Printf("building %s for %s", version, platform)
		archive, err := archiveFor(ctx, version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		archives, sums = append(archives, archive), fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Content), archive.Path)
	}
	if err := outdir.Write(dir, append(archives, emit.File{Path: "SHA256SUMS", Content: sums})); err != nil {
		return err
	}
	log.Printf("wrote to %s:\n%s", dir, sums)
	return nil
}

func archiveFor(ctx context.Context, version, platform string) (emit.File, error) {
	name := "formc-" + version + "-" + strings.ReplaceAll(platform, "/", "-")
	files, err := contents(ctx, version, platform)
	if err != nil {
		return emit.File{}, err
	}
	pack, extension := tarball, ".tar.gz"
	if strings.HasPrefix(platform, "windows/") {
		pack, extension = zipped, ".zip"
	}
	content, err := pack(name, files)
	return emit.File{Path: name + extension, Content: content}, err
}
