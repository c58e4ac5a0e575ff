package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

const (
	module   = "github.com/formc/formc"
	commands = "./cmd/..."
)

// file is a member of an archive.
type file struct {
	content []byte
	mode    fs.FileMode
}

// tree holds files by their paths.
type tree map[string]file

// contents gives all that is in a platform's archive.
func contents(ctx context.Context, version, platform string) (tree, error) {
	t := tree{}
	if err := errors.Join(t.addManual(), t.addLicences(ctx, platform)); err != nil {
		return nil, err
	}
	return t, t.addPrograms(ctx, version, platform)
}

func (t tree) add(name, source string, mode fs.FileMode) error {
	content, err := os.ReadFile(source)
	t[name] = file{content, mode}
	return err
}

// addManual leaves out the tests among the pages and the examples, and what building or viewing an example leaves there.
func (t tree) addManual() (err error) {
	for _, top := range []string{"LICENSE", "README.md", "docs", "examples"} {
		err = errors.Join(err, fs.WalkDir(os.DirFS("."), top, func(name string, entry fs.DirEntry, err error) error {
			switch base := path.Base(name); {
			case err != nil:
				return err
			case base == "testdata" || name == "examples/ggrs/target" || name == "examples/ggrs/fighter":
				return fs.SkipDir
			case entry.IsDir() || strings.HasPrefix(base, ".") || strings.HasSuffix(base, "_test.go") || name == "docs/docs.go":
				return nil
			}
			return t.add(name, name, 0o644)
		}))
	}
	return err
}

func (t tree) addPrograms(ctx context.Context, version, platform string) error {
	dir, err := os.MkdirTemp("", "formc-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears up what stays
	if _, err := goFor(ctx, platform, "build", "-ldflags=-s -w -X "+module+"/internal/work.release="+version, "-o", dir, commands); err != nil {
		return err
	}
	programs, err := os.ReadDir(dir)
	for _, program := range programs {
		err = errors.Join(err, t.add(program.Name(), path.Join(dir, program.Name()), 0o755))
	}
	return err
}

// environment overrules those of the user's settings that would change what is built.
func environment(platform string) []string {
	system, cpu, _ := strings.Cut(platform, "/")
	return slices.Concat(os.Environ(), []string{
		"GOOS=" + system, "GOARCH=" + cpu, "GOAMD64=v1", "GOARM64=v8.0", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false",
	})
}

// goFor gives what the go command prints.
func goFor(ctx context.Context, platform string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = environment(platform), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(output), nil
}
