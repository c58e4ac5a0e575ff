package rhai

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// parts prints the functions through which the hand-written files learn of the Form.
type parts struct {
	printer.Writer
	rules *printer.Printer
	codec *codec
	form  *ir.Form
	api   flat.API
}

func newParts(rules *printer.Printer) *parts {
	form := rules.Program.Form
	p := &parts{Writer: printer.Writer{Indent: indent}, rules: rules, codec: newCodec(form), form: form, api: rules.Program.API}
	p.constants()
	p.state()
	p.messages()
	return p
}

// The longest chains of calls in the hand-written files, and in a script's rule with searches inside one another.
// Both have room to spare.
const ownCalls, ruleCalls = 16, 64

// text ends the printing.
func (p *parts) text() string {
	levels := p.rules.Program.CallDepth() + p.codec.deepest + ownCalls
	if p.rules.Program.Scripts != nil {
		levels = 2*levels + ruleCalls // a rule lies between two chains
	}
	p.fn("/// What `Engine::set_max_call_levels` must allow.\nfn call_levels()", printer.Format("$1", levels))
	return string(p.Bytes()) + string(p.codec.Bytes())
}

func (p *parts) fn(header string, lines ...string) {
	function(&p.Writer, header, func() { p.Line("$1", strings.Join(lines, "\n")) })
}

// call spells the call of a function of the rules.
func (p *parts) call(f *flat.Func, args string) string {
	return printer.Format(syntax.Call, p.rules.FuncName(f), args)
}

func (p *parts) constants() {
	constant := func(header string, value any) { p.fn(header, printer.Format("$1", value)) }
	fingerprint, sites := p.form.RulesFingerprint(), p.rules.Program.Sites
	constant("/// Ticks a second.\nfn rate()", p.form.Rate)
	constant("fn players()", p.form.Players)
	constant("private fn most_events()", ir.MaxHostEvents)
	constant("private fn header_size()", flat.HeaderSize)
	constant("private fn fingerprint()", quote(hex.EncodeToString(fingerprint[:])))
	constant("private fn state_names()", stateNames(p.form.Chart))
	p.fn("private fn refusal(status)", array(refusals())+"[status]")
	p.fn("private fn site(number)", cases("number", len(sites), func(i int) string {
		return printer.Format("$1 => [$2, $3, $4, $5]", i+1, quote(string(sites[i].Kind)), quote(sites[i].File), sites[i].Line, quote(sites[i].Message))
	}))
}

func stateNames(chart *ir.Chart) string { return array(printer.Each(facade.StateNames(chart), quote)) }

func (p *parts) state() {
	vars := printer.Each(p.form.Vars, facade.VarName)
	p.fn("/// The value of a `var`.\nfn variable(name)", "this._at = 0;", byName("name", vars, `refuse("name", "that of a var")`, func(i int) any {
		return block(p.call(p.api.Vars[i], "")+";", p.codec.read(p.form.Vars[i].Type))
	}))
	byKind := func(value func(i int) any) string {
		return byName("kind", printer.Each(p.form.Kinds, func(kind *ir.Group) string { return kind.Name }), `refuse("kind", "the name of a kind of entity")`, value)
	}
	p.fn("/// How many entities of a kind there are.\nfn count(kind)", byKind(func(i int) any { return p.call(p.api.Kinds[i].Count, "") }))
	p.fn("private fn find_entity(kind, id)", byKind(func(i int) any { return p.call(p.api.Kinds[i].Find, "id") }))
	p.fn("private fn read_entity(kind, number)", "this._at = 0;", byKind(func(i int) any {
		kind := p.form.Kinds[i]
		return block(p.call(p.api.Kinds[i].Read, "number")+";",
			"let entity = #{ id: this.read_int(), fields: "+p.codec.readFields(kind.Fields)+" };",
			"entity + this.read_chart("+stateNames(kind.Chart)+")")
	}))
	p.fn("private fn read_setup()", p.codec.read(p.form.Setup.Type))
	p.fn("private fn read_inputs()", p.codec.read(p.form.Input.Type))
}

func (p *parts) messages() {
	p.fn("private fn write_setup(value, path)", p.codec.writeFields(p.form.Setup.Type.Fields, true))
	p.fn("private fn write_input(value, path)", p.codec.writeFields(facade.Input(p.form).Fields, true))

	numbers := facade.HostEvents(p.form)
	events := printer.Each(numbers, func(number int) string { return p.form.Events[number].Name })
	p.fn("private fn write_event(event, path)", byName("event.type", events, `refuse(path + ".type", "the name of a host event")`, func(i int) any {
		return block(printer.Format("this.put(4, $1);", numbers[i]),
			printer.Format(`this.write_int(event.sender ?? 0, 0, $1, path + ".sender");`, p.form.Players-1),
			p.codec.write(p.form.Events[numbers[i]].Args, "event.args ?? #{}", `path + ".args"`))
	}))

	effects, components := p.form.Effects, facade.Components(p.form)
	p.fn("private fn read_effect(number)", cases("number", len(effects), func(i int) string {
		return printer.Format("$1 => #{ type: $2, args: $3 }", i, quote(effects[i].Name), p.codec.readFields(effects[i].Args.Fields))
	}))
	p.fn("private fn read_component(number)", cases("number", len(components), func(i int) string {
		return printer.Format("$1 => #{ $2: $3 }", i, key(components[i].Name), p.codec.read(components[i]))
	}))
}

// refusals gives what is thrown for each status.
func refusals() []string {
	all := slices.Repeat([]string{"()"}, len(flat.Refusals))
	for status := flat.BadInput; int(status) < len(all); status++ {
		all[status] = quote(facade.Reasons[status] + ": " + flat.Refusals[status])
	}
	return all
}
