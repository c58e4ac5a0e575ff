package interp

import (
	"slices"

	"github.com/formc/formc/internal/state"
	"github.com/formc/formc/ir"
)

// chart is the state of one statechart: the Form's, or an entity's.
type chart struct {
	*ir.Chart
	owner    *entity                   // nil for the Form
	ages     []int64                   // by state number; the configuration is those that are not Inactive
	history  map[*ir.State][]*ir.State // Appendix D's historyValue
	finished bool                      // it has entered a final child of the root
}

func newChart(c *ir.Chart, owner *entity) *chart {
	return &chart{Chart: c, owner: owner, ages: slices.Repeat([]int64{state.Inactive}, len(c.States)), history: map[*ir.State][]*ir.State{}}
}

func (c *chart) isActive(s *ir.State) bool { return c.ages[s.Number] != state.Inactive }

func (c *chart) stopped() bool { return c.finished || c.owner != nil && c.owner.despawned }

// configuration lists the active states that pass a test, in document order.
func (c *chart) configuration(keep func(*ir.State) bool) (states []*ir.State) {
	for _, s := range c.States {
		if c.isActive(s) && keep(s) {
			states = append(states, s)
		}
	}
	return states
}

// event is what transitions are selected for. The zero event selects the eventless ones.
type event struct {
	trigger ir.Trigger
	event   *ir.Event // OnEvent
	args    []ir.Value
	done    *ir.State // OnDone
}

func (e event) triggers(t *ir.Transition) bool {
	return t.Trigger == e.trigger && t.Event == e.event && (t.Trigger != ir.OnDone || t.Source == e.done)
}

// run is one run to completion of a chart: a macrostep of Appendix D.
type run struct {
	*chart
	m        *machine
	internal []event
	count    int // of transitions and raises
}

func (m *machine) start(c *chart) { m.run(c, (*run).enterRoot) }

func (m *machine) settle(c *chart) { m.run(c, func(*run) {}) }

func (m *machine) deliver(c *chart, e event) {
	m.settle(c)
	m.run(c, func(r *run) { r.take(e) })
}

func (m *machine) stepChart(c *chart) {
	if c.stopped() {
		return
	}
	for _, s := range c.States {
		if c.isActive(s) {
			c.ages[s.Number]++
		}
	}
	m.deliver(c, event{trigger: ir.OnTick})
	m.run(c, (*run).during)
}

// run does first, and then the inner loop of Appendix D's mainEventLoop.
func (m *machine) run(c *chart, first func(*run)) {
	if c.stopped() {
		return
	}
	if c.owner != nil {
		m.bind(c.Self, c.owner.ref())
	}
	m.running = run{chart: c, m: m}
	r := &m.running
	first(r)
	for !c.stopped() {
		if r.take(event{}) {
			continue
		}
		if len(r.internal) == 0 {
			break
		}
		e := r.internal[0]
		r.internal = r.internal[1:]
		r.take(e)
	}
}

func (r *run) during() {
	for _, s := range r.States {
		for _, block := range s.During {
			if r.isActive(s) && !r.stopped() {
				r.m.block(block)
			}
		}
	}
}

func (r *run) raise(e event, at ir.Pos) {
	r.charge(at)
	r.internal = append(r.internal, e)
}

func (r *run) charge(at ir.Pos) {
	if r.count++; r.count > ir.MaxRun {
		fail(ir.RunLimit, at)
	}
}
