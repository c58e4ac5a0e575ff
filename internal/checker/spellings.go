package checker

import (
	"fmt"
	"maps"
	"slices"

	"github.com/formc/formc/ir"
)

// maxSpellings bounds the texts that one with holes may stand for, where they have to be listed.
const maxSpellings = 4096

// stringFlows says where the strings in a view can come from. No string is in the state, so each
// starts as a constant. It tells the fields of structs apart, but not the elements of arrays.
type stringFlows struct {
	strings []string
	known   bounds
	sources map[*ir.Local][]source
	results map[*ir.Func][]ir.Expr
}

// source is a value that is stored in a local.
type source struct {
	value ir.Expr
	field *ir.Field // the innermost on the way into the local, or nil
	via   *ir.Call  // that the value is an inout parameter of, or nil
}

func (c *checker) stringFlows(known bounds) *stringFlows {
	f := &stringFlows{c.form.Strings, known, map[*ir.Local][]source{}, map[*ir.Func][]ir.Expr{}}
	f.gather(c.form.View.Body, nil)
	for _, function := range c.form.Funcs {
		f.gather(function.Body, function)
	}
	return f
}

func (f *stringFlows) gather(body ir.Block, function *ir.Func) {
	ir.Inspect(body, func(node any) bool {
		switch n := node.(type) {
		case *ir.Declare:
			f.sources[n.Local] = append(f.sources[n.Local], source{value: n.Init})
		case *ir.For:
			f.sources[n.Member] = []source{{value: elementsOf(n.Of)}}
		case *ir.Assign:
			f.store(n.Place, source{value: n.Value})
		case *ir.Mutate:
			for _, arg := range n.Args {
				f.store(n.Place, source{value: arg.Value})
			}
		case *ir.Call:
			for _, arg := range n.Args {
				if param := n.Func.Params[arg.Slot]; param.InOut {
					f.store(arg.Value, source{value: &ir.LocalRef{Node: ir.Node{T: param.Type}, Local: param}, via: n})
				}
			}
		case *ir.Return:
			f.results[function] = append(f.results[function], n.Value)
		}
		return true
	})
}

func (f *stringFlows) store(place ir.Expr, s source) {
	for {
		switch part := place.(type) {
		case *ir.Index:
			place = part.Of
		case *ir.Select:
			if place = part.Of; s.field == nil {
				s.field = part.Of.Type().Fields[part.Field]
			}
		case *ir.LocalRef:
			f.sources[part.Local] = append(f.sources[part.Local], s)
			return
		default:
			return
		}
	}
}

// elementsOf gives the array, grid or list that a collection starts from, or nil.
func elementsOf(of ir.Collection) ir.Expr {
	switch of := of.(type) {
	case *ir.Elements:
		return of.Of
	case *ir.Reversed:
		return elementsOf(of.Of)
	case *ir.Filter:
		return elementsOf(of.Of)
	}
	return nil
}

// spellings lists all that a string can be, or reports false if that is too much.
func (f *stringFlows) spellings(e ir.Expr) (texts []string, ok bool) {
	t := &stringTrace{f, map[string]bool{}, map[any][]*ir.Field{}, true}
	t.follow(e, nil)
	return slices.Sorted(maps.Keys(t.found)), t.listable
}

func (f *stringFlows) spellingsOfText(text *ir.Text) (texts []string, ok bool) {
	texts = []string{""}
	for _, part := range text.Parts {
		values, ok := f.spellingsOfHole(part)
		if !ok || len(texts)*len(values) > maxSpellings {
			return nil, false
		}
		var longer []string
		for _, start := range texts {
			for _, value := range values {
				longer = append(longer, start+part.Literal+value)
			}
		}
		texts = longer
	}
	return texts, true
}

func (f *stringFlows) spellingsOfHole(part ir.TextPart) (texts []string, ok bool) {
	if part.Value == nil {
		return []string{""}, true
	}
	t, span := part.Value.Type(), f.known.of(part.Value)
	if t.Class == ir.String {
		return f.spellings(part.Value)
	} else if t.Class != ir.Int && t.Class != ir.Enum && t.Class != ir.Bool || span.Max-span.Min >= maxSpellings {
		return nil, false
	}
	for n := span.Min; n <= span.Max; n++ {
		switch {
		case t.Class == ir.Enum:
			texts = append(texts, t.Members[n])
		case t.Class == ir.Bool:
			texts = append(texts, fmt.Sprint(n != 0))
		case part.Zeros:
			texts = append(texts, fmt.Sprintf("%0*d", part.Width, n))
		default:
			texts = append(texts, fmt.Sprintf("%*d", part.Width, n))
		}
	}
	return texts, true
}

// stringTrace goes back from a string to the constants that it can be.
type stringTrace struct {
	*stringFlows
	found    map[string]bool
	asked    map[any][]*ir.Field // of each local, function and call: the fields that have been followed
	listable bool
}

// follow finds the strings that e holds in a field of a struct, at any depth, or with a nil field
// in no struct at all.
func (t *stringTrace) follow(e ir.Expr, field *ir.Field) {
	switch e := e.(type) {
	case *ir.Const:
		t.constant(e.T, e.Value, nil, field)
	case *ir.Text:
		texts, ok := t.spellingsOfText(e)
		for _, text := range texts {
			t.found[text] = true
		}
		t.listable = t.listable && ok
	case *ir.Select:
		if field == nil {
			field = e.Of.Type().Fields[e.Field]
		}
		t.follow(e.Of, field)
	case *ir.Index:
		t.follow(e.Of, field)
	case *ir.Convert:
		t.follow(e.X, field)
	case *ir.Mutate:
		t.follow(e.Place, field)
	case *ir.Query:
		t.follow(elementsOf(e.Of), field)
	case *ir.Choice:
		t.follow(e.Then, field)
		t.follow(e.Else, field)
	case *ir.Make:
		t.made(e, field)
	case *ir.LocalRef:
		t.local(e.Local, field)
	case *ir.Call:
		t.call(e, field)
	}
}

func (t *stringTrace) call(call *ir.Call, field *ir.Field) {
	if t.ask(call.Func, field) {
		for _, result := range t.results[call.Func] {
			t.follow(result, field)
		}
	}
	if t.ask(call, field) {
		t.arguments(call)
	}
}

// ask reports whether a field of a local, or of a result, is yet to be followed.
func (t *stringTrace) ask(holder any, field *ir.Field) bool {
	if slices.Contains(t.asked[holder], field) {
		return false
	}
	t.asked[holder] = append(t.asked[holder], field)
	return true
}

func (t *stringTrace) local(local *ir.Local, field *ir.Field) {
	if !t.ask(local, field) {
		return
	}
	for _, s := range t.sources[local] {
		if s.value == nil && field != nil && field.Default != nil { // it starts as its type's default
			t.constant(field.Type, *field.Default, field, field)
		}
		if t.within(s.field, s.value, field); s.via != nil {
			t.arguments(s.via)
		}
	}
}

// arguments goes on from the parameters that have been reached to this one call's arguments.
func (t *stringTrace) arguments(call *ir.Call) {
	for _, arg := range call.Args {
		for _, field := range t.asked[call.Func.Params[arg.Slot]] {
			t.follow(arg.Value, field)
		}
	}
}

// within follows a value that is put in a holder, which is a field or nil.
func (t *stringTrace) within(holder *ir.Field, value ir.Expr, field *ir.Field) {
	if holder == field {
		t.follow(value, nil)
	} else if field != nil {
		t.follow(value, field)
	}
}

func (t *stringTrace) made(e *ir.Make, field *ir.Field) {
	for _, arg := range e.Args {
		if e.T.Class == ir.Struct {
			t.within(e.T.Fields[arg.Slot], arg.Value, field)
		} else {
			t.follow(arg.Value, field)
		}
	}
}

func (t *stringTrace) constant(typ *ir.Type, value ir.Value, holder, field *ir.Field) {
	if typ.Class == ir.String && holder == field {
		t.found[t.strings[value.N]] = true
	}
	for i, item := range value.Items {
		if typ.Class == ir.Struct {
			holder = typ.Fields[i]
		}
		t.constant(typ.Item(i), item, holder, field)
	}
}
