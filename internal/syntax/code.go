package syntax

// Stmt is a statement. A [Variable] is one too.
type Stmt = Node

// Block is statements in braces.
type Block struct {
	Span
	Stmts []Stmt
}

// Broken stands for a declaration, statement, expression or type that had an error. What is
// only missing has an empty span.
type Broken struct {
	Span
	Part Expr // what could be read of an expression; may be nil
}

// Assign is `place = value`, `place += value` and their kin.
type Assign struct {
	Span
	Place    Expr
	Operator Name
	Value    Expr
}

// Evaluate is an expression as a statement.
type Evaluate struct {
	Span
	Value Expr
}

// If is an `if` with each of its `else if`s.
type If struct {
	Span
	Branches []Branch
	Else     *Block // may be nil
}

// Branch is a condition and the block that it guards.
type Branch struct {
	Condition Expr
	Body      *Block
}

// Match is `match v { case a, b { … } else { … } }`.
type Match struct {
	Span
	Value Expr `parser:"'match' @@"`
	Cases []*Case
	Else  *Block // may be nil
}

// Case is `case a, b { … }`.
type Case struct {
	Span
	Values []Expr `parser:"'case' @@ (',' ((?! '{') @@)?)*"`
	Body   *Block
}

// For is `for i, x in c order by key { … }` or `parallel for …`.
type For struct {
	Span
	Parallel   bool   `parser:"@'parallel'? 'for'"`
	First      Name   `parser:"@@"`
	Second     *Name  `parser:"(',' @@)?"`
	Collection Expr   `parser:"'in' @@"`
	Order      []*Key `parser:"('order' 'by' @@ (',' ((?! '{') @@)?)*)?"`
	Body       *Block
}

// While is `while cond limit N { … }`. The checker asks for the limit.
type While struct {
	Span
	Condition Expr `parser:"'while' @@"`
	Limit     Expr `parser:"('limit' @@)?"`
	Body      *Block
}

// Send is `send Hit(3)`, with `to rock` or, in a test, `from 1`.
type Send struct {
	Span
	Event Expr `parser:"'send' @@"`
	To    Expr `parser:"( 'to' @@"`
	From  Expr `parser:"| 'from' @@ )?"`
}

// Command is a keyword and at most one operand: `break`, `continue`, `return`, `assert`,
// `despawn`, `raise`, `emit`, `step` or `expect`.
type Command struct {
	Span
	Keyword string
	Operand Expr // may be nil
}

// Trace is `trace "hp {hp}"`. Holes[i] stands between Texts[i] and Texts[i+1].
type Trace struct {
	Span
	Texts []string
	Holes []Expr
}

// Expr is an expression. A [Name] is one too, and so are `true`, `false`, `none` and `self`, as names.
type Expr interface{ Node }

// Number is a numeric literal: Whole.Fraction in the base, times ten to the Exponent, then the unit.
type Number struct {
	Span
	Base     int    // 2, 10 or 16
	Whole    string // digits only
	Fraction string // digits only; empty if there is neither a point nor an exponent
	Exponent int
	Unit     string // "", "s" or "ms"
}

// String is a string literal, or text in triple quotes.
type String struct {
	Span
	Value string
}

// Color is `#ff8800` or `#ff880080`.
type Color struct {
	Span
	RGBA uint32
}

// Paren is an expression in parentheses.
type Paren struct {
	Span
	Value Expr
}

// Unary is `-x`, `+x`, `!x` or `~x`.
type Unary struct {
	Span
	Operator string
	Operand  Expr
}

// Binary is `a + b` and its kin.
type Binary struct {
	Span
	Operator    Name
	Left, Right Expr
}

// Conditional is `c ? a : b`.
type Conditional struct {
	Span
	Condition, Then, Else Expr
}

// Range is `a..<b` or `a..=b`.
type Range struct {
	Span
	Low, High Expr
	Inclusive bool
}

// Selector is `value.name`. If the name is missing, it is empty and stands after the dot.
type Selector struct {
	Span
	Value Expr
	Name  Name
}

// Index is `value[i]` or `value[x, y]`.
type Index struct {
	Span
	Value   Expr
	Bracket Span
	Indexes []Expr
}

// Call is `f(a, name: b)` or `value.f(…)`.
type Call struct {
	Span
	Callee Expr
	Args   []Argument
}

// Argument is an argument of a call or an element of an array, with its label if it has one.
type Argument struct {
	Label *Name
	Value Expr
}

// Array is `[1, 2]` or `[left: 1, right: 2]`.
type Array struct {
	Span
	Elements []Argument
}

// Spawn is `spawn Rock(pos: p)`.
type Spawn struct {
	Span
	Kind Name
	Args []Argument
}

// Type is a type as written.
type Type interface{ Node }

// NamedType is `Side`, or with a range `int(0..=9)`.
type NamedType struct {
	Span
	Name  Name
	Range Expr // may be nil
}

// ArrayType is `[4]T`, `[Side]T` or, with two sizes, the grid `[20, 15]T`.
type ArrayType struct {
	Span
	Sizes   []Expr
	Element Type
}

// ListType is `list[8]T`.
type ListType struct {
	Span
	Capacity Expr
	Element  Type
}

// RefType is `ref Rock`.
type RefType struct {
	Span
	Target Name
}
