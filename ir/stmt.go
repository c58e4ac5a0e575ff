package ir

// Stmt is a statement.
type Stmt interface{ stmt() }

// Block is a sequence of statements, and the scope of the locals it declares.
type Block []Stmt

type (
	// Declare starts a local, afresh each time it runs.
	Declare struct {
		Local *Local
		Init  Expr // of the local's type; nil for that type's default
	}

	// Assign evaluates Place, then Value, and stores. Value has the place's
	// type, ranges aside: the store checks its ref and indexes, then the ranges
	// (OutOfRange at At).
	Assign struct {
		At           Pos
		Place, Value Expr
	}

	// Update is += and its kin. It evaluates and loads Place, evaluates Value,
	// applies Op as a Binary at At would, and stores as Assign does.
	Update struct {
		At           Pos
		Op           Op
		Place, Value Expr
	}

	// Eval evaluates an expression and drops its value.
	Eval struct{ X Expr }

	// If runs the body of the first branch whose condition holds, or Else.
	If struct {
		Branches []Branch
		Else     Block
	}

	// Match runs the case that lists Value, an int or an enum, or Else.
	Match struct {
		Value Expr
		Cases []Case
		Else  Block
	}

	// For goes through a collection. The checker has shown that a parallel one
	// gives the serial result in any order.
	For struct {
		Index, Member *Local // Index may be nil; neither is Mutable
		Of            Collection
		Body          Block
		Parallel      bool
	}

	// While evaluates Limit once. If Cond holds after Body has run that many
	// times (or, for a Limit below 1, at all), it faults with LoopLimit.
	While struct {
		At          Pos
		Limit, Cond Expr
		Body        Block
	}

	// Break leaves the innermost loop.
	Break struct{ At Pos }

	// Continue goes on with the innermost loop's next turn.
	Continue struct{ At Pos }

	// Return leaves a function, a system, a chart's block or a test.
	Return struct {
		At    Pos
		Value Expr // converted to the function's result; nil for none
	}

	// Assert faults with Assertion, or for a test's expect with Expectation.
	Assert struct {
		At     Pos
		Cond   Expr
		Expect bool
		Text   string // the condition as written, on one line
	}

	// Despawn does nothing unless its ref is alive.
	Despawn struct {
		At  Pos
		Ref Expr
	}

	// Send evaluates Args and To. If To is not alive, that is all. Otherwise it
	// faults with SendLimit if this drain has already made SendsPerSlot sends
	// for each slot (sends outside a drain are not counted), or with QueueFull,
	// or takes a slot, whether or not anything listens. A drain frees a slot
	// before it delivers its event, and passes by an entity that is not alive.
	Send struct {
		At    Pos
		Event *Event
		Args  []Arg
		To    Expr // nil for the Form
	}

	// Raise evaluates Args, counts toward MaxRun (RunLimit), and appends to the
	// running chart's internal queue.
	Raise struct {
		At    Pos
		Event *Event
		Args  []Arg
	}

	// Emit evaluates Args and appends an effect (EffectsFull).
	Emit struct {
		At     Pos
		Effect *Effect
		Args   []Arg
	}

	// Trace prints a line where traces are wanted. Its values are pure, and one
	// that faults is printed as "?" with no other consequence.
	Trace struct {
		At     Pos
		Text   []string // before, between and after the values
		Values []Expr
	}

	// Step, in a test, evaluates Count and then that many times drains,
	// commits, and steps with NextInput and the host events given since the
	// last step.
	Step struct{ Count Expr }

	// Give, in a test, evaluates Args and Sender, checks the sender
	// (NoSuchPlayer) and the room (HostEventsFull), and keeps a host event for
	// the next step.
	Give struct {
		At     Pos
		Event  *Event
		Args   []Arg
		Sender Expr
	}
)

// Branch is one arm of an If.
type Branch struct {
	Cond Expr
	Body Block
}

// Case is one arm of a Match. No value is listed twice in one Match.
type Case struct {
	Values []int64
	Body   Block
}

func (*Declare) stmt()  {}
func (*Assign) stmt()   {}
func (*Update) stmt()   {}
func (*Eval) stmt()     {}
func (*If) stmt()       {}
func (*Match) stmt()    {}
func (*For) stmt()      {}
func (*While) stmt()    {}
func (*Break) stmt()    {}
func (*Continue) stmt() {}
func (*Return) stmt()   {}
func (*Assert) stmt()   {}
func (*Despawn) stmt()  {}
func (*Send) stmt()     {}
func (*Raise) stmt()    {}
func (*Emit) stmt()     {}
func (*Trace) stmt()    {}
func (*Step) stmt()     {}
func (*Give) stmt()     {}
