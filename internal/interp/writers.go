package interp

import "github.com/formc/formc/ir"

// writers remembers which expressions and functions may assign to something
// that their user can see. It only saves copies: "all of them" would be right too.
type writers map[any]bool

func (w writers) writes(e ir.Expr) bool {
	switch e.(type) {
	case *ir.Const, *ir.LocalRef, *ir.VarRef:
		return false
	}
	return w.search(e, e, func(ir.Expr) bool { return true })
}

func (w writers) writesState(f *ir.Func) bool {
	return w.search(f, f.Body, func(place ir.Expr) bool {
		_, local := root(place).(*ir.LocalRef)
		return !local
	})
}

// search looks in code for a write to a visible place, or a call that writes state.
func (w writers) search(key, code any, visible func(place ir.Expr) bool) bool {
	found, known := w[key]
	if known {
		return found
	}
	ir.Inspect(code, func(node any) bool {
		switch n := node.(type) {
		case *ir.Assign:
			found = found || visible(n.Place)
		case *ir.Update:
			found = found || visible(n.Place)
		case *ir.Mutate:
			found = found || visible(n.Place)
		case *ir.Call:
			found = found || w.writesState(n.Func)
			for _, arg := range n.Args {
				found = found || n.Func.Params[arg.Slot].InOut && visible(arg.Value)
			}
		}
		return !found
	})
	w[key] = found
	return found
}
