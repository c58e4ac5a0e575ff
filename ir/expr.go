package ir

// Expr is a typed expression. Operands are evaluated in the order of the
// node's fields, and each gives a copy: what a later operand writes does not
// change an earlier one's value.
//
// Ranges in an expression's type are facts about its value, never demands:
// only a Convert, a store, a push and an insert check one.
type Expr interface {
	Type() *Type // nil for a call that gives nothing
	Position() Pos
	expr()
}

// Node is what every expression has. At is where it faults: the operator, the
// called name, the opening bracket or the field's name.
type Node struct {
	T  *Type
	At Pos
}

// Type gives the type of the expression's value.
func (n Node) Type() *Type { return n.T }

// Position gives the place at which the expression faults.
func (n Node) Position() Pos { return n.At }

func (Node) expr() {}

// A place is a *LocalRef, a *VarRef or an *EntityField, or a *Select or an
// *Index of a place. To evaluate a place is to evaluate its ref and its
// indexes, from the root outward, and check nothing. To load or store then
// checks that the ref resolves (DeadRef) and each index (BadIndex), from the
// root outward, against the lists' sizes at that moment.
//
// Read as a value, a place is no special case: xs[f()] reads all of xs, calls
// f, and checks the index against that copy.
type (
	// Const is a literal, a named constant or a folded expression.
	Const struct {
		Node
		Value Value  // uses of one named constant share its Items
		Name  string // of the named constant, or ""
	}

	// LocalRef reads a local.
	LocalRef struct {
		Node
		Local *Local
	}

	// VarRef reads a global.
	VarRef struct {
		Node
		Var *Var
	}

	// EntityField reads a field through a ref. A ref resolves to the entity
	// with its id among the kinds of its type's group, from its spawn until the
	// commit after its despawn.
	EntityField struct {
		Node
		Ref   Expr
		Field *Field
	}

	// Select reads a field of a struct or a component of a vector.
	Select struct {
		Node
		Of    Expr
		Field int
	}

	// Index reads an element: by an int, by an array's enum, or in a grid by an ivec2.
	Index struct {
		Node
		Of    Expr
		Index Expr
	}
)

// Arg is an argument. A list of them is in written order, which is the order of
// evaluation, and has each slot exactly once: defaults come last, as constants.
// Each Value has been converted to its slot's type.
type Arg struct {
	Slot  int
	Value Expr
}

type (
	// Make builds a struct, vector, array, grid or list from its items.
	Make struct {
		Node
		Args []Arg
	}

	// Call calls a function. The argument for an inout parameter is a place of
	// the parameter's type, ranges aside. In its turn it is evaluated, loaded,
	// and checked against the parameter's ranges; after the call those places
	// are stored in written order. Range faults are at the call.
	Call struct {
		Node
		Func *Func
		Args []Arg
	}

	// Convert gives X as the node's type, of the same shape: it turns each int
	// into a fixed where the type has one, and checks each number against the
	// type's range (OutOfRange). It also turns an int into an enum (NoSuchMember),
	// an enum or a bool into an int, an int into the color with the same bits and
	// back, a ref into one of a wider group, and an array into a list that can hold
	// it. It turns an int or a fixed into a float, which is exact, and a float into
	// a fixed, toward zero (Overflow, if the type has no range).
	Convert struct {
		Node
		X Expr
	}

	// Unary is Neg on a number or a vector, Not on a bool, or Complement on an int.
	Unary struct {
		Node
		Op Op
		X  Expr
	}

	// Binary has operands of one type, ranges and refs' groups aside. The
	// exception is Mul and Div of a vector by a number of its components' class,
	// which for Mul may stand on either side.
	Binary struct {
		Node
		Op   Op
		X, Y Expr
	}

	// Choice is cond ? a : b. Both arms have the node's type, ranges aside.
	Choice struct {
		Node
		Cond, Then, Else Expr
	}

	// Builtin calls a built-in function.
	Builtin struct {
		Node
		Func BuiltinFunc
		Args []Arg
	}

	// Random draws an int or a fixed, as Lo and Hi both are. It faults with
	// BadDraw unless the range has 1 to 2^32 values. chance(p) is a Random
	// compared with p.
	Random struct {
		Node
		Lo, Hi    Expr
		Inclusive bool
	}

	// Mutate changes the list at a place, or for Shuffle an array or grid too.
	// It evaluates the place, then Args, and only then loads the place, makes
	// the checks that Method names, and changes it. Args are converted to the
	// element type, ranges included.
	Mutate struct {
		Node
		Method Method
		Place  Expr
		Args   []Arg
		Order  *Order // SortBy
	}

	// Spawn evaluates its arguments, faults with KindFull or else IDOverflow,
	// makes the entity, and queues the start of its chart if it has one
	// (QueueFull). Slots number Kind.Fields; unlike other lists of arguments
	// this one leaves out the fields that take their default.
	Spawn struct {
		Node
		Kind *Group
		Args []Arg
	}

	// Population counts a group's live entities, committed or not.
	Population struct {
		Node
		Group *Group
	}

	// Full tells whether a Spawn of the kind would fault with KindFull.
	Full struct {
		Node
		Kind *Group
	}

	// InState is a bool, whether a state is active, or an int, its age (0 while
	// inactive). An entity's ref must resolve, as for a field. A despawned
	// entity keeps its states, and one that has not started has none active.
	InState struct {
		Node
		Entity Expr // nil for the Form's chart
		State  *State
	}

	// Sender is the player whose host event is being handled.
	Sender struct{ Node }

	// Emitted counts an effect among those emitted since the last step began
	// (or since the start), in a test. A step of a finished Form forgets them.
	Emitted struct {
		Node
		Effect *Effect
	}
)

// Op is an operator.
type Op uint8

// The operators. Arithmetic is exact, rounded toward zero, and faults with
// DivideByZero or Overflow. On vectors it goes component by component.
const (
	Add Op = iota // numbers, vectors
	Sub
	Mul
	Div
	Rem // numbers
	BitAnd
	BitOr
	BitXor
	ShiftLeft // BadShift
	ShiftRight
	Equal // any type
	NotEqual
	Less // numbers, enums
	LessEqual
	Greater
	GreaterEqual
	And // Y is skipped if X decides
	Or
	Neg
	Not
	Complement
)

// Method is a way to change a list in place.
type Method uint8

// The methods, with their arguments and their faults in the order checked.
const (
	Push     Method = iota // (value) ListFull
	Pop                    // () EmptyList; gives the last element
	Insert                 // (index, value) BadIndex unless 0 <= index <= size, ListFull
	RemoveAt               // (index) BadIndex; gives the element
	Clear                  // ()
	SortBy                 // ()
	Shuffle                // ()
)

// BuiltinFunc is a built-in function.
type BuiltinFunc uint8

// The built-in functions, with their arguments. "Numbers" are all ints or all
// fixeds, or all vectors of one type, taken component by component. A formula is
// evaluated with the language's own operators. Any result that does not fit is
// an Overflow. What takes fixeds takes floats too, all of them alike: see float.go.
const (
	Abs        BuiltinFunc = iota // (x) numbers
	Min                           // (a, b) numbers
	Max                           // (a, b) numbers
	Clamp                         // (x, lo, hi) numbers: min(max(x, lo), hi)
	Sign                          // (x) numbers
	Mod                           // (a, b) numbers; DivideByZero
	Truncate                      // (x) a fixed to an int, or a vec2 to an ivec2: int(x)
	Floor                         // likewise
	Ceil                          // likewise
	Round                         // likewise
	Lerp                          // (a, b, t) fixeds or fixed vectors, and a fixed: a + (b - a) * t
	Sqrt                          // (x) NegativeRoot
	Sin                           // (x)
	Cos                           // (x)
	Tan                           // (x)
	Asin                          // (x)
	Acos                          // (x)
	Atan2                         // (y, x)
	Exp                           // (x)
	Log                           // (x) BadLog unless x > 0
	Pow                           // (x, y) fixeds; BadPower if x < 0 and y is not whole, DivideByZero if x == 0 and y < 0
	Dot                           // (a, b) vectors of one type: a.x*b.x + a.y*b.y (+ a.z*b.z), from the left
	Cross                         // (a, b) of two components: a.x*b.y - a.y*b.x; of three, the vector
	Length                        // (v) a fixed vector
	Distance                      // (a, b) fixed vectors; the difference is exact and cannot overflow
	Normalize                     // (v) a fixed vector
	Rotate                        // (v, angle) vec2(v.x*c - v.y*s, v.x*s + v.y*c)
	MoveToward                    // (from, to, step) see below
	Noise                         // (a, b) ints
	Alive                         // (ref) it resolves, and is not despawned
	ListSize                      // (list)
	Inside                        // (grid, ivec2)
)

// MoveToward on two ints or fixeds, with a step of their class, gives to if
// from == to or the exact |to - from| <= step, and else from + step or
// from - step, whichever leads toward to for a positive step. On fixed vectors,
// with d = to - from, it gives to if d is zero or length(d) <= step, and else
// from + normalize(d) * step.
