package golang

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// nodeMethods are those that every SceneNode has.
const nodeMethods = "Index Parent Path Key ParentPath String"

// declareComponents writes the scene components, and the methods that read them from a
// node. It comes after all else has been named, so that a view renames nothing.
func (a *api) declareComponents(f *jen.File) {
	own, builtIn := facade.SceneTypes(a.form)
	components := facade.Components(a.form)
	a.nameLast("", own)
	a.nameLast("Scene", slices.Concat(components, builtIn))
	for _, t := range slices.Concat(own, builtIn) {
		a.nameMembers(t)
		a.declareNamed(f, t, nil)
	}
	methods := names.NewScope(standardMethods, nodeMethods)
	a.components = names.ClaimEach(methods, names.Pascal, components, facade.TypeName)
	for number, t := range components {
		declare(f, "%s is the scene component %s.", a.types[t], names.Comment(t.Name)).Type().Id(a.types[t]).Struct(a.fields(t)...)
		a.declareRead(f, t)
		a.declareComponentGetter(f, t, number, methods)
	}
}

func (a *api) nameLast(prefix string, types []*ir.Type) {
	claimed := names.ClaimEach(a.scope, names.Pascal, types, func(t *ir.Type) string { return prefix + names.Pascal.Spell(t.Name) })
	for i, t := range types {
		a.types[t] = claimed[i]
		a.nameFields(t, "")
	}
}

// declareComponentGetter also adds a method that fills the caller's value, where a new one has to be allocated.
func (a *api) declareComponentGetter(f *jen.File, t *ir.Type, number int, methods *names.Scope) {
	name, v, ok := a.components[number], jen.Id("v"), jen.Id("ok")
	onNode := func(name, doc string) *jen.Statement {
		return declare(f, "%s %s.", name, doc).Func().Params(jen.Id("n").Id("SceneNode")).Id(name)
	}
	fill := jen.List(jen.Id("r"), ok).Op(":=").Id("n").Dot("component").Call(jen.Lit(number)).Line().
		If(ok).Block(jen.Id("v").Dot("read").Call(jen.Op("&").Id("r")))
	getter := onNode(name, "gives the node's "+names.Comment(t.Name)+", if it has one").Params().
		Params(jen.Id("v").Add(a.resultType(t)), jen.Id("ok").Bool())
	s := a.shape(t)
	if s.isLarge() {
		getter.Block(jen.Id("v").Op("=").New(a.goType(t)), fill, jen.Return(v, ok))
	} else {
		getter.Block(fill, jen.Return(v, ok))
	}
	if s.lists || s.isLarge() {
		onNode(methods.Claim(names.Kept, "Read"+name), "is "+name+", using the memory of v and its lists again").
			Params(jen.Id("v").Op("*").Add(a.goType(t))).Params(jen.Id("ok").Bool()).Block(fill, jen.Return(ok))
	}
}
