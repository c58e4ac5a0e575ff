package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)\b`)

// otherLicences are those that their names do not give away, by the package that brings them in, and their path in its module.
var otherLicences = map[string]map[string]string{
	"golang.org/x/image/font/gofont/goregular": {"go-fonts/LICENSE": "font/gofont/ttfs/README"},
	// Not every installation of Go has kept its own copy.
	"golang.org/x/term": {"go/LICENSE": "LICENSE", "go/PATENTS": "PATENTS"},
}

// unstated is the one module that was published with no licence file. Temporal's API imports its generated code into formc-cluster.
const unstated = "github.com/nexus-rpc/nexus-proto-annotations"

// addLicences adds those of each package that is linked, from its folder up to its module's.
func (t tree) addLicences(ctx context.Context, platform string) error {
	const format = "{{if and .Module (not .Module.Main)}}{{.ImportPath}}\t{{.Module.Path}}\t{{.Module.Dir}}{{end}}"
	list, err := goFor(ctx, platform, "list", "-deps", "-f", format, commands)
	for line := range strings.Lines(list) {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		err = errors.Join(err, t.addLicencesOf(fields[0], fields[1], fields[2]))
	}
	return err
}

func (t tree) addLicencesOf(pkg, module, dir string) (err error) {
	for name, source := range otherLicences[pkg] {
		err = errors.Join(err, t.add(path.Join("licenses", name), path.Join(dir, source), 0o644))
	}
	found := false
	for parent := pkg; strings.HasPrefix(parent, module); parent = path.Dir(parent) {
		folder := path.Join(dir, strings.TrimPrefix(parent, module))
		entries, failure := os.ReadDir(folder)
		err = errors.Join(err, failure)
		for _, entry := range entries {
			if licenceName.MatchString(entry.Name()) && !entry.IsDir() && path.Ext(entry.Name()) != ".go" {
				found, err = true, errors.Join(err, t.add(path.Join("licenses", parent, entry.Name()), path.Join(folder, entry.Name()), 0o644))
			}
		}
	}
	switch {
	case found:
	case module == unstated:
		t[path.Join("licenses", module, "NOTE")] = file{[]byte("This module is linked into formc-cluster. It comes with no licence file.\n"), 0o644}
	default:
		err = errors.Join(err, fmt.Errorf("%s has no licence in %s", pkg, dir))
	}
	return err
}
