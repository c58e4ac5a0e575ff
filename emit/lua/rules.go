package lua

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
)

// rules is the module that holds the flat program.
type rules struct {
	dialect
	*printer.Printer
	text string
}

// sectionSize is how many functions one function may declare. LuaJIT has room for 65,536 constants in each.
const sectionSize = 8000

func (d dialect) printRules(program *flat.Program) *rules {
	r := &rules{dialect: d, Printer: printer.New(program, d.syntax(), &spelling{dialect: d})}
	r.Line("local rules = {}\n")
	r.faults()
	r.tables()
	r.state()
	r.copyState()
	for funcs := range slices.Chunk(program.Funcs, sectionSize) {
		if len(program.Funcs) <= sectionSize {
			r.functions(funcs)
			continue
		}
		r.Line("do (function()")
		r.functions(funcs)
		r.Line("end)() end\n")
	}
	r.Line("return rules")
	r.text = d.uncover(rulesHeader) + d.imports(string(r.Bytes())) + string(r.Bytes())
	return r
}

const rulesHeader = `--: --!nolint
-- The Form's rules, lowered to scalars and to columns that count from 0.

local native = require("form.native")
local primitives = require("form.primitives")

`

var called = regexp.MustCompile(`\b[a-z_0-9]+\(|\(p[a-z_0-9]+,`)

// imports gives a local for each helper that the code uses. Luau's compiler knows a function of its
// library only if it can see where the local comes from.
func (d dialect) imports(code string) (text string) {
	used := map[string]bool{}
	for _, call := range called.FindAllString(strings.ReplaceAll(code, "pack(", "pack(("), -1) {
		used[strings.Trim(call, "(,")] = true
	}
	for _, group := range helpers {
		for name := range strings.FieldsSeq(group.names) {
			if own := luauLibrary[name]; used[name] && d.luau && own != "" {
				text += printer.Format("local $1 = $2\n", name, own)
			} else if used[name] {
				text += printer.Format("local $1 = $2.$1\n", name, group.from)
			}
		}
	}
	return text + "\n"
}

var luauLibrary = map[string]string{
	"band": "bit32.band", "bor": "bit32.bor", "bxor": "bit32.bxor",
	"shift_left": "bit32.lshift", "shift_right": "bit32.rshift", "rotate_left": "bit32.lrotate",
	"peek_u8": "buffer.readu8", "peek_i32": "buffer.readi32", "peek_u32": "buffer.readu32", "peek_f64": "buffer.readf64",
	"poke_u8": "buffer.writeu8", "poke_i32": "buffer.writei32", "poke_u32": "buffer.writeu32", "poke_f64": "buffer.writef64",
}

// typed gives a cast for Luau.
func (d dialect) typed(as string) string { return d.choose("", " :: "+as) }

func (r *rules) faults() {
	r.Line("rules.capacity = $1\n\nrules.refusals = {", r.Program.Bytes.Len)
	for status := flat.BadInput; int(status) < len(facade.Reasons); status++ {
		r.Line("  [$1] = $2,", status, quote(facade.Reasons[status]+": "+flat.Refusals[status]))
	}
	r.Line("}$1\n\nrules.causes = {", r.typed("{ [number]: string }"))
	causes := map[flat.Site]int{}
	sites := printer.Each(r.Program.Sites, func(site flat.Site) string {
		line := site.Line
		if site.Line = 0; causes[site] == 0 {
			causes[site] = len(causes) + 1
			r.Line("  { kind = $1, file = $2, message = $3 },", quote(string(site.Kind)), quote(site.File), quote(site.Message))
		}
		return fmt.Sprint(causes[site], ", ", line)
	})
	r.Line("}$1\n\n-- The cause and the line of each place that can fault.\nrules.sites = {", r.typed("{ { kind: string, file: string, message: string } }"))
	r.Items(len(sites), func(i int) string { return sites[i] })
	r.Line("}$1\n", r.typed("{ number }"))
}

func (r *rules) tables() {
	r.Line("local tables = {}\n")
	for _, v := range r.Program.Vars {
		switch {
		case v.Table == nil:
		case v.Storage == flat.U8:
			text := make([]byte, v.Len)
			for i, n := range v.Table {
				text[i] = byte(n)
			}
			r.Line("$1 = bytes_of($2)\n", r.Var(v), quote(string(text)))
		default:
			spell := r.Entries(v)
			r.Line("$1 = { [0] = $2,", r.Var(v), spell(0))
			r.Items(v.Len-1, func(i int) string { return spell(i + 1) })
			r.Line("}$1\n", r.typed(r.varType(v)))
		}
	}
}

func (r *rules) varType(v *flat.Var) string {
	element := luaSyntax.Types[v.Storage.Type()]
	if r.inBuffer(v) {
		return "buffer"
	} else if v.Len > 0 {
		return "{ " + element + " }"
	}
	return element
}

func (r *rules) state() {
	vars := slices.DeleteFunc(slices.Clone(r.Program.Vars), func(v *flat.Var) bool { return v.Table != nil })
	if r.luau {
		r.Line("export type State = {\n  run_rule: (number) -> boolean,")
		for _, v := range vars {
			r.Line("  $1: $2,", r.VarName(v), r.varType(v))
		}
		r.Line("}\n")
	}
	r.Line("function rules.new_state()$1\n  local s$2 = {}", r.choose("", ": State"), r.choose("", ": any"))
	for _, v := range vars {
		initial := r.Zero(v)
		if v.Len > 0 && v.Storage == flat.U8 {
			initial = printer.Format("new_bytes($1)", v.Len)
		} else if v.Len > 0 {
			initial = printer.Format("column($1, $2)", v.Len, initial)
		}
		r.Line("  $1 = $2", r.Var(v), initial)
	}
	r.Line("  return s\nend\n")
}

// copyState prints what both fills a memento and puts it back.
func (r *rules) copyState() {
	r.Line("function rules.copy_state(to$1, s$2)", r.choose("", ": any"), r.choose("", ": State"))
	for _, part := range r.Program.API.State {
		if name := r.VarName(part.Var); part.Var.Len == 0 {
			r.Line("  to.$1 = s.$1", name)
		} else {
			r.Line("  to.$1 = to.$1 or {}\n  copy(to.$1, $2, s.$1, $2, $3)", name, part.Offset, r.Expr(part.Count))
		}
	}
	r.Line("end\n")
}

func (r *rules) functions(funcs []*flat.Func) {
	numbers := map[*flat.Func]int{}
	if scripts := r.Program.Scripts; scripts != nil {
		for i, rule := range scripts.Rules {
			numbers[scripts.Run[rule]] = i + 1
		}
	}
	for _, f := range funcs {
		if f.Extern {
			r.Line("function rules.$1(s$2\n  return s.run_rule($3)\nend", r.FuncName(f), r.choose(")", ": State): boolean"), numbers[f])
		} else {
			r.Func(f)
		}
		r.Line("")
	}
}

// name spells a function for another module.
func (r *rules) name(f *flat.Func) string { return "rules." + r.FuncName(f) }
