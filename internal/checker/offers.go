package checker

import (
	"maps"
	"slices"
	"strings"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/ir"
)

// Cursor is a name that no Form has. To learn what may stand in a place, an editor writes it there
// and checks the Form: wherever the checker looks it up, it offers all that it could have found.
const Cursor = "_formc_cursor_"

// Offer is something that may stand in the place of the [Cursor].
type Offer struct {
	Symbol
	Text string // to write
	Rank Rank
}

// Rank orders offers, the likeliest first.
type Rank uint8

// The ranks.
const (
	Expected Rank = iota // by its type or its label
	Nearby               // a local, or a part of what stands before the dot
	Global
	BuiltIn
)

// Offers gives what may stand in the place of the [Cursor], by rank and then by text.
func (a *Analysis) Offers() (offers []Offer) {
	seen := map[string]bool{}
	for _, offer := range a.c.names.offers {
		if offer.Symbol = a.symbol(offer.of); offer.Text == "" {
			offer.Text = offer.Name
		}
		if a.c.names.needsLabel && !strings.HasSuffix(offer.Text, ": ") {
			continue
		}
		// A variable hides another, but no function.
		if id := offer.Text + strings.Repeat("(", btoi(offer.Kind == KindFunction)); !seen[id] && offer.Name != Cursor && offer.Name != "in" {
			seen[id], offers = true, append(offers, offer)
		}
	}
	slices.SortStableFunc(offers, func(a, b Offer) int {
		if a.Rank != b.Rank {
			return int(a.Rank) - int(b.Rank)
		}
		return strings.Compare(a.Text, b.Text)
	})
	return offers
}

func (c *checker) hasCursor() bool {
	return slices.ContainsFunc(c.sources, func(s *syntax.Source) bool { return strings.Contains(s.Text, Cursor) })
}

func (x *index) isCursor(name syntax.Name) bool { return x != nil && name.Text == Cursor }

// offer takes anything that a mention can stand for. With no text, it is written as its name.
func (x *index) offer(rank Rank, text string, of any) {
	x.offers = append(x.offers, Offer{Symbol{of: of}, text, rank})
}

func (x *index) offerBuiltins(kind Kind, names ...string) {
	for _, name := range names {
		x.offer(BuiltIn, "", builtinName{kind, name})
	}
}

func (x *index) offerParts(t *ir.Type) {
	for i := range namesIn(t) {
		x.offer(Nearby, "", partAt(t, i))
	}
}

// offerAll offers the symbols of a namespace that suit, or all if that is nil.
func offerAll[S symbol](x *index, rank Rank, namespace map[string]S, suits func(S) bool) {
	for _, s := range namespace {
		if suits == nil || suits(s) {
			x.offer(rank, "", s)
		}
	}
}

func isA[S symbol](s symbol) bool {
	_, is := s.(S)
	return is
}

// offerSuch offers what an error would call by the noun.
func (c *checker) offerSuch(noun string) {
	x := c.names
	switch noun {
	case "global":
		offerAll(x, Global, c.values, nil)
		offerAll(x, Global, c.functions, nil)
	case "function":
		c.offerFunctions()
	case "type":
		c.offerTypes()
		x.offerBuiltins(KindType, keysOf(builtinTypes)()...)
		if c.strict != nil {
			x.offerBuiltins(KindType, "float", "fvec2", "fvec3")
		}
		x.offerBuiltins(KindWord, "ref", "list")
	case "kind", "component", "kind or component":
		offerAll(x, Global, c.values, func(s symbol) bool {
			_, kind, _ := identify(s)
			return isA[*group](s) && strings.Contains(noun, string(kind))
		})
	case "event":
		offerAll(x, Global, c.events, func(m *message) bool { return !m.event.Host || c.scope.test })
	case "input or host event":
		x.offerParts(c.form.Input.Type.Elem)
		fallthrough
	case "host event":
		offerAll(x, Global, c.events, func(m *message) bool { return m.event.Host })
	case "effect":
		offerAll(x, Global, c.effects, nil)
	case "action":
		offerAll(x, Global, c.functions, func(f *function) bool { return f.Action })
	case "scene component":
		for _, name := range c.sceneComponentNames() {
			x.offer(Expected, "", c.sceneComponentNamed(name))
		}
		c.offerValues(nil)
		fallthrough
	case "prefab":
		offerAll(x, Expected, c.prefabs, nil)
	}
}

// offerTypes offers the enums and structs.
func (c *checker) offerTypes() {
	offerAll(c.names, Global, c.values, func(s symbol) bool { return isA[*enum](s) || isA[*record](s) })
	offerAll(c.names, BuiltIn, libraryTypes, nil)
	offerAll(c.names, BuiltIn, builtinSchema().values, nil)
}

func (c *checker) offerFunctions() {
	if !c.scope.script {
		offerAll(c.names, Global, c.functions, nil)
	}
	c.offerTypes()
	names := slices.Concat(keysOf(formulas)(), specialFunctions, keysOf(libraryFunctions())())
	if c.strict != nil {
		names = append(names, "float", "fvec2", "fvec3")
	}
	c.names.offerBuiltins(KindFunction, slices.DeleteFunc(names, func(name string) bool { return name == "emitted" && !c.scope.test })...)
}

// offerValues offers all that an expression can start with. want may be nil.
func (c *checker) offerValues(want *ir.Type) {
	x, s := c.names, c.scope
	if want != nil && want.Class == ir.Enum {
		for i, member := range want.Members {
			if !isBuiltinEnum(want) {
				member = want.Name + "." + member
			}
			x.offer(Expected, member, memberOf{want, i})
		}
	}
	for _, b := range slices.Backward(s.bindings) {
		x.offer(Nearby, "", &b)
	}
	if s.kind != nil {
		x.offerParts(s.kind.record)
		offerAll(x, Nearby, s.kind.chart.states, func(s *state) bool { return !s.IsHistory() })
	}
	offerAll(x, Global, c.values, nil)
	c.offerFunctions()
	absent := map[string]bool{
		"self": s.self == nil, "age": s.state == nil, "sender": s.event == nil || !s.event.Host, "viewer": s.view == nil,
		"input": c.records["input"] == nil, "setup": c.records["setup"] == nil,
	}
	x.offerBuiltins(KindValue, slices.DeleteFunc(slices.Clone(builtinValues), func(name string) bool { return absent[name] })...)
}

// offerAfterDot offers the fields, members or methods of what stands before a dot.
func (c *checker) offerAfterDot(node *syntax.Selector) ir.Expr {
	x, owner := c.names, unparen(node.Value)
	_, isRange := owner.(*syntax.Range)
	if c.qualifies(node) {
		c.offerSuch("global")
	} else if e, ok := c.symbolAt(owner).(*enum); ok {
		x.offerParts(e.typ)
		c.offerQueries(owner)
	} else if isRange || isA[*group](c.symbolAt(owner)) || unnarrowed(owner) != owner {
		c.offerQueries(owner)
	} else {
		c.offerPartsOf(c.value(node.Value, nil))
	}
	return invalid
}

func (c *checker) offerPartsOf(o operand) {
	x, t := c.names, o.typ()
	_, isState := o.expr.(*ir.InState)
	switch {
	case !o.valid():
	case isState && t == ir.BoolType:
		x.offerBuiltins(KindValue, "age")
	case c.form.Input != nil && t == c.form.Input.Type:
		x.offerParts(t.Elem)
	case t.Class == ir.Color:
		x.offerParts(channels)
	case t.Class == ir.Ref && t.Group != nil:
		g := c.groups[t.Group]
		c.resolveFields(g, o.node)
		if x.offerParts(g.record); g.chart != nil {
			offerAll(x, Global, g.chart.states, func(s *state) bool { return !s.IsHistory() })
		}
	case isSequence(t):
		if c.offerQueries(o.node); t.Class == ir.List && !c.scope.script {
			x.offerBuiltins(KindMethod, keysOf(methods)()...)
		}
	case t.Class != ir.Enum:
		x.offerParts(t)
	}
}

func (c *checker) offerQueries(of syntax.Expr) {
	hasEntities := entitiesOf(c.collection(of).of) != nil
	names := slices.Concat(slices.Collect(maps.Keys(queries)), narrowings)
	c.names.offerBuiltins(KindMethod, slices.DeleteFunc(names, func(name string) bool { return name == "near" && !hasEntities })...)
}

// cursorIn gives the argument that is just the cursor, or -1.
func (x *index) cursorIn(args []syntax.Argument) int {
	if x == nil {
		return -1
	}
	return slices.IndexFunc(args, func(arg syntax.Argument) bool {
		name, isName := arg.Value.(*syntax.Name)
		return isName && arg.Label == nil && x.isCursor(*name)
	})
}

// offerIndexes offers the members that label no element of an array yet. The enum may be nil.
func (x *index) offerIndexes(literal *syntax.Array, enum *ir.Type) {
	if enum == nil || x.cursorIn(literal.Elements) < 0 {
		return
	}
	given := map[string]bool{}
	for _, element := range literal.Elements {
		if element.Label != nil {
			given[element.Label.Text], x.needsLabel = true, true
		}
	}
	for i, member := range enum.Members {
		if !given[member] {
			x.offer(Expected, member+": ", memberOf{enum, i})
		}
	}
}

// offerLabels offers the parameters that a call has not given yet, if the cursor is a whole argument.
func (x *index) offerLabels(call invocation, params *ir.Type) {
	at := x.cursorIn(call.args)
	if at < 0 {
		return
	}
	rank, given := BuiltIn, map[string]bool{}
	if _, spawns := call.whole.(*syntax.Spawn); spawns || call.noun == "field" { // which are usually given by name
		rank = Expected
	}
	for i, arg := range call.args {
		if arg.Label != nil {
			rank, given[arg.Label.Text] = Expected, true
			x.needsLabel = x.needsLabel || i < at
		} else if i < at && i < len(params.Fields) {
			given[params.Fields[i].Name] = true
		}
	}
	for _, field := range params.Fields {
		if !given[field.Name] {
			x.offer(rank, field.Name+": ", fieldOf{params, field})
		}
	}
}

// offerMembers offers those of every enum, if the name is the cursor.
func (c *checker) offerMembers(name syntax.Name) {
	if c.names.isCursor(name) {
		for _, t := range c.form.Types {
			if t.Class == ir.Enum {
				c.names.offerParts(t)
			}
		}
	}
}

// offerSounds offers what may be a sound beside the built-in ones, if the name is the cursor.
func (c *checker) offerSounds(name syntax.Name) {
	if c.names.isCursor(name) {
		c.names.offerBuiltins(KindCue, "tune")
		c.names.offerBuiltins(KindValue, "none")
		offerAll(c.names, Global, c.values, func(s symbol) bool {
			k, isConstant := s.(*constant)
			return isConstant && k.value != nil && k.value.T == ir.StringType
		})
	}
}

// offerWords offers names that are apart from the Form's, such as buttons. Of those with dots it
// offers the next piece after what is written.
func (x *index) offerWords(written string, words func() []string) {
	start, atCursor := strings.CutSuffix(written, Cursor)
	if x == nil || !atCursor {
		return
	}
	for _, word := range words() {
		if rest, ok := strings.CutPrefix(word, start); ok {
			piece, _, _ := strings.Cut(rest, ".")
			x.offer(BuiltIn, "", builtinName{KindWord, piece})
		}
	}
}
