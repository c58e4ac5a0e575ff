package syntax

// Node is a part of the tree. The span of a declaration or statement includes its block.
type Node interface{ Extent() Span }

// File is a parsed file.
type File struct {
	Decls    []Decl
	Comments []Span
	// Skipped holds the words that were left out for an error. Any of them may
	// have been declared there.
	Skipped map[string]bool
	// Flawed holds the clauses that have an error and are in the tree all the same.
	Flawed []Span
	// Garbled is set when errors left the nesting in doubt, so that the tree means little.
	Garbled bool
}

// Name is a word where it is written.
type Name struct {
	Span
	Text string
}

// Decl is a declaration: a member of a file, an entity, a state or a parallel block. The parser
// takes any of them in any of these; the checker says which belong where.
type Decl = Node

// Form is `form Pong`.
type Form struct {
	Span
	Name Name `parser:"'form' @@"`
}

// Setting is `rate 60`, `players 2`, `queue 4096` or `nodes 500`.
type Setting struct {
	Span
	Keyword Name `parser:"@@"`
	Value   Expr `parser:"@@"`
}

// Numeric is `numeric strict`.
type Numeric struct {
	Span
	Strict bool `parser:"'numeric' @'strict'"`
}

// Import is `import "enemies.form"`.
type Import struct {
	Span
	Path String `parser:"'import' @@"`
}

// Enum is `enum Tile { floor ".", wall "#" }`.
type Enum struct {
	Span
	Name    Name `parser:"'enum' @@"`
	Members []*Member
}

// Member is a member of an enum, and the character that stands for it in level data.
type Member struct {
	Span
	Name  Name    `parser:"@@"`
	Glyph *String `parser:"((?= Text) @@)?"`
}

// Record is a `struct` or `component` with its name, or the `input` or `setup`.
type Record struct {
	Span
	Keyword    string `parser:"@('input' | 'setup') | @('struct' | 'component')"`
	Name       Name   `parser:"@@"`
	Components []Name `parser:"(':' @@ (',' ((?! '{') @@)?)*)?"`
	Fields     []*Field
}

// Field is `hp: int = 3`: a field or a parameter.
type Field struct {
	Span
	Inout   bool `parser:"((?= 'inout' Word) @'inout')?"`
	Name    Name `parser:"@@ ':'"`
	Type    Type `parser:"@@"`
	Default Expr `parser:"('=' @@)?"`
}

// Variable is `const`, `let` or `var`, as a declaration or a statement.
type Variable struct {
	Span
	Keyword string `parser:"@('const' | 'let' | 'var')"`
	Name    Name   `parser:"@@"`
	Type    Type   `parser:"(':' @@)?"`
	Value   Expr   `parser:"('=' @@)?"`
}

// Function is `fn damage(base: int): int { … }`, or `action award(points: int) { … }`.
type Function struct {
	Span
	Action bool     `parser:"(@'action' | 'fn')"`
	Name   Name     `parser:"@@"`
	Params []*Field `parser:"'(' ((?! ')') @@ (',' ((?! ')') @@)?)*)? ')'"`
	Result Type     `parser:"(':' @@)?"`
	Body   *Block
}

// Event is `event Hit(damage: int)`, `host event …` or `effect …`.
type Event struct {
	Span
	Host   bool     `parser:"( @'host' 'event' | 'event'"`
	Effect bool     `parser:"| @'effect' )"`
	Name   Name     `parser:"@@"`
	Params []*Field `parser:"('(' ((?! ')') @@ (',' ((?! ')') @@)?)*)? ')')?"`
}

// Entity is `entity Rock[64]: Body order by spawn while Playing { … }`.
type Entity struct {
	Span
	Name       Name   `parser:"'entity' @@"`
	Capacity   Expr   `parser:"'[' @@ ']'"`
	Components []Name `parser:"(':' @@ (',' ((?! 'order' 'by' | 'while' | '{') @@)?)*)?"`
	Order      []*Key `parser:"('order' 'by' @@ (',' ((?! 'while' | '{') @@)?)*)?"`
	While      Expr   `parser:"('while' @@)?"`
	Body       []Decl
}

// Key is one key of an `order by`. The key `spawn` is a [Name].
type Key struct {
	Value      Expr `parser:"@@"`
	Descending bool `parser:"(@'desc' | 'asc')?"`
}

// State is `state Idle { … }`, `parallel Busy { … }` or `final Over`.
type State struct {
	Span
	Keyword string `parser:"@('state' | 'parallel' | 'final')"`
	Name    Name   `parser:"@@"`
	Body    []Decl
}

// History is `history Resume` or `deep history Resume -> Default`.
type History struct {
	Span
	Deep     bool   `parser:"@'deep'? 'history'"`
	Name     Name   `parser:"@@"`
	Defaults []Name `parser:"('->' @@ (',' @@)*)?"`
}

// Initial is `initial Idle`.
type Initial struct {
	Span
	Target Name `parser:"'initial' @@"`
}

// Transition is `on E(a) if g -> T { … }`, `when g -> T { … }` or `after n if g -> T { … }`.
type Transition struct {
	Span
	Triggers []*Trigger `parser:"( 'on' @@ (',' ((?= Word) @@)?)*"`
	When     Expr       `parser:"| 'when' @@"`
	After    Expr       `parser:"| 'after' @@ )"`
	Guard    Expr       `parser:"('if' @@)?"`
	Internal bool       `parser:"('->' ((?= 'internal' Word) @'internal')?"`
	Targets  []Name     `parser:"@@ (',' ((?! '{') @@)?)*)?"`
	Body     *Block     // may be nil
}

// Trigger is an event that a transition listens for, with names for its arguments.
type Trigger struct {
	Event  Name   `parser:"@@"`
	Params []Name `parser:"('(' ((?! ')') @@ (',' ((?! ')') @@)?)*)? ')')?"`
}

// Activity is `enter { … }`, `exit { … }`, `during { … }` or `every n { … }`.
type Activity struct {
	Span
	Keyword string `parser:"@('enter' | 'exit' | 'during') | @'every'"`
	Period  Expr   `parser:"@@"`
	Body    *Block
}

// System is `system gravity while Playing { … }`.
type System struct {
	Span
	Name  Name `parser:"'system' @@"`
	While Expr `parser:"('while' @@)?"`
	Body  *Block
}

// Schedule is `parallel { system … system … }`.
type Schedule struct {
	Span
	Body []Decl
}

// Commit is `commit`.
type Commit struct{ Span }

// Invariant is `invariant "name" cond`.
type Invariant struct {
	Span
	Name      String `parser:"'invariant' @@"`
	Condition Expr   `parser:"@@"`
}

// Test is `test "name" seed 7 setup(level: 2) faults range { … }`.
type Test struct {
	Span
	Name    String    `parser:"'test' @@"`
	Options []*Option `parser:"@@*"`
	Body    *Block
}

// Option is one of the things that may follow a test's name.
type Option struct {
	Seed  Expr   `parser:"  'seed' @@"`
	Setup Expr   `parser:"| (?= 'setup') @@"`
	Fault []Name `parser:"| 'faults' @@ ('-' @@)*"` // the words of `divide-by-zero`
}
