package lower

// Marks says which places of a Form a search wants to know about.
type Marks struct{}

func (l *lowering) buildMarks() {}

// mark notes, for a search, that the run has come to a node: an ir.Stmt, an
// ir.Expr, an *ir.State that is entered or an *ir.Transition that is taken.
func (b *builder) mark(any) {}
