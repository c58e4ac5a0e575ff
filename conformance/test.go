package conformance

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/formc/formc/internal/departure"
	"github.com/formc/formc/internal/interp"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

// Result is how one of a Form's tests went on one target.
type Result struct {
	Test    *ir.Test
	Target  string
	Failure string   // empty if it passed
	Traces  []string // the lines that it traced
}

// Test runs one Form's test blocks, and gives the results test by test. A test
// also fails on a target that ends it with another fault, other effects or
// another state than the baseline. Its only error is the context's.
func (s *Suite) Test(ctx context.Context, form int) (results []Result, err error) {
	defer s.drop(ctx, form)
	for number, test := range s.forms[form].Tests {
		trials := make([]trial, len(s.members))
		sideBySide(s.members, func(i int, m *member) {
			answers, err := m.exchange(ctx,
				wire.Request{Op: wire.Test, Form: form, Payload: wire.AppendInt(nil, number)},
				wire.Request{Op: wire.Save, Form: form})
			trials[i] = trial{m.name, answers, err}
		})
		if err := ctx.Err(); err != nil {
			return results, err
		}
		found := sync.OnceValue(func() string { return s.found(ctx, form, number, trials[0]) })
		for _, t := range trials {
			result := t.judge(s.forms[form], test, trials[0])
			if t.fault() != nil && t.fault().Kind == unmet && t.fault().Equal(trials[0].fault()) {
				result.Failure += found()
			}
			results = append(results, result)
		}
	}
	return results, nil
}

var unmet = ir.Fault{Cause: ir.Expectation}.Kind()

// found has the reference repeat a test, to tell what its failed expect found.
func (s *Suite) found(ctx context.Context, form, test int, failed trial) string {
	if interp.Fits(s.forms[form]) != nil {
		return ""
	}
	reference := interp.New(s.forms[form])
	client := wire.Local(func(int) (wire.Server, error) { return reference, nil })
	defer client.Close()
	client.Patience = s.members[0].patience
	answers, err := client.Exchange(ctx, wire.Request{Op: wire.Test, Payload: wire.AppendInt(nil, test)})
	if err != nil || !answers[0].Fault.Equal(failed.fault()) {
		return ""
	}
	var lines strings.Builder
	for _, line := range reference.Found() {
		_, _ = fmt.Fprintf(&lines, "\n  %.500s", line) // a Builder cannot fail
	}
	return lines.String()
}

// trial is a test's run on one target.
type trial struct {
	target  string
	answers []wire.Answer // its outcome and its snapshot
	err     error
}

func (t trial) fault() *wire.Fault {
	if t.err != nil {
		return nil
	}
	return t.answers[0].Fault
}

func (t trial) judge(form *ir.Form, test *ir.Test, baseline trial) Result {
	result := Result{Test: test, Target: t.target}
	if t.err != nil {
		result.Failure = fmt.Sprintf("%s %v", t.target, t.err)
		return result
	}
	decoder := &wire.Decoder{Form: form}
	outcome, err := decoder.Outcome(t.answers[0].Reply)
	result.Traces = outcome.TraceLines(form)
	switch fault := t.fault(); {
	case err != nil || outcome.Status > wire.Faulted:
		result.Failure = fmt.Sprintf("%s gave the malformed answer %.32x", t.target, t.answers[0].Reply)
	case test.Faults == "" && fault != nil:
		result.Failure = fault.Describe(form)
	case test.Faults != "" && (fault == nil || fault.Kind != test.Faults):
		result.Failure = fmt.Sprintf("expected a fault of the kind %s, and got %s", test.Faults, fault.Describe(form))
	case baseline.err == nil:
		result.Failure = t.differences(decoder, baseline)
	}
	return result
}

func (t trial) differences(decoder *wire.Decoder, baseline trial) string {
	found := compare(decoder, wire.Test, baseline.answers[0], t.answers[0])
	if inBytes := compare(decoder, wire.Save, baseline.answers[1], t.answers[1]); found == nil && inBytes != nil {
		found = cmp.Or(compareStates(decoder.Form, baseline.answers[1].Reply, t.answers[1].Reply), inBytes)
	}
	if found == nil {
		return ""
	}
	d := departure.Departure{Target: t.target, Differences: []departure.Difference{{Place: found.Place, Want: found.A, Got: found.B}}}
	return strings.Join(departure.Together(baseline.target, []departure.Departure{d}).Details, "\n")
}
