package fit

import "github.com/formc/formc/internal/flat"

// exit is the result of a part: it tells the caller how to go on.
type exit int

const (
	// returnedZero is a return of zero or of nothing. A Fail gives it unchanged.
	returnedZero exit = iota
	returned
	broke
	continued
	ranToEnd
)

// exits tells which jumps leave a part.
type exits [ranToEnd]bool

func leave(how exit) flat.Stmt { return &flat.Return{Value: flat.Number(int(how))} }

func (e *exits) take(how exit) flat.Stmt {
	e[how] = true
	return leave(how)
}

// redirect turns the jumps that leave a block into returns of an exit.
func (o *outliner) redirect(block []flat.Stmt, inLoop bool, used *exits) []flat.Stmt {
	out := make([]flat.Stmt, 0, len(block))
	for _, s := range block {
		_, isIf := s.(*flat.If)
		for _, inner := range flat.Blocks(s) {
			*inner = o.redirect(*inner, inLoop || !isIf, used)
		}
		switch jump := s.(type) {
		case *flat.Fail:
			used[returnedZero] = true
		case *flat.Return:
			if n, constant := flat.Constant(jump.Value); jump.Value == nil || constant && n == 0 {
				s = used.take(returnedZero)
			} else {
				out = append(out, &flat.Set{Local: o.result, Value: jump.Value})
				s = used.take(returned)
			}
		case *flat.Break:
			if !inLoop {
				s = used.take(broke)
			}
		case *flat.Continue:
			if !inLoop {
				s = used.take(continued)
			}
		}
		out = append(out, s)
	}
	return out
}

// resume gives the statements that make a part's jumps in its caller.
func (o *outliner) resume(result *flat.Local, used exits) (stmts []flat.Stmt) {
	jumps := [...]flat.Stmt{
		returnedZero: returnZero(o.from),
		returned:     &flat.Return{Value: o.result},
		broke:        &flat.Break{},
		continued:    &flat.Continue{},
	}
	for how, jump := range jumps {
		if used[how] {
			stmts = append(stmts, &flat.If{Cond: flat.Apply(flat.Equal, result, flat.Number(how)), Then: []flat.Stmt{jump}})
		}
	}
	return stmts
}

func returnZero(f *flat.Func) flat.Stmt {
	if f.Result == flat.Void {
		return &flat.Return{}
	}
	return &flat.Return{Value: flat.Zero(f.Result)}
}
