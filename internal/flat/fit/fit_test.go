package fit_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/formc/formc/emit"
	"github.com/formc/formc/internal/engine"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/flat/fit"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/generate"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/webassembly"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

var roomy = fit.Limits{Statements: 200, Loops: 19, Nesting: 90, Depth: 50, Params: 20, Locals: 150}

func fitted(t *testing.T, form *ir.Form, limits fit.Limits) *flat.Program {
	t.Helper()
	p := lower.Lower(form, lower.Options{Harness: true})
	fit.Program(p, limits)
	for _, f := range p.Funcs {
		checkFunc(t, f, limits)
	}
	return p
}

// twins are a program, as Wasm, and the reference interpreter of its Form.
type twins struct {
	t                  *testing.T
	program, reference wire.Server
}

// ask wants the same answer from both, and gives the reply.
func (w twins) ask(op wire.Op, payload []byte) []byte {
	w.t.Helper()
	got, want := must.Get(w.program.Serve(op, payload)), must.Get(w.reference.Serve(op, payload))
	if string(got.Reply) != string(want.Reply) || !sameFault(got.Fault, want.Fault) {
		w.t.Fatalf("operation %d of %x: got %x and %v, want %x and %v", op, payload, got.Reply, got.Fault, want.Reply, want.Fault)
	}
	return got.Reply
}

// checkRuns compares a program with the reference on the Form's tests, and on some random play.
func checkRuns(t *testing.T, p *flat.Program) {
	t.Helper()
	module := must.Get(engine.Load([]emit.File{{Path: webassembly.File, Content: must.Get(webassembly.Compile(p))}}))
	defer module.Close()
	both := twins{t, must.Get(module.Open()), interp.New(p.Form)}
	for number := range p.Form.Tests {
		both.ask(wire.Test, wire.AppendInt(nil, number))
		both.ask(wire.Hash, nil)
	}
	both.ask(wire.Reset, wire.Start{Setup: play.RandomSetup(p.Form, 0)}.Encode(p.Form))
	player := play.Random(p.Form, 0)
	for range 20 {
		both.ask(wire.Step, player().Encode(p.Form))
		both.ask(wire.Restore, both.ask(wire.Save, nil))
	}
}

// sameFault leaves out the file, whose path the reference spells in full.
func sameFault(f, g *wire.Fault) bool {
	return f == g || f != nil && g != nil && f.Line == g.Line && f.Tick == g.Tick && f.Message == g.Message
}

func TestTightestLimitsChangeNoResult(t *testing.T) {
	for _, path := range append(formtest.Some(6, formtest.Corpus(t)), "testdata/jumps.form") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			p := fitted(t, formtest.File(t, path), fit.Tightest)
			if !testing.Short() || filepath.Base(path) == "jumps.form" {
				checkRuns(t, p)
			}
		})
	}
}

func TestRandomForms(t *testing.T) {
	forms := uint64(40)
	if testing.Short() {
		forms = 3
	}
	for seed := range forms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkRuns(t, fitted(t, formtest.Source(t, generate.Form(seed)), fit.Tightest))
		})
	}
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return text.String()
}

// extreme wraps the body of a function of k in a Form that tries it.
func extreme(declarations, body string) string {
	return fmt.Sprintf(`form Extreme
		var n: int
		var row: [4]int
		%s
		fn f(k: int): int { %s }
		test "small" { n = f(3) }
		test "large" { n = f(700) }
		test "huge" { n = f(2147483000) }`, declarations, body)
}

func TestExtremeFunctions(t *testing.T) {
	for name, source := range map[string]string{
		"long":     extreme("", "var v = k\n"+repeat(2500, "let a# = v + #\nv = a# % 1000 + k\nif v == 1500 { return # }\nn ^= v\n")+"return v + a0"),
		"loops":    extreme("", repeat(190, "for i# in 0..<1 + n { if k == # { break }\n")+"return k + i0 + i100"+repeat(190, "}")+"\nreturn -1"),
		"branches": extreme("", repeat(190, "let a# = k + #\nif k > # { n += a#\n")+"n += a0"+repeat(190, "}")+"\nreturn n"),
		"chain":    extreme("", "let j = k - 1\n"+repeat(2000, "if j + 1 == # { n = j - # } else ")+"{ n = 9 }\nreturn n"),
		"deep":     extreme("", "return k"+repeat(900, " ^ (n | #)")),
		"params":   extreme("fn g("+repeat(300, "p#: int, ")+"): int { return p0 - p150 + p299 }", "return g("+repeat(300, "k ^ #, ")+")"),
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name == "long" {
				t.Skip("takes seconds")
			}
			form := formtest.Source(t, source)
			p := fitted(t, form, roomy)
			if depth := callDepth(p); depth > 40 {
				t.Errorf("calls go %d deep", depth)
			}
			if !testing.Short() {
				checkRuns(t, p)
				checkRuns(t, fitted(t, form, fit.Tightest))
			}
		})
	}
}

func callDepth(p *flat.Program) (deepest int) {
	depths := map[*flat.Func]int{}
	for _, f := range p.Funcs {
		flat.EachStmt(f.Body, func(s flat.Stmt) {
			if call, ok := s.(*flat.Call); ok {
				depths[f] = max(depths[f], depths[call.Func]+1)
			}
		})
		deepest = max(deepest, depths[f])
	}
	return deepest
}

func TestInnerLoopStaysWhole(t *testing.T) {
	filler := repeat(100, "n ^= k & #\n")
	form := formtest.Source(t, extreme("", "for j in 0..<2 {\n"+filler+"for hot in 0..<k & 3 { row[hot] ^= j }\n"+filler+"}\nreturn n"))
	found := false
	for _, f := range fitted(t, form, fit.Limits{Statements: 40, Loops: 1, Nesting: 9, Depth: 9, Params: 9, Locals: 40}).Funcs {
		flat.EachStmt(f.Body, func(s flat.Stmt) {
			if loop, ok := s.(*flat.For); ok && loop.Counter.Name == "hot" {
				found = true
				flat.EachStmt(loop.Body, func(s flat.Stmt) {
					if _, ok := s.(*flat.Call); ok {
						t.Error("the loop makes a call")
					}
				})
			}
		})
	}
	if !found {
		t.Error("the loop is gone")
	}
}

func TestWhatFitsIsLeftAlone(t *testing.T) {
	form := formtest.File(t, "testdata/jumps.form")
	p := lower.Lower(form, lower.Options{})
	fit.Program(p, fit.Limits{})
	if !reflect.DeepEqual(p.Funcs, lower.Lower(form, lower.Options{}).Funcs) {
		t.Error("the functions have changed")
	}
}
