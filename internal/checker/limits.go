package checker

import (
	"fmt"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

const (
	// maxMemory bounds the state, and apart from it the working memory: queues and locals.
	maxMemory = 1 << 30
	// maxColumns bounds the scalar fields of a type, each of which is a variable in emitted code.
	maxColumns = 1 << 14
	// maxConstantParts bounds the values that make up one constant.
	maxConstantParts = 1 << 21
	// maxGivenParts bounds the values that a host gives at once, for each of which formc's commands hold an ir.Value.
	maxGivenParts = 1 << 24
	// constantFuel is the work that all of a Form's constants may take together.
	constantFuel = 10_000_000
	// maxHeight bounds an expression that is left for run time, since every target recurses on it.
	maxHeight = 1000
	// maxStack bounds the checker's own recursion through expressions and definitions.
	maxStack = 120_000
	// maxStructChain is how far a chain of structs, each a field of the last, is followed before it is refused.
	maxStructChain = 5 * syntax.MaxNesting
	// maxTriggers bounds the events of one `on`, each of which gets a copy of its block.
	maxTriggers = 256
	// huge is where sizes saturate. It is past every limit, and two such multiply safely.
	huge = 1 << 31
)

// shape is what the rules need to know about all that a type contains.
type shape struct {
	bytes     int64    // as in the canonical bytes
	parts     int64    // how many ir.Values hold one
	columns   int64    // its scalars, with an array's element counted once
	depth     int      // of nesting
	lacksZero *ir.Type // a part that has no value to start with
	hasString bool
	hasRef    bool
	hasNone   bool // a ref that is known only to be none
	unranged  bool // a number without a range
}

func (c *checker) shape(t *ir.Type) *shape {
	s := c.shapes[t]
	if s != nil {
		return s
	}
	s = &shape{parts: 1}
	switch {
	case isSequence(t):
		s.include(c.shape(t.Elem), int64(t.Len), t.Class != ir.List)
		if t.Class == ir.List {
			s.bytes += 4
		}
	case t.Class == ir.Struct || t.Class == ir.Vector:
		for _, field := range t.Fields {
			s.include(c.shape(field.Type), 1, field.Default == nil)
		}
	default:
		s.bytes, s.columns = scalarBytes(t), 1
		s.hasString, s.hasRef, s.hasNone = t.Class == ir.String, t.Class == ir.Ref, t == noneType
		s.unranged = isNumber(t) && t.Range == nil
		if t.Range != nil && !t.Range.Contains(0) {
			s.lacksZero = t
		}
	}
	c.shapes[t] = s
	return s
}

func scalarBytes(t *ir.Type) int64 {
	switch t.Class {
	case ir.Bool:
		return 1
	case ir.Fixed, ir.Float:
		return 8
	}
	return 4
}

// include adds copies of a part, which may have to start as zero.
func (s *shape) include(part *shape, copies int64, zeroed bool) {
	s.bytes = min(s.bytes+copies*part.bytes, huge)
	s.parts = min(s.parts+copies*part.parts, huge)
	s.columns = min(s.columns+part.columns, huge)
	s.depth = max(s.depth, part.depth+1)
	if zeroed && s.lacksZero == nil {
		s.lacksZero = part.lacksZero
	}
	s.hasString = s.hasString || part.hasString
	s.hasRef = s.hasRef || part.hasRef
	s.hasNone = s.hasNone || part.hasNone
	s.unranged = s.unranged || part.unranged
}

// bounded gives t if a value of it is within the limits.
func (c *checker) bounded(t *ir.Type, at syntax.Node) *ir.Type {
	switch s := c.shape(t); {
	case s.bytes > maxMemory || s.parts == huge:
		c.errorAt(at, overLimit, "a value of this type takes more than 1 GiB").hint("the whole state is limited to 1 GiB")
	case s.columns > maxColumns:
		c.errorAt(at, overLimit, "this type has more than %d fields, counting those of its fields", maxColumns).
			hint("use an array for what repeats")
	case s.depth > syntax.MaxNesting:
		c.nestedTooDeep(at)
	default:
		return t
	}
	return invalidType
}

func (c *checker) nestedTooDeep(at syntax.Node) {
	if !c.bottomless { // or this may be the rest of the same chain
		c.errorAt(at, overLimit, "this type is nested more than %d deep", syntax.MaxNesting)
	}
}

// descend counts one more level of the checker's recursion, which the caller takes back.
func (c *checker) descend(at syntax.Node) bool {
	if c.stack >= maxStack {
		c.errorAt(at, overLimit, "this is at the end of too long a chain of definitions and operators").
			hint("declare constants before the constants that use them")
		return false
	}
	c.stack++
	return true
}

// budget adds up a kind of memory and remembers its largest part.
type budget struct {
	total, most int64
	at          ir.Pos
	what        string
}

func (b *budget) add(copies int, bytes int64, at ir.Pos, what string) {
	bytes = min(int64(copies), huge) * min(bytes, huge)
	if b.total = min(b.total+bytes, 1<<61); bytes > b.most {
		b.most, b.at, b.what = bytes, at, what
	}
}

func (c *checker) checkMemory() {
	if !c.within1GiB(c.stateMemory(), "the state") || !c.within1GiB(c.workingMemory(), "the working memory (queues and locals)") {
		return
	}
	c.checkGiven(c.form.Setup.Type, c.form.Setup.Pos, "the setup")
	c.checkGiven(c.form.Input.Type, c.form.Input.Pos, "the input of all players")
	for _, event := range c.form.Events {
		if event.Host {
			c.checkGiven(event.Args, event.Pos, "this host event")
		}
	}
}

func (c *checker) checkGiven(t *ir.Type, at ir.Pos, what string) {
	if c.shape(t).parts > maxGivenParts {
		c.errorAt(c.token(at), overLimit, "%s has more than %d parts, counting each element and field", what, maxGivenParts).
			hint("keep large data in a `var` or a constant, and let the host choose among it")
	}
}

func (c *checker) within1GiB(b budget, what string) bool {
	if b.total > maxMemory {
		c.errorAt(c.token(b.at), overLimit, "%s takes %s, and the limit is 1 GiB", what, gibibytes(b.total)).
			hint("the largest part is %s, with %s", b.what, gibibytes(b.most))
	}
	return b.total <= maxMemory
}

func gibibytes(n int64) string { return fmt.Sprintf("%.2f GiB", float64(n)/(1<<30)) }

func (c *checker) stateMemory() (b budget) {
	const counters = 24 // the tick, the generator and the last id
	b.add(1, counters+chartBytes(c.form.Chart), c.form.Pos, "the chart")
	for _, v := range append([]*ir.Var{c.form.Setup, c.form.Input, c.form.LastInput}, c.form.Vars...) {
		b.add(1, c.shape(v.Type).bytes, v.Pos, "this variable")
	}
	for _, kind := range c.form.Kinds {
		const id = 4
		fields := c.shape(&ir.Type{Class: ir.Struct, Fields: kind.Fields})
		b.add(kind.Capacity, id+fields.bytes+chartBytes(kind.Chart), kind.Pos, "this kind")
	}
	return b
}

// chartBytes counts an age for each state, and a flag for each that a history can restore.
func chartBytes(chart *ir.Chart) (bytes int64) {
	if chart == nil {
		return 0
	}
	descendants := make([]int64, len(chart.States))
	for i := len(chart.States) - 1; i > 0; i-- {
		if s := chart.States[i]; !s.IsHistory() {
			descendants[s.Parent.Number] += descendants[i] + 1
		}
	}
	for _, s := range chart.States {
		switch s.Kind {
		case ir.ShallowHistory:
			bytes += int64(len(s.Parent.Children))
		case ir.DeepHistory:
			bytes += descendants[s.Parent.Number]
		default:
			bytes += 4
		}
	}
	return bytes
}

func (c *checker) workingMemory() (b budget) {
	const slot = 8 // a message's number and its receiver
	var events, hostEvents, effects budget
	events.add(c.form.Queue, slot, c.form.Pos, "the event queue")
	for _, event := range c.form.Events {
		if bytes := slot + c.shape(event.Args).bytes; event.Host {
			hostEvents.add(ir.MaxHostEvents, bytes, event.Pos, "the room for a tick's host events of this size")
		} else {
			events.add(c.form.Queue+ir.MaxRun, bytes, event.Pos, "the queues for events of this size")
		}
	}
	for _, effect := range c.form.Effects {
		effects.add(c.form.Queue, slot+c.shape(effect.Args).bytes, effect.Pos, "the room for a tick's effects of this size")
	}
	for _, queue := range []budget{events, hostEvents, effects} {
		b.total += queue.most
		if queue.most > b.most {
			b.most, b.at, b.what = queue.most, queue.at, queue.what
		}
	}
	for _, local := range c.locals {
		b.add(1, c.shape(local.Type).bytes, local.Pos, "this local")
	}
	return b
}
