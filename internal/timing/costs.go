package timing

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// parts add up the pieces of ticks. Only the commits share one.
type parts struct {
	all     []*part
	ofPiece []*part
}

type part struct {
	name             string
	pieces           int
	now, total, most time.Duration
}

// partsOf follows the order of a Form's hidden Piecemeal.
func partsOf(form *ir.Form) (p parts) {
	commits := &part{name: "(commits and the tick's end)"}
	add := func(next *part) {
		if next.pieces++; next != commits {
			p.all = append(p.all, next)
		}
		p.ofPiece = append(p.ofPiece, next)
	}
	add(&part{name: "(host events and the chart)"})
	for _, stage := range form.Stages {
		if name := nameOf(stage); name != "" {
			add(&part{name: name})
		} else {
			add(commits)
		}
	}
	add(commits)
	p.all = append(p.all, commits)
	return p
}

// nameOf gives nothing for a commit.
func nameOf(stage ir.Stage) string {
	switch stage := stage.(type) {
	case *ir.Systems:
		var names []string
		for _, system := range stage.List {
			names = append(names, system.Name)
		}
		return "system " + strings.Join(names, ", ")
	case *ir.StepKind:
		return "entity " + stage.Kind.Name
	case *ir.Script:
		return "script " + stage.Name
	}
	return ""
}

// add takes the times of one tick's pieces.
func (p parts) add(times []time.Duration) {
	for i, took := range times {
		p.ofPiece[i].now += took
	}
	for _, part := range p.all {
		part.now, part.total, part.most = 0, part.total+part.now, max(part.most, part.now)
	}
}

// costs leaves out what each piece would take if it were empty.
func (p parts) costs(ticks int, empty time.Duration) (costs []Part) {
	for _, part := range p.all {
		overhead := time.Duration(part.pieces) * empty
		costs = append(costs, Part{part.name, max(0, part.total/time.Duration(ticks)-overhead), max(0, part.most-overhead)})
	}
	return costs
}

// stateCosts are samples from several points of the play.
type stateCosts struct {
	sizes                         []int
	save, restore, hash, checksum []time.Duration
}

func (s *stateCosts) measure(ctx context.Context, e Experiment) error {
	const repeats = 3
	var snapshot []byte
	for _, job := range []struct {
		op    wire.Op
		times *[]time.Duration
	}{{wire.Save, &s.save}, {wire.Restore, &s.restore}, {wire.Hash, &s.hash}, {wire.Checksum, &s.checksum}} {
		request := wire.Request{Op: job.op}
		if job.op == wire.Restore {
			request.Payload = snapshot
		}
		times, reply, err := e.clock(ctx, slices.Repeat([]wire.Request{request}, repeats))
		if err != nil {
			return err
		}
		if *job.times = append(*job.times, times...); job.op == wire.Save {
			snapshot = reply
		}
	}
	s.sizes = append(s.sizes, len(snapshot))
	return nil
}

func (s *stateCosts) report(r *Report, overhead time.Duration) {
	r.Bytes = Size{Median: median(s.sizes), Most: slices.Max(s.sizes)}
	r.Save, r.Restore = max(0, median(s.save)-overhead), max(0, median(s.restore)-overhead)
	r.Hash, r.Checksum = max(0, median(s.hash)-overhead), max(0, median(s.checksum)-overhead)
}

func median[T ~int | ~int64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func spreadOf(times []time.Duration, overhead time.Duration) Spread {
	sorted := slices.Sorted(slices.Values(times))
	var total time.Duration
	for i := range sorted {
		sorted[i] = max(0, sorted[i]-overhead)
		total += sorted[i]
	}
	n := len(sorted)
	return Spread{Mean: total / time.Duration(n), Median: sorted[n/2], P99: sorted[n*99/100], Worst: sorted[n-1]}
}
