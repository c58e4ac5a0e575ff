package work

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/formc/formc/internal/toolchain"
)

const (
	clusterProgram = "formc-cluster"
	clusterPackage = "github.com/formc/formc/cmd/" + clusterProgram
)

var errNoCluster = errors.New(clusterProgram + ` talks to Temporal, and is neither beside formc nor on PATH; to get it: "go install ./cmd/..." in formc's repository`)

// findCluster looks beside this program and on the search path, and else builds it into the cache.
func findCluster(ctx context.Context, address string, note func(string)) (string, error) {
	self, _ := os.Executable()            // without it, the name is looked up twice
	self, _ = filepath.EvalSymlinks(self) // macOS gives the link through which it was started
	for _, name := range []string{filepath.Join(filepath.Dir(self), clusterProgram), clusterProgram} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	cache, err := toolchain.CacheDir()
	if err != nil {
		return "", errNoCluster
	}
	bin := filepath.Join(cache, "bin", Version())
	dir, pkg := clusterSource(ctx)
	path, absent := exec.LookPath(filepath.Join(bin, clusterProgram))
	if absent == nil && (pkg == "" || dir == "") { // only a folder's source can have changed
		return path, nil
	} else if absent != nil {
		if err := probe(ctx, address); err != nil {
			return "", err
		} else if pkg == "" {
			return "", errNoCluster
		}
		note("building " + clusterProgram + ", which takes a minute or two the first time")
	}
	if err := toolchain.Go.Run(ctx, dir, []string{"GOBIN=" + bin}, "install", pkg); err != nil {
		return "", errors.Join(errNoCluster, err)
	}
	return exec.LookPath(filepath.Join(bin, clusterProgram))
}

// clusterSource gives the package to install and the folder to do that in, or "" for either if there is none.
func clusterSource(ctx context.Context) (dir, pkg string) {
	_, file, _, _ := runtime.Caller(0) // which is no path if formc was built with -trimpath
	for _, dir := range []string{filepath.Dir(file), "."} {
		if toolchain.Go.Run(ctx, dir, []string{"GOPROXY=off"}, "list", "-find", clusterPackage) == nil {
			return dir, clusterPackage
		}
	}
	if version := Version(); version != unversioned && !strings.HasSuffix(version, "+dirty") {
		return "", clusterPackage + "@" + version
	}
	return "", ""
}

// probe spares a build that would only find that the server is not there.
func probe(ctx context.Context, address string) error {
	if _, _, err := net.SplitHostPort(address); err != nil { // it is left to Temporal's settings, or to gRPC's own names
		return nil
	}
	connection, err := (&net.Dialer{Timeout: 8 * time.Second}).DialContext(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("cannot reach Temporal at %s: %w", address, err)
	}
	return connection.Close()
}
