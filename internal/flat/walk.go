package flat

// Blocks gives the lists of statements directly inside s.
func Blocks(s Stmt) []*[]Stmt {
	switch s := s.(type) {
	case *If:
		return []*[]Stmt{&s.Then, &s.Else}
	case *For:
		return []*[]Stmt{&s.Body}
	case *Loop:
		return []*[]Stmt{&s.Body}
	}
	return nil
}

// Operands gives the expressions directly inside s. Some may be nil.
func Operands(s Stmt) []*Expr {
	switch s := s.(type) {
	case *Let:
		return []*Expr{&s.Value}
	case *Set:
		return []*Expr{&s.Value}
	case *Store:
		return []*Expr{&s.Index, &s.Value}
	case *Call:
		args := make([]*Expr, len(s.Args))
		for i := range s.Args {
			args[i] = &s.Args[i]
		}
		return args
	case *If:
		return []*Expr{&s.Cond}
	case *For:
		return []*Expr{&s.From, &s.To}
	case *Return:
		return []*Expr{&s.Value}
	case *Copy:
		return []*Expr{&s.To.Offset, &s.From.Offset, &s.Count}
	case *Fill:
		return []*Expr{&s.To.Offset, &s.Count}
	case *Poke:
		return []*Expr{&s.At, &s.Value}
	case *Pack:
		return []*Expr{&s.At, &s.From.Offset, &s.Count}
	case *Unpack:
		return []*Expr{&s.To.Offset, &s.At, &s.Count}
	}
	return nil
}

// EachStmt visits the statements of a block and all those inside them.
func EachStmt(block []Stmt, visit func(Stmt)) {
	for _, s := range block {
		visit(s)
		for _, inner := range Blocks(s) {
			EachStmt(*inner, visit)
		}
	}
}

// EachExpr visits an expression, unless it is nil, and all those inside it.
func EachExpr(e Expr, visit func(Expr)) {
	if e == nil {
		return
	}
	visit(e)
	switch e := e.(type) {
	case *Load:
		EachExpr(e.Index, visit)
	case *Peek:
		EachExpr(e.At, visit)
	case *Same:
		EachExpr(e.X.Offset, visit)
		EachExpr(e.Y.Offset, visit)
		EachExpr(e.Count, visit)
	case *Unary:
		EachExpr(e.X, visit)
	case *Binary:
		EachExpr(e.X, visit)
		EachExpr(e.Y, visit)
	case *Outside:
		EachExpr(e.X, visit)
	}
}

// Terminates reports whether control never runs off the end of a block.
func Terminates(block []Stmt) bool {
	if len(block) == 0 {
		return false
	}
	switch s := block[len(block)-1].(type) {
	case *Return, *Fail, *Break, *Continue:
		return true
	case *If:
		return Terminates(s.Then) && Terminates(s.Else)
	case *Loop:
		return !breaks(s.Body)
	}
	return false
}

func breaks(block []Stmt) bool {
	for _, s := range block {
		switch s := s.(type) {
		case *Break:
			return true
		case *If:
			if breaks(s.Then) || breaks(s.Else) {
				return true
			}
		}
	}
	return false
}
