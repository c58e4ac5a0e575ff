package checker

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// index holds what each name stands for. Only [Analyze] makes one, and the methods that fill it do
// nothing on nil. They take names, and build nothing before that test, so a plain check pays only for it.
type index struct {
	mentions   []mention
	written    map[int]bool             // where the names start that are assigned to
	members    map[memberOf]syntax.Span // where they are declared
	inShader   map[int]syntax.Span      // by where a resource or its member is declared
	levels     map[int]*syntax.Source   // by where a call of `file` starts
	offers     []Offer
	needsLabel bool // the cursor is an argument after one that has a label
}

func newIndex() *index {
	return &index{written: map[int]bool{}, members: map[memberOf]syntax.Span{}, inShader: map[int]syntax.Span{}, levels: map[int]*syntax.Source{}}
}

// mention is a name and what it stands for: a symbol, a *binding, one of the types below, or the
// *ir.Form, the *ir.Local `self`, an *ir.System, an *ir.Script or an *ir.Resource.
type mention struct {
	syntax.Name
	of any
}

type (
	fieldOf struct {
		owner *ir.Type // nil where it is declared
		*ir.Field
	}
	memberOf struct {
		enum   *ir.Type
		number int
	}
	builtinName struct {
		kind Kind
		name string
	}
	fileAt string
)

func (x *index) mention(name syntax.Name, of any) {
	if x != nil && of != nil {
		x.mentions = append(x.mentions, mention{name, of})
	}
}

// declared notes the name in a declaration. That of a setting, the `input` or the `setup` is a keyword.
func (x *index) declared(s symbol) {
	if r, isRecord := s.(*record); isA[*setting](s) || isRecord && r.decl.Keyword != "struct" {
		x.builtin(s.named().name, KindValue)
	} else {
		x.mention(s.named().name, s)
	}
}

// qualified notes both names of `Pong.score`.
func (x *index) qualified(node *syntax.Selector, form *ir.Form, of symbol) {
	x.mention(*node.Value.(*syntax.Name), form)
	x.mention(node.Name, of)
}

func (x *index) builtin(name syntax.Name, kind Kind) {
	if x != nil {
		x.mention(name, builtinName{kind, name.Text})
	}
}

func (x *index) local(name syntax.Name, b *binding) {
	if x != nil && name.Text != "in" { // the member in CEL's `x in xs`
		x.mention(name, new(*b)) // the scope reuses its room
	}
}

func (x *index) field(name syntax.Name, field *ir.Field) {
	if x != nil {
		x.mention(name, fieldOf{nil, field})
	}
}

// part notes the use of an enum's member or of a field. With a number below 0 there is none.
func (x *index) part(name syntax.Name, of *ir.Type, number int) {
	if x != nil && number >= 0 {
		x.mention(name, partAt(of, number))
	}
}

func partAt(t *ir.Type, number int) any {
	if t.Class == ir.Enum {
		return memberOf{t, number}
	}
	return fieldOf{t, t.Fields[number]}
}

// member notes the declaration of an enum's next member.
func (x *index) member(name syntax.Name, enum *ir.Type) {
	if x != nil {
		x.members[memberOf{enum, len(enum.Members)}] = name.Span
		x.part(name, enum, len(enum.Members))
	}
}

func (x *index) file(at syntax.Node, path string) {
	if x != nil {
		x.mention(syntax.Name{Span: at.Extent()}, fileAt(path))
	}
}

// level notes the text that a call of `file` gives.
func (x *index) level(call *syntax.Call, source *syntax.Source) {
	if x != nil {
		x.levels[call.Start] = source
	}
}

// cell gives a character of a level that is a call of `file`, by its line and column from 0.
func (x *index) cell(text syntax.Expr, line, column int) (place Place) {
	if x == nil || x.levels[text.Extent().Start] == nil {
		return place
	}
	level := x.levels[text.Extent().Start]
	start := level.Token(line+1, column+1).Start
	_, size := utf8.DecodeRuneInString(level.Text[start:])
	return Place{level, syntax.Span{Start: start, End: start + size}}
}

// pair notes a name's counterpart in a shader.
func (x *index) pair(name syntax.Name, theirs syntax.Node) {
	if x != nil {
		x.inShader[name.Start] = theirs.Extent()
	}
}

// write notes the names in a place that is assigned to, its indexes aside.
func (x *index) write(place syntax.Node) {
	if x == nil {
		return
	}
	switch place := unparen(place).(type) {
	case *syntax.Name:
		x.written[place.Start] = true
	case *syntax.Selector:
		x.written[place.Name.Start] = true
	case *syntax.Index:
		x.write(place.Value)
	}
}

// Mention is a place that declares or uses a symbol. For a file it is the string with its path.
type Mention struct {
	Place
	Symbol Symbol
	Writes bool // it is assigned to
}

// Declares reports whether this is where its symbol is declared.
func (m Mention) Declares() bool { return m.Place == m.Symbol.Home }

// Mentions gives those that keep accepts, in the order of the source. A file's has no text. One
// place can mention several symbols, since the block of `on A(x), B(x)` is checked for each event.
func (a *Analysis) Mentions(keep func(syntax.Name) bool) (found []Mention) {
	type identity struct {
		syntax.Span
		home Place
	}
	seen := map[identity]bool{}
	for _, m := range a.c.names.mentions {
		if !keep(m.Name) {
			continue
		}
		place := a.place(m.Span)
		if _, isFile := m.of.(fileAt); !isFile && (m.Text == "" || norm.NFC.String(place.Source.Slice(m.Span)) != m.Text) {
			continue // the checker has made the name up
		}
		symbol := a.symbol(m.of)
		if id := (identity{m.Span, symbol.Home}); !seen[id] {
			seen[id], found = true, append(found, Mention{place, symbol, a.c.names.written[m.Start]})
		}
	}
	slices.SortStableFunc(found, func(a, b Mention) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

// Named gives the mentions that have one of the names.
func (a *Analysis) Named(names ...string) []Mention {
	return a.Mentions(func(name syntax.Name) bool { return slices.Contains(names, name.Text) })
}
