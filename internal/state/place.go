package state

import (
	"fmt"
	"slices"

	"github.com/formc/formc/ir"
)

// The places that a Form has no name for.
const (
	GeneratorPlace = "the random generator"
	LastIDPlace    = "the last id"
)

// ItemPlace spells the place of an item as a Form would.
func ItemPlace(place string, t *ir.Type, i int) string {
	switch {
	case t.Elem == nil:
		return place + "." + t.Fields[i].Name
	case t.Class == ir.Grid:
		return fmt.Sprintf("%s[%d, %d]", place, i%t.Width, i/t.Width)
	case t.Index != nil:
		return fmt.Sprintf("%s[%s.%s]", place, t.Index.Name, t.Index.Members[i])
	}
	return fmt.Sprintf("%s[%d]", place, i)
}

// EntityPlace spells an entity, such as Rock#3.
func EntityPlace(kind *ir.Group, id int64) string { return fmt.Sprintf("%s#%d", kind.Name, id) }

// SizeCell is the [Difference.Cell] of a list's size.
func SizeCell(list string) string { return list + ".size" }

// ChartPlace spells the active states of the Form or entity that is spelled owner.
func ChartPlace(owner string) string { return "the states of " + owner }

// AgePlace spells the age of one of an owner's states.
func AgePlace(owner string, s *ir.State) string {
	if s.Parent == nil {
		return owner + ".age"
	}
	return owner + "." + s.Name + ".age"
}

// Alike reports whether two versions of a type have items that can be paired.
func Alike(t, u *ir.Type) bool {
	return !t.IsScalar() && !u.IsScalar() && (t.Elem == nil) == (u.Elem == nil) && (t.Class == ir.Grid) == (u.Class == ir.Grid)
}

// Counterpart finds item i of a type in an [Alike] one: by its name, its enum
// member or its position. It gives -1 if there is none.
func Counterpart(t *ir.Type, i int, in *ir.Type) int {
	switch {
	case t == in:
		return i
	case t.Elem == nil:
		return slices.IndexFunc(in.Fields, func(f *ir.Field) bool { return f.Name == t.Fields[i].Name })
	case t.Index != nil && in.Index != nil:
		return slices.Index(in.Index.Members, t.Index.Members[i])
	case t.Class == ir.Grid && i%t.Width >= in.Width:
		return -1
	case t.Class == ir.Grid:
		i = i/t.Width*in.Width + i%t.Width
	}
	if i >= in.Len {
		return -1
	}
	return i
}
