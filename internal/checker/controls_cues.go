package checker

import (
	"maps"
	"slices"

	"github.com/formc/formc/internal/syntax"
	"github.com/formc/formc/internal/tune"
	"github.com/formc/formc/ir"
)

var (
	cueNames     = []string{"sound", "music", "particles", "save"}
	soundFormats = []string{".wav", ".ogg", ".mp3", ".flac", ".m4a", ".opus"}
)

// subject is the effect or the entity that a reaction is about.
type subject struct {
	record *ir.Type
	slots  map[*ir.Local]int // of the fields that have names in the block
}

func (c *checker) reaction(decl *syntax.Reaction) {
	var reaction ir.Reaction
	about := &subject{slots: map[*ir.Local]int{}}
	call, ok := invocationOf(decl.Subject)
	switch _, isName := decl.Subject.(*syntax.Name); {
	case !ok || decl.Keyword != "" && !isName:
		c.errorAt(decl.Subject, badSyntax, "expected a name").hint("write `on Effect(a, b)`, `on enter State`, `on spawn Kind` or `on despawn Kind`")
		return
	case decl.Keyword == "":
		ok = c.reactToEffect(&reaction, about, call)
	case decl.Keyword == "enter":
		s := c.stateNamed(c.chart, call.name)
		if ok = s != nil && c.isActive(s, nil, call.name) != invalid; ok {
			reaction.State = s.State
		}
	default:
		kind := c.kindAt(call.name)
		if ok = kind != nil && c.resolveFields(kind, call.name); ok {
			reaction.Kind, reaction.Gone, about.record = kind.Group, decl.Keyword == "despawn", kind.record
			for slot, field := range kind.record.Fields {
				about.slots[c.newLocal(syntax.Name{Span: c.token(field.Pos), Text: field.Name}, field.Type, "argument")] = slot
			}
		}
	}
	if !ok {
		return
	}
	for _, stmt := range decl.Body.Stmts {
		if cue, ok := c.cue(stmt, about); ok {
			reaction.Cues = append(reaction.Cues, cue)
		}
	}
	c.form.Controls.Reactions = append(c.form.Controls.Reactions, reaction)
}

// reactToEffect checks `Boom(at, Size.large)`, where a name takes an argument and a constant asks for one.
func (c *checker) reactToEffect(reaction *ir.Reaction, about *subject, call invocation) bool {
	name := call.name.Text
	if c.effects[name] == nil {
		p := c.unknown(call.name, "effect", keysOf(c.effects))
		if c.chart.states[name] != nil {
			p.hint("write `on enter %s`", name).fix(ahead(call.name), "enter ")
		} else if c.events[name] != nil {
			p.hint("an event stays within the rules; `emit` an effect where it is taken")
		}
		return false
	}
	m := c.findMessage(c.effects, call.name, "effect")
	if m == nil {
		return false
	}
	slots, _, ok := c.slots(call, m.params)
	if !ok {
		return false
	}
	reaction.Effect, about.record = m.effect, m.params
	for i, arg := range call.args {
		t := m.params.Fields[slots[i]].Type
		name, binds := arg.Value.(*syntax.Name)
		if binds {
			_, isConstant := c.values[name.Text].(*constant)
			binds = !isConstant && name.Text != "true" && name.Text != "false" && name.Text != "none" &&
				(t.Class != ir.Enum || c.indexIn(t, name.Text) < 0)
		}
		if binds {
			about.slots[c.newLocal(*name, t, "argument")] = slots[i]
		} else if value, ok := c.constantOf(arg.Value, t, "what an effect's argument is matched with"); ok {
			reaction.Only = append(reaction.Only, ir.Pattern{Slot: slots[i], Value: value.Value})
		}
	}
	return true
}

// cueParameters gives a cue's parameters as a struct, or nil for a name that is no cue.
func (c *checker) cueParameters(name string) *ir.Type {
	number := func(name string, class ir.Class, standard, least, most float64) *ir.Field {
		unit := map[ir.Class]float64{ir.Int: 1, ir.Fixed: ir.One}[class]
		bounds := &ir.Bounds{Min: int64(least * unit), Max: int64(most * unit)}
		return &ir.Field{Name: name, Type: &ir.Type{Class: class, Range: bounds}, Default: &ir.Value{N: int64(standard * unit)}}
	}
	fixed := func(name string, standard int64) *ir.Field {
		return &ir.Field{Name: name, Type: ir.FixedType, Default: &ir.Value{N: standard}}
	}
	source, volume := &ir.Field{Name: "source", Type: ir.StringType}, number("volume", ir.Fixed, 1, 0, 4)
	t := &ir.Type{Class: ir.Struct, Name: name}
	switch name {
	case "sound":
		t.Fields = []*ir.Field{source, volume, number("pitch", ir.Fixed, 1, 0.125, 8), number("vary", ir.Fixed, 0, 0, 1)}
	case "music":
		t.Fields = []*ir.Field{source, volume}
	case "tune":
		t.Fields = []*ir.Field{{Name: "notes", Type: ir.StringType}, number("tempo", ir.Int, 120, 10, 6000)}
	case "particles":
		t.Fields = []*ir.Field{
			{Name: "at", Type: ir.Vec3Type}, number("count", ir.Int, 16, 0, 1000),
			{Name: "color", Type: ir.ColorType, Default: &ir.Value{N: -1}}, fixed("speed", 6*ir.One),
			number("life", ir.Int, float64((c.rate()+1)/2), 1, float64(60*c.rate())), fixed("size", ir.One/4),
			fixed("gravity", 0), fixed("angle", 0), fixed("spread", 2*pi),
			{Name: "area", Type: ir.Vec2Type, Default: new(ir.Vec2Type.Initial(nil))},
		}
	case "save":
	default:
		return nil
	}
	return t
}

func (c *checker) cue(stmt syntax.Stmt, about *subject) (cue ir.Cue, ok bool) {
	var call invocation
	if evaluated, isExpr := stmt.(*syntax.Evaluate); isExpr {
		call, ok = invocationOf(evaluated.Value)
	}
	if !ok || !slices.Contains(cueNames, call.name.Text) {
		if !isBroken(stmt) {
			p := c.errorAt(c.token(c.pos(stmt)), badControls, "expected a cue")
			if !ok || !c.didYouMean(p, call.name.Text, func() []string { return cueNames }) {
				p.hint("the cues are %s; decide things in the rules, and `emit` an effect", enumerate(cueNames))
			}
		}
		return cue, false
	}
	cue = ir.Cue{Name: call.name.Text, Args: map[string]ir.Operand{}}
	params := c.cueParameters(cue.Name)
	c.names.builtin(call.name, KindCue)
	values, ok := c.operands(call, params, func(slot int, node syntax.Expr) (value ir.Operand, ok bool) {
		if params.Fields[slot].Name == "source" {
			cue.Sound, ok = c.sound(node, cue.Name == "music")
			return value, ok
		}
		return c.cueValue(node, params.Fields[slot], about)
	})
	for slot, field := range params.Fields {
		if field.Name != "source" {
			cue.Args[field.Name] = values[slot]
		}
	}
	return cue, ok
}

// cueValue checks a constant, or a part of the reaction's subject or of a variable.
func (c *checker) cueValue(node syntax.Expr, param *ir.Field, about *subject) (ir.Operand, bool) {
	want := param.Type
	o := c.value(node, want)
	if t := o.typ(); param.Name == "at" && t.Class == ir.Vector {
		want = asFixed(plain(t))
	}
	value, isPart := c.partOf(o.expr, about)
	switch {
	case !o.valid():
	case isPart && fitOf(o.typ(), plain(want)) == unfit && (!isNumber(want) || o.typ().Class != ir.Float):
		c.mismatch(o, want)
	case isPart:
		return value, true
	case c.dependenceOf(o.expr, map[*ir.Local]bool{}).code == badType:
		c.errorAt(node, badControls, "a cue cannot work this out").
			hint("it takes a constant, a `var`, an effect's argument or an entity's field, or a field of one; let the rules `emit` anything else")
	default:
		if constant, ok := c.constantOf(node, want, "this"); ok {
			return ir.Operand{Type: want, Value: constant.Value}, true
		}
	}
	return value, false
}

func (c *checker) partOf(e ir.Expr, about *subject) (part ir.Operand, ok bool) {
	switch e := e.(type) {
	case *ir.VarRef:
		return ir.Operand{Origin: ir.FromVar, Type: e.Var.Type, Var: e.Var}, slices.Contains(c.form.Vars, e.Var)
	case *ir.LocalRef:
		return ir.Operand{Origin: ir.FromSubject, Type: about.record, Path: []int{about.slots[e.Local]}}, true
	case *ir.Select:
		part, ok = c.partOf(e.Of, about)
		part.Path = append(part.Path, e.Field)
	case *ir.Index:
		if index, isKnown := known(e.Index); isKnown && e.Of.Type().Class == ir.Array {
			part, ok = c.partOf(e.Of, about)
			part.Path = append(part.Path, int(index))
		}
	}
	return part, ok
}

// sound checks `boom`, `"boom.ogg"` or `tune("c4 e4")`, and for music `none`.
func (c *checker) sound(node syntax.Expr, isMusic bool) (sound ir.Sound, ok bool) {
	call, named := invocationOf(node)
	c.offerSounds(call.name)
	_, isBare := node.(*syntax.Name)
	_, isConstant := c.values[call.name.Text].(*constant)
	switch name := call.name.Text; {
	case named && !isBare && name == "tune":
		return c.tune(call)
	case isBare && name == "none" && isMusic:
		return sound, true
	case isBare && !isConstant && tune.BuiltIn[name] != "":
		return ir.Sound{Tune: tune.BuiltIn[name], Tempo: tune.BuiltInTempo}, true
	case isBare && !isConstant:
		names := slices.Sorted(maps.Keys(tune.BuiltIn))
		p := c.errorAt(node, badControls, "there is no built-in sound `%s`", name)
		if !c.didYouMean(p, name, func() []string { return names }) {
			p.hint("a sound is a file in quotes, a `tune(\"c4 e4\")`, or one of %s", enumerate(names))
		}
		return sound, false
	}
	file, ok := c.constantOf(node, ir.StringType, "a sound's file")
	if ok {
		sound.File = c.controlAsset(c.form.Strings[file.Value.N], node, "sound", soundFormats)
	}
	return sound, ok
}

func (c *checker) tune(call invocation) (sound ir.Sound, ok bool) {
	params := c.cueParameters("tune")
	c.names.builtin(call.name, KindCue)
	values, ok := c.operands(call, params, func(slot int, node syntax.Expr) (ir.Operand, bool) {
		value, ok := c.constantOf(node, params.Fields[slot].Type, "a tune")
		if !ok {
			return ir.Operand{}, false
		}
		if value.T.Class == ir.String {
			if _, err := tune.Parse(c.form.Strings[value.Value.N]); err != nil {
				c.errorAt(node, badControls, "%v", err).
					hint("a voice is a wave and its steps: notes such as `c4` or `f#2`, a slide `c5>c3`, `-` to hold and `.` to rest")
			}
		}
		return ir.Operand{Value: value.Value}, true
	})
	if ok {
		sound = ir.Sound{Tune: c.form.Strings[values[0].Value.N], Tempo: int(values[1].Value.N)}
	}
	return sound, ok
}
