package fit

import "github.com/formc/formc/internal/flat"

// chainLinks is the length of the pieces that a long else-if chain is cut into.
const chainLinks = 16

// cutChains lays long else-if chains out as sequences, which outline into
// shallow trees of calls where a chain would give a call for each piece:
//
//	pending = false
//	if a { … } else if b { … } else { pending = true }
//	if pending { pending = false; if c { … } else … }
func cutChains(block []flat.Stmt) []flat.Stmt {
	var out []flat.Stmt
	for _, s := range block {
		if head, ok := s.(*flat.If); ok {
			out = append(out, cutChain(head)...)
		} else {
			out = append(out, s)
		}
	}
	for _, s := range out {
		for _, inner := range flat.Blocks(s) {
			*inner = cutChains(*inner)
		}
	}
	return out
}

func cutChain(head *flat.If) []flat.Stmt {
	pending := &flat.Local{Name: "pending", T: flat.Bool}
	pieces := []flat.Stmt{head}
	for link, count := head, 1; ; count++ {
		next := nextLink(link)
		if next == nil {
			break
		}
		if count%chainLinks == 0 {
			rest := append([]flat.Stmt{&flat.Set{Local: pending, Value: flat.False}}, link.Else...)
			pieces = append(pieces, &flat.If{Cond: pending, Then: rest})
			link.Else = []flat.Stmt{&flat.Set{Local: pending, Value: flat.True}}
		}
		link = next
	}
	if len(pieces) == 1 {
		return pieces
	}
	return append([]flat.Stmt{&flat.Let{Local: pending, Value: flat.False}}, pieces...)
}

// nextLink gives the If that ends the Else, after whatever computes its condition.
func nextLink(link *flat.If) *flat.If {
	if len(link.Else) == 0 {
		return nil
	}
	next, _ := link.Else[len(link.Else)-1].(*flat.If)
	return next
}
