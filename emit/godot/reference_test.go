//go:build unix

package godot_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/emit/godot"
	"github.com/formc/formc/internal/device"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/toolchain"
	"github.com/formc/formc/internal/toolchain/tooltest"
)

// entry is anything with a name in Godot 4's extension_api.json, which the engine writes from its class reference.
type entry struct {
	Name, Inherits string
	Value          any
	IsVararg       bool `json:"is_vararg"`
	Arguments      []struct {
		Default *string `json:"default_value"`
	}
	Methods, Properties, Members, Constants, Signals, Enums, Values []entry
}

func (e entry) takes(count int) bool {
	least := 0
	for _, argument := range e.Arguments {
		if argument.Default == nil {
			least++
		}
	}
	return count >= least && (e.IsVararg || count <= len(e.Arguments))
}

// reference holds the members of each class, with the global names under "".
type reference struct {
	members map[string]map[string]entry
	parents map[string]string
}

// readReference reads what scripts/install-tools has taken from the crate gdextension-api.
func readReference(t *testing.T, version string) reference {
	tooltest.Use(t)
	var api struct {
		Classes   []entry
		BuiltIn   []entry `json:"builtin_classes"`
		Functions []entry `json:"utility_functions"`
		Enums     []entry `json:"global_enums"`
	}
	if err := json.Unmarshal([]byte(must.Read("../../.tools/godot/"+version+".json")), &api); err != nil {
		t.Fatal(err)
	}
	r := reference{map[string]map[string]entry{}, map[string]string{}}
	for _, class := range slices.Concat(api.Classes, api.BuiltIn, []entry{{Methods: api.Functions, Enums: api.Enums}}) {
		members := slices.Concat(class.Methods, class.Properties, class.Members, class.Constants, class.Signals)
		for _, enum := range class.Enums {
			members = append(members, enum.Values...)
		}
		r.members[class.Name], r.parents[class.Name] = map[string]entry{}, class.Inherits
		for _, member := range members {
			r.members[class.Name][member.Name] = member
		}
	}
	return r
}

func (r reference) find(class, name string) (entry, bool) {
	member, ok := r.members[class][name]
	if parent := r.parents[class]; !ok && parent != "" {
		return r.find(parent, name)
	}
	return member, ok
}

func (r reference) anywhere(name string) (found []entry) {
	for class, members := range r.members {
		if member, ok := members[name]; ok && class != "" {
			found = append(found, member)
		}
	}
	return found
}

var (
	token       = regexp.MustCompile(`#.*|"(?:[^"\\]|\\.)*"|'[^']*'|\$?\w+|\S`)
	declaration = regexp.MustCompile(`\b(?:var|const|func|signal|class|enum|for) (\w+)|[(,]\s*(\w+)(?:: \w+)?\b`)
	typed       = regexp.MustCompile(`(\w+): ([A-Z]\w+)`)
	base        = regexp.MustCompile(`(?m)^extends (\w+)`)
	// language holds what GDScript has of its own.
	language = strings.Fields(`and as bool break class const continue elif else enum extends false float for func if in int is match
		not null or pass return self signal static true var void while INF NAN PI TAU Color8 load preload range new free`)
)

// arguments counts those of the call whose parenthesis is the first token.
func arguments(tokens []string) (count int) {
	depth := 0
	for i, word := range tokens {
		switch {
		case strings.Contains("([{", word):
			depth++
		case strings.Contains(")]}", word):
			if depth--; depth == 0 {
				return count + min(i-1, 1)
			}
		case word == "," && depth == 1:
			count++
		}
	}
	return -1
}

// ownNames gives all that some scripts declare, and the texts in them, which may be a Dictionary's keys.
func ownNames(scripts []emit.File) (declared, keys map[string]bool) {
	declared, keys = map[string]bool{}, map[string]bool{}
	for _, file := range scripts {
		for line := range strings.Lines(string(file.Content)) {
			heads := strings.Contains(line, "func ") || strings.HasPrefix(line, "signal") || strings.HasPrefix(line, "\tto: ")
			for _, match := range declaration.FindAllStringSubmatch(line, -1) {
				declared[match[1]], declared[match[2]] = true, heads || declared[match[2]]
			}
			for _, word := range token.FindAllString(line, -1) {
				keys[strings.Trim(word, `"`)] = keys[strings.Trim(word, `"`)] || word[0] == '"'
				declared[word] = declared[word] || strings.HasPrefix(line, "enum ")
			}
		}
	}
	return declared, keys
}

// strangers lists the names in a script that are neither the project's own nor the engine's, and the calls with
// the wrong number of arguments. A member is looked up in its class where the script says which that is.
func (r reference) strangers(script string, declared, keys map[string]bool) (all []string) {
	own, types := "RefCounted", map[string][]string{}
	if match := base.FindStringSubmatch(script); match != nil {
		own = match[1]
	}
	for _, match := range typed.FindAllStringSubmatch(script, -1) {
		types[match[1]] = append(types[match[1]], match[2])
	}
	tokens := append([]string{"", ""}, slices.DeleteFunc(token.FindAllString(script, -1), func(word string) bool { return word[0] == '#' })...)
	for i, name := range tokens {
		if name == "" || !strings.ContainsAny(strings.ToLower(name[:1]), "_abcdefghijklmnopqrstuvwxyz") || slices.Contains(language, name) {
			continue
		}
		isMember, holder, classes := tokens[i-1] == ".", tokens[i-2], []string{own, ""}
		if isMember && r.members[holder] != nil {
			classes = []string{holder}
		} else if isMember {
			classes = types[holder]
			if tokens[i-3] == "." || slices.ContainsFunc(classes, func(class string) bool { return r.members[class] == nil || class == "Dictionary" }) {
				classes = nil
			}
		}
		var found []entry
		for _, class := range classes {
			if member, ok := r.find(class, name); ok {
				found = append(found, member)
			}
		}
		if isMember && classes == nil {
			found = r.anywhere(name)
		}
		isCall := i+1 < len(tokens) && tokens[i+1] == "("
		switch {
		case tokens[i-1] == "func" && name[0] != '_' && len(found) > 0: // it would hide the engine's
			all = append(all, "func "+name)
		case !isMember && (declared[name] || r.members[name] != nil), classes == nil && (declared[name] || keys[name] && !isCall):
		case !slices.ContainsFunc(found, func(e entry) bool { return !isCall || e.takes(arguments(tokens[i+1:])) }):
			all = append(all, holder+" "+tokens[i-1]+" "+name)
		}
	}
	return all
}

func scriptsOf(files []emit.File) []emit.File {
	return slices.DeleteFunc(files, func(file emit.File) bool { return path.Ext(file.Path) != ".gd" })
}

func TestGodot4HasAllThatTheProjectUses(t *testing.T) {
	for _, version := range []string{"4.2", "4.6"} {
		r, scripts := readReference(t, version), scriptsOf(must.Get(godot.Emit(gallery(t), emit.Options{})))
		declared, keys := ownNames(scripts)
		for _, file := range scripts {
			if strangers := r.strangers(string(file.Content), declared, keys); strangers != nil {
				t.Errorf("Godot %s lacks what %s uses: %q", version, file.Path, strangers)
			}
		}
		const wrong = "var a: Array = []\nfunc f():\n\ta.empty()\n\ta.has()\n\tSpatial.new()\n\tOS.get_ticks_msec()\n\tvar2bytes(a)\n"
		declared["a"], declared["f"] = true, true
		if strangers := r.strangers(wrong, declared, keys); len(strangers) != 5 {
			t.Errorf("of five faults, the check finds %q", strangers)
		}
	}
}

func TestNoNameOfTheRulesHidesOneOfGodot4s(t *testing.T) {
	r, reserved := readReference(t, "4.6"), strings.Fields(godot.Reserved)
	for _, class := range []string{"", "Object", "RefCounted"} {
		for name := range r.members[class] {
			if name[0] >= 'a' && !slices.Contains(reserved, name) {
				t.Errorf("reserved.txt lacks %s", name)
			}
		}
	}
}

func TestEachButtonHasGodot4sNumber(t *testing.T) {
	r := readReference(t, "4.6")
	spelling := strings.NewReplacer("LEFT_BRACKET", "KEY_BRACKETLEFT", "RIGHT_BRACKET", "KEY_BRACKETRIGHT", "PAGE_", "PAGE", "QUOTE", "APOSTROPHE",
		"NUMPAD", "KP", "MOUSE.", "MOUSE_BUTTON_", "PAD.LEFT_STICK.LEFT", "JOY_AXIS_LEFT_X", "PAD.LEFT_STICK.RIGHT", "JOY_AXIS_LEFT_X",
		"PAD.LEFT_STICK.UP", "JOY_AXIS_LEFT_Y", "PAD.LEFT_STICK.DOWN", "JOY_AXIS_LEFT_Y", "PAD.RIGHT_STICK.LEFT", "JOY_AXIS_RIGHT_X",
		"PAD.RIGHT_STICK.RIGHT", "JOY_AXIS_RIGHT_X", "PAD.RIGHT_STICK.UP", "JOY_AXIS_RIGHT_Y", "PAD.RIGHT_STICK.DOWN", "JOY_AXIS_RIGHT_Y",
		"PAD.LT", "JOY_AXIS_TRIGGER_LEFT", "PAD.RT", "JOY_AXIS_TRIGGER_RIGHT", "PAD.LB", "JOY_BUTTON_LEFT_SHOULDER", "PAD.RB", "JOY_BUTTON_RIGHT_SHOULDER",
		"PAD.LS", "JOY_BUTTON_LEFT_STICK", "PAD.RS", "JOY_BUTTON_RIGHT_STICK", "PAD.DPAD.", "JOY_BUTTON_DPAD_", "PAD.", "JOY_BUTTON_", "LEFT_", "", "RIGHT_", "")
	event := regexp.MustCompile(`^Object\((\w+),"device":-1,"(\w+)":(\d+)`)
	for _, name := range device.Names() {
		source, _ := device.Lookup(name)
		if button := source[0].Button; device.FamilyOf(button) != device.Screen {
			constant := spelling.Replace(strings.ToUpper(button))
			if device.FamilyOf(button) == device.Keyboard {
				constant = "KEY_" + strings.TrimPrefix(constant, "KEY_")
			}
			match := event.FindStringSubmatch(godot.InputEvents(4, button)[0])
			_, hasProperty := r.find(match[1], match[2])
			if wanted := r.members[""][constant].Value; !hasProperty || fmt.Sprintf("%.0f", wanted) != match[3] {
				t.Errorf("%s is %s, but %s is %v", button, match[0], constant, wanted)
			}
		}
	}
}

func TestGdtoolkitAcceptsTheProjectForGodot4(t *testing.T) {
	tooltest.Use(t)
	dir := t.TempDir()
	files := slices.DeleteFunc(scriptsOf(must.Get(godot.Emit(formtest.Sample(t, "hostile_view"), emit.Options{}))), func(file emit.File) bool {
		return !slices.Contains([]string{"rules.gd", "form.gd", "vars.gd", "controls.gd"}, path.Base(file.Path))
	})
	if err := toolchain.WriteFiles(dir, files); err != nil {
		t.Fatal(err)
	}
	parse := []string{"gdparse"}
	for _, file := range files {
		parse = append(parse, path.Join(dir, file.Path))
	}
	for _, args := range [][]string{parse, {"gdlint", "src", "../../internal/runner/drivers/driver.gd"}} {
		if output, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", args[0], err, output)
		}
	}
}
