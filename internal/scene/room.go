package scene

import (
	"cmp"
	"slices"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// The bytes of a node, and of a component, that are there whatever they hold.
const (
	NodeHead      = 5 * intSize
	ComponentHead = 2 * intSize

	intSize = 4
)

// Room is the most bytes that a Form's scenes can take, from the text of its view alone.
type Room struct {
	Nodes, Paths int // those of a whole scene, each path behind its length
	Path         int // of one node
	Open         int // the components of a node and of its ancestors
	Count        int // nodes in a scene
}

// Measure bounds the scenes of a Form that has a view.
func Measure(form *ir.Form) (room Room) {
	var nodes, paths []lot
	var visit func(body ir.Block, path, open int)
	visit = func(body ir.Block, parentPath, parentOpen int) {
		for _, n := range own[*ir.SceneNode](body) {
			path, components := parentPath+TextRoom(form, n.Key), 0
			for _, outfit := range Outfits(form, n) {
				components += outfit.Room()
			}
			size := NodeHead + path + components
			nodes, paths = append(nodes, lot{size, n.Most}), append(paths, lot{intSize + path, n.Most})
			room.Path, room.Open = max(room.Path, path), max(room.Open, parentOpen+components)
			room.Count = min(room.Count+n.Most, form.View.Capacity)
			visit(n.Body, path+len("/"), parentOpen+components)
		}
	}
	visit(form.View.Body, 0, 0)
	room.Nodes, room.Paths = fill(nodes, room.Count), fill(paths, room.Count)
	return room
}

type lot struct{ size, count int }

// fill adds up the largest things that so many places can hold.
func fill(lots []lot, places int) (total int) {
	slices.SortFunc(lots, func(a, b lot) int { return cmp.Compare(b.size, a.size) })
	for _, l := range lots {
		taken := min(l.count, places)
		total, places = total+taken*l.size, places-taken
	}
	return total
}

// own lists the statements of a type in a block, but not those within its nodes.
func own[S ir.Stmt](body ir.Block) (found []S) {
	ir.Inspect(body, func(node any) bool {
		if s, ok := node.(S); ok {
			found = append(found, s)
		}
		_, isNode := node.(*ir.SceneNode)
		_, isExpr := node.(ir.Expr)
		return !isNode && !isExpr
	})
	return found
}

// Outfit is a component that a node statement may give its nodes.
type Outfit struct {
	*ir.SceneComponent
	Number int    // in ir.View.Components
	Always bool   // every such node has it
	Given  []bool // for each field, whether anything sets it
	Fields []int  // the most bytes of each
}

// Room is the most bytes that the component takes.
func (o Outfit) Room() int {
	total := ComponentHead
	for _, size := range o.Fields {
		total += size
	}
	return total
}

// Outfits lists a node statement's components by rising number.
func Outfits(form *ir.Form, n *ir.SceneNode) (outfits []Outfit) {
	for _, dress := range own[*ir.Dress](n.Body) {
		number := slices.Index(form.View.Components, dress.Component)
		i, known := slices.BinarySearchFunc(outfits, number, func(o Outfit, number int) int { return o.Number - number })
		if !known {
			outfits = slices.Insert(outfits, i, plain(form, number))
		}
		o := &outfits[i]
		o.Always = o.Always || slices.Contains(n.Body, ir.Stmt(dress))
		for _, arg := range dress.Args {
			o.Given[arg.Slot], o.Fields[arg.Slot] = true, max(o.Fields[arg.Slot], argumentRoom(form, dress.Component.Fields[arg.Slot].Type, arg.Value))
		}
	}
	return outfits
}

// plain has room for the defaults.
func plain(form *ir.Form, number int) Outfit {
	c := Defaults(form, form.View.Components[number])
	o := Outfit{SceneComponent: c.SceneComponent, Number: number, Given: make([]bool, len(c.Fields))}
	for i, field := range c.Fields {
		o.Fields = append(o.Fields, len(c.Values[i].append(nil, field.Type)))
	}
	return o
}

func argumentRoom(form *ir.Form, field *ir.Type, arg ir.Expr) int {
	switch field.Class {
	case ir.String:
		return intSize + TextRoom(form, arg)
	case ir.List:
		return intSize + arg.Type().Len*valueRoom(field.Elem)
	}
	return valueRoom(field)
}

func valueRoom(t *ir.Type) (size int) {
	switch {
	case t.IsScalar():
		return wire.ScalarSize(t)
	case t.Class == ir.List:
		return intSize + t.Len*valueRoom(t.Elem)
	case t.Elem != nil:
		return t.Len * valueRoom(t.Elem)
	}
	for _, field := range t.Fields {
		size += valueRoom(field.Type)
	}
	return size
}

// TextRoom is the most bytes of a string.
func TextRoom(form *ir.Form, e ir.Expr) (size int) {
	switch e := e.(type) {
	case *ir.Const:
		return len(form.Strings[e.Value.N])
	case *ir.Choice:
		return max(TextRoom(form, e.Then), TextRoom(form, e.Else))
	case *ir.Text:
		for _, part := range e.Parts {
			if size += len(part.Literal); part.Value != nil {
				size += partRoom(form, part, part.Value.Type())
			}
		}
		return size
	}
	return longest(form.Strings)
}

func partRoom(form *ir.Form, part ir.TextPart, t *ir.Type) int {
	switch t.Class {
	case ir.String:
		return TextRoom(form, part.Value)
	case ir.Enum:
		return longest(t.Members)
	case ir.Vector:
		return len(t.Fields) * (len(", ") + partRoom(form, part, t.Fields[0].Type))
	}
	const digits = len("-2147483648") // no bool, color or ref takes more
	if t.Class == ir.Fixed || part.Exact {
		return max(part.Width, digits+len(".00000"))
	}
	return max(part.Width, digits)
}

func longest(texts []string) (size int) {
	for _, text := range texts {
		size = max(size, len(text))
	}
	return size
}
