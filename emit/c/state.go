package c

import (
	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// printVars gives each var a reader. A scalar or a vector is its result, and all else its parameter.
func (e *emitter) printVars() {
	for i, name := range names.ClaimEach(names.NewScope(), names.Snake, e.form.Vars, facade.VarName) {
		v, reader := e.form.Vars[i], e.own("var_"+name)
		t, doc, ask := e.of(v.Type), "var "+comment(v.Name+": "+v.Type.String()), leave(e.rules.Func(e.program.API.Vars[i]))
		if v.Type.IsScalar() || v.Type.Class == ir.Vector {
			e.export(doc, t.declare(reader)+"("+e.gameParam()+")", t.declare("value")+";", ask, e.read(t, "value"), "return value;")
		} else {
			e.export(doc, printer.Format("void $1($2, $3)", reader, e.gameParam(), t.parameter("value")), ask, e.readerOf(t)+"(from, value);")
		}
		e.vars = append(e.vars, reader)
	}
}

func (e *emitter) gameParam() string { return e.own("Game") + " *game" }

func (e *emitter) printKinds() {
	for i, kind := range e.form.Kinds {
		e.printKind(e.kinds[i], kind, e.program.API.Kinds[i])
	}
}

func (e *emitter) printKind(word string, kind *ir.Group, api flat.Kind) {
	members := append([]member{{ctype: e.of(&ir.Type{Class: ir.Ref}), name: "id"}}, e.membersOf(kind.Fields, "id ages")...)
	read := []string{printer.Format("if (index < 0 || index >= $1_count(game)) return false;", e.own(word)), leave(e.rules.Func(api.Read), "index")}
	for _, m := range members {
		read = append(read, e.read(m.ctype, "entity->"+m.name))
	}
	if kind.Chart != nil && len(kind.Chart.States) > 1 {
		states := e.scope.Claim(names.Pascal, word+"State")
		ages := e.array(e.of(ir.IntType), e.states(states, kind.Chart))
		members = append(members, member{ages, "ages", " // by " + e.own(states) + "; -1 while it is inactive"})
		read = append(read, "formc_read_i32(from); // the root's age", e.read(ages, "entity->ages"))
	}
	name := e.declareStruct(word, "A copy of an entity of the kind "+comment(kind.Name)+".", members).base

	doc := "The entities of the kind " + comment(kind.Name) + ", by their place in spawn order or by id. One that is not there gives false."
	e.export(doc, printer.Format("int32_t $1_count($2)", name, e.gameParam()), "return (int32_t)"+callRules(e.rules.Func(api.Count))+";")
	e.export("", printer.Format("bool $1_at($2, int32_t index, $1 *entity)", name, e.gameParam()), append(read, "return true;")...)
	e.export("", printer.Format("bool $1_find($2, formc_Ref id, $1 *entity)", name, e.gameParam()),
		printer.Format("return $1_at(game, (int32_t)$2, entity);", name, callRules(e.rules.Func(api.Find), "id")))
}

// printMemento prints the two functions that copy the state's stretches, one after the other.
func (e *emitter) printMemento() {
	keep, recall := []string{"size_t size;"}, []string{"size_t size;"}
	for _, s := range e.program.API.State {
		place, size := "&self->"+e.rules.Var(s.Var), flat.Expr(flat.Number(s.Var.Storage.Size()))
		if s.Var.Len > 0 {
			place, size = printer.Format("self->$1 + $2", e.rules.Var(s.Var), s.Offset), flat.Apply(flat.Mul, s.Count, size)
		}
		keep = append(keep, printer.Format("size = (size_t)($2); memcpy(at, $1, size); at += size;", place, e.rules.Expr(size)))
		recall = append(recall, printer.Format("size = (size_t)($2); memcpy($1, at, size); at += size;", place, e.rules.Expr(size)))
	}
	function(&e.codec, e.prefixed("static void form_keep_state(const form_rules_Memory *self, uint8_t *at)"), keep...)
	function(&e.codec, e.prefixed("static void form_recall_state(form_rules_Memory *self, const uint8_t *at)"), recall...)
}

// mementoSize has room for each variable of which a stretch is a part.
func (e *emitter) mementoSize() (size int) {
	counted := map[*flat.Var]bool{}
	for _, s := range e.program.API.State {
		if !counted[s.Var] {
			counted[s.Var] = true
			size += max(s.Var.Len, 1) * s.Var.Storage.Size()
		}
	}
	return size
}
