package printer

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
)

// Statement writes a [Format] pattern as a simple statement.
func (p *Printer) Statement(pattern string, args ...any) { p.Line(pattern+p.syntax.Semicolon, args...) }

// Block prints the body of a loop one level in, for a dialect that prints the loop itself.
func (p *Printer) Block(body []flat.Stmt) { p.block(body, false) }

// block prints statements one level in. It is a tail if the function ends where it does.
func (p *Printer) block(body []flat.Stmt, tail bool) {
	p.Nest(func() {
		for i, s := range body {
			if !p.dialect.Stmt(p, s) {
				p.stmt(s, tail && i == len(body)-1)
			}
		}
		if len(body) == 0 && p.syntax.Empty != "" {
			p.Line(p.syntax.Empty)
		}
	})
}

func (p *Printer) end() {
	if p.syntax.End != "" {
		p.Line(p.syntax.End)
	}
}

func (p *Printer) stmt(s flat.Stmt, tail bool) {
	switch s := s.(type) {
	case *flat.Let:
		p.let(s.Local, p.Expr(s.Value).Text)
	case *flat.Set:
		p.assign(p.locals[s.Local], s.Local, flat.I64, s.Value)
	case *flat.Store:
		p.assign(p.place(s.Var, s.Index), &flat.Load{Var: s.Var, Index: s.Index}, s.Var.Storage, s.Value)
	case *flat.Poke:
		p.Statement(p.syntax.Pokes[s.Storage], p.Var(p.Program.Bytes), p.Expr(s.At), p.Expr(s.Value))
	case *flat.Call:
		p.call(s)
	case *flat.If:
		p.branch(s, tail)
	case *flat.For:
		p.count(s)
	case *flat.Loop:
		p.Line(p.syntax.Loop)
		p.block(s.Body, false)
		p.end()
	case *flat.Break:
		p.Statement("break")
	case *flat.Continue:
		p.Statement("continue")
	case *flat.Return:
		p.leave(s.Value, tail)
	case *flat.Fail:
		p.fail(s.Site, tail)
	default:
		panic(fmt.Sprintf("printer: the dialect lacks %T", s))
	}
}

func (p *Printer) let(local *flat.Local, value string) {
	pattern := p.syntax.Let
	if local.Mutable {
		pattern = p.syntax.LetMutable
	}
	p.Statement(pattern, p.Declare(local), p.syntax.Types[local.T], value)
}

// assign prints a compound assignment where the value builds on old, which reads the place.
func (p *Printer) assign(place string, old flat.Expr, storage flat.Storage, value flat.Expr) {
	if e, ok := value.(*flat.Binary); ok && flat.Alike(e.X, old) && p.syntax.Stores[storage].Pattern == "" {
		if o, _ := p.syntax.operator(e.Op, e.X); o.Compound != "" {
			p.Statement("$1 $2 $3", place, o.Compound, p.Expr(e.Y))
			return
		}
	}
	p.Statement("$1 = $2", place, p.Stored(storage, value))
}

func (p *Printer) call(s *flat.Call) {
	args := optional(p.syntax.Instance)
	if p.role != flat.OnInstance {
		args = optional(p.syntax.Lane.Instance)
	}
	for _, arg := range s.Args {
		args = append(args, p.Expr(arg).Text)
	}
	call := Format(p.syntax.Call, p.funcs[s.Func], strings.Join(args, ", "))
	if s.Result == nil {
		p.Statement("$1", call)
		return
	}
	p.let(s.Result, call)
}

func (p *Printer) branch(s *flat.If, tail bool) {
	p.Line(p.syntax.If, p.Expr(s.Cond))
	p.block(s.Then, tail)
	for next := elseIf(s); next != nil; next = elseIf(s) {
		s = next
		p.Line(p.syntax.ElseIf, p.Expr(s.Cond))
		p.block(s.Then, tail)
	}
	if len(s.Else) > 0 {
		p.Line(p.syntax.Else)
		p.block(s.Else, tail)
	}
	p.end()
}

func (p *Printer) count(s *flat.For) {
	from, to := p.Expr(s.From), p.Expr(s.To)
	if counter := p.Declare(s.Counter); from.Text == "0" && p.syntax.ForZero != "" {
		p.Line(p.syntax.ForZero, counter, to)
	} else {
		p.Line(p.syntax.For, counter, from.At(Sum), to.At(Sum))
	}
	p.block(s.Body, false)
	p.end()
}

func elseIf(s *flat.If) *flat.If {
	if len(s.Else) != 1 {
		return nil
	}
	next, _ := s.Else[0].(*flat.If)
	return next
}

func (p *Printer) leave(value flat.Expr, tail bool) {
	switch {
	case value != nil && tail:
		p.Line("$1", p.Expr(value))
	case value != nil:
		p.Statement("return $1", p.Expr(value))
	case !tail:
		p.Statement("return")
	}
}

func (p *Printer) fail(number int, tail bool) {
	site := p.Program.Sites[number]
	comment := Format(p.syntax.Comment, fmt.Sprintf("%s at %s:%d", site.Kind, names.Comment(site.File), site.Line))
	p.Line("$1 = $2$3$4", p.Var(p.Program.Fault), number+1, p.syntax.Semicolon, comment)
	if p.result == flat.Void {
		p.leave(nil, tail)
		return
	}
	p.leave(flat.Zero(p.result), tail)
}
