package checker

import (
	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// The queue holds this many events, and this many more for each entity that can exist.
const (
	baseQueue      = 1024
	queuePerEntity = 4
)

// setting is `rate`, `players`, `queue` or `nodes`.
type setting struct {
	declared
	decl  *syntax.Setting
	value int
}

var settingLimits = map[string]int{"rate": ir.One, "players": 1024, "queue": 1 << 26, "nodes": maxNodes}

func (c *checker) declareForm(decls []syntax.Decl) {
	c.form.Pos = ir.Pos{Line: 1, Column: 1}
	if len(decls) > 0 {
		if form, ok := decls[0].(*syntax.Form); ok && c.fileOf(form.Start) == 0 {
			c.form.Name, c.form.Pos = form.Name.Text, c.pos(form.Name)
			c.names.mention(form.Name, c.form)
			return
		}
	}
	for _, decl := range decls {
		if form, ok := decl.(*syntax.Form); ok { // misplaced, and refused as such
			c.form.Name = form.Name.Text
			return
		}
	}
	if len(decls) == 0 || !isBroken(decls[0]) {
		c.errorAt(syntax.Span{}, badSyntax, "a Form starts with its name").hint("write `form MyGame` first")
	}
}

func isBroken(node syntax.Node) bool {
	_, broken := node.(*syntax.Broken)
	return broken
}

func (c *checker) declareSetting(decl *syntax.Setting) {
	add(c, c.settings, &setting{declared: declared{name: decl.Keyword}, decl: decl})
}

// setting gives the value of a setting, or standard if it has none that is valid.
func (c *checker) setting(keyword string, standard int) int {
	s := c.settings[keyword]
	if s == nil {
		return standard
	}
	c.resolve(&s.declared, s.decl, func() { s.value, _ = c.size(s.decl.Value, "`"+keyword+"`", settingLimits[keyword]) })
	if s.value == 0 {
		return standard
	}
	return s.value
}

func (c *checker) rate() int    { return c.setting("rate", 60) }
func (c *checker) players() int { return c.setting("players", 1) }

func (c *checker) queueSize() int {
	return c.setting("queue", baseQueue+queuePerEntity*capacityOf(c.form.Kinds))
}

// capacityOf gives how many entities of the kinds can be alive at once.
func capacityOf(kinds []*ir.Group) (n int) {
	for _, kind := range kinds {
		n += kind.Capacity
	}
	return n
}

func (c *checker) defineHeader() {
	c.form.Rate, c.form.Players = c.rate(), c.players()
	c.tickVar()
	c.setupVar(syntax.Span{})
	c.inputVar(syntax.Span{})
}

func (c *checker) tickVar() *ir.Var {
	if c.form.Tick == nil {
		c.form.Tick = &ir.Var{Name: "tick", Pos: c.form.Pos, Type: ir.IntType}
	}
	return c.form.Tick
}

// hostStruct gives the type of the `input` or the `setup`.
func (c *checker) hostStruct(keyword, name string, use syntax.Node) *ir.Type {
	if r := c.records[keyword]; r != nil {
		return c.recordType(r, use)
	} else if c.skipped[keyword] {
		return invalidType
	}
	return &ir.Type{Class: ir.Struct, Name: name, Pos: c.form.Pos}
}

func (c *checker) setupVar(use syntax.Node) *ir.Var {
	if c.form.Setup == nil {
		t := c.hostStruct("setup", "Setup", use)
		c.form.Setup = &ir.Var{Name: "setup", Pos: t.Pos, Type: t}
	}
	return c.form.Setup
}

func (c *checker) inputVar(use syntax.Node) *ir.Var {
	if c.form.Input == nil {
		t := c.hostStruct("input", "Input", use)
		at := t.Pos
		if t != invalidType {
			t = &ir.Type{Class: ir.Array, Elem: t, Len: c.players()}
		}
		c.form.Input = &ir.Var{Name: "input", Pos: at, Type: t}
		c.form.LastInput = &ir.Var{Name: "last_input", Pos: at, Type: t}
		c.form.NextInput = &ir.Var{Name: "next_input", Pos: at, Type: t}
	}
	return c.form.Input
}

// fromHost refuses a field that the host gives, if its type cannot be validated and logged.
func (c *checker) fromHost(field *ir.Field, at syntax.Node, where string) {
	switch s := c.shape(field.Type); {
	case s.hasString:
		c.errorAt(at, badType, "%s cannot hold a `string`", where).hint("use an enum")
	case s.hasRef:
		c.errorAt(at, badType, "%s cannot hold a `ref`", where).
			hint("let the host give a place or a number, and look the entity up")
	case s.unranged:
		c.errorAt(at, badType, "the numbers in %s need a range, and `%s` has one without", where, field.Name).
			hint("the host's values are checked against it; write for example `int(0..=9)`, `fixed(-1..=1)`, `vec2(-1..=1)` or `ivec2(0..=9)`")
	}
}
