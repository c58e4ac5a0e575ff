package printer

import (
	"go/token"
	"go/types"
	"testing"

	"pgregory.net/rapid"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/property"
)

var goLike = Syntax{
	Reserved: "type", Unused: "_$1", Indent: "  ", Semicolon: ";", Comment: " // $1",
	Types: map[flat.Type]string{flat.Bool: "bool", flat.Int: "int"}, False: "false", True: "true",
	Func: "func $1($2) $3 {", Proc: "func $1($2) {", Param: "$1 $2", Receiver: "s S", Instance: "s", Call: "$1($2)",
	Let: "const $1 = $3", LetMutable: "var $1 $2 = $3",
	If: "if $1 {", ElseIf: "} else if $1 {", Else: "} else {", For: "for $1 in $2..$3 {", Loop: "for {", End: "}",
	Var: "s.$1", Index: Call("at($1)"),
	Loads:     map[flat.Storage]Operator{flat.U8: Call("int($1)")},
	Stores:    map[flat.Storage]Operator{flat.U8: Call("byte($1)")},
	Operators: Operators(map[flat.Op]Operator{flat.Min: Call("min($1, $2)")}),
}

type plain struct{}

func (plain) Expr(*Printer, flat.Expr) (Code, bool) { return Code{}, false }
func (plain) Stmt(*Printer, flat.Stmt) bool         { return false }

func sample() *flat.Program {
	bytes := &flat.Var{Name: "bytes", Storage: flat.U8, Len: 8}
	fault := &flat.Var{Name: "fault", Storage: flat.I64}
	hp := &flat.Var{Name: "Rock.hp", Storage: flat.I64, Len: 4}
	x, unread, sum, i := local("type"), local("y"), local("fault"), local("i")
	one := flat.Number(1)
	bump := func(v *flat.Var) flat.Stmt {
		old := &flat.Load{Var: v, Index: flat.Apply(flat.Add, i, one)}
		return &flat.Store{Var: v, Index: flat.Apply(flat.Add, i, one), Value: flat.Apply(flat.Add, old, sum)}
	}
	step := &flat.Func{Name: "step", Params: []*flat.Local{x, unread}, Result: flat.Int, Body: []flat.Stmt{
		&flat.Let{Local: sum, Value: x},
		&flat.For{Counter: i, From: one, To: x, Body: []flat.Stmt{
			&flat.Set{Local: sum, Value: flat.Apply(flat.Mul, sum, flat.Apply(flat.Sub, i, x))}, bump(hp), bump(bytes),
		}},
		&flat.If{Cond: &flat.Outside{X: sum, Min: -1, Max: 9}, Then: []flat.Stmt{&flat.Fail{}}, Else: []flat.Stmt{
			&flat.If{Cond: flat.Apply(flat.Equal, x, one), Then: []flat.Stmt{&flat.Return{Value: x}}, Else: []flat.Stmt{
				&flat.Return{Value: &flat.Load{Var: hp, Index: flat.Number(4)}},
			}},
		}},
	}}
	program := &flat.Program{Bytes: bytes, Fault: fault, API: flat.API{Step: step}}
	program.Sites = []flat.Site{{Kind: "range", File: "a\n$1.form", Line: 7}}
	program.Link()
	return program
}

func local(name string) *flat.Local { return &flat.Local{Name: name, T: flat.Int} }

func TestStatements(t *testing.T) {
	const start = `func step(s S, type_ int, _y int) int {
  var fault_2 int = type_;
  for i in 1..type_ {
    fault_2 *= i - type_;
    s.rock_hp[at(i + 1)] += fault_2;
    s.bytes[at(i + 1)] = byte(int(s.bytes[at(i + 1)]) + fault_2);
  }
  if fault_2 < -1 || fault_2 > 9 {
    s.fault = 1; // range at a??1.form:7
`
	for tailValue, end := range map[bool]string{
		false: "    return 0;\n  } else if type_ == 1 {\n    return type_;\n  } else {\n    return s.rock_hp[0];\n  }\n}\n",
		true:  "    0\n  } else if type_ == 1 {\n    type_\n  } else {\n    s.rock_hp[0]\n  }\n}\n",
	} {
		syntax, program := goLike, sample()
		syntax.TailValue = tailValue
		p := New(program, &syntax, plain{})
		p.Func(program.API.Step)
		if got := string(p.Bytes()); got != start+end {
			t.Errorf("got:\n%s\nwant:\n%s", got, start+end)
		}
	}
}

// tree draws an expression that is not folded, and its value.
func tree(t *rapid.T, typ flat.Type, depth int) (e, value flat.Expr) {
	if typ == flat.Int && depth <= 0 {
		leaf := flat.Number(rapid.IntRange(-5, 5).Draw(t, "leaf"))
		return leaf, leaf
	}
	ops := []flat.Op{flat.Add, flat.Sub, flat.Mul, flat.Min, flat.BitAnd, flat.BitOr, flat.BitXor, flat.Neg}
	if typ == flat.Bool {
		ops = []flat.Op{flat.Less, flat.NotEqual, flat.Equal, flat.And, flat.Or, flat.Not}[:max(2, min(6, depth*6))]
	}
	op, operands := rapid.SampledFrom(ops).Draw(t, "op"), typ
	if op == flat.Less || op == flat.NotEqual {
		operands = flat.Int
	}
	x, xValue := tree(t, operands, depth-1)
	if op >= flat.Neg {
		return &flat.Unary{Op: op, X: x}, flat.ApplyUnary(op, xValue)
	}
	y, yValue := tree(t, operands, depth-1)
	return &flat.Binary{Op: op, X: x, Y: y}, flat.Apply(op, xValue, yValue)
}

func TestParenthesesKeepTheValue(t *testing.T) {
	p := New(sample(), &goLike, plain{})
	property.Check(t, func(t *rapid.T) {
		e, value := tree(t, rapid.SampledFrom([]flat.Type{flat.Int, flat.Bool}).Draw(t, "type"), 4)
		text, want := p.Expr(e).Text, p.Expr(value).Text
		got, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
		if err != nil || got.Value.String() != want {
			t.Fatalf("Go reads %s as %v (%v), want %s", text, got.Value, err, want)
		}
	})
}

func TestFormatDoesNotScanItsArguments(t *testing.T) {
	if got, want := Format("$2 $1 ${x} $3 $", "$2", 5), "5 $2 ${x} $3 $"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
