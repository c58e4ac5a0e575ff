package generate

import "fmt"

const chartHeader = `form Charts

input { flag: bool }
host event Outer(n: int(0..=3))
event A
event B
event C(n: int)
effect Mark(who: int, what: int)
effect Saw(active: bool, age: int)

var fuel: int = 4
var count: int

fn mark(who: int, what: int) {
  count = (count * 3 + what) % 1009
  emit Mark(who, what)
}
`

// Chart gives a Form with a random statechart, its own or its entities' or
// both, whose every action emits an effect.
func Chart(seed uint64) string {
	w := newWriter(seed)
	w.line("%s", chartHeader)
	formSize, entitySize := w.between(3, 12), 0
	if w.chance(35) {
		formSize, entitySize = pick(w, 0, 4), w.between(2, 8)
	}
	root := w.tree(formSize)
	code := marks{writer: w, visible: root.descendants(), raises: pick(w, 0, 10, 25)}
	if formSize > 0 {
		code.write(root)
	}
	w.braces("system drive", func() {
		w.line("fuel = random(0..=%d)", w.between(2, 8))
		w.braces("for i in 0..<2", func() { sendAny(w, "") })
		if entitySize > 0 {
			w.line("if !full(Thing) && chance(0.5) { spawn Thing(who: tick + 1) }")
			w.braces("for thing in Thing", func() { sendAny(w, " to thing") })
		}
	})
	if entitySize > 0 {
		root := w.tree(entitySize)
		code.entity, code.visible = true, append(code.visible, root.descendants()...)
		w.braces("entity Thing[2] order by "+pick(w, "spawn", "who desc")+w.sometimes(20, " while input.flag"), func() {
			w.line("who: int")
			code.write(root)
		})
	}
	return w.text.String()
}

func sendAny(w *writer, to string) {
	w.braces("match random(0..<4)", func() {
		for i, event := range []string{"A", "B", "C(count)"} {
			w.line("case %d { send %s%s }", i, event, to)
		}
		w.line("else {}")
	})
}

// marks is the behaviour that records the order of its actions.
type marks struct {
	*writer
	visible  []*state
	raises   int // percent
	entity   bool
	argument bool // n is in scope
}

func (m marks) write(root *state) {
	m.outline(m, pick(m.writer, 60, 100, 100), pick(m.writer, 0, 0, 0, 0, 0, 60)).body(root)
}

func (m marks) trigger() (string, behaviour) {
	trigger := m.word("A A A B B C(n) C(n) C A,B C,A tick Outer(n)")
	if m.entity && trigger == "Outer(n)" {
		trigger = "tick"
	}
	m.argument = trigger == "C(n)" || trigger == "Outer(n)"
	return trigger, m
}

func (m marks) guard() string {
	if m.argument && m.chance(70) {
		return fmt.Sprintf("n %% 2 == %d", m.IntN(2))
	}
	other := pick(m.writer, m.visible...).name
	return pick(m.writer, "count % 2 == 0", "count % 3 != 0", "input.flag", other, "!"+other, other+".age < 2")
}

func (m marks) action() {
	who := "0"
	if m.entity {
		who = "who"
	}
	what := m.fresh("")
	if m.argument {
		what += " + 1000 * n"
	}
	m.line("mark(%s, %s)", who, what)
	if m.chance(10) {
		m.line("emit Saw(%s, %[1]s.age)", pick(m.writer, m.visible...).name)
	}
	for m.chance(m.raises) {
		event := m.word("A B C(count)")
		m.burn(pick(m.writer, "raise "+event, "raise "+event, "raise "+event, "send "+event))
	}
	if m.entity && m.chance(6) {
		m.line("if count %% 4 == 0 { %s }", pick(m.writer, "despawn self", "despawn Thing.first()"))
	}
	if m.entity && m.chance(6) {
		m.burn("send A to " + m.word("self Thing.first()"))
	}
}
