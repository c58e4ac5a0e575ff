//go:build emitted

package main

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/bench/measure"
	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/csharp"
	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/dotnet"
)

var onMono = flag.Bool("mono", false, "time both versions in C# on Mono, and not on .NET")

// runCSharp times the emitted C# beside hand-written C#, with the runtime's usual settings.
func runCSharp() error {
	form, _ := checker.CheckFile("bounce.form") // run has loaded it
	files, err := csharp.Emit(form, emit.Options{})
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(f emit.File) bool { return !strings.HasPrefix(f.Path, "Runtime/") })
	for _, name := range []string{"Worker.cs", "Balls.cs"} {
		content, err := os.ReadFile(filepath.Join("csharp", name))
		if err != nil {
			return err
		}
		files = append(files, emit.File{Path: name, Content: content})
	}
	runtime, where := dotnet.Core, "on .NET"
	if *onMono {
		runtime, where = dotnet.Mono, "on Mono"
	}
	command, err := runtime.Build(context.Background(), files, "-warnaserror")
	if err != nil {
		return err
	}
	worker, err := measure.Start(command[0], command[1:]...)
	if err != nil {
		return err
	}
	return besideHandwritten("C#", where, worker)
}
