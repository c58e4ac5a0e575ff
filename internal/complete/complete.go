// Package complete lets a shell complete a command line from the model of its parser.
package complete

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Request is the first argument with which a script asks for [Words].
const Request = "__complete"

// Scripts hook each shell up. Where there are no words, they complete files.
var Scripts = map[string]string{
	"bash": `_formc() { COMPREPLY=($(formc ` + Request + ` "${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _formc formc`,
	"zsh": `#compdef formc
_formc() {
  local -a found=($(formc ` + Request + ` "${(@)words[2,CURRENT]}"))
  if (( $#found )); then compadd -a found; else compset -P '--[^=]#='; _files; fi
}
if [[ $funcstack[1] == _formc ]]; then _formc; else compdef _formc formc; fi`,
	"fish": `function __formc_words
  set -l last (commandline -ct)
  formc ` + Request + ` (commandline -opc)[2..-1] "$last"
end
complete -c formc -n '__formc_words | string length -q' -f -a '(__formc_words)'`,
}

// Words gives what the last of the arguments may become. A flag or an argument that is no enum gets its values from a function.
func Words(node *kong.Node, args []string, values func(*kong.Value) []string) []string {
	if len(args) == 0 {
		return nil
	}
	before, kept, last := split(args)
	for len(before) > 0 {
		i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == before[0] })
		if i < 0 {
			break
		}
		node, before = node.Children[i], before[1:]
	}
	choices := func(v *kong.Value) []string {
		if v.Enum != "" {
			return v.EnumSlice()
		} else if f := v.Flag; f != nil && strings.Contains(f.PlaceHolder, "|") && f.PlaceHolder == strings.ToLower(f.PlaceHolder) { // it lists them all
			return strings.Split(f.PlaceHolder, "|")
		}
		return values(v)
	}
	var words []string
	switch flag := awaited(node, before); {
	case flag != nil:
		listed := last[:max(kept, strings.LastIndex(last, ",")+1)]
		for _, choice := range choices(flag.Value) {
			words = append(words, listed+choice)
		}
	case strings.HasPrefix(last, "-"):
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
	case len(node.Positional) > 0:
		words = choices(node.Positional[0])
	default:
		for _, child := range node.Children {
			if !child.Hidden {
				words = append(words, child.Name)
			}
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" || !strings.HasPrefix(word, last) })
}

// split gives the last word and those before it, among which the flag of --flag=value stands alone.
// Bash has cut that into three words. The other shells have not, so the first bytes of the last are to be kept.
func split(args []string) (before []string, kept int, last string) {
	before, last = args[:len(args)-1], args[len(args)-1]
	switch flag, _, joined := strings.Cut(last, "="); {
	case last == "=":
		return before, 0, ""
	case joined && strings.HasPrefix(flag, "--"):
		return append(slices.Clip(before), flag), len(flag + "="), last
	case len(before) > 0 && before[len(before)-1] == "=":
		return before[:len(before)-1], 0, last
	}
	return before, 0, last
}

// awaited gives the flag whose value comes next, if there is one.
func awaited(node *kong.Node, before []string) *kong.Flag {
	for _, flag := range node.Flags {
		if len(before) > 0 && !flag.IsBool() && slices.Contains([]string{"--" + flag.Name, "-" + string(flag.Short)}, before[len(before)-1]) {
			return flag
		}
	}
	return nil
}
