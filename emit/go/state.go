package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/gocore"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// declareState writes the typed readers of the state, and the core's functions that only they call.
func (a *api) declareState(f *jen.File, c *gocore.Core) {
	entries := c.Program.API
	game := owner{c, "g", "*Game"}
	a.declareGetter(f, game, entries.Setup, a.form.Setup.Type, "Setup", "the setup that the run started with", names.NewScope())
	a.declareGetter(f, game, entries.Input, a.form.Input.Type, "Inputs", "each player's input of the last tick", names.NewScope())
	states := a.declareStates(f, "States", a.form.Chart)
	a.declareGetter(f, game, entries.Ages, states, "States", "the states of the Form's chart", names.NewScope())

	vars := declareOwner(f, c, "vars", "Vars", "has a method for each of the Form's variables")
	for i, v := range a.form.Vars {
		a.declareGetter(f, vars, entries.Vars[i], v.Type, a.vars[i], "the variable "+names.Comment(v.Name)+": "+describe(v.Type), a.getters)
	}

	entities := declareOwner(f, c, "e", "Entities", "has a method for each of the Form's entity kinds")
	for i, kind := range a.form.Kinds {
		table := a.scope.Claim(names.Kept, a.types[a.rows[kind]]+"Table")
		entities.method(f, a.kinds[i], "gives the entities of the kind "+names.Comment(kind.Name)).Params().Id(table).Block(
			jen.Return(jen.Id(table).Call(jen.Id("e"))),
		)
		a.declareKind(f, kind)
		a.declareTable(f, declareOwner(f, c, "t", table, "reads the live entities of one kind, in spawn order"), kind, entries.Kinds[i])
	}
	for _, root := range c.Program.Roots() {
		c.DeclareFrom(f, root)
	}
}

// owner is a type whose methods reach the core.
type owner struct {
	*gocore.Core
	receiver, typeName string
}

func (o owner) self() *jen.Statement { return jen.Id(o.receiver) }

func declareOwner(f *jen.File, c *gocore.Core, receiver, name, doc string) owner {
	declare(f, "%s %s.", name, doc).Type().Id(name).Struct(jen.Id("core").Op("*").Id("core"))
	return owner{c, receiver, name}
}

func (o owner) method(f *jen.File, name, doc string) *jen.Statement {
	return declare(f, "%s %s.", name, doc).Func().Params(o.self().Id(o.typeName)).Id(name)
}

func (o owner) call(function *flat.Func, args ...jen.Code) *jen.Statement {
	return o.self().Dot("core").Dot(o.Name(function)).Call(args...)
}

// fetch calls a function, and declares a reader r of what it leaves.
func (o owner) fetch(function *flat.Func, args ...jen.Code) jen.Code {
	bytes := o.self().Dot("core").Dot("bytes").Index(jen.Empty(), jen.Empty())
	return o.call(function, args...).Line().Id("r").Op(":=").Op("&").Id("reader").Values(bytes)
}

// declareGetter also adds a method that fills the caller's value, where a new one has to be allocated.
func (a *api) declareGetter(f *jen.File, o owner, function *flat.Func, t *ir.Type, name, what string, methods *names.Scope) {
	getter := o.method(f, name, "gives "+what).Params()
	if s := a.shape(t); !s.lists && !s.isLarge() {
		getter.Add(a.giving(t, o.fetch(function), a.read(t, place{code: jen.Id("v")})))
		return
	}
	into := methods.Claim(names.Kept, "Read"+name)
	getter.Add(a.giving(t, o.self().Dot(into).Call(jen.Op("&").Id("v"))))
	o.method(f, into, "is "+name+", using the memory of v and its lists again").Params(jen.Id("v").Op("*").Add(a.goType(t))).Block(
		o.fetch(function), a.read(t, place{code: jen.Parens(jen.Op("*").Id("v"))}),
	)
}

// declareStates gives the struct that it declares, for which the Form has no type.
func (a *api) declareStates(f *jen.File, name string, chart *ir.Chart) *ir.Type {
	fields := names.NewScope().ClaimAll(names.Pascal, facade.StateNames(chart))
	declare(f, "%s has a field for each state of a chart.", name).Type().Id(name).StructFunc(func(g *jen.Group) {
		for _, field := range fields {
			g.Id(field).Id("Activity")
		}
	})
	method(f, name, "read").Params(readerParam).BlockFunc(func(g *jen.Group) {
		g.Id("r").Dot("activity").Call().Comment("the root")
		for _, field := range fields {
			g.Id("v").Dot(field).Op("=").Id("r").Dot("activity").Call()
		}
	})
	t := &ir.Type{Class: ir.Struct}
	a.types[t] = name
	return t
}

func (a *api) declareKind(f *jen.File, kind *ir.Group) {
	row := a.rows[kind]
	name := a.types[row]
	fields := append([]jen.Code{jen.Id("ID").Id("Ref")}, a.fields(row)...)
	reads := []jen.Code{jen.Id("v").Dot("ID").Op("=").Id("Ref").Call(jen.Id("r").Dot("int").Call()), a.eachField(row, a.read)}
	if kind.Chart != nil {
		states := a.declareStates(f, a.scope.Claim(names.Kept, name+"States"), kind.Chart)
		fields = append(fields, jen.Id("States").Add(a.goType(states)))
		reads = append(reads, a.read(states, place{code: jen.Id("v").Dot("States")}))
	}
	declare(f, "%s is a copy of an entity of the kind %s.", name, names.Comment(kind.Name)).Type().Id(name).Struct(fields...)
	method(f, name, "read").Params(readerParam).Block(reads...)
}

func (a *api) declareTable(f *jen.File, o owner, kind *ir.Group, entries flat.Kind) {
	row, i := a.rows[kind], jen.Id("i")
	o.method(f, "Len", "counts the entities").Params().Int().Block(jen.Return(jen.Int().Call(o.call(entries.Count))))
	o.method(f, "Index", "gives the number of the entity that a ref means, or -1 if it is not among them").Params(jen.Id("ref").Id("Ref")).Int().Block(
		jen.Return(jen.Int().Call(o.call(entries.Find, jen.Int64().Call(jen.Id("ref"))))),
	)
	o.method(f, "At", "gives entity number i. It panics unless 0 <= i < Len()").Params(jen.Id("i").Int()).
		Add(a.giving(row, o.self().Dot("Read").Call(i, jen.Op("&").Id("v"))))
	o.method(f, "Find", "gives the entity that a ref means, if it is among them").Params(jen.Id("ref").Id("Ref")).
		Params(jen.Id("v").Add(a.resultType(row)), jen.Id("ok").Bool()).Block(
		jen.If(jen.Id("i").Op(":=").Add(o.self()).Dot("Index").Call(jen.Id("ref")), jen.Id("i").Op(">=").Lit(0)).Block(
			jen.Return(o.self().Dot("At").Call(i), jen.True()),
		),
		jen.Return(jen.Id("v"), jen.False()),
	)
	o.method(f, "Read", "is At, using the memory of v and its lists again").Params(jen.Id("i").Int(), jen.Id("v").Op("*").Add(a.goType(row))).Block(
		jen.If(jen.Id("i").Op("<").Lit(0).Op("||").Id("i").Op(">=").Add(o.self()).Dot("Len").Call()).Block(
			jen.Panic(jen.Lit("entity number out of range")),
		),
		o.fetch(entries.Read, jen.Int64().Call(i)),
		jen.Id("v").Dot("read").Call(jen.Id("r")),
	)
}
