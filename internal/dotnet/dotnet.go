// Package dotnet compiles C# with the .NET SDK's compiler, and runs it on .NET or on Mono.
//
// It starts the compiler itself. MSBuild would take seconds more, and leave servers behind.
// Start at [Runtime].
package dotnet

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/toolchain"
)

// sdkTool is the .NET SDK. Listing its versions is quick, where asking for one starts its whole command line.
var sdkTool = &toolchain.Tool{
	Name: "dotnet", Commands: []string{"dotnet"}, VersionArgs: []string{"--list-sdks"}, Pick: lastLine, Minimum: "8.0",
	Install: toolchain.Install{
		Debian:  "install the SDK from https://dot.net",
		MacOS:   "brew install dotnet",
		Windows: "winget install Microsoft.DotNet.SDK.9",
	},
}

var mono = &toolchain.Tool{
	Name: "mono", Commands: []string{"mono"}, VersionArgs: []string{"--version"}, Minimum: "6.8",
	Install: toolchain.Install{Debian: "sudo apt install mono-runtime", MacOS: "brew install mono", Windows: "winget install Mono.Mono"},
}

// Quiet is the environment in which .NET sends nothing, prints no welcome, and needs no ICU.
var Quiet = []string{
	"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1",
	"DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1",
	"DOTNET_EnableDiagnostics=0", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
}

// Thrifty spares a short-lived process the work that pays off only in a server.
var Thrifty = []string{"DOTNET_gcServer=0", "DOTNET_gcConcurrent=0", "DOTNET_GCgen0size=4000000", "DOTNET_TieredPGO=0"}

// Runtime is something that runs C#.
type Runtime struct {
	Tools   []*toolchain.Tool // the last one runs a program
	library func(sdk string) ([]string, error)
}

// The runtimes.
var (
	// Core is .NET. Programs for it see only .NET Standard 2.1, if the SDK carries that, as 8 and 9 do.
	Core = Runtime{[]*toolchain.Tool{sdkTool}, coreLibrary}
	// Mono is the runtime from which Unity's descends. Programs for it see its own class library.
	Mono = Runtime{[]*toolchain.Tool{sdkTool, mono}, monoLibrary}
)

const program = "program.dll"

const runtimeConfig = `{"runtimeOptions": {
	"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}, "rollForward": "LatestMajor",
	"configProperties": {"System.Globalization.Invariant": true}
}}`

// Build compiles the C# 9 among some files, or finds that in the cache, and gives the command line that runs it.
func (r Runtime) Build(ctx context.Context, files []emit.File, flags ...string) ([]string, error) {
	sdk, err := newestSDK()
	if err != nil {
		return nil, err
	}
	runner, err := r.Tools[len(r.Tools)-1].Find()
	if err != nil {
		return nil, err
	}
	library, err := r.library(sdk)
	if err != nil {
		return nil, err
	}
	args := slices.Concat([]string{"-out:" + program, "-recurse:*.cs", "-langversion:9", "-optimize+", "-nostdlib", "-utf8output"}, flags)
	for _, assembly := range library {
		args = append(args, `-reference:"`+assembly+`"`)
	}
	files = slices.Concat(files, []emit.File{
		{Path: "csc.rsp", Content: []byte(strings.Join(args, "\n"))}, {Path: "program.runtimeconfig.json", Content: []byte(runtimeConfig)},
	})
	dir, err := toolchain.Cached(toolchain.Recipe{Name: "csharp", Files: files, Tools: r.Tools}, func(dir string) error {
		return sdkTool.Run(ctx, dir, slices.Concat(Quiet, Thrifty), filepath.Join(sdk, "Roslyn", "bincore", "csc.dll"), "-nologo", "-noconfig", "@csc.rsp")
	})
	return []string{runner.Path, filepath.Join(dir, program)}, err
}

// newestSDK gives its folder. The list has lines such as "9.0.203 [/usr/lib/dotnet/sdk]", the oldest first.
func newestSDK() (string, error) {
	found, err := sdkTool.Find()
	if err != nil {
		return "", err
	}
	list, err := exec.Command(found.Path, sdkTool.VersionArgs...).Output()
	version, folder, _ := strings.Cut(strings.TrimSuffix(lastLine(string(list)), "]"), " [")
	return filepath.Join(folder, version), err
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func coreLibrary(sdk string) ([]string, error) {
	packs := filepath.Join(sdk, "..", "..", "packs")
	if standard, err := existing(filepath.Join(packs, "NETStandard.Library.Ref", "2.1.0", "ref", "netstandard2.1"), "netstandard.dll"); err == nil {
		return standard, nil
	}
	// Any version will do, since programs run on the newest.
	folders, _ := fs.Glob(os.DirFS(packs), "Microsoft.NETCore.App.Ref/*/ref/net*") // the pattern is sound
	if len(folders) == 0 {
		return nil, fmt.Errorf("the .NET SDK has no reference assemblies in %s", packs)
	}
	folder := filepath.Join(packs, folders[len(folders)-1])
	assemblies, _ := fs.Glob(os.DirFS(folder), "*.dll")
	return existing(folder, assemblies...)
}

func monoLibrary(string) ([]string, error) {
	found, err := mono.Find()
	if err != nil {
		return nil, err
	}
	path, err := filepath.EvalSymlinks(found.Path)
	if err != nil {
		return nil, err
	}
	return existing(filepath.Join(path, "..", "..", "lib", "mono", "4.5"), "mscorlib.dll", "System.dll", "System.Core.dll")
}

// existing gives the paths of files in a folder, or an error unless all are there.
func existing(folder string, names ...string) (paths []string, err error) {
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
		if _, err := os.Stat(paths[len(paths)-1]); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
