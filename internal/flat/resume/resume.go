// Package resume lets a flat program pause at its extern functions, for a host
// that cannot finish their work inside the call.
//
// After each call of an extern, the functions that led to it note where they
// are and return a zero. When the host calls the outermost one again, each finds
// its way back and goes on. Since nothing recurses, one variable for each local
// is all the stack that this needs:
//
//	func f(p) {           func f(first) {
//	  let x = p + 1         let at = paused; paused = 0; let x = savedX
//	  extern(x)             if at == 0 { x = first + 1; savedX = x }
//	  use(x)                if at == 0 { extern(x); paused = 1; return }
//	}                       at = 0
//	                        use(x)
//	                      }
//
// The arguments of a call that resumes are evaluated again and ignored, so they
// may be out of bounds: the target must not mind that.
package resume

import "github.com/formc/formc/internal/flat"

// Program changes a linked program, whose externs have no results, in place.
func Program(p *flat.Program) {
	paused := map[*flat.Func]*flat.Var{}
	for _, f := range p.Funcs {
		r := rewriter{function: f, paused: paused, last: map[flat.Stmt]int{}, saved: map[*flat.Local]*flat.Var{}}
		if r.number(f.Body) > 0 {
			r.rewrite()
		}
	}
	p.Link()
}

type rewriter struct {
	function *flat.Func
	paused   map[*flat.Func]*flat.Var // for each function that can pause, the point where it has, or 0
	points   int
	last     map[flat.Stmt]int // the last point in each statement that has any
	at       *flat.Local       // the point that is being sought, or 0 once it is found
	kept     []*flat.Local     // the locals that live across a pause
	saved    map[*flat.Local]*flat.Var
}

// number counts the calls that can pause, and gives the block's last or 0.
func (r *rewriter) number(block []flat.Stmt) (last int) {
	for _, s := range block {
		before := r.points
		if call, ok := s.(*flat.Call); ok && (call.Func.Extern || r.paused[call.Func] != nil) {
			r.points++
		}
		for _, inner := range flat.Blocks(s) {
			r.number(*inner)
		}
		if r.points > before {
			r.last[s], last = r.points, r.points
		}
	}
	return last
}

func (r *rewriter) rewrite() {
	f := r.function
	paused := &flat.Var{Name: f.Name + " paused", Storage: flat.I32}
	r.paused[f] = paused
	r.at = &flat.Local{Name: "resume at", T: flat.Int}

	var body []flat.Stmt
	for i, param := range f.Params {
		f.Params[i] = &flat.Local{Name: "first " + param.Name, T: param.T}
		body = append(body, &flat.Let{Local: param, Value: f.Params[i]})
	}
	body = r.writeThrough(r.block(append(body, f.Body...)))

	f.Body = []flat.Stmt{
		&flat.Let{Local: r.at, Value: &flat.Load{Var: paused}},
		&flat.Store{Var: paused, Value: flat.Number(0)},
	}
	for _, local := range r.kept {
		f.Body = append(f.Body, &flat.Let{Local: local, Value: &flat.Load{Var: r.saved[local]}})
	}
	f.Body = append(f.Body, body...)
}

// block makes a block skip what comes before the point that is being sought.
func (r *rewriter) block(block []flat.Stmt) (out []flat.Stmt) {
	final := r.lastOf(block)
	var plain []flat.Stmt
	for _, s := range block {
		last := r.last[s]
		if last == 0 {
			plain = append(plain, s)
			continue
		}
		if loop, ok := s.(*flat.For); ok {
			plain = append(plain, &flat.Let{Local: loop.Counter, Value: flat.Apply(flat.Sub, loop.From, flat.Number(1))})
		}
		for _, earlier := range plain {
			r.keepDeclared(earlier)
		}
		out = append(out, &flat.If{Cond: r.running(), Then: plain})
		plain = nil
		if last == final {
			out = append(out, r.statement(s)...)
		} else {
			out = append(out, &flat.If{Cond: r.upTo(last), Then: r.statement(s)})
		}
	}
	return append(out, plain...)
}

func (r *rewriter) lastOf(block []flat.Stmt) (last int) {
	for _, s := range block {
		last = max(last, r.last[s])
	}
	return last
}

func (r *rewriter) running() flat.Expr { return flat.Apply(flat.Equal, r.at, flat.Number(0)) }

func (r *rewriter) upTo(point int) flat.Expr {
	return flat.Apply(flat.LessEqual, r.at, flat.Number(point))
}

func (r *rewriter) statement(s flat.Stmt) []flat.Stmt {
	switch s := s.(type) {
	case *flat.If:
		seeking := flat.Apply(flat.And, flat.ApplyUnary(flat.Not, r.running()), r.upTo(r.lastOf(s.Then)))
		cond := flat.Apply(flat.Or, flat.Apply(flat.And, r.running(), s.Cond), seeking)
		return []flat.Stmt{&flat.If{Cond: cond, Then: r.block(s.Then), Else: r.block(s.Else)}}
	case *flat.For:
		advance := []flat.Stmt{
			&flat.Set{Local: s.Counter, Value: flat.Apply(flat.Add, s.Counter, flat.Number(1))},
			&flat.If{Cond: flat.Apply(flat.GreaterEqual, s.Counter, s.To), Then: []flat.Stmt{&flat.Break{}}},
		}
		return []flat.Stmt{&flat.Loop{Body: r.block(append(advance, s.Body...))}}
	case *flat.Loop:
		return []flat.Stmt{&flat.Loop{Body: r.block(s.Body)}}
	}
	return r.call(s.(*flat.Call))
}

func (r *rewriter) call(call *flat.Call) []flat.Stmt {
	leave := &flat.Return{}
	if r.function.Result != flat.Void {
		leave.Value = flat.Zero(r.function.Result)
	}
	pause := []flat.Stmt{&flat.Store{Var: r.paused[r.function], Value: flat.Number(r.last[call])}, leave}
	found := &flat.Set{Local: r.at, Value: flat.Number(0)}
	if call.Func.Extern {
		return []flat.Stmt{&flat.If{Cond: r.running(), Then: append([]flat.Stmt{call}, pause...)}, found}
	}
	r.keepDeclared(call)
	hasPaused := flat.Apply(flat.NotEqual, &flat.Load{Var: r.paused[call.Func]}, flat.Number(0))
	return []flat.Stmt{call, &flat.If{Cond: hasPaused, Then: pause}, found}
}

var storages = [...]flat.Storage{flat.Bool: flat.Flag, flat.Int: flat.I64, flat.Word: flat.U32, flat.Float: flat.F64}

func (r *rewriter) keepDeclared(s flat.Stmt) {
	if local := assigned(s); local != nil && r.saved[local] == nil {
		r.kept = append(r.kept, local)
		r.saved[local] = &flat.Var{Name: r.function.Name + " " + local.Name, Storage: storages[local.T]}
	}
}

func assigned(s flat.Stmt) *flat.Local {
	switch s := s.(type) {
	case *flat.Let:
		return s.Local
	case *flat.Set:
		return s.Local
	case *flat.Call:
		return s.Result
	}
	return nil
}

// writeThrough turns the declarations of kept locals into assignments, and
// saves each new value.
func (r *rewriter) writeThrough(block []flat.Stmt) (out []flat.Stmt) {
	for _, s := range block {
		for _, inner := range flat.Blocks(s) {
			*inner = r.writeThrough(*inner)
		}
		local := assigned(s)
		if r.saved[local] == nil {
			out = append(out, s)
			continue
		}
		var value flat.Expr
		if call, ok := s.(*flat.Call); ok {
			result := &flat.Local{Name: "result", T: local.T}
			out, value = append(out, &flat.Call{Result: result, Func: call.Func, Args: call.Args}), result
		} else {
			value = *flat.Operands(s)[0]
		}
		out = append(out, &flat.Set{Local: local, Value: value}, &flat.Store{Var: r.saved[local], Value: local})
	}
	return out
}
