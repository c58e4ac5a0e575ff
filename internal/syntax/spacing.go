package syntax

import "reflect"

// role is what the tree knows of a token, and the token alone does not tell.
type role uint8

const (
	takesBracket role = 1 << iota // if it is a word, a `(` or `[` after it belongs to it
	hugsNext
	hugsLast
	startsItem // of a list in braces
	startsLine // as each declaration of the top level does
	endsBranch // the `}` of an `if`, which an `else` may follow
)

// roles are found by a token's offset.
type roles map[int]role

func rolesIn(file *File) roles {
	r := roles{}
	for _, decl := range file.Decls {
		r[decl.Extent().Start] |= startsLine
	}
	var keyword *Name // the one Name that is none
	walk(reflect.ValueOf(file.Decls), func(node any) bool {
		switch node := node.(type) {
		case *Setting:
			keyword = &node.Keyword
		case *Name:
			if node != keyword {
				r[node.Start] |= takesBracket
			}
		case *Field:
			r[node.Name.Start] |= startsItem
		case *Member:
			r[node.Name.Start] |= startsItem
		case *Resource, *Tolerance:
			r[node.(Node).Extent().Start] |= startsItem
		case *Entity: // whose fields may end in commas
			for _, member := range node.Body {
				r[member.Extent().Start] |= startsItem
			}
		case *Unary:
			r[node.Start] |= hugsNext
		case *ArrayType:
			r[node.Element.Extent().Start] |= hugsLast
		case *ListType:
			r[node.Start] |= takesBracket
			r[node.Element.Extent().Start] |= hugsLast
		case *Option:
			for i := 1; i < len(node.Fault); i++ {
				r[node.Fault[i-1].Start] |= hugsNext
				r[node.Fault[i].Start] |= hugsLast
			}
		case *Branch:
			r[node.Body.End-1] |= endsBranch
		}
		return true
	})
	return r
}

// space decides where a space parts two atoms.
func space(atoms []atom, roles roles) {
	choices := []int{0} // for each open bracket, the `?`s that wait for their `:`
	for i := 1; i < len(atoms); i++ {
		last, next := &atoms[i-1], &atoms[i]
		switch {
		case last.opens():
			choices = append(choices, 0)
		case last.closes():
			choices = choices[:len(choices)-1]
		case last.Value == "?":
			choices[len(choices)-1]++
		}
		if waiting := &choices[len(choices)-1]; next.Value == ":" && *waiting > 0 {
			*waiting--
			next.spaced = true
		} else {
			next.spaced = !roles.hug(last, next) || wouldMerge(last, next)
		}
	}
}

func (r roles) hug(last, next *atom) bool {
	switch {
	case next.Type == comment:
		return !isLineComment(next) && (last.Value == "(" || last.Value == "[")
	case r[last.Pos.Offset]&hugsNext != 0, r[next.Pos.Offset]&hugsLast != 0, last.Value == "{" && next.Value == "}":
		return true
	}
	switch last.Value {
	case "(", "[", ".", "..<", "..=":
		return true
	}
	switch next.Value {
	case ")", "]", ",", ";", ":", ".", "..<", "..=":
		return true
	case "(", "[":
		return r[last.Pos.Offset]&takesBracket != 0 && last.Type == word || last.Value == ")" || last.Value == "]"
	}
	return false
}

// wouldMerge reports whether two tokens need a space to stay two, as those of `+ +x` do.
func wouldMerge(last, next *atom) bool {
	if last.Type != symbol {
		return false
	}
	_, length := classifySymbol(last.Value + next.Value[:1])
	return length > len(last.Value)
}
