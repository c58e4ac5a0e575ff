package ir

// Inspect calls visit for a node and, while that returns true, for everything
// in it. A node is a Block, Stmt, Expr or Collection. Inspect follows neither
// calls nor a kind's declared order.
func Inspect(node any, visit func(node any) bool) {
	if node != nil && visit(node) {
		inspectChildren(node, visit)
	}
}

func inspectChildren(node any, visit func(node any) bool) {
	each := func(nodes ...any) {
		for _, child := range nodes {
			Inspect(child, visit)
		}
	}
	args := func(list []Arg) {
		for _, arg := range list {
			each(arg.Value)
		}
	}
	order := func(o *Order) {
		if o != nil {
			for _, key := range o.Keys {
				each(key.Value)
			}
		}
	}
	switch n := node.(type) {
	case Block:
		for _, stmt := range n {
			each(stmt)
		}
	case *EntityField:
		each(n.Ref)
	case *Select:
		each(n.Of)
	case *Index:
		each(n.Of, n.Index)
	case *Make:
		args(n.Args)
	case *Call:
		args(n.Args)
	case *Convert:
		each(n.X)
	case *Unary:
		each(n.X)
	case *Binary:
		each(n.X, n.Y)
	case *Choice:
		each(n.Cond, n.Then, n.Else)
	case *Builtin:
		args(n.Args)
	case *Random:
		each(n.Lo, n.Hi)
	case *Mutate:
		each(n.Place)
		args(n.Args)
		order(n.Order)
	case *Spawn:
		args(n.Args)
	case *InState:
		each(n.Entity)
	case *Query:
		each(n.Of, n.Body)
	case *Range:
		each(n.Lo, n.Hi)
	case *Elements:
		each(n.Of)
	case *Reversed:
		each(n.Of)
	case *Filter:
		each(n.Of, n.Cond)
	case *Near:
		each(n.Of, n.Center, n.Radius)
	case *Sorted:
		each(n.Of)
		order(n.Order)
	case *Declare:
		each(n.Init)
	case *Assign:
		each(n.Place, n.Value)
	case *Update:
		each(n.Place, n.Value)
	case *Eval:
		each(n.X)
	case *If:
		for _, branch := range n.Branches {
			each(branch.Cond, branch.Body)
		}
		each(n.Else)
	case *Match:
		each(n.Value)
		for _, c := range n.Cases {
			each(c.Body)
		}
		each(n.Else)
	case *For:
		each(n.Of, n.Body)
	case *While:
		each(n.Limit, n.Cond, n.Body)
	case *Return:
		each(n.Value)
	case *Assert:
		each(n.Cond)
	case *Despawn:
		each(n.Ref)
	case *Send:
		args(n.Args)
		each(n.To)
	case *Raise:
		args(n.Args)
	case *Emit:
		args(n.Args)
	case *Trace:
		for _, value := range n.Values {
			each(value)
		}
	case *Step:
		each(n.Count)
	case *Give:
		args(n.Args)
		each(n.Sender)
	case *SceneNode:
		each(n.Key, n.Body)
	case *Dress:
		args(n.Args)
	case *Text:
		for _, part := range n.Parts {
			each(part.Value)
		}
	}
}
