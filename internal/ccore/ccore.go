// Package ccore prints a flat program as C99: one struct with all its
// variables, and static functions that take a pointer to it.
//
// The struct holds no pointer, is ready when it is all zero, and may be copied.
// Every name outside it starts with a prefix, so that several programs can
// share a file. Start at [Print].
package ccore

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/flat/fit"
	"github.com/formc/formc/internal/flat/optimize"
	"github.com/formc/formc/internal/printer"
)

var (
	//go:embed primitives.h
	primitives string
	//go:embed quiet.h
	quiet string
)

const loud = `#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma warning(pop)
#endif
`

// The x87 rounds each result twice.
const floatDemand = `#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "strict floats need SSE2: compile with -msse2 -mfpmath=sse"
#endif

`

// limits are within those of MSVC and Clang, and keep the optimizers' passes from going quadratic.
var limits = fit.Limits{Statements: 2000, Nesting: 60, Depth: 40, Params: 100}

// storages gives the C type of each storage.
var storages = [...]string{
	flat.Flag: "bool", flat.U8: "uint8_t", flat.I32: "int32_t", flat.I64: "int64_t", flat.U32: "uint32_t", flat.F64: "double",
}

// Core is a printed program.
type Core struct {
	Type   string // the struct's name, which is also its tag
	Struct string // declares it, given stdbool.h and stdint.h
	Code   string // the tables and the functions, for [Quiet]

	printer *printer.Printer
}

// Print fits a linked program to C, and prints it. The prefix is a short name in snake case.
// An extern function is only declared, and whoever supplies it makes it static.
func Print(program *flat.Program, prefix string) *Core {
	optimize.DeferChecks(program)
	fit.Program(program, limits)
	for _, f := range program.Funcs {
		f.Name = prefix + " " + f.Name
	}
	for _, v := range program.Vars {
		if v.Table != nil {
			v.Name = prefix + " table " + v.Name
		}
	}
	c := &Core{Type: prefix + "_Memory"}
	d := &dialect{}
	c.printer = printer.New(program, newSyntax(c.Type), d)
	c.Struct, c.Code = c.structure(), c.code()
	if d.floats {
		c.Code = floatDemand + c.Code
	}
	return c
}

// Func gives the name of a function.
func (c *Core) Func(f *flat.Func) string { return c.printer.FuncName(f) }

// Var gives the name of a member of the struct, or of a table.
func (c *Core) Var(v *flat.Var) string { return c.printer.VarName(v) }

// Expr spells an expression without locals, for code in which self points to the struct.
func (c *Core) Expr(e flat.Expr) string { return c.printer.Expr(e).Text }

// Quiet puts code behind the primitives, and out of the reach of warnings about the rules themselves.
func Quiet(code ...string) string {
	return strings.Join(slices.Concat([]string{quiet, primitives}, code, []string{loud}), "\n")
}

// structure has the small members first, so that they share cache lines and have short offsets.
func (c *Core) structure() string {
	program := c.printer.Program
	members := slices.DeleteFunc(slices.Clone(program.Vars), func(v *flat.Var) bool { return v.Table != nil || v == program.Bytes })
	slices.SortStableFunc(members, func(a, b *flat.Var) int {
		return cmp.Or(cmp.Compare(a.Len, b.Len), cmp.Compare(b.Storage.Size(), a.Storage.Size()))
	})
	w := printer.Writer{Indent: Indent}
	w.Line("typedef struct $1 {", c.Type)
	w.Nest(func() {
		for _, v := range append(members, program.Bytes) {
			if v.Len == 0 && v != program.Bytes {
				w.Line("$1 $2;", storages[v.Storage], c.Var(v))
			} else {
				w.Line("$1 $2[$3];", storages[v.Storage], c.Var(v), max(v.Len, 1))
			}
		}
	})
	w.Line("} $1;", c.Type)
	return string(w.Bytes())
}

func (c *Core) code() string {
	p := c.printer
	for _, v := range p.Program.Vars {
		if v.Table != nil {
			p.Line("static const $1 $2[$3] = {", storages[v.Storage], c.Var(v), v.Len)
			p.Items(v.Len, p.Entries(v))
			p.Line("};\n")
		}
	}
	for _, f := range p.Program.Funcs {
		if f.Extern {
			c.declare(f)
		} else {
			p.Func(f)
		}
		p.Line("")
	}
	return strings.TrimSuffix(string(p.Bytes()), "\n")
}

func (c *Core) declare(f *flat.Func) {
	params := []string{c.Type + " *"}
	for _, param := range f.Params {
		params = append(params, types[param.T])
	}
	c.printer.Line("static $1 $2($3);", types[f.Result], c.Func(f), strings.Join(params, ", "))
}

// Integer spells a number. MSVC takes one of 32 bits with no suffix for unsigned.
func Integer(n int64) string {
	if isInt(n) {
		return strconv.FormatInt(n, 10)
	}
	return strconv.FormatInt(n, 10) + "LL"
}

// Quote spells a string literal in ASCII, with no trigraph, and in pieces that are short enough for MSVC.
func Quote(text string) string {
	const longestPiece = 2000
	var literal strings.Builder
	for i, b := range []byte(text) {
		if i > 0 && i%longestPiece == 0 {
			literal.WriteString(`" "`)
		}
		switch {
		case b == '"' || b == '\\' || b == '?':
			literal.Write([]byte{'\\', b})
		case b < ' ' || b > '~':
			fmt.Fprintf(&literal, `\%03o`, b)
		default:
			literal.WriteByte(b)
		}
	}
	return `"` + literal.String() + `"`
}
