package interp

import (
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// queue is the Form's one queue.
type queue struct {
	waiting  []message
	draining bool
	sends    int // during this drain
}

// message is an event for a chart, or its start.
type message struct {
	to    *chart // nil for an entity that has none
	start bool
	event event
}

func (m *machine) send(s *ir.Send) {
	msg := message{to: m.chart, event: event{trigger: ir.OnEvent, event: s.Event, args: m.arguments(s.Args).Items}}
	if s.To != nil {
		e := m.world.alive(s.To.Type(), m.number(s.To))
		if e == nil {
			return
		}
		msg.to = e.chart
	}
	if m.queue.draining {
		if m.queue.sends == ir.SendsPerSlot*m.form.Queue {
			fail(ir.SendLimit, s.At)
		}
		m.queue.sends++
	}
	m.enqueue(msg, s.At)
}

func (m *machine) enqueue(msg message, at ir.Pos) {
	if len(m.queue.waiting) == m.form.Queue {
		fail(ir.QueueFull, at)
	}
	m.queue.waiting = append(m.queue.waiting, msg)
}

func (m *machine) drain() {
	q := &m.queue
	q.draining, q.sends = true, 0
	for len(q.waiting) > 0 {
		msg := q.waiting[0]
		q.waiting = q.waiting[1:]
		switch {
		case msg.start:
			m.start(msg.to)
		case msg.to == m.chart:
			m.announce(msg.event)
		case msg.to != nil:
			m.deliver(msg.to, msg.event)
		}
	}
	q.draining = false
}

func (m *machine) emit(effect wire.Effect, at ir.Pos) {
	if len(m.effects) == m.form.Queue {
		fail(ir.EffectsFull, at)
	}
	m.effects = append(m.effects, effect)
}

func (m *machine) emitted(effect *ir.Effect) (count int64) {
	for _, e := range m.effects {
		count += truth(e.Effect == effect).N
	}
	return count
}
