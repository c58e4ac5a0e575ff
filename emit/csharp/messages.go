package csharp

import (
	"cmp"
	"strings"

	"github.com/formc/formc/internal/printer"
	"github.com/formc/formc/ir"
)

// HostEvent and Effect have a field for each of their variants, since a class or an interface would allocate.

const hostEventVariant = `
internal $1 $2;
/// <summary>Makes a <see cref="$1"/> fit to send.</summary>
public static implicit operator HostEvent($1 sent) => new HostEvent { __number = $3, $2 = sent };`

func (t *types) hostEvents(claimed []string, numbers []int) {
	var cases []string
	for i, number := range numbers {
		event := t.form.Events[number]
		typ := t.structure(record{
			name: claimed[i], doc: "The host event " + code(event.Name) + ".", fields: event.Args.Fields, takesDefaults: true,
			before: own("Sender", "The player who sends it, from 0.", &ir.Type{Class: ir.Int}),
		})
		t.event = cmp.Or(t.event, t.codec.of(typ))
		cases = append(cases, printer.Format("    case $1: to.Int($1); $2; return;", number, t.codec.write(typ, "value."+private(claimed[i]))))
	}
	t.Line("\n/// <summary>Any of the Form's host events, each of which converts to it.</summary>")
	block(&t.Writer, "public struct HostEvent", func() {
		t.Line("internal int? __number;")
		for i, name := range claimed {
			t.Line(hostEventVariant, name, private(name), numbers[i])
		}
	})
	t.codec.method("Write_HostEvent", "void $1(Internal.Writer to, in HostEvent value)", func() []string {
		return append(choose("value.__number", cases), "Internal.Writer.Demand(false);")
	})
}

const effectVariant = `
internal $1 $2;
/// <summary>Gives its arguments, if it is a <c>$1</c>.</summary>
public readonly bool Is(out $1 effect) { effect = Kind == EffectKind.$1 ? $2 : default; return Kind == EffectKind.$1; }`

func (t *types) effects(claimed []string) {
	var cases, shown []string
	for number, effect := range t.form.Effects {
		name := claimed[number]
		typ := t.structure(record{name: name, doc: "The effect " + code(effect.Name) + ".", fields: effect.Args.Fields})
		place := "value." + private(name)
		cases = append(cases, printer.Format("    case $1: $2 = $3; break;", number, place, t.codec.read(typ, place)))
		shown = append(shown, printer.Format("EffectKind.$1 => $2.ToString(), ", name, private(name)))
	}
	t.Line("\n/// <summary>The Form's effects.</summary>")
	block(&t.Writer, "public enum EffectKind", func() {
		for i, name := range claimed {
			t.Line("/// <summary>$1</summary>\n$2,", code(t.form.Effects[i].Name), name)
		}
	})
	t.Line("\n/// <summary>Any of the Form's effects.</summary>")
	block(&t.Writer, "public struct Effect", func() {
		t.Line("/// <summary>Which it is.</summary>\npublic EffectKind Kind { get; internal set; }")
		for _, name := range claimed {
			t.Line(effectVariant, name, private(name))
		}
		t.Line("\n/// <inheritdoc/>\npublic override string ToString() => Kind switch { $1_ => \"\" };", strings.Join(shown, ""))
	})
	t.codec.method("Read_Effect", "void $1(int number, ref Internal.Reader from, ref Effect value)", func() []string {
		return append(choose("number", cases), "value.Kind = (EffectKind)number;")
	})
}

// choose gives the lines of a switch, or none if it has no cases.
func choose(subject string, cases []string) []string {
	if len(cases) == 0 {
		return nil
	}
	return append(append([]string{"switch (" + subject + ")\n{"}, cases...), "}")
}
