package library

import (
	"go/ast"
	"go/token"
	"maps"

	"github.com/formc/formc/internal/flat"
)

// translator translates one block of a function.
type translator struct {
	*Library
	result flat.Type
	locals map[string]*flat.Local
	stmts  []flat.Stmt
}

func (t *translator) inner() *translator {
	return &translator{Library: t.Library, result: t.result, locals: maps.Clone(t.locals)}
}

func (t *translator) add(s flat.Stmt) { t.stmts = append(t.stmts, s) }

func (t *translator) declare(name *ast.Ident, of flat.Type) *flat.Local {
	t.locals[name.Name] = &flat.Local{Name: name.Name, T: of}
	return t.locals[name.Name]
}

func (t *translator) block(block *ast.BlockStmt) []flat.Stmt {
	for _, s := range block.List {
		t.stmt(s)
	}
	return t.stmts
}

func (t *translator) stmt(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		t.assignment(s.Lhs[0], s.Tok, s.Rhs[0])
	case *ast.IncDecStmt:
		step := flat.Number(1)
		if s.Tok == token.DEC {
			step = flat.Number(-1)
		}
		t.store(s.X, flat.Apply(flat.Add, t.expr(s.X), step))
	case *ast.ExprStmt:
		t.expr(s.X)
	case *ast.ReturnStmt:
		t.add(&flat.Return{Value: as(t.result, t.expr(s.Results[0]))})
	case *ast.IfStmt:
		branch := &flat.If{Cond: t.expr(s.Cond), Then: t.inner().block(s.Body)}
		if s.Else != nil {
			branch.Else = t.inner().block(s.Else.(*ast.BlockStmt))
		}
		t.add(branch)
	case *ast.RangeStmt:
		name, named := s.Key.(*ast.Ident)
		if !named {
			name = ast.NewIdent("turn")
		}
		count, body := t.expr(s.X), t.inner()
		counter := body.declare(name, flat.Int)
		t.add(&flat.For{Counter: counter, From: flat.Number(0), To: count, Body: body.block(s.Body)})
	case *ast.ForStmt:
		body := t.inner()
		body.add(&flat.If{Cond: flat.ApplyUnary(flat.Not, body.expr(s.Cond)), Then: []flat.Stmt{&flat.Break{}}})
		t.add(&flat.Loop{Body: body.block(s.Body)})
	default:
		panic(outsideSubset(s))
	}
}

func (t *translator) assignment(place ast.Expr, operator token.Token, source ast.Expr) {
	switch value := t.expr(source); operator {
	case token.DEFINE:
		t.add(&flat.Let{Local: t.declare(place.(*ast.Ident), value.Type()), Value: value})
	case token.ASSIGN:
		t.store(place, value)
	default:
		t.store(place, binary(operator-token.ADD_ASSIGN+token.ADD, t.expr(place), value))
	}
}

func (t *translator) store(place ast.Expr, value flat.Expr) {
	switch place := t.expr(place).(type) {
	case *flat.Local:
		place.Mutable = true
		t.add(&flat.Set{Local: place, Value: as(place.T, value)})
	case *flat.Load:
		t.add(&flat.Store{Var: place.Var, Index: place.Index, Value: as(place.Type(), value)})
	}
}
