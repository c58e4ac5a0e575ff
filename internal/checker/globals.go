package checker

import (
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// globals holds the names of the top level. Functions, messages and systems have namespaces of
// their own, since the place where one is written says what it must be.
type globals struct {
	values      map[string]symbol // constants, variables, types, kinds, components and the Form's states
	functions   map[string]*function
	events      map[string]*message
	effects     map[string]*message
	sent        map[string]syntax.Node // where a `send` or `raise` names each event, even an unknown one
	systems     map[string]syntax.Name
	scriptNames map[string]syntax.Name
	tests       map[string]syntax.Name
	settings    map[string]*setting
	records     map[string]*record // input and setup

	definitions map[syntax.Decl]func() // how to check each declaration of the top level
	chart       *chart
	scripts     []*script
	groups      map[*ir.Group]*group
	bodies      map[*ir.Func]*function
	enumsWith   map[string][]*ir.Type // by the name of a member
	glyphs      map[*ir.Type]map[rune]int64
}

func newGlobals() globals {
	return globals{
		values: map[string]symbol{}, functions: map[string]*function{},
		events: map[string]*message{}, effects: map[string]*message{}, sent: map[string]syntax.Node{},
		systems: map[string]syntax.Name{}, scriptNames: map[string]syntax.Name{}, tests: map[string]syntax.Name{},
		settings: map[string]*setting{}, records: map[string]*record{},
		definitions: map[syntax.Decl]func(){}, groups: map[*ir.Group]*group{}, bodies: map[*ir.Func]*function{},
		enumsWith: map[string][]*ir.Type{}, glyphs: map[*ir.Type]map[rune]int64{},
	}
}

// symbol is something with a name: a *constant, *variable, *enum, *record, *group or *state
// among the values, or a *function or *message.
type symbol interface{ named() *declared }

// declared is what every symbol has.
type declared struct {
	name     syntax.Name
	what     string // "a constant", for messages
	progress progress
}

func (d *declared) named() *declared { return d }

type progress uint8

const (
	waiting progress = iota
	started
	finished
)

// resolve runs work, in a scope of its own, the first time that a symbol is needed. It reports
// false if the symbol is needed for its own definition.
func (c *checker) resolve(d *declared, use syntax.Node, work func()) bool {
	switch d.progress {
	case started:
		p := c.errorAt(use, recursion, "`%s` is defined in terms of itself", d.name.Text)
		if c.pos(use).Line != c.pos(d.name).Line {
			p.note(d.name, "its definition starts here")
		}
		return false
	case waiting:
		if !c.descend(use) {
			return false
		}
		d.progress = started
		c.within(&scope{}, work)
		d.progress = finished
		c.stack--
	}
	return true
}

// add puts a symbol in a namespace, unless its name is taken.
func add[S symbol](c *checker, namespace map[string]S, s S) {
	name := s.named().name
	c.names.declared(s)
	if earlier, taken := namespace[name.Text]; taken {
		c.duplicate(name, earlier.named().name)
		return
	}
	namespace[name.Text] = s
}

// claim is add for names that stand for nothing.
func (c *checker) claim(namespace map[string]syntax.Name, name syntax.Name) bool {
	earlier, taken := namespace[name.Text]
	if taken {
		c.duplicate(name, earlier)
	} else {
		namespace[name.Text] = name
	}
	return !taken
}

func (c *checker) duplicate(name syntax.Name, earlier syntax.Node) {
	p := c.errorAt(name, duplicateName, "`%s` is declared twice", name.Text).note(earlier, "first declared here")
	if p.hint("rename one of them"); settingLimits[name.Text] > 0 || name.Text == "input" || name.Text == "setup" {
		p.hint("a Form has only one, whichever file it is in")
	}
}

// declare makes a symbol for each declaration of the top level, and looks into none of them.
func (c *checker) declare(decls []syntax.Decl) {
	if i := slices.IndexFunc(decls, func(decl syntax.Decl) bool { return !isBroken(decl) }); i > 0 {
		if _, ok := decls[i].(*syntax.Form); ok { // after a comment that lacks a slash, say
			decls = decls[i:]
		}
	}
	c.declareForm(decls)
	c.chart = c.newChart(c.form.Name, c.form.Pos, nil)
	c.form.Chart = c.chart.Chart
	for i, decl := range decls {
		if _, ok := decl.(*syntax.Form); ok && i == 0 {
			continue
		}
		if define := c.declareOne(decl); define != nil {
			c.definitions[decl] = define
		}
	}
	for _, component := range c.form.Components {
		c.listComponents(c.groups[component], 0)
	}
	for _, kind := range c.form.Kinds {
		c.joinComponents(c.groups[kind])
	}
	c.declareOnces()
	for name, f := range c.functions {
		switch other := c.values[name].(type) {
		case *enum, *record: // these are called too
			c.duplicate(later(f.name, other.named().name))
		}
	}
}

func later(a, b syntax.Name) (second, first syntax.Name) {
	if a.Start < b.Start {
		return b, a
	}
	return a, b
}

// declareOne declares a member of the top level, and returns how to check it.
func (c *checker) declareOne(decl syntax.Decl) (define func()) {
	switch decl := decl.(type) {
	case *syntax.Setting:
		c.declareSetting(decl)
	case *syntax.Numeric:
		c.declareNumeric(decl)
	case *syntax.Enum:
		c.declareEnum(decl)
	case *syntax.Record:
		return c.declareRecord(decl)
	case *syntax.Variable:
		return c.declareVariable(decl)
	case *syntax.Function:
		return c.declareFunction(decl)
	case *syntax.Event:
		return c.declareMessage(decl)
	case *syntax.Entity:
		return c.declareKind(decl)
	case *syntax.System:
		return func() { c.addStage(&ir.Systems{List: []*ir.System{c.system(decl)}}) }
	case *syntax.Script:
		return c.declareScript(decl)
	case *syntax.Schedule:
		return func() { c.schedule(decl) }
	case *syntax.Commit:
		return func() { c.addStage(&ir.Commit{}) }
	case *syntax.Invariant:
		return func() { c.invariant(decl) }
	case *syntax.Test:
		return func() { c.test(decl) }
	case *syntax.SceneComponent:
		return c.declareSceneComponent(decl)
	case *syntax.Prefab:
		c.declarePrefab(decl)
	case *syntax.Material:
		return c.declareMaterial(decl)
	case *syntax.Controls:
		c.controlList = append(c.controlList, decl)
	default:
		c.declareInState(c.chart.root(), decl)
	}
	return nil
}

// misplaced refuses a declaration that belongs elsewhere, and hushes the uses of its name.
func (c *checker) misplaced(decl syntax.Decl, where string) {
	keyword := c.token(c.pos(decl))
	switch decl := decl.(type) {
	case *syntax.Broken:
	case *syntax.Form:
		c.errorAt(decl, badSyntax, "`form` stands only once, as the first declaration of the main file").
			hint("a file that is imported has just its declarations")
	case *syntax.Field:
		c.skipped[decl.Name.Text] = true
		c.errorAt(decl.Name, badSyntax, "a field cannot stand %s", where).
			hint("fields stand directly in an `entity`, a `component` or a `struct`; a global is `var %s: …`", decl.Name.Text)
	case *syntax.Variable:
		c.skipped[decl.Name.Text] = true
		c.errorAt(keyword, badSyntax, "`%s` cannot stand %s", decl.Keyword, where).
			hint("move it to the top level; an entity's own field is written `%s: type = value`", decl.Name.Text)
	default:
		c.skipped[nameOf(decl).Text] = true
		c.errorAt(keyword, badSyntax, "`%s` cannot stand %s", c.text(keyword), where).hint("move it to the top level")
	}
}

func nameOf(decl syntax.Decl) syntax.Name {
	switch decl := decl.(type) {
	case *syntax.Function:
		return decl.Name
	case *syntax.Enum:
		return decl.Name
	case *syntax.Record:
		return decl.Name
	case *syntax.Event:
		return decl.Name
	case *syntax.Entity:
		return decl.Name
	case *syntax.State:
		return decl.Name
	case *syntax.SceneComponent:
		return decl.Name
	case *syntax.Prefab:
		return decl.Name
	case *syntax.Material:
		return decl.Name
	}
	return syntax.Name{}
}
