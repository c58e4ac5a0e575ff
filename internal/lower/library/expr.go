package library

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/must"
)

var operators = map[token.Token]flat.Op{
	token.ADD: flat.Add, token.SUB: flat.Sub, token.MUL: flat.Mul, token.QUO: flat.Div, token.REM: flat.Rem,
	token.AND: flat.BitAnd, token.OR: flat.BitOr, token.XOR: flat.BitXor,
	token.SHL: flat.ShiftLeft, token.SHR: flat.ShiftRight,
	token.EQL: flat.Equal, token.NEQ: flat.NotEqual, token.LSS: flat.Less, token.LEQ: flat.LessEqual,
	token.GTR: flat.Greater, token.GEQ: flat.GreaterEqual, token.LAND: flat.And, token.LOR: flat.Or,
}

// expr translates an expression. Its calls become statements that go before it.
func (t *translator) expr(e ast.Expr) flat.Expr {
	switch e := e.(type) {
	case *ast.BasicLit:
		if e.Kind == token.FLOAT {
			return flat.Real(must.Get(strconv.ParseFloat(e.Value, 64)))
		}
		if e.Kind == token.CHAR {
			return flat.Number(int(e.Value[1]))
		}
		return flat.Number(must.Get(strconv.ParseInt(e.Value, 0, 64)))
	case *ast.Ident:
		return t.name(e.Name)
	case *ast.ParenExpr:
		return t.expr(e.X)
	case *ast.IndexExpr:
		return &flat.Load{Var: t.column(e.X), Index: t.expr(e.Index)}
	case *ast.SelectorExpr:
		if field, found := t.object(e); found {
			return t.scalar(field)
		}
		return t.declared(e.X.(*ast.Ident).Name + "." + e.Sel.Name)
	case *ast.UnaryExpr:
		if e.Op == token.SUB {
			return negated(t.expr(e.X))
		}
		if e.Op == token.NOT {
			return flat.ApplyUnary(flat.Not, t.expr(e.X))
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return t.logical(e)
		}
		return binary(e.Op, t.expr(e.X), t.expr(e.Y))
	case *ast.CallExpr:
		name, objects, args := t.arguments(e)
		if objects != nil {
			return t.callOn(name, objects, args)
		}
		return t.call(name, args)
	}
	panic(outsideSubset(e))
}

// logical makes the calls to the right of && or || only if the left does not decide.
func (t *translator) logical(e *ast.BinaryExpr) flat.Expr {
	x, right := t.expr(e.X), t.inner()
	y := right.expr(e.Y)
	if right.stmts == nil {
		return binary(e.Op, x, y)
	}
	holds := &flat.Local{Name: "holds", T: flat.Bool, Mutable: true}
	undecided := flat.Expr(holds)
	if e.Op == token.LOR {
		undecided = flat.ApplyUnary(flat.Not, holds)
	}
	t.add(&flat.Let{Local: holds, Value: x})
	t.add(&flat.If{Cond: undecided, Then: append(right.stmts, &flat.Set{Local: holds, Value: y})})
	return holds
}

func (t *translator) name(name string) flat.Expr {
	switch {
	case t.locals[name] != nil:
		return t.locals[name]
	case name == "true":
		return flat.True
	case name == "false":
		return flat.False
	}
	return t.declared(t.within + name)
}

// declared gives the value of a package's constant.
func (t *translator) declared(key string) flat.Expr {
	return (&translator{Library: t.Library, within: qualifier(key)}).expr(t.source()[key].(*ast.ValueSpec).Values[0])
}

func negated(x flat.Expr) flat.Expr {
	if x.Type() == flat.Float {
		return flat.Apply(flat.Sub, flat.Real(0), x)
	}
	return flat.ApplyUnary(flat.Neg, x)
}

func binary(operator token.Token, x, y flat.Expr) flat.Expr {
	if operator != token.SHL && operator != token.SHR {
		x, y = as(y.Type(), x), as(x.Type(), y)
	}
	return flat.Apply(operators[operator], x, y)
}

// as makes a Word or a Float of a constant where one is wanted, as Go does with untyped ones.
func as(wanted flat.Type, e flat.Expr) flat.Expr {
	switch n, constant := flat.Constant(e); {
	case constant && wanted == flat.Word:
		return &flat.Const{T: flat.Word, N: n}
	case constant && wanted == flat.Float && e.Type() == flat.Int:
		return flat.Real(float64(n))
	}
	return e
}

// call translates a conversion, or a call of a primitive or a routine.
func (t *translator) call(name string, args []flat.Expr) flat.Expr {
	switch name {
	case "int64", "int", "byte":
		if args[0].Type() == flat.Int {
			return args[0]
		}
		if args[0].Type() == flat.Float {
			return flat.ApplyUnary(flat.ToInt, args[0])
		}
		return flat.ApplyUnary(flat.Unsigned, args[0])
	case "float64":
		return flat.ApplyUnary(flat.ToFloat, args[0])
	case "uint32":
		return flat.ApplyUnary(flat.ToWord, args[0])
	case "min":
		return reduce(flat.Min, args)
	case "max":
		return reduce(flat.Max, args)
	case "rotate":
		return reduce(flat.RotateLeft, args)
	case "abs", "magnitude":
		return flat.ApplyUnary(flat.Abs, args[0])
	case "root", "squareRoot":
		return flat.ApplyUnary(flat.Sqrt, args[0])
	case "peekByte":
		return &flat.Load{Var: t.bytes, Index: args[0]}
	case "peekWord":
		return &flat.Peek{Storage: flat.U32, At: args[0]}
	case "pokeByte":
		t.add(&flat.Store{Var: t.bytes, Index: args[0], Value: args[1]})
		return nil
	case "pokeWord":
		t.add(&flat.Poke{Storage: flat.U32, At: args[0], Value: args[1]})
		return nil
	}
	return t.callRoutine(t.function(t.within+name, nil), args)
}

func (t *translator) callRoutine(f *flat.Func, args []flat.Expr) flat.Expr {
	call := &flat.Call{Func: f}
	for i, arg := range args {
		call.Args = append(call.Args, as(f.Params[i].T, arg))
	}
	t.add(call)
	if f.Result == flat.Void {
		return nil
	}
	call.Result = &flat.Local{Name: "result", T: f.Result}
	return call.Result
}

func reduce(op flat.Op, args []flat.Expr) flat.Expr {
	result := args[0]
	for _, arg := range args[1:] {
		result = flat.Apply(op, result, arg)
	}
	return result
}
