package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// declareTypes writes the types that a host gives and gets.
func (a *api) declareTypes(f *jen.File) {
	declare(f, "Rate is how many ticks make a second.").Const().Id("Rate").Op("=").Lit(a.form.Rate)
	declare(f, "Players is how many inputs a step takes.").Const().Id("Players").Op("=").Lit(a.form.Players)
	declareRefusals(f)
	setup, input, given := a.form.Setup.Type, facade.Input(a.form), a.givenTypes()
	a.declareStruct(f, setup, "is what the host chooses at the start", given)
	a.declareStruct(f, input, "is one player's input for one tick", given)
	for _, t := range a.named {
		a.declareNamed(f, t, given)
	}
	a.declareEvents(f)
	a.declareEffects(f)
	declare(f, "").Var().Id("texts").Op("=").Index().String().CustomFunc(lines, func(g *jen.Group) {
		for _, text := range a.form.Strings {
			g.Lit(text)
		}
	})
}

var refusalNames = [...]string{
	flat.BadInput: "ErrBadInput", flat.NotSnapshot: "ErrNotSnapshot", flat.OtherVersion: "ErrOtherVersion",
	flat.OtherLayout: "ErrOtherLayout", flat.Damaged: "ErrDamaged",
}

func declareRefusals(f *jen.File) {
	refusal := func(name, text string) jen.Code {
		return jen.Id(name).Op("=").Qual("errors", "New").Call(jen.Lit(text))
	}
	var definitions, byStatus []jen.Code
	for status := flat.BadInput; status <= flat.Damaged; status++ {
		definitions = append(definitions, refusal(refusalNames[status], flat.Refusals[status]))
		byStatus = append(byStatus, jen.Lit(int(status)).Op(":").Id(refusalNames[status]))
	}
	definitions = append(definitions,
		refusal("ErrFaulted", "the game has faulted, and has no state"), refusal("ErrNoViewer", "the viewer is not one of the players"))
	declare(f, "The refusals. A call that gives one has changed nothing.").Var().Defs(definitions...)
	declare(f, "").Var().Id("refusals").Op("=").Index(jen.Op("...")).Error().Values(byStatus...)
}

// givenTypes gives the types that a host hands to the rules.
func (a *api) givenTypes() map[*ir.Type]bool {
	given := map[*ir.Type]bool{}
	var mark func(t *ir.Type)
	mark = func(t *ir.Type) {
		if t == nil || given[t] {
			return
		}
		given[t] = true
		mark(t.Elem)
		for _, field := range t.Fields {
			mark(field.Type)
		}
	}
	mark(a.form.Setup.Type)
	mark(a.form.Input.Type)
	for _, number := range facade.HostEvents(a.form) {
		mark(a.form.Events[number].Args)
	}
	return given
}

func (a *api) declareNamed(f *jen.File, t *ir.Type, given map[*ir.Type]bool) {
	if t.Class == ir.Enum {
		a.declareEnum(f, t)
	} else {
		a.declareStruct(f, t, "is the struct "+names.Comment(t.Name), given)
	}
}

func (a *api) declareEnum(f *jen.File, t *ir.Type) {
	name := a.types[t]
	declare(f, "%s is the enum %s.", name, names.Comment(t.Name)).Type().Id(name).Int32()
	declare(f, "The members of %s.", name).Const().DefsFunc(func(g *jen.Group) {
		g.Id(a.members[t][0]).Id(name).Op("=").Iota()
		for _, member := range a.members[t][1:] {
			g.Id(member)
		}
	})
	declare(f, "").Var().Id("membersOf" + name).Op("=").Index().String().ValuesFunc(func(g *jen.Group) {
		for _, member := range t.Members {
			g.Lit(member)
		}
	})
	declare(f, "String gives the member's name in the Form.").Func().Params(jen.Id("v").Id(name)).Id("String").Params().String().Block(
		jen.Return(jen.Id("memberName").Call(jen.Lit(t.Name), jen.Id("membersOf"+name), jen.Int32().Call(jen.Id("v")))),
	)
}

func (a *api) declareStruct(f *jen.File, t *ir.Type, doc string, given map[*ir.Type]bool) {
	declare(f, "%s %s.", a.types[t], doc).Type().Id(a.types[t]).Struct(a.fields(t)...)
	a.declareDefault(f, t)
	a.declareRead(f, t)
	if given[t] {
		a.declarePut(f, t)
	}
}

// fields notes the Form's type wherever it says more than Go's.
func (a *api) fields(t *ir.Type) []jen.Code {
	fields := make([]jen.Code, len(t.Fields))
	for i, field := range t.Fields {
		code := jen.Id(a.members[t][i]).Add(a.goType(field.Type))
		if ft := field.Type; ft.Range != nil || ft.Elem != nil || ft.Group != nil || ft.Class == ir.Vector && ft.Fields[0].Type.Range != nil {
			code.Comment(describe(ft))
		}
		fields[i] = code
	}
	return fields
}

func describe(t *ir.Type) string { return names.Comment(t.String()) }

// method starts a method on a pointer v to the named type.
func method(f *jen.File, receiver, name string) *jen.Statement {
	return declare(f, "").Func().Params(jen.Id("v").Op("*").Id(receiver)).Id(name)
}

func (a *api) eachField(t *ir.Type, visit func(*ir.Type, place) jen.Code) jen.Code {
	code := jen.Null()
	for i, field := range t.Fields {
		if i > 0 {
			code.Line()
		}
		code.Add(visit(field.Type, a.field(t, i)))
	}
	return code
}

var (
	readerParam = jen.Id("r").Op("*").Id("reader")
	bytesParam  = jen.Id("b").Index().Byte()
)

func (a *api) declareRead(f *jen.File, t *ir.Type) {
	method(f, a.types[t], "read").Params(readerParam).Block(a.eachField(t, a.read))
}

func (a *api) declarePut(f *jen.File, t *ir.Type) {
	method(f, a.types[t], "put").Params(bytesParam).Index().Byte().Block(a.eachField(t, a.put), jen.Return(jen.Id("b")))
}

func (a *api) declareDefault(f *jen.File, t *ir.Type) {
	name := a.types[t]
	function := "Default" + name
	if t != a.form.Setup.Type && t != facade.Input(a.form) {
		if !a.shape(t).defaults {
			return
		}
		function = a.scope.Claim(names.Kept, function)
	}
	declare(f, "%s has each field at the default that the Form gives it.", function).
		Func().Id(function).Params().Add(a.giving(t, jen.Id("v").Dot("setDefaults").Call()))
	method(f, name, "setDefaults").Params().BlockFunc(func(g *jen.Group) {
		for i, field := range t.Fields {
			if field.Default != nil {
				g.Add(a.field(t, i).code).Op("=").Add(a.literal(field.Type, *field.Default))
			} else if a.shape(field.Type).defaults {
				g.Add(a.setDefaults(field.Type, a.field(t, i)))
			}
		}
	})
}

// giving is the result and body of a function whose statements fill a new v.
func (a *api) giving(t *ir.Type, fill ...jen.Code) jen.Code {
	start := jen.Var().Id("v").Add(a.goType(t))
	result := jen.Id("v")
	if a.shape(t).isLarge() {
		result = jen.Op("&").Id("v")
	}
	return a.resultType(t).Block(append(append([]jen.Code{start}, fill...), jen.Return(result))...)
}

func (a *api) resultType(t *ir.Type) *jen.Statement {
	if a.shape(t).isLarge() {
		return jen.Op("*").Add(a.goType(t))
	}
	return a.goType(t)
}
