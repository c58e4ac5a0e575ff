package lua

import (
	"maps"
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
)

// helpers are the functions that the rules call, by where they come from. With the tables `rules`
// and `tables` they are all the upvalues that a function can have, of LuaJIT's 60.
var helpers = []struct{ from, names string }{
	{"math", "abs floor max min sqrt"},
	{"native", "band bor bxor shift_left shift_right rotate_left new_bytes copy copy_bytes fill_bytes"},
	{"native", "peek_u8 peek_i32 peek_u32 peek_f64 poke_u8 poke_i32 poke_u32 poke_f64"},
	{"primitives", "truncate remainder mul_fixed div_fixed whole_root mul_words peek_i64 poke_i64 peek_flag poke_flag"},
	{"primitives", "column bytes_of fill same_bytes pack unpack"},
}

var storageNames = [...]string{flat.Flag: "flag", flat.U8: "u8", flat.I32: "i32", flat.I64: "i64", flat.U32: "u32", flat.F64: "f64"}

// A Word is unsigned, and an Int is a double or an integer as the runtime pleases: see src/primitives.lua.
var luaSyntax = printer.Syntax{
	Reserved: keywords + " s rules tables native primitives math buffer bit32 run_rule new_state copy_state capacity refusals causes sites",
	Style:    names.Snake, Indent: "  ", Comment: " -- $1",

	Types: map[flat.Type]string{flat.Bool: "boolean", flat.Int: "number", flat.Word: "number", flat.Float: "number"},
	False: "false", True: "true",

	Func: "function rules.$1($2)", Proc: "function rules.$1($2)", Param: "$1", Receiver: "s", Instance: "s", Call: "rules.$1($2)",
	Let: "local $1 = $3", LetMutable: "local $1 = $3",
	If: "if $1 then", ElseIf: "elseif $1 then", Else: "else", End: "end",

	Var: "s.$1", Table: "tables.$1",

	Operators: printer.Operators(map[flat.Op]printer.Operator{
		flat.Add: printer.Simple("+", printer.Sum), flat.Sub: printer.Simple("-", printer.Sum), flat.Mul: printer.Simple("*", printer.Product),
		flat.Div: {Pattern: "truncate($1 / $2)", Result: printer.Atom, X: printer.Product, Y: printer.Cast},
		flat.Rem: printer.Call("remainder($1, $2)"), flat.Min: printer.Call("min($1, $2)"), flat.Max: printer.Call("max($1, $2)"),
		flat.MulFixed: printer.Call("mul_fixed($1, $2)"), flat.DivFixed: printer.Call("div_fixed($1, $2)"),
		flat.ShiftRight: {Pattern: "floor($1 / 2 ^ $2)", Result: printer.Atom, X: printer.Product, Y: printer.Atom},
		flat.NotEqual:   printer.Infix("~=", printer.Comparison),
		flat.And:        printer.Infix("and", printer.And), flat.Or: printer.Infix("or", printer.Or),
		flat.Not: printer.Prefix("not ", printer.Prefixed),
		flat.Abs: printer.Call("abs($1)"), flat.Sqrt: printer.Call("whole_root($1)"),
		flat.ToWord:   {Pattern: "$1 % 0x100000000", Result: printer.Product, X: printer.Product},
		flat.Signed:   {Pattern: "($1 + 0x80000000) % 0x100000000 - 0x80000000", Result: printer.Sum, X: printer.Sum},
		flat.Unsigned: {},
		flat.FromBool: {Pattern: "$1 and 1 or 0", Result: printer.Choice, X: printer.And},
		flat.ToFloat:  {Pattern: "$1 + 0.0", Result: printer.Sum, X: printer.Sum}, // which also turns -0 into 0
		flat.ToInt:    printer.Call("truncate($1)"),
	}),
	Floats: map[flat.Op]printer.Operator{flat.Div: printer.Simple("/", printer.Product), flat.Sqrt: printer.Call("sqrt($1)")},
	Words: map[flat.Op]printer.Operator{
		flat.Add: wrapping("+"), flat.Sub: wrapping("-"), flat.Mul: printer.Call("mul_words($1, $2)"),
		flat.BitAnd: printer.Call("band($1, $2)"), flat.BitOr: printer.Call("bor($1, $2)"), flat.BitXor: printer.Call("bxor($1, $2)"),
		flat.ShiftLeft: printer.Call("shift_left($1, $2)"), flat.ShiftRight: printer.Call("shift_right($1, $2)"),
		flat.RotateLeft: printer.Call("rotate_left($1, $2)"),
	},
}

func wrapping(symbol string) printer.Operator {
	return printer.Operator{Pattern: "($1 " + symbol + " $2) % 0x100000000", Result: printer.Product, X: printer.Sum, Y: printer.Product}
}

func (d dialect) syntax() *printer.Syntax {
	s := luaSyntax
	s.Peeks, s.Pokes = map[flat.Storage]printer.Operator{}, map[flat.Storage]string{}
	for storage, name := range storageNames {
		s.Peeks[flat.Storage(storage)], s.Pokes[flat.Storage(storage)] = printer.Call("peek_"+name+"($1, $2)"), "poke_"+name+"($1, $2, $3)"
	}
	for _, group := range helpers {
		s.Reserved += " " + group.names
	}
	if !d.luau {
		s.Peeks[flat.U8], s.Pokes[flat.U8] = printer.Call("$1[$2]"), "$1[$2] = $3"
		return &s
	}
	s.Func, s.Param, s.Receiver, s.Unused = s.Proc+": $3", "$1: $2", "s: State", "_$1"
	s.Let, s.LetMutable = "local $1: $2 = $3", "local $1: $2 = $3"
	s.Operators = maps.Clone(s.Operators)
	s.Operators[flat.FromBool] = printer.Operator{Pattern: "if $1 then 1 else 0", Result: printer.Choice, X: printer.Or}
	return &s
}

// spelling prints what the tables of a Syntax cannot.
type spelling struct {
	dialect
	left string // in Lua, the flag that turns a break out of `repeat` into one out of the loop around it; else ""
}

// inBuffer reports whether a variable is a Luau buffer.
func (d dialect) inBuffer(v *flat.Var) bool { return d.luau && v.Storage == flat.U8 && v.Len > 0 }

func (l *spelling) Expr(p *printer.Printer, e flat.Expr) (printer.Code, bool) {
	switch e := e.(type) {
	case *flat.Load:
		if l.inBuffer(e.Var) {
			return printer.Call("peek_u8($1, $2)").Apply(printer.Code{Text: p.Var(e.Var)}, p.Expr(e.Index)), true
		}
	case *flat.Same:
		return printer.Atom.Code("same_bytes($1, $2, $3)", p.Span(e.X), p.Span(e.Y), p.Expr(e.Count)), true
	case *flat.Binary:
		if o, ok := l.cheaper(e); ok {
			return o.Apply(p.Expr(e.X), p.Expr(e.Y)), true
		}
	}
	return printer.Code{}, false
}

// cheaper gives Lua's own operator, which rounds down, where no operand is negative.
func (d dialect) cheaper(e *flat.Binary) (printer.Operator, bool) {
	switch {
	case !e.Hint.Natural():
	case e.Op == flat.Rem:
		return printer.Simple("%", printer.Product), true
	case e.Op == flat.Div && d.luau:
		return printer.Simple("//", printer.Product), true
	case e.Op == flat.Div:
		return printer.Operator{Pattern: "floor($1 / $2)", Result: printer.Atom, X: printer.Product, Y: printer.Cast}, true
	}
	return printer.Operator{}, false
}

func (l *spelling) Stmt(p *printer.Printer, s flat.Stmt) bool {
	bulk := func(name string, column *flat.Var) string {
		if column.Storage == flat.U8 {
			return name + "_bytes"
		}
		return name
	}
	transfer := func(pattern string, column flat.Span, at, count flat.Expr) {
		storage := column.Var.Storage
		p.Line(pattern, storageNames[storage], storage.Size(), p.Var(p.Program.Bytes), p.Expr(at), p.Span(column), p.Expr(count))
	}
	switch s := s.(type) {
	case *flat.Store:
		if !l.inBuffer(s.Var) {
			return false
		}
		p.Line("poke_u8($1, $2, $3)", p.Var(s.Var), p.Expr(s.Index), p.Expr(s.Value))
	case *flat.Copy:
		p.Line("$1($2, $3, $4)", bulk("copy", s.To.Var), p.Span(s.To), p.Span(s.From), p.Expr(s.Count))
	case *flat.Fill:
		p.Line("$1($2, $3, $4)", bulk("fill", s.To.Var), p.Span(s.To), p.Expr(s.Count), p.Expr(s.Value))
	case *flat.Pack:
		if s.From.Var.Storage == flat.U8 {
			return l.Stmt(p, &flat.Copy{To: flat.Span{Var: p.Program.Bytes, Offset: s.At}, From: s.From, Count: s.Count})
		}
		transfer("pack(poke_$1, $2, $3, $4, $5, $6)", s.From, s.At, s.Count)
	case *flat.Unpack:
		if s.To.Var.Storage == flat.U8 {
			return l.Stmt(p, &flat.Copy{To: s.To, From: flat.Span{Var: p.Program.Bytes, Offset: s.At}, Count: s.Count})
		}
		transfer("unpack(peek_$1, $2, $3, $4, $5, $6)", s.To, s.At, s.Count)
	default:
		return l.jump(p, s)
	}
	return true
}

// jump prints loops, and the ways out of them.
func (l *spelling) jump(p *printer.Printer, s flat.Stmt) bool {
	switch s := s.(type) {
	case *flat.For:
		from, last := p.Expr(s.From), p.Expr(flat.Apply(flat.Sub, s.To, flat.Number(1)))
		l.loop(p, printer.Format("for $1 = $2, $3 do", p.Declare(s.Counter), from, last), s.Body)
	case *flat.Loop:
		l.loop(p, "while true do", s.Body)
	case *flat.Continue:
		p.Line(l.choose("break", "continue"))
	case *flat.Break:
		if l.left != "" {
			p.Line("$1 = true", l.left)
		}
		p.Line("break")
	default:
		return false
	}
	return true
}

// loop gives Lua a `continue` by a break out of `repeat … until true`. Defold's Lua 5.1 has no goto.
func (l *spelling) loop(p *printer.Printer, head string, body []flat.Stmt) {
	outer := l.left
	defer func() { l.left = outer }()
	l.left = ""
	p.Line("$1", head)
	if l.luau || !jumps[*flat.Continue](body) {
		p.Block(body)
		p.Line("end")
		return
	}
	p.Nest(func() {
		if jumps[*flat.Break](body) {
			l.left = p.Temporary("leaving")
			p.Line("local $1 = false", l.left)
		}
		p.Line("repeat")
		p.Block(body)
		p.Line("until true")
		if l.left != "" {
			p.Line("if $1 then break end", l.left)
		}
	})
	p.Line("end")
}

// jumps reports whether a loop's body has a T that belongs to that loop.
func jumps[T flat.Stmt](body []flat.Stmt) bool {
	return slices.ContainsFunc(body, func(s flat.Stmt) bool {
		if branch, ok := s.(*flat.If); ok {
			return jumps[T](branch.Then) || jumps[T](branch.Else)
		}
		_, ok := s.(T)
		return ok
	})
}
