package checker

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

type enum struct {
	declared
	typ *ir.Type
}

// record is a struct, the input or the setup.
type record struct {
	declared
	decl  *syntax.Record
	typ   *ir.Type
	valid bool
}

func (c *checker) declareEnum(decl *syntax.Enum) {
	t := &ir.Type{Class: ir.Enum, Name: decl.Name.Text, Pos: c.pos(decl.Name)}
	members := map[string]syntax.Name{}
	for _, member := range decl.Members {
		if c.claim(members, member.Name) {
			c.names.member(member.Name, t)
			c.declareGlyph(t, member.Glyph)
			t.Members = append(t.Members, member.Name.Text)
			c.enumsWith[member.Name.Text] = append(c.enumsWith[member.Name.Text], t)
		}
	}
	if len(t.Members) == 0 {
		c.errorAt(decl.Name, badType, "the enum `%s` needs a member", t.Name)
		t = invalidType
	}
	add[symbol](c, c.values, &enum{declared{name: decl.Name, what: "an enum"}, t})
	c.form.Types = append(c.form.Types, t)
}

// declareGlyph notes the character that stands for the next member of t in level data.
func (c *checker) declareGlyph(t *ir.Type, glyph *syntax.String) {
	if glyph == nil {
		return
	}
	if c.glyphs[t] == nil {
		c.glyphs[t] = map[rune]int64{}
	}
	composed := norm.NFC.String(glyph.Value)
	r, _ := utf8.DecodeRuneInString(composed)
	if utf8.RuneCountInString(composed) != 1 {
		c.errorAt(glyph, badType, "a member stands for exactly one character in level data")
	} else if earlier, taken := c.glyphs[t][r]; taken {
		c.errorAt(glyph, duplicateName, "%q already stands for `%s`", glyph.Value, t.Members[earlier])
		return
	}
	c.glyphs[t][r] = int64(len(t.Members))
}

func (c *checker) declareRecord(decl *syntax.Record) (define func()) {
	if decl.Keyword != "component" && len(decl.Components) > 0 {
		c.errorAt(decl.Components[0], badSyntax, "only a kind or a component can have components")
	}
	if decl.Keyword == "component" {
		return c.declareComponent(decl)
	}
	r := &record{declared: declared{name: decl.Name, what: "a struct"}, decl: decl}
	name := decl.Name.Text
	if decl.Keyword == "struct" {
		add[symbol](c, c.values, r)
	} else {
		r.name = syntax.Name{Span: c.token(c.pos(decl)), Text: decl.Keyword}
		name = map[string]string{"input": "Input", "setup": "Setup"}[decl.Keyword]
		add(c, c.records, r)
	}
	r.typ = &ir.Type{Class: ir.Struct, Name: name, Pos: c.pos(r.name)}
	if decl.Keyword == "struct" {
		c.form.Types = append(c.form.Types, r.typ)
	}
	return func() { c.recordType(r, r.name) }
}

func (c *checker) recordType(r *record, use syntax.Node) *ir.Type {
	around := 0
	if c.scope.depth == 0 { // a field's type, and not a value in a size or a default
		around = c.scope.structs
	}
	if around == maxStructChain && r.progress == waiting {
		c.nestedTooDeep(use)
		c.bottomless = true
		return invalidType
	}
	resolved := c.resolve(&r.declared, use, func() {
		c.scope.structs = around + 1
		r.typ.Fields = c.fields(r.decl.Fields, func(field *ir.Field, decl *syntax.Field) {
			if r.decl.Keyword != "struct" {
				c.fromHost(field, decl.Type, "the "+r.decl.Keyword)
				c.needsStart(field.Type, decl.Default, decl.Name)
			}
		})
		sound := !slices.ContainsFunc(r.typ.Fields, func(f *ir.Field) bool { return f.Type == invalidType })
		r.valid = sound && c.bounded(r.typ, r.name) != invalidType
	})
	if !resolved || !r.valid {
		return invalidType
	}
	return r.typ
}

// fields checks a list of fields or of a message's parameters, and each by the given rule.
func (c *checker) fields(decls []*syntax.Field, rule func(*ir.Field, *syntax.Field)) (fields []*ir.Field) {
	names := make(map[string]syntax.Name, len(decls))
	for _, decl := range decls {
		c.claim(names, decl.Name)
		if decl.Inout {
			c.errorAt(decl.Name, badSyntax, "only a function's parameter can be `inout`")
		}
		field := c.field(decl)
		rule(field, decl)
		fields = append(fields, field)
	}
	return fields
}

func (c *checker) field(decl *syntax.Field) *ir.Field {
	field := &ir.Field{Name: decl.Name.Text, Pos: c.pos(decl.Name), Type: c.typ(decl.Type)}
	c.names.field(decl.Name, field)
	if decl.Default != nil {
		if value, ok := c.constantOf(decl.Default, field.Type, "an initializer"); ok {
			field.Default = &value.Value
		} else {
			field.Type = invalidType
		}
	}
	return field
}

// needsStart refuses a variable or field with no initializer whose type has no zero.
func (c *checker) needsStart(t *ir.Type, initializer syntax.Expr, name syntax.Name) {
	if part := c.shape(t).lacksZero; initializer == nil && part != nil {
		c.errorAt(name, badType, "`%s` needs an initializer, since `%s` leaves out zero", name.Text, part).
			hint("write its first value after the type, with `=`")
	}
}

// inState refuses a type that cannot be part of the state.
func (c *checker) inState(t *ir.Type, at syntax.Node) {
	if c.shape(t).hasString {
		c.errorAt(at, badType, "the state cannot hold a `string`").
			hint("keep an enum or a number, and look the text up in a constant array")
	}
}

// namesIn lists the members of an enum, or the fields of a struct or vector.
func namesIn(t *ir.Type) []string {
	if t.Class == ir.Enum {
		return t.Members
	}
	names := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		names[i] = field.Name
	}
	return names
}

// indexIn finds a member or a field, or gives -1.
func (c *checker) indexIn(t *ir.Type, name string) int {
	const few = 16
	switch {
	case t.Class == ir.Enum && len(t.Members) <= few:
		return slices.Index(t.Members, name)
	case t.Class != ir.Enum && len(t.Fields) <= few:
		return slices.IndexFunc(t.Fields, func(f *ir.Field) bool { return f.Name == name })
	case c.indexes[t] == nil:
		c.indexes[t] = map[string]int{}
		for i, name := range namesIn(t) {
			c.indexes[t][name] = i + 1
		}
	}
	return c.indexes[t][name] - 1
}

// findIn is indexIn with an error for a name that is not there.
func (c *checker) findIn(t *ir.Type, name syntax.Name, noun string) (index int, ok bool) {
	index = c.indexIn(t, name.Text)
	if c.names.part(name, t, index); c.names.isCursor(name) {
		c.names.offerParts(t)
	} else if index < 0 && !c.hushed(name) {
		p := c.errorAt(name, unknownName, "`%s` has no %s `%s`", t, noun, name.Text)
		if !c.didYouMean(p, name.Text, func() []string { return namesIn(t) }) && c.compared < maxCompared && len(namesIn(t)) > 0 {
			p.hint("it has %s", enumerate(namesIn(t)))
		}
		c.hintAtField(p, t, name.Text)
	}
	return index, index >= 0
}
