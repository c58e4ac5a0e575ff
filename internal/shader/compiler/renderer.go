package compiler

import (
	"context"
	"os"
	"path/filepath"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/shader"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/toolchain"
)

// ForRenderer gives a shader as WGSL, wrapped by [shader.Wrap]. Only Slang needs a compiler, and
// what that wrote is cached. The errors are those of [Compile].
func ForRenderer(ctx context.Context, source *syntax.Source) (string, error) {
	j, err := newJob(ctx, source)
	if err != nil {
		return "", err
	}
	wgsl := source
	if j.language == shader.Slang {
		if wgsl, err = j.cachedWGSL(); err != nil {
			return "", err
		}
	}
	wrapped, failure := shader.Wrap(wgsl)
	if failure != nil {
		return "", j.refusal(j.module.Entries[0].Span, failure.Message, failure.Hint)
	}
	return wrapped, nil
}

func (j *job) cachedWGSL() (*syntax.Source, error) {
	recipe := toolchain.Recipe{
		Name: "slang", Files: []emit.File{{Path: slangFile, Content: []byte(j.source.Text)}}, Tools: []*toolchain.Tool{toolchain.Slang},
	}
	dir, err := toolchain.Cached(recipe, func(dir string) (err error) {
		j.dir = dir
		_, _, err = j.toWGSL()
		return err
	})
	if err != nil {
		return nil, err
	}
	wgsl, err := os.ReadFile(filepath.Join(dir, wgslFile))
	return syntax.NewSource(wgslFile, wgsl, 0), err
}
