package lower

import (
	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/internal/hidden"
	"github.com/formc/formc/ir"
)

func (b *builder) formChart() machine { return b.charts[nil].on(b, zero) }

// wipe gives everything its initial value but the tick, the setup and the generator.
func (b *builder) wipe() {
	b.call(b.once(nil, "wipe", flat.Void, func(b *builder) {
		for _, v := range append([]*ir.Var{b.form.Input, b.form.LastInput, b.form.NextInput}, b.form.Vars...) {
			b.initialize(b.global(v), v.Type, v.Init)
		}
		for _, k := range b.allKinds() {
			k.setPopulation(b, zero)
		}
		b.committed()
		b.formChart().clear()
		b.set(load(b.finished), flat.False)
		for _, count := range []*flat.Var{b.entities.lastID, b.events.head, b.events.waiting, b.events.sends, b.events.effectCount} {
			b.set(load(count), zero)
		}
	}))
}

// start begins a run, with the setup in place and the seed in the first bytes.
func (l *lowering) start() *flat.Func {
	return l.once(nil, "start", flat.Void, func(b *builder) {
		b.set(load(b.program.Fault), zero)
		b.set(b.tick(), zero)
		b.seed()
		b.wipe()
		b.formChart().start()
		b.drain()
		b.commit()
	})
}

// advance is one tick, with Form.NextInput and the sound host events between two offsets.
func (l *lowering) advance() *flat.Func {
	return l.once(nil, "advance", flat.Void, func(b *builder) {
		first, end := b.param("first"), b.param("end")
		b.set(load(b.events.effectCount), zero)
		pieces := []func(){func() { b.openTick(first, end) }}
		for _, stage := range b.form.Stages {
			pieces = append(pieces, func() { b.stage(stage) })
		}
		pieces = append(pieces, b.closeTick)
		if hidden.Of(b.form).Piecemeal {
			b.nextPiece(append([]func(){func() {}}, pieces...))
			return
		}
		for _, piece := range pieces {
			piece()
		}
	})
}

func (b *builder) nextPiece(pieces []func()) {
	next := load(scalar("next_piece", flat.I32))
	piece := b.let("piece", next)
	b.set(next, flat.Apply(flat.Rem, add(piece, one), num(len(pieces))))
	b.dispatchIndex(piece, len(pieces), func(i int) { pieces[i]() })
}

func (b *builder) openTick(first, end flat.Expr) {
	form, chart := b.form, b.formChart()
	b.when(load(b.finished), b.leave)
	b.failIf(equal(b.tick(), num(ir.MaxInt)), ir.TickOverflow, form.Pos)
	b.move(b.global(form.LastInput), b.global(form.Input), form.Input.Type)
	b.move(b.global(form.Input), b.global(form.NextInput), form.Input.Type)

	b.eachHostEvent(first, end, func(event flat.Expr) {
		b.notify(event, zero)
		b.drain()
	})
	chart.invoke(chart.method(chart.chart, chart.name(chart.root(), "step"), flat.Void, func(m machine) {
		m.when(m.running(), func() { m.step(m.leave) })
	}))
	b.drain()
}

func (b *builder) closeTick() {
	b.formChart().settle()
	b.drain()
	b.commit()

	if len(b.form.Invariants) > 0 {
		b.call(b.function("check_invariants", flat.Void, (*builder).checkInvariants))
	}
	b.increase(b.tick(), 1)
}

func (b *builder) checkInvariants() {
	for _, invariant := range b.form.Invariants {
		fault := ir.Fault{Cause: ir.BrokenInvariant, At: invariant.Pos, Detail: invariant.Name}
		b.scope(func() { b.faultIf(not(b.scalar(invariant.Cond)), fault) })
	}
}

func (b *builder) stage(stage ir.Stage) {
	switch stage := stage.(type) {
	case *ir.Systems:
		if len(stage.List) > 1 && b.mayFork() {
			b.forkSystems(stage.List)
			break
		}
		for _, system := range stage.List {
			b.runSystem(system)
		}
	case *ir.StepKind:
		b.runWhile(stage.Kind.Name+".step", stage.While, func(b *builder) {
			b.each("self", b.members(stage.Kind, asDeclared), func(slot flat.Expr) { b.charts[stage.Kind].on(b, slot).step(b.skip) })
		})
	case *ir.Script:
		b.runWhile(stage.Name, stage.While, func(b *builder) { b.rules(stage, nil, nil) })
	case *ir.Commit:
		b.commit()
		return
	}
	b.drain()
}

func (b *builder) runSystem(system *ir.System) {
	b.runWhile(system.Name, system.While, func(b *builder) { b.block(system.Body) })
}

func (b *builder) runWhile(name string, cond ir.Expr, body func(*builder)) {
	b.call(b.function(name, flat.Void, func(b *builder) {
		b.leaveUnless(cond)
		body(b)
	}))
}

func (b *builder) leaveUnless(cond ir.Expr) {
	if cond != nil {
		b.when(not(b.scalar(cond)), b.leave)
	}
}

// eachHostEvent decodes each event's sender and arguments, and runs body.
func (b *builder) eachHostEvent(first, end flat.Expr, body func(event flat.Expr)) {
	if b.hostEventSize() == 0 {
		return
	}
	next := b.variable("next", first)
	b.while(less(next, end), func() {
		b.startDecoding(next, end)
		event := b.call(b.once(nil, "take_event", flat.Int, (*builder).takeEvent))
		b.set(next, b.cursor())
		body(event)
	})
}

func (b *builder) takeEvent() {
	event := b.take(flat.I32, ir.IntType.Bounds())
	b.set(load(b.events.sender), b.take(flat.I32, below(b.form.Players)))
	var numbers []int64
	for i, e := range b.form.Events {
		if e.Host {
			numbers = append(numbers, int64(i))
		}
	}
	b.dispatch(event, numbers, false, func(i int) {
		t := b.events.args[b.form.Events[numbers[i]]]
		b.decode(t.row(zero), t.of)
		b.give(event)
	})
	b.set(load(b.codec.malformed), flat.True)
}

// hostEventSize is the most that one takes, or 0 if there are none.
func (l *lowering) hostEventSize() (size int) {
	for _, event := range l.form.Events {
		if event.Host {
			size = max(size, 2*intSize+l.byteSize(event.Args))
		}
	}
	return size
}
