package checker

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formc/formc/ir"
)

// siblings finds the nodes under one parent whose keys are sure to clash. Others that do are a
// fault in the view.
type siblings struct {
	*checker
	sure    map[string]*ir.SceneNode // by the pattern of the key: made whenever the present block runs
	members map[*ir.Local]*ir.Group  // the variables of the enclosing loops over entities
}

func (c *checker) checkKeys(children ir.Block) {
	(&siblings{c, map[string]*ir.SceneNode{}, map[*ir.Local]*ir.Group{}}).block(children)
}

func (s *siblings) block(block ir.Block) {
	var added []string
	for len(block) > 0 { // a run of statements that cannot be left early, and the one that can
		end := slices.IndexFunc(block, jumps) + 1
		if end == 0 {
			end = len(block)
		}
		for _, stmt := range block[:end] {
			added = append(added, s.gather(stmt)...)
		}
		for _, stmt := range block[:end] {
			s.descend(stmt)
		}
		block = block[end:]
	}
	for _, pattern := range added {
		delete(s.sure, pattern)
	}
}

// gather notes the keys that a statement is sure to make, and gives the new ones.
func (s *siblings) gather(stmt ir.Stmt) (added []string) {
	claim := func(pattern string, node *ir.SceneNode) {
		if pattern != "" && !s.clashes(pattern, node) && s.sure[pattern] == nil {
			s.sure[pattern], added = node, append(added, pattern)
		}
	}
	switch stmt := stmt.(type) {
	case *ir.SceneNode:
		if !s.clashes(everyEntity(s.members[keyLocal(stmt)]), stmt) {
			claim(s.pattern(stmt.Key), stmt)
		}
	case *ir.For:
		if all, ok := stmt.Of.(*ir.Entities); ok {
			for _, node := range nodesOfEachTurn(stmt.Body) {
				if keyLocal(node) == stmt.Member {
					claim(everyEntity(all.Group), node)
				}
			}
		}
	}
	return added
}

func (s *siblings) clashes(pattern string, node *ir.SceneNode) bool {
	other := s.sure[pattern]
	if other == nil || other == node {
		return false
	}
	p := s.errorAt(s.token(node.At), duplicateKey, "another node under the same parent has this key").
		hint("give each its own key, or put the components of both in one node")
	if other.At != node.At {
		p.note(s.token(other.At), "the other one")
	} else {
		p.hint("its prefab is used twice under one parent; give each use a node of its own")
	}
	return true
}

func (s *siblings) descend(stmt ir.Stmt) {
	switch stmt := stmt.(type) {
	case *ir.SceneNode:
		s.checkKeys(stmt.Body)
	case *ir.If:
		for _, branch := range stmt.Branches {
			if !isAlways(branch.Cond, false) {
				s.block(branch.Body)
			}
			if isAlways(branch.Cond, true) {
				return
			}
		}
		s.block(stmt.Else)
	case *ir.Match:
		for _, arm := range stmt.Cases {
			s.block(arm.Body)
		}
		s.block(stmt.Else)
	case *ir.While:
		s.block(stmt.Body)
	case *ir.For:
		if entities := entitiesOf(stmt.Of); entities != nil {
			s.members[stmt.Member] = entities.Group
		}
		s.checkRepeats(stmt)
		s.block(stmt.Body)
	}
}

// checkRepeats refuses a key that is the same in each turn of a loop. If the loop may have only
// one turn, as one over entities may, it warns.
func (s *siblings) checkRepeats(loop *ir.For) {
	for _, node := range nodesOfEachTurn(loop.Body) {
		if s.pattern(node.Key) == "" || dependsOnTurn(node.Key, loop) {
			continue
		}
		least, most := bounds{}.turns(loop.Of)
		report := s.errorAt
		if _, all := loop.Of.(*ir.Entities); least < 2 && (!all || most < 2) {
			return
		} else if least < 2 {
			report = s.warnAt
		}
		report(s.token(node.At), duplicateKey, "this node has the same key in every turn of its loop").
			hint("put the loop's variable in the key, as in `node \"item {%s}\"`", loop.Member.Name)
	}
}

func dependsOnTurn(key ir.Expr, loop *ir.For) (depends bool) {
	ir.Inspect(key, func(node any) bool {
		if ref, ok := node.(*ir.LocalRef); ok {
			depends = depends || ref.Local == loop.Member || ref.Local == loop.Index || slices.ContainsFunc(loop.Body, func(stmt ir.Stmt) bool {
				declaration, ok := stmt.(*ir.Declare)
				return ok && declaration.Local == ref.Local
			})
		}
		return !depends
	})
	return depends
}

// nodesOfEachTurn lists the nodes that a loop with this body is sure to make for each of its members.
func nodesOfEachTurn(body ir.Block) (nodes []*ir.SceneNode) {
	if breaks(body) {
		return nil
	}
	for _, stmt := range body {
		if node, ok := stmt.(*ir.SceneNode); ok {
			nodes = append(nodes, node)
		} else if jumps(stmt) {
			break
		}
	}
	return nodes
}

// jumps reports whether a statement can leave its block.
func jumps(stmt ir.Stmt) (found bool) {
	ir.Inspect(stmt, func(node any) bool {
		switch node.(type) {
		case *ir.Break, *ir.Continue:
			found = true
		case *ir.For, *ir.While, *ir.SceneNode, ir.Expr:
			return false
		}
		return true
	})
	return found
}

// pattern is the same for keys that are sure to be equal, and empty for one that could be anything.
func (s *siblings) pattern(key ir.Expr) string {
	switch key := key.(type) {
	case *ir.Const:
		if key.T.Class == ir.String {
			return "=" + s.form.Strings[key.Value.N]
		}
		return fmt.Sprintf("%s %v", key.T, key.Value)
	case *ir.VarRef:
		return fmt.Sprintf("%p", key.Var)
	case *ir.LocalRef:
		if !key.Local.Mutable {
			return fmt.Sprintf("%p", key.Local)
		}
	case *ir.Text:
		var whole strings.Builder
		for _, part := range key.Parts {
			value := s.pattern(part.Value)
			if value == "" && part.Value != nil {
				return ""
			}
			fmt.Fprintf(&whole, "%q%d:%s%v", part.Literal, len(value), value, []any{part.Exact, part.Decimals, part.Width, part.Zeros})
		}
		return whole.String()
	}
	return ""
}

// keyLocal gives the local that is all of a node's key, or nil.
func keyLocal(node *ir.SceneNode) *ir.Local {
	if text, ok := node.Key.(*ir.Text); ok && len(text.Parts) == 1 && text.Parts[0].Literal == "" {
		if ref, ok := text.Parts[0].Value.(*ir.LocalRef); ok {
			return ref.Local
		}
	}
	return nil
}

// everyEntity is the pattern of the keys of all a group's entities.
func everyEntity(g *ir.Group) string {
	if g == nil {
		return ""
	}
	return "#" + g.Name
}
