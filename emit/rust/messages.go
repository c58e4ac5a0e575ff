package rust

import (
	"fmt"
	"strings"

	"github.com/formc/formc/internal/facade"
	"github.com/formc/formc/internal/names"
	"github.com/formc/formc/ir"
)

// message is a host event or an effect.
type message struct {
	name   string
	number int
	fields []*ir.Field
}

func (t *types) events() {
	var messages []message
	for _, number := range facade.HostEvents(t.form) {
		event := t.form.Events[number]
		messages = append(messages, message{event.Name, number, event.Args.Fields})
	}
	variants, whole := t.variants("Event", "What a host can send with a step.", messages)
	t.Line("\n/// An [Event] and the player who sends it.")
	t.derive(whole, false)
	t.Line(hostEvent)
	if len(messages) == 0 {
		t.Line(noEvents)
		return
	}
	t.event = variants[0]
	t.Line("\nimpl Event {\n    pub(crate) fn write(&self, sender: i32, to: &mut crate::codec::Writer) {\n        match self {")
	for i, variant := range variants {
		t.Line("            $1 => {", variant.pattern(func(i int) string { return fmt.Sprint("arg", i) }))
		t.Line("                crate::codec::Value::write(&[$1, sender], to);", messages[i].number)
		for i := range variant.parts {
			t.Line("                crate::codec::Value::write(arg$1, to);", i)
		}
		t.Line("            }")
	}
	t.Line("        }\n    }\n}")
}

const hostEvent = `pub struct HostEvent {
    /// The player's number, from 0.
    pub sender: i32,
    /// What is sent.
    pub event: Event,
}`

const noEvents = `
impl Event {
    pub(crate) fn write(&self, _: i32, _: &mut crate::codec::Writer) {}
}`

func (t *types) effects() {
	var messages []message
	for number, effect := range t.form.Effects {
		messages = append(messages, message{effect.Name, number, effect.Args.Fields})
	}
	variants, _ := t.variants("Effect", "What the rules can tell the host.", messages)
	if len(messages) == 0 {
		t.Line(noEffects)
		return
	}
	t.Line("\nimpl Effect {\n    pub(crate) fn read(number: i64, _from: &mut crate::codec::Reader) -> Self {\n        match number {")
	for i, variant := range variants {
		t.Line("            $1 => $2,", messages[i].number, variant.pattern(func(int) string { return "_from.read()" }))
	}
	t.Line("            _ => unreachable!(),\n        }\n    }\n}")
}

const noEffects = `
impl Effect {
    pub(crate) fn read(_: i64, _: &mut crate::codec::Reader) -> Self {
        unreachable!()
    }
}`

// variants declares an enum with a variant for each message.
func (t *types) variants(name, doc string, messages []message) (variants []spelling, whole spelling) {
	claimed := names.ClaimEach(names.NewScope(keywords), names.Pascal, messages, func(m message) string { return m.name })
	for i, m := range messages {
		variant := t.record(claimed[i], m.fields, nil)
		variants = append(variants, variant)
		whole.size, whole.owns, whole.floats = max(whole.size, variant.size), whole.owns || variant.owns, whole.floats || variant.floats
	}
	t.Line("\n/// $1", doc)
	t.derive(whole, false)
	if whole.size > 100 {
		t.Line("#[allow(clippy::large_enum_variant)] // A box would make a tick allocate.")
	}
	t.Line("pub enum $1 {", name)
	t.Nest(func() {
		for i, variant := range variants {
			t.doc("", messages[i].name)
			if len(variant.parts) == 0 {
				t.Line("$1,", variant.name)
				continue
			}
			t.Line("$1 {", variant.name)
			t.fields("", variant, messages[i].fields)
			t.Line("},")
		}
	})
	t.Line("}")
	return variants, whole
}

// pattern spells a variant with something in each of its fields.
func (s spelling) pattern(value func(field int) string) string {
	if len(s.parts) == 0 {
		return "Self::" + s.name
	}
	fields := make([]string, len(s.parts))
	for i, part := range s.parts {
		fields[i] = part
		if value(i) != part {
			fields[i] += ": " + value(i)
		}
	}
	return "Self::" + s.name + " { " + strings.Join(fields, ", ") + " }"
}
