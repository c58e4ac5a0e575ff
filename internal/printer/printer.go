// Package printer prints a flat program as the source text of an imperative language.
//
// One driver does names, indentation, control flow and parentheses. A language
// supplies a [Syntax], which is only patterns and tables, and a [Dialect] for
// what a table cannot say. It prints its own declarations around [Printer.Func].
// emit/python/dialect.go is a short example.
package printer

import (
	"cmp"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
)

// Syntax holds a language's tables, and its patterns for [Format].
type Syntax struct {
	Reserved string      // words that no function, variable or local may be called
	Style    names.Style // of all names but those of tables, which are names.Upper
	Unused   string      // $1 is a parameter or counter that is never read; "" to leave it so

	Indent    string
	Semicolon string // ends a simple statement
	Comment   string // $1 is the text; it follows a statement

	Types       map[flat.Type]string
	False, True string
	Word        string // $1 is a Word's digits; "" for those alone
	// WideInts says that an Int has 64 bits. A MulFixed that is known to fit them then needs no primitive.
	WideInts bool

	Func, Proc string // $1 name, $2 parameters, $3 result type; a Proc has no result
	Param      string // $1 name, $2 type
	Receiver   string // if not "", every function's first parameter
	Instance   string // if not "", every call's first argument
	Call       string // $1 name, $2 arguments
	// TailValue makes the last value of a function stand without return.
	TailValue bool

	// Lane is for a program with flat.Threads.
	Lane LaneSyntax

	Let, LetMutable  string // $1 name, $2 type, $3 value
	If, ElseIf, Else string // $1 condition
	For              string // $1 counter, $2 from, $3 to
	ForZero          string // if not "", a For from 0: $1 counter, $2 to, which it must enclose
	Loop             string
	End              string // closes a function, an if or a loop, if not ""
	Empty            string // stands in a block with no statement, if not ""

	Var           string                    // $1 is the name of an instance's variable
	Table         string                    // $1 is the name of a constant table; "" for that alone
	Index         Operator                  // turns an Int into an index, unless it is a constant
	Loads, Stores map[flat.Storage]Operator // convert from and to what is stored, unless it is a constant
	Peeks         map[flat.Storage]Operator // $1 is Program.Bytes, $2 an Int
	Pokes         map[flat.Storage]string   // a statement: $1 is Program.Bytes, $2 an Int, $3 the value

	Operators map[flat.Op]Operator // see [Operators]
	Words     map[flat.Op]Operator // those that differ when the first operand is a Word
	Floats    map[flat.Op]Operator // likewise for a Float
}

// LaneSyntax overrules a [Syntax] in the functions of a lane, where Syntax.Var is the lane's own.
type LaneSyntax struct {
	Receiver, Merging string // for flat.OnLane, and for flat.Merging
	Instance          string
	Shared            string // $1 is the name of an instance's variable
}

// Dialect sees each node before the driver does, and reports whether it has
// dealt with it. It must deal with Same, Copy, Fill, Pack and Unpack, and
// with the operators that its Syntax lacks.
type Dialect interface {
	Expr(p *Printer, e flat.Expr) (Code, bool)
	Stmt(p *Printer, s flat.Stmt) bool
}

// Printer prints one linked program.
type Printer struct {
	Writer
	Program *flat.Program
	Lanes   flat.Lanes

	syntax  *Syntax
	dialect Dialect
	globals *names.Scope
	funcs   map[*flat.Func]string
	vars    map[*flat.Var]string

	// Of the function being printed.
	role   flat.Role
	result flat.Type
	scope  *names.Scope
	locals map[*flat.Local]string
	read   map[*flat.Local]bool
}

// New names a program's functions and variables, all differently. The roots
// have the first choice, in their order, and then the variables.
func New(program *flat.Program, syntax *Syntax, dialect Dialect) *Printer {
	p := &Printer{
		Writer: Writer{Indent: syntax.Indent}, Program: program, Lanes: program.Lanes(), syntax: syntax, dialect: dialect,
		globals: names.NewScope(syntax.Reserved), funcs: map[*flat.Func]string{}, vars: map[*flat.Var]string{},
	}
	p.name(program.Roots())
	for _, v := range program.Vars {
		style := syntax.Style
		if v.Table != nil {
			style = names.Upper
		}
		p.vars[v] = p.globals.Claim(style, v.Name)
	}
	p.name(program.Funcs)
	return p
}

func (p *Printer) name(funcs []*flat.Func) {
	for _, f := range funcs {
		if p.funcs[f] == "" {
			p.funcs[f] = p.globals.Claim(p.syntax.Style, f.Name)
		}
	}
}

// FuncName gives the name by which a function is declared.
func (p *Printer) FuncName(f *flat.Func) string { return p.funcs[f] }

// VarName gives the name by which a variable or a table is declared.
func (p *Printer) VarName(v *flat.Var) string { return p.vars[v] }

// Var spells a whole variable or table inside a function.
func (p *Printer) Var(v *flat.Var) string {
	if v.Table != nil {
		return Format(cmp.Or(p.syntax.Table, "$1"), p.vars[v])
	}
	if p.role != flat.OnInstance && !p.Lanes.Private[v] {
		return Format(p.syntax.Lane.Shared, p.vars[v])
	}
	return Format(p.syntax.Var, p.vars[v])
}

// Temporary gives a name that nothing else in the function being printed has.
func (p *Printer) Temporary(hint string) string { return p.scope.Claim(p.syntax.Style, hint) }

// Declare names a local, for the statement that declares it.
func (p *Printer) Declare(local *flat.Local) string {
	name := p.Temporary(local.Name)
	if !p.read[local] && p.syntax.Unused != "" {
		name = Format(p.syntax.Unused, name)
	}
	p.locals[local] = name
	return name
}

// Func prints a function that is not extern.
func (p *Printer) Func(f *flat.Func) {
	p.result, p.scope, p.locals, p.read = f.Result, p.globals.Inner(), map[*flat.Local]string{}, readLocals(f)
	p.role = p.Lanes.Roles[f]
	defer func() { p.role = flat.OnInstance }()
	params := optional([...]string{p.syntax.Receiver, p.syntax.Lane.Receiver, p.syntax.Lane.Merging}[p.role])
	for _, param := range f.Params {
		params = append(params, Format(p.syntax.Param, p.Declare(param), p.syntax.Types[param.T]))
	}
	header := p.syntax.Func
	if f.Result == flat.Void {
		header = p.syntax.Proc
	}
	p.Line(header, p.funcs[f], strings.Join(params, ", "), p.syntax.Types[f.Result])
	p.block(f.Body, p.syntax.TailValue)
	p.end()
}

func optional(first string) []string {
	if first == "" {
		return nil
	}
	return []string{first}
}

func readLocals(f *flat.Func) map[*flat.Local]bool {
	read := map[*flat.Local]bool{}
	flat.EachStmt(f.Body, func(s flat.Stmt) {
		for _, operand := range flat.Operands(s) {
			flat.EachExpr(*operand, func(e flat.Expr) {
				if local, ok := e.(*flat.Local); ok {
					read[local] = true
				}
			})
		}
	})
	return read
}
