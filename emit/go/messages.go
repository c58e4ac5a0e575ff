package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
)

// declareEvents tells host events apart by a type switch: a call through the
// interface would move them to the heap.
func (a *api) declareEvents(f *jen.File) {
	var cases []jen.Code
	for _, number := range facade.HostEvents(a.form) {
		event := a.form.Events[number]
		name := a.types[event.Args]
		sender := jen.Id("Sender").Int32().Comment("the player, from 0")
		declare(f, "%s is the host event %s.", name, names.Comment(event.Name)).
			Type().Id(name).Struct(append([]jen.Code{sender}, a.fields(event.Args)...)...)
		declare(f, "").Func().Params(jen.Id(name)).Id("isEvent").Params().Block()
		a.declareDefault(f, event.Args)
		a.declarePut(f, event.Args)
		numbered := jen.Id("putInt").Call(jen.Id("b"), jen.Lit(number))
		put := jen.Return(jen.Id("v").Dot("put").Call(jen.Id("putInt").Call(numbered, jen.Id("v").Dot("Sender"))), jen.True())
		cases = append(cases,
			jen.Case(jen.Id(name)).Block(put),
			jen.Case(jen.Op("*").Id(name)).Block(jen.If(jen.Id("v").Op("!=").Nil()).Block(put)),
		)
	}
	declare(f, "").Func().Id("putEvent").Params(bytesParam, jen.Id("event").Id("Event")).
		Params(jen.Id("_").Index().Byte(), jen.Id("ok").Bool()).BlockFunc(func(g *jen.Group) {
		if len(cases) > 0 {
			g.Switch(jen.Id("v").Op(":=").Id("event").Assert(jen.Type())).Block(cases...)
		}
		g.Return(jen.Id("b"), jen.False())
	})
}

// declareEffects keeps the effects of each type in a list that is used again every tick.
func (a *api) declareEffects(f *jen.File) {
	var pools, emptied, cases []jen.Code
	for number, effect := range a.form.Effects {
		name := a.types[effect.Args]
		declare(f, "%s is the effect %s.", name, names.Comment(effect.Name)).Type().Id(name).Struct(a.fields(effect.Args)...)
		declare(f, "").Func().Params(jen.Op("*").Id(name)).Id("isEffect").Params().Block()
		a.declareRead(f, effect.Args)
		pool := jen.Id("v").Dot(name)
		pools = append(pools, jen.Id(name).Index().Id(name))
		emptied = append(emptied, jen.Add(pool).Op("=").Add(pool).Index(jen.Empty(), jen.Lit(0)))
		cases = append(cases, jen.Case(jen.Lit(number)).Block(
			jen.Id("effect").Op(":=").Id("extend").Call(jen.Op("&").Add(pool)),
			jen.Id("effect").Dot("read").Call(jen.Op("&").Id("r")),
			jen.Return(jen.Id("effect")),
		))
	}
	declare(f, "").Type().Id("effectPools").Struct(pools...)
	method(f, "effectPools", "empty").Params().Block(emptied...)
	method(f, "effectPools", "read").Params(jen.Id("number").Int64(), jen.Id("r").Id("reader")).Id("Effect").BlockFunc(func(g *jen.Group) {
		if len(cases) > 0 {
			g.Switch(jen.Id("number")).Block(cases...)
		}
		g.Return(jen.Nil())
	})
}
