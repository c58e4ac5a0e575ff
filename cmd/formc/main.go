// Command formc checks a Form, runs it, emits it to other languages, and shows
// that all of them behave alike. docs/cli.md describes its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/formc/formc/internal/blame"
	"github.com/formc/formc/internal/complete"
	"github.com/formc/formc/internal/outdir"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/terminal"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/work"
)

type commands struct {
	New     newCommand     `cmd:"" group:"write" help:"Start a game from a template."`
	Check   checkCommand   `cmd:"" group:"write" help:"Report every error in Forms."`
	Test    testCommand    `cmd:"" group:"write" help:"Run the test blocks of Forms."`
	Fmt     fmtCommand     `cmd:"" group:"write" help:"Put Forms into the standard layout."`
	Explain explainCommand `cmd:"" group:"write" help:"Say what the code of an error, a warning or a fault means."`
	Graph   graphCommand   `cmd:"" group:"write" help:"Draw a Form's charts and systems."`
	Import  importCommand  `cmd:"" group:"write" help:"Translate a VGDL game into a Form."`
	Lsp     lspCommand     `cmd:"" group:"write" help:"Serve an editor: errors as you type, completion, renaming and more."`

	Play   playCommand   `cmd:"" group:"play" help:"Play in a browser, with rewind and live editing."`
	Run    runCommand    `cmd:"" group:"play" help:"Play one game."`
	Render renderCommand `cmd:"" group:"play" help:"Draw a scene as a PNG, with no window."`
	Relay  relayCommand  `cmd:"" group:"play" help:"Serve matches that are played over a network."`
	Bot    botCommand    `cmd:"" group:"play" help:"Play in such a match, with no screen."`

	Replay  replayCommand  `cmd:"" group:"replay" help:"Play logs again, and check their hashes."`
	Log     logCommand     `cmd:"" group:"replay" help:"Look into logs."`
	Diff    diffCommand    `cmd:"" group:"replay" help:"Find where two logs, two snapshots or two versions of a Form first differ."`
	Migrate migrateCommand `cmd:"" group:"replay" help:"Carry a snapshot over to a Form with another layout."`

	Fuzz     fuzzCommand     `cmd:"" group:"prove" help:"Search at random for faults, soft-locks or a goal."`
	Verify   verifyCommand   `cmd:"" group:"prove" help:"Search every reachable state for a fault or a goal."`
	Conform  conformCommand  `cmd:"" group:"prove" help:"Play at random on several targets, and compare every tick."`
	Synctest synctestCommand `cmd:"" group:"prove" help:"Roll back and replay at every tick, and check that nothing changes."`
	Diverge  divergeCommand  `cmd:"" group:"prove" help:"Nudge a number, and time how long the difference takes to show."`
	Bench    benchCommand    `cmd:"" group:"prove" help:"Time a Form's ticks and systems, and saving, restoring and hashing its state."`

	Emit   emitCommand   `cmd:"" group:"ship" help:"Write a Form as a package in another language."`
	Export exportCommand `cmd:"" group:"ship" help:"Write scenes as glTF or USD."`

	Worker workerCommand `cmd:"" group:"cluster" help:"Take units of conform, fuzz, replay and diff from a cluster."`
	Attach attachCommand `cmd:"" group:"cluster" help:"Follow a campaign on a cluster, and print its report."`
	Cancel cancelCommand `cmd:"" group:"cluster" help:"End such a campaign."`
	Units  unitsCommand  `cmd:"" group:"cluster" hidden:""`

	Doctor     doctorCommand     `cmd:"" group:"setup" help:"Say which targets' tools are installed, and how to get the others."`
	Completion completionCommand `cmd:"" group:"setup" help:"Print the script with which a shell completes these commands."`
	Version    versionCommand    `cmd:"" group:"setup" help:"Print the version."`
}

// The exit statuses.
const (
	fine = iota
	finding
	misuse
	interrupted = 130
)

// status ends a command that has already said what went wrong.
type status int

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageError is a wrong flag or argument.
type usageError struct{ error }

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	context.AfterFunc(ctx, stop) // so that a second interrupt does not wait for the tidying up
	os.Exit(execute(ctx, terminal.Arguments(), os.Stdout, os.Stderr))
}

// grammar has only the command of a name, if there is one. A parser of them all takes longer to make than a small Form to check.
func grammar(name string) any {
	command, named := reflect.TypeFor[commands]().FieldByNameFunc(func(field string) bool { return strings.ToLower(field) == name })
	if !named {
		return &commands{}
	}
	return reflect.New(reflect.StructOf([]reflect.StructField{{Name: command.Name, Type: command.Type, Tag: command.Tag}})).Interface()
}

func newParser(stdout, stderr io.Writer) *kong.Kong { return parserOf(&commands{}, stdout, stderr) }

func parserOf(grammar any, stdout, stderr io.Writer) *kong.Kong {
	return kong.Must(grammar, kong.Name("formc"), kong.Writers(stdout, stderr), kong.PostBuild(addExamples),
		groups, kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Description("Write a game's rules once, and get the same game in every language."),
		kong.Vars{"targets": strings.Join(target.Names(target.All), ", "), "inputs": inputsHelp})
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := newConsole(stdout, stderr)
	if len(args) == 0 {
		listCommands(stderr)
		return misuse
	} else if args[0] == complete.Request {
		return c.conclude(completeLine(c, args[1:]))
	}
	if args = unaliased(args); len(args) == 1 && args[0] == "--help" {
		listCommands(stdout)
		return fine
	}
	command, err := parserOf(grammar(args[0]), stdout, stderr).Parse(args)
	if err != nil {
		c.note("formc: %v\nRun \"%s --help\" for usage.", err, commandOf(err))
		return misuse
	}
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run(c)
	if failure := c.flush(); failure != nil {
		err = failure
	}
	if ctx.Err() != nil && !errors.Is(err, status(fine)) { // a server is meant to end so
		return interrupted
	}
	return c.conclude(err)
}

func (c *console) conclude(err error) int {
	if err == nil {
		return fine
	}
	if s, reported := errors.AsType[status](err); reported {
		return int(s)
	}
	c.note("formc: %v", err)
	_, wrongUsage := errors.AsType[usageError](err)
	wrongUsage = wrongUsage || errors.Is(err, outdir.ErrInUse) || errors.Is(err, blame.ErrUsage) || errors.As(err, new(work.SetupError))
	if _, missingTool := errors.AsType[*toolchain.MissingError](err); wrongUsage || missingTool {
		return misuse
	}
	return finding
}

// failIf gives the status of a command that has reported its findings.
func failIf(found bool) error {
	if found {
		return status(finding)
	}
	return nil
}
