package main

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// groups has the headings of the commands and of the flags.
var groups = kong.Groups{
	"write": "Write a game:", "play": "Play it:", "replay": "Logs and saved games:", "prove": "Find bugs, and measure:",
	"ship": "Ship it:", "cluster": "On a cluster:", "setup": "Set up:",
}

// unaliased spells "help COMMAND" and "--version" as the parser knows them.
func unaliased(args []string) []string {
	switch args[0] {
	case "help":
		return slices.Concat(args[1:], []string{"--help"})
	case "--version":
		return slices.Concat([]string{"version"}, args[1:])
	}
	return args
}

// listCommands prints the help of formc itself.
func listCommands(to io.Writer) {
	parser := parserOf(reflect.New(withoutFlags(reflect.TypeFor[commands]())).Interface(), to, to)
	parser.Exit = func(int) {}
	_, _ = parser.Parse([]string{"--help"}) // which prints the help, and then misses a command
}

// withoutFlags leaves a grammar only its commands, since the flags are most of a parser's cost.
func withoutFlags(grammar reflect.Type) reflect.Type {
	var fields []reflect.StructField
	for field := range grammar.Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand {
			fields = append(fields, reflect.StructField{Name: field.Name, Type: withoutFlags(field.Type), Tag: field.Tag})
		}
	}
	return reflect.StructOf(fields)
}

// commandOf gives the command whose help answers a mistake in the arguments.
func commandOf(err error) string {
	if mistake, ok := errors.AsType[*kong.ParseError](err); ok && mistake.Context != nil && mistake.Context.Selected() != nil {
		return strings.TrimSpace(mistake.Context.Selected().FullPath())
	}
	return "formc"
}

// examples has the arguments of an example for each command.
var examples = map[string]string{
	"new":        "pong --template versus",
	"check":      "pong.form",
	"fmt":        "--check .",
	"explain":    "unbounded-loop",
	"lsp":        "--stdio",
	"emit":       "pong.form --target rust -o pong-rules",
	"run":        "pong.form --inputs random --ticks 600 --record match.log",
	"play":       "pong.form --host",
	"conform":    "pong.form --targets go,rust --ticks 10000",
	"test":       "pong.form --target all",
	"replay":     "pong.form match.log --to 300 --state",
	"log":        "info match.log",
	"log show":   "match.log",
	"log info":   "match.log",
	"diff":       "old.form new.form match.log",
	"migrate":    "old.form new.form saved.snap -o saved.snap --rename points=score",
	"fuzz":       "pong.form --seconds 60",
	"verify":     `maze.form --depth 40 --goal "Won"`,
	"diverge":    "pong.form --field ball.y --tick 100 -o plot.svg",
	"bench":      "pong.form",
	"graph":      "pong.form",
	"render":     "pong.form --tick 120 -o frame.png",
	"export":     "pong.form --format gltf -o scene.gltf",
	"import":     "aliens.txt -o aliens.form",
	"relay":      "pong.form --page",
	"bot":        "pong.form --join ws://127.0.0.1:7650/match/final",
	"synctest":   "pong.form --target rust",
	"worker":     "--temporal 127.0.0.1:7233",
	"attach":     "ID --temporal 127.0.0.1:7233",
	"cancel":     "ID --temporal 127.0.0.1:7233",
	"doctor":     "",
	"completion": "bash",
	"version":    "",
}

// addExamples puts those into the commands' help.
func addExamples(parser *kong.Kong) error {
	var add func(*kong.Node)
	add = func(node *kong.Node) {
		for _, command := range node.Children {
			command.Detail = "For example:\n\n\tformc " + command.Path() + " " + examples[command.Path()]
			add(command)
		}
	}
	add(parser.Model.Node)
	return nil
}
