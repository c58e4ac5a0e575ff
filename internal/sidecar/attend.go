package sidecar

import (
	"slices"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/lower/library"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// attend gives the function that runs the errands on a game.
func attend(game *flat.Program) *flat.Func {
	api, form := game.API, game.Form
	errand, size := integer("errand"), integer("size")
	reporter := reporter(game)
	changing := func(f *flat.Func) func(*block) flat.Expr {
		return func(b *block) flat.Expr { return b.call(reporter, b.call(f, size)) }
	}
	answers := []func(*block) flat.Expr{
		resetGame: changing(api.Reset),
		restore:   changing(api.Restore),
		step:      changing(api.Step),
		resume:    changing(api.Resume),
		look:      func(b *block) flat.Expr { return b.call(reporter, flat.Number(done)) },
		save:      func(b *block) flat.Expr { return b.call(api.Save) },
		readEffect: func(b *block) flat.Expr {
			b.poke(argumentRoom(form), b.call(api.Effect, &flat.Peek{Storage: flat.I32, At: flat.Number(0)}))
			return flat.Number(argumentRoom(form) + 4)
		},
		readSetup: func(b *block) flat.Expr {
			b.call(api.Setup)
			return flat.Number(wire.Sizes{}.Of(form.Setup.Type))
		},
		HashGame: func(b *block) flat.Expr {
			if end := b.call(api.Canonical); api.Hash != nil {
				b.call(api.Hash, end)
			} else {
				header := flat.Number(flat.HeaderSize)
				b.call(library.New(game.Bytes).Func("sha256"), header, flat.Apply(flat.Sub, end, header))
			}
			return flat.Number(hashSize)
		},
	}
	var body block
	for number := resetGame; number < len(answers); number++ {
		var then block
		length := answers[number](&then)
		body = append(body, &flat.If{Cond: flat.Apply(flat.Equal, errand, flat.Number(number)), Then: then.giving(length)})
	}
	return &flat.Func{Name: "api attend", Params: []*flat.Local{errand, size}, Result: flat.Int, Body: body.giving(flat.Number(0))}
}

// reporter gives the function that takes a status, and leaves a [report].
func reporter(game *flat.Program) *flat.Func {
	kinds := &flat.Var{Name: "site kinds", Storage: flat.U8, Len: 1 + len(game.Sites), Table: []int64{0}}
	for _, site := range game.Sites {
		kinds.Table = append(kinds.Table, int64(1+slices.Index(ir.FaultKinds(), site.Kind)))
	}
	var b block
	api, status := game.API, integer("status")
	for i, n := range []flat.Expr{
		status, b.call(api.Finished), b.call(api.Effects), &flat.Load{Var: kinds, Index: b.call(api.Faulted)}, b.call(api.Tick),
	} {
		b.poke(4*i, n)
	}
	return &flat.Func{Name: "leave report", Params: []*flat.Local{status}, Result: flat.Int, Body: b.giving(flat.Number(reportSize))}
}

func integer(name string) *flat.Local { return &flat.Local{Name: name, T: flat.Int} }

type block []flat.Stmt

// call gives the function's result, if it has one.
func (b *block) call(f *flat.Func, args ...flat.Expr) flat.Expr {
	call := &flat.Call{Func: f, Args: args}
	if f.Result != flat.Void {
		call.Result = integer("result")
	}
	*b = append(*b, call)
	return call.Result
}

func (b *block) poke(at int, n flat.Expr) {
	*b = append(*b, &flat.Poke{Storage: flat.I32, At: flat.Number(at), Value: n})
}

func (b *block) giving(result flat.Expr) []flat.Stmt { return append(*b, &flat.Return{Value: result}) }
