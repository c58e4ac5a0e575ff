package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/emit"
)

// NodePackages gives a folder whose node_modules holds the packages, which map
// names to exact versions. Only the first use needs npm and the network.
func NodePackages(ctx context.Context, packages map[string]string) (string, error) {
	manifest, err := json.Marshal(map[string]any{"private": true, "dependencies": packages})
	if err != nil {
		return "", err
	}
	recipe := Recipe{Name: "npm", Files: []emit.File{{Path: "package.json", Content: manifest}}}
	return Cached(recipe, func(dir string) error {
		err := NPM.Run(ctx, dir, nil, "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
		if err != nil {
			return fmt.Errorf("installing %s: %w", strings.Join(slices.Sorted(maps.Keys(packages)), ", "), err)
		}
		return nil
	})
}
