package syntax

import (
	"regexp"
	"strings"
	"sync"
)

const (
	useMatch       = "write `match v { case 1, 2 { … } else { … } }`"
	useFor         = "write `for i in 0..<n { … }` or `for x in xs { … }`, with no brackets"
	useTransition  = "a transition is `on Event if guard -> Target { … }`; the guard, the target and the block are optional"
	useCollections = "write `[4]int` for just four, `list[4]int` for up to four, or `[4, 3]int` for a grid"
	useFunction    = "a function is `fn name(a: int, inout b: vec2): int { … }`"
	useField       = "a field is `name: type`, or `name: type = value`"
)

// habits answer what programmers bring from other languages. A pattern is for the line of an error,
// with a ‸ where the error starts, and its groups fill the hint. The first that matches counts.
var habits = [][2]string{
	// Expressions
	{`\*‸\*`, "a power is `pow(x, y)`"},
	{`\bnot ‸`, "write `!` for `not`"},
	{`‸~=|<‸>`, "write `!=`"},
	{`\bnew ‸(\w+)`, "there is no `new`: `$1(…)` makes a value, and `spawn $1(…)` an entity"},
	{`(\w+)‸::(\w+)`, "write `$1.$2`"},
	{`\d\.‸($|[^\w.])`, "a digit follows the point, as in `1.0`"},
	{`[=(,:] *‸\.([a-zA-Z]\w*)`, "name the enum too, as in `Side.$1`"},
	{`‸([\d.]+)f\b`, "write `$1`: a number with a point is a `fixed`"},
	{`‸#([[:xdigit:]])([[:xdigit:]])([[:xdigit:]])\b`, "a color has six or eight digits: `#$1$1$2$2$3$3`"},
	{`([\d.]+) ‸(s|secs?|seconds?)\b|‸([\d.]+)(secs?|seconds?)\b`, "write `${1}${3}s`"},
	{`\w\(\(?\w+\)? *‸(=>|->)|\(‸\|\w+\|`, "a query names its member first, as in `xs.exists(x, x > 0)`"},
	{`[(,] *(\w+) *‸=[^=>]`, "a named argument is `$1: value`; to compare, write `==`"},
	{`(^|[=:,(\[]|\breturn) *\([^()]*‸,`, "there are no tuples: write `vec2(x, y)` or `ivec2(x, y)`, or declare a `struct`"},
	{`(spawn +\w+|[=(,] *[A-Z]\w*) *‸\{ *\w+:`, "the fields stand in round brackets, as in `Card(rank: 1)`"},
	{`[^=!<>]= *‸\{ *\w+:`, "a struct is made by its name, as in `Card(rank: 1)`; an input is set field by field"},
	{`\b(if|=) .*?(\w+) ‸in ([\w.]+)`, "write `$3.exists(x, x == $2)`"},
	{`[^=]= .*‸if .* else `, "to choose between values, write `condition ? a : b`"},

	// Statements
	{`\b(for|foreach) *(‸\(|\(‸)|\bfor \w+ *‸(of\b|:?=|:)`, useFor},
	{`\bfor .*‸(step|by)\b`, "a range counts in ones: multiply the loop's variable, or count down with `(0..<n).reversed()`"},
	{`‸(loop|do|repeat)\b`, "every loop has a bound: `while condition limit 100 { … }`"},
	{`‸switch\b|\bswitch *\(.*‸|\bcase .*‸(:|=>)|‸(default\b|[\w.]+ *=>)`, useMatch},
	{`‸(elseif|elsif)\b`, "write `else if`"},
	{`\b(if|else|while|for)\b.*‸(:\s*$|return\b|break\b|continue\b|\w+ *[-+]?=[^=])`, "the body stands in braces, even if it is one statement"},
	{`‸(?:local|auto|val) (\w+)|\blet mut ‸(\w+)`, "write `var $1$2 = …`, or `let` if it never changes"},
	{`(^|[{;]) *‸(int|fixed|float|bool|vec2|vec3) (\w+) *(=|;|$)`, "the name comes first: `var $3: $2`"},
	{`‸(goto|transition|become) |[{;] *‸->`, "only a transition changes the state: write `when condition -> Target` in the state itself"},
	{`‸(wait|sleep|await|yield) `, "code does not wait: a state has `after 1s -> Next`, and a test `step 1s`"},
	{`‸(delete|destroy|kill|remove|free) (\w+)`, "write `despawn $2`"},
	{`\bdespawn *‸ *($|[;}])`, "say which entity, as in `despawn self`"},
	{`(?i)‸on (click|tap)`, "a node sends a host event with `click Event(…)`"},
	{`‸(tick|run|advance) (\d\w*)`, "a test runs ticks with `step $2`"},
	{`‸(press|hold) (\w+)`, "a test sets what the next steps are given: `input.$2 = true`"},
	{`^\s*‸\w+, *\w+ *=[^=]`, "assign one place at a time"},
	{`\) *‸, *[A-Z]\w*\(`, "between statements stands a `;` or a newline"},
	{`‸print\b`, "write `trace \"text {value}\"`"},
	{`\b(assert|expect) .*‸,`, "`$1` takes only a condition"},
	{`\bsend \w+ ‸\w`, "write `send Event(…) to entity`"},

	// Charts
	{`‸(init|start|ready|awake|entry|main) *(\(\))? *\{`, "what runs at the start of the game, a state or an entity is `enter { … }`"},
	{`‸(update|tick|process|step) *(\(\w*\))? *\{`, "what runs each tick is `during { … }`, or at the top level a `system name { … }`"},
	{`‸(draw|render) *(\(\))? *\{`, "what is drawn is a `view { node \"name\" { … } }`"},
	{`\bon (pressed\(|released\()?input‸|\bon .*\binput‸[.\[]`, "an input is no event: write `on tick if pressed(input.fire) -> Target`"},
	{`\bon (key|press)\w*\(‸"`, "keys give inputs and host events in `controls { space -> Jump }`"},
	{`\bon \w+\((\w+)‸:`, "the event has the types, so write just `$1`"},
	{`-> *\w+‸\.(\w+)`, "a state's name is unique in its chart, so write `-> $1`"},
	{`\bevery ([^{};]*?) *‸->`, "`every` only runs a block; to change the state, write `after $1 -> Target`"},
	{`\b(when|after) .*‸=>`, "the arrow is `->`"},
	{`\bon \w.*‸(=>|:|when\b|\[|if\b)`, useTransition},
	{`‸if .*->`, "a transition with no event is `when condition -> Target`"},
	{`\b(final|parallel) state ‸(\w+)`, "write `$1 $2`, without `state`"},
	{`\binitial state ‸(\w+)`, "the first state is the initial one; for another, write `initial $1` on a line of its own"},

	// Types
	{`(?i)\b(map|dict|dictionary|hashmap|set)‸[<\[]`, "there are no maps or sets: use an array by enum, `[Side]int`, or a list of structs"},
	{`: *(\w+‸[<\[]|(list)?\[\w+(\] *‸|‸[,;] *\d))`, useCollections},
	{`: *(ref )?\w+‸\?`, "only a `ref` can be `none`, and it needs no `?`"},
	{`: *(int|fixed)\(([-\w.]+)‸, *([-\w.]+)`, "write `$1($2..=$3)`"},
	{`: *‸([-\d.]+\.\.[=<][-\w.]+)`, "write `int($1)`"},

	// Declarations
	{`^‸(game|module|package|program) (\w+)`, "a Form starts with `form $2`"},
	{`^form \w+ *‸\{`, "the declarations follow this line, with no braces around them"},
	{`^form .*‸`, "the name is one word of letters, digits and `_`, as in `form MyGame`"},
	{`^(?:‸(rate|players) *=|(rate|players): *‸) *(\w+)`, "write `$1$2 $3`"},
	{`^‸(fps|tick_?rate)\b`, "the ticks in a second are set with `rate 30`"},
	{`\bimport ‸(\w+)|^‸(?:use|require) (\w+)`, "write `import \"$1$2.form\"`"},
	{`^‸(pub|public|private|export|static)\b`, "leave `$1` out: every file of a Form sees every name"},
	{`\bentity (\w+) *‸`, "say how many can be alive at once: `entity $1[64] order by spawn`"},
	{`\bentity .*‸(extends|implements|with|has) (\w+)`, "its components follow a colon, as in `entity Rock[64]: $2`"},
	{`\bfn .*‸&|\bfn \w+\(.*\) *‸\w|\bfn \w+\((.*, *)?\w+(: inout)? *‸|‸void `, useFunction},
	{`\bfn .*‸=`, "the body stands in braces: `{ return … }`"},
	{`\b(var|let) \w+‸,`, "declare one name at a time"},
	{`\b(var|let) (\w+) ‸(\w+)`, "write `$1 $2: $3`"},
	{`‸= *['"](.)['"] *(,|\}|$)`, "a member's character follows its name, as in `wall \"$1\"`"},
	{`(\benum .*|^\s*\w+ *)‸= *\d`, "members count from 0; keep other numbers in an array by enum, such as `[Side]int`"},
	{`\b(struct|component|input|setup) [^{]*\{.*\w *‸[\w,}]|^\s*(int|fixed|float|bool|vec[23]) ‸\w`, useField},
	{`^\s+‸\w+ (= .*|int|fixed|bool|vec[23])\s*$`, "an entity's field is `name: type = value`, and statements stand in a block such as `during { … }`"},
	{`^‸(\w+) = `, "a global is `var $1 = …`, and statements stand in a block such as `enter { … }`"},
	{`\bsystem ‸\{|\bsystem \w+ *‸(\(|if\b|when\b|in\b)`, "write `system name { … }`, or `system name while condition { … }`"},
	{`‸(signal|message) (\w+)`, "declare an `event $2` for the Form itself, or an `effect $2` for the host"},
	{`\b(event|effect) (\w+) *‸\{`, "its fields stand in round brackets: `$1 $2(amount: int)`"},
	{`\binvariant ‸`, "it has a name: `invariant \"what holds\" condition`"},
	{`\btest ‸(\w+)`, "write `test \"$1\" { … }`"},
	{`\w+: *(fixed|color|int|vec[23]) *‸[,}]`, "a material's values stand in a uniform: `params: uniform { tint: color } at 1, 0`"},
	{`‸shader\b`, "a shader is bound with `material Name from \"file.wgsl\" { … }`"},
}

var habitPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, habit := range habits {
		patterns = append(patterns, regexp.MustCompile(habit[0]))
	}
	return patterns
})

// habitAt gives the hint for an error at an offset of a text, or "".
func habitAt(text string, at int) string {
	line := markedLine(text, at)
	habit, groups := findHabit(line)
	if groups == nil {
		return ""
	}
	return string(habitPatterns()[habit].ExpandString(nil, habits[habit][1], line, groups))
}

func markedLine(text string, at int) string {
	const reach = 100
	before, after := text[max(at-reach, 0):at], text[at:min(at+reach, len(text))]
	after, _, _ = strings.Cut(after[:lineLength(after)], "//")
	return before[strings.LastIndexByte(before, '\n')+1:] + "‸" + after
}

func findHabit(line string) (habit int, groups []int) {
	for i, pattern := range habitPatterns() {
		if groups = pattern.FindStringSubmatchIndex(line); groups != nil {
			return i, groups
		}
	}
	return -1, nil
}
