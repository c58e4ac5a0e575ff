package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/formc/formc/internal/ledger"
)

func TestFrozenCommandLine(t *testing.T) {
	var lines []string
	for _, command := range newParser(io.Discard, io.Discard).Model.Leaves(true) {
		name := "formc " + command.Path()
		lines = append(lines, name)
		for _, argument := range command.Positional {
			lines = append(lines, factsOf(fmt.Sprintf("%s, argument %d", name, argument.Position+1), argument)...)
		}
		for _, flag := range command.Flags {
			for _, spelling := range append([]string{flag.Name}, flag.Aliases...) {
				lines = append(lines, factsOf(name+" --"+spelling, flag.Value)...)
			}
			if flag.Short != 0 {
				lines = append(lines, fmt.Sprintf("%s -%c: is --%s", name, flag.Short, flag.Name))
			}
		}
	}
	ledger.Hold(t, "../../frozen/command-line.txt", lines)
}

// statedDefault finds a default that is not the parser's, since it depends on other flags.
var statedDefault = regexp.MustCompile(`The default is (\S+)[.,](?: |$)`)

// factsOf gives what a caller can rely on in a flag or an argument.
func factsOf(name string, v *kong.Value) (lines []string) {
	add := func(holds bool, fact string) {
		if holds {
			lines = append(lines, name+": "+fact)
		}
	}
	add(v.IsBool(), "is a switch")
	add(!v.IsBool(), "takes a value")
	add(!v.IsBool() && !v.Required, "may be left out")
	add(v.IsCumulative(), "may be repeated")
	add(v.HasDefault, "is "+v.Default+" by default")
	if stated := statedDefault.FindStringSubmatch(v.Help); stated != nil && !v.HasDefault {
		add(true, "is "+stated[1]+" by default")
	}
	for _, choice := range v.EnumSlice() {
		add(choice != "", "may be "+choice)
	}
	for _, variable := range v.Tag.Envs {
		add(true, "comes from $"+variable)
	}
	return lines
}

func TestFrozenCommands(t *testing.T) {
	if testing.Short() {
		t.Skip("they take seconds")
	}
	params := scripts(t, "../../frozen/commands")
	usual := params.Setup
	params.Setup = func(env *testscript.Env) error {
		if err := usual(env); err != nil {
			return err
		}
		return os.CopyFS(env.WorkDir, os.DirFS("../../frozen/formats"))
	}
	params.Cmds["holds"] = holds
	testscript.Run(t, params)
}

// holds GOT WANT checks that a file has the JSON of another, with perhaps more keys. "*" stands for any text, and "#" for any number.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	var got, want any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &got))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &want))
	if !covers(got, want) {
		ts.Fatalf("%s does not hold all of %s:\n%s", args[0], args[1], ts.ReadFile(args[0]))
	}
}

func covers(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, isObject := got.(map[string]any)
		for key, value := range want {
			if member, has := object[key]; !has || !covers(member, value) {
				return false
			}
		}
		return isObject
	case []any:
		list, isList := got.([]any)
		return isList && slices.EqualFunc(list, want, covers)
	}
	kind := reflect.ValueOf(got).Kind()
	return got == want || want == "*" && kind == reflect.String || want == "#" && kind == reflect.Float64
}
