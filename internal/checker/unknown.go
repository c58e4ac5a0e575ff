package checker

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/internal/phrase"
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// maxCompared is how many names all suggestions together may look at.
const maxCompared = 200_000

const (
	useTicks  = "count ticks instead: `tick`, a state's `age`, or `dt` for the length of one"
	useStates = "wait with a transition, `after 2s -> Next`, or repeat with `every 2s { … }`"
	useSeed   = "draw from the Form's seeded generator: `random(0.0..<1.0)`, `chance(p)` or `shuffle(xs)`"
	useEvents = "let the host pass the result in as `input` or a `host event`, so that it is logged"
)

// outside is something that only the host has, and what a Form uses instead.
type outside struct{ what, instead string }

// hostNames are other languages' ways to the outside, in lower case and without underscores.
var hostNames = func() map[string]outside {
	names := map[string]outside{}
	for reach, list := range map[outside]string{
		{"a clock", useTicks}: "now date datetime time clock systemtime systemclock instant performance stopwatch millis micros nanotime " +
			"gettime getticks getticksmsec currenttime currenttimemillis timestamp unixtime walltime realtime deltatime",
		{"a timer", useStates}: "sleep delay wait timer settimeout setinterval requestanimationframe createtimer",
		{"unseeded randomness", useSeed}: "rand randi randf randint randrange randomize srand urandom uuid crypto getrandomvalues " +
			"threadrng random",
		{"a GPU result", useEvents}: "gpu readpixel readpixels getpixel readback gpuread gpureadback gpuresult readgpu",
	} {
		for name := range strings.FieldsSeq(list) {
			names[name] = reach
		}
	}
	return names
}()

var foreignTypes = map[string]string{
	"i32": "int", "i64": "int", "u8": "int(0..=255)", "u32": "int", "uint": "int", "byte": "int(0..=255)", "integer": "int", "long": "int",
	"boolean": "bool", "str": "string", "number": "fixed", "real": "fixed", "Vector2": "vec2", "Vector3": "vec3", "list": "list[8]int",
}

// hushed reports whether a name that is not found may be declared in something that has an error.
func (c *checker) hushed(name syntax.Name) bool {
	if c.skipped[name.Text] {
		c.scope.broken = true
	}
	return c.skipped[name.Text]
}

func (c *checker) didYouMean(p *problem, word string, candidates func() []string) bool {
	c.names.offerWords(word, candidates)
	if c.compared >= maxCompared {
		return false
	}
	names := candidates()
	c.compared += len(names) + len(c.values)
	meant, found := phrase.Closest(word, names)
	if found = found && meant != word; found {
		p.hint("did you mean `%s`?", meant).fix(p.span, "%s", meant)
	}
	return found
}

func keysOf[V any](m map[string]V) func() []string {
	return func() []string { return slices.Collect(maps.Keys(m)) }
}

// unknown refuses a name that is not among the candidates, and offers the nearest of them.
func (c *checker) unknown(name syntax.Name, noun string, candidates func() []string) *problem {
	if c.names.isCursor(name) {
		c.offerSuch(noun)
		return &problem{}
	}
	if c.hushed(name) {
		return &problem{}
	}
	p := c.errorAt(name, unknownName, "there is no %s `%s`", noun, name.Text)
	if other := c.anythingNamed(name.Text); other != nil {
		p.note(other.name, "this `%s` is %s", name.Text, other.what)
	} else {
		c.didYouMean(p, name.Text, candidates)
	}
	return p
}

func (c *checker) anythingNamed(name string) *declared {
	switch {
	case c.values[name] != nil:
		return c.values[name].named()
	case c.functions[name] != nil:
		return c.functions[name].named()
	case c.events[name] != nil:
		return c.events[name].named()
	case c.effects[name] != nil:
		return c.effects[name].named()
	}
	return nil
}

// asksHost refuses an expression for the name of a clock or the like in it.
func (c *checker) asksHost(name string, at syntax.Node) bool {
	reach, ok := hostNames[folded(name)]
	if ok = ok && !c.skipped[name]; ok {
		c.errorAt(at, hostAccess, "`%s` asks the host for %s, which differs from run to run", c.excerpt(at), reach.what).
			hint("%s", reach.instead)
	}
	return ok
}

// selectsFromHost refuses `Date.now` and the like.
func (c *checker) selectsFromHost(selector *syntax.Selector) bool {
	module, ok := selector.Value.(*syntax.Name)
	return ok && c.isForeign(module) && c.asksHost(module.Text, selector)
}

// callsHost is selectsFromHost for a method, whose name alone can tell: `System.nanoTime()`.
func (c *checker) callsHost(method *syntax.Selector) bool {
	return c.selectsFromHost(method) || c.isForeign(method.Value) && c.asksHost(method.Name.Text, method)
}

// isForeign reports whether a path such as `love.timer` starts with a name that the Form lacks.
func (c *checker) isForeign(path syntax.Expr) bool {
	switch path := path.(type) {
	case *syntax.Selector:
		return c.isForeign(path.Value)
	case *syntax.Name:
		name := path.Text
		return name != c.form.Name && !c.isHidden(name) && c.values[name] == nil && !c.skipped[name] && !slices.Contains(builtinValues, name)
	}
	return false
}

func (c *checker) unknownType(name syntax.Name) {
	if c.isFloat(name) {
		return
	}
	p := c.unknown(name, "type", func() []string {
		return append(globalsThatAre[*enum](c), append(globalsThatAre[*record](c), keysOf(builtinTypes)()...)...)
	})
	if ours, ok := foreignTypes[name.Text]; ok {
		p.instead(ours)
	} else if name.Text == "void" {
		p.hint("a function that gives nothing has no `:` and no type")
	}
}

func globalsThatAre[S symbol](c *checker) (names []string) {
	for name, s := range c.values {
		if _, ok := s.(S); ok {
			names = append(names, name)
		}
	}
	return names
}

func (c *checker) unknownValue(name syntax.Name, want *ir.Type) {
	p := c.unknown(name, "value", c.visibleValues)
	if want != nil && want.Class == ir.Enum && c.indexIn(want, name.Text) >= 0 {
		p.instead(want.Name + "." + name.Text)
	} else if enums := c.enumsWith[name.Text]; len(enums) > 0 {
		p.instead(enums[0].Name + "." + name.Text)
	} else if c.functions[name.Text] != nil {
		p.hint("call it: `%s(…)`", name.Text)
	} else if c.sceneComponents[name.Text] != nil {
		p.hint("a view gives a scene component or a material its values, and nothing reads them back")
	} else if record := c.hostFieldNamed(name.Text); record != "" {
		p.instead(record + "." + name.Text)
	} else if want != nil && want.Class == ir.Color && p.advice == "" {
		code, isNamed := foreignColors[folded(name.Text)]
		if p.hint("a color is written `%s`", cmp.Or(code, "#rrggbb")); isNamed {
			p.fix(name, "%s", code)
		}
	} else if name.Text == "state" {
		p.hint("a state's name is a `bool`, as in `if Playing`, and only a transition changes it")
	} else if name.Text == "commit" {
		p.hint("`commit` stands at the top level, between two systems")
	} else if p.advice == "" && p.translate(foreignNames, name.Text) {
		if ours := foreignNames[folded(name.Text)]; slices.Contains(builtinValues, ours) {
			p.instead(ours)
		}
	} else if name.Text == "now" || name.Text == "time" {
		p.hint(useTicks)
	} else if slices.Contains([]string{"math", "mathf"}, folded(name.Text)) && p.advice == "" {
		p.hint("built-in functions need no prefix: `sqrt(x)`")
	}
}

func (c *checker) visibleValues() []string {
	names := append(keysOf(c.values)(), builtinValues...)
	for _, b := range c.scope.bindings {
		names = append(names, b.name.Text)
	}
	if kind := c.scope.kind; kind != nil {
		names = append(append(names, namesIn(kind.record)...), keysOf(kind.chart.states)()...)
	}
	return names
}

func (c *checker) unknownFunction(name syntax.Name) {
	if c.isFloat(name) || c.asksHost(name.Text, name) {
		return
	}
	p := c.unknown(name, "function", func() []string {
		names := slices.Concat(keysOf(formulas)(), specialFunctions, keysOf(libraryFunctions())(), globalsThatAre[*record](c))
		if c.scope.script {
			return names
		}
		return append(names, keysOf(c.functions)()...)
	})
	_, isGroup := c.values[name.Text].(*group)
	_, isQuery := queries[name.Text]
	_, isMethod := methods[name.Text]
	switch {
	case isGroup:
		p.hint("to make an entity, write `spawn %s(…)`", name.Text).fix(ahead(name), "spawn ")
	case c.sceneComponentNamed(name.Text) != nil:
		p.hint("a scene component stands by itself, as a statement in a node")
	case c.events[name.Text] != nil:
		p.hint("write `send %s(…)`", name.Text).fix(ahead(name), "send ")
	case c.effects[name.Text] != nil:
		p.hint("write `emit %s(…)`", name.Text).fix(ahead(name), "emit ")
	case slices.Contains(cueNames, strings.TrimPrefix(name.Text, "play_")):
		p.hint("`emit` an effect here, and give it its cue in `controls`: `on Boom { sound(boom) }`")
	case isQuery || isMethod:
		p.hint("write it after the collection: `xs.%s(…)`", name.Text)
	case celFunctions[name.Text] != "" && c.scope.script:
		p.hint("%s", celFunctions[name.Text])
	case name.Text == "len":
		p.hint("write `size(xs)`").fix(name, "size")
	case len(p.notes) == 0:
		p.translate(foreignNames, name.Text)
	}
}
