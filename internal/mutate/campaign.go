package mutate

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Campaign says which mutants to try.
type Campaign struct {
	Paths  []string
	Sample int    // how many mutants to draw; 0 for all
	Seed   uint64 // of that draw
}

// Result is a mutant and its verdict.
type Result struct {
	Mutant
	Verdict
	subject *subject
}

// Run judges the mutants on all cores, and gives them in the order of the paths.
func (c Campaign) Run() ([]Result, error) {
	var results []Result
	for _, path := range c.Paths {
		subject, err := load(path)
		if err != nil {
			return nil, err
		}
		for _, m := range subject.mutants() {
			results = append(results, Result{Mutant: m, subject: subject})
		}
	}
	results = c.draw(results)
	var workers sync.WaitGroup
	jobs := make(chan *Result)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for r := range jobs {
				r.Verdict = r.subject.judge(r.Mutant)
			}
		})
	}
	for i := range results {
		jobs <- &results[i]
	}
	close(jobs)
	workers.Wait()
	return results, nil
}

func (c Campaign) draw(all []Result) (drawn []Result) {
	if c.Sample == 0 || c.Sample >= len(all) {
		return all
	}
	for _, i := range slices.Sorted(slices.Values(rand.New(rand.NewPCG(c.Seed, 0)).Perm(len(all))[:c.Sample])) {
		drawn = append(drawn, all[i])
	}
	return drawn
}

// Rate is how many faults were found, of those that count.
type Rate struct{ Found, Of int }

func (r *Rate) add(found bool) {
	if r.Of++; found {
		r.Found++
	}
}

// Percent is 100 if no fault counts.
func (r Rate) Percent() float64 {
	if r.Of == 0 {
		return 100
	}
	return 100 * float64(r.Found) / float64(r.Of)
}

func (r Rate) String() string { return fmt.Sprintf("%d of %d (%.1f%%)", r.Found, r.Of, r.Percent()) }

// Summary counts the verdicts of a campaign.
type Summary struct {
	Edges     Rate // found by the checker
	Behaviour Rate // found by the tests, of those that change a trace
	Random    Rate // the same, of those that change a trace of random play
	Refused   int  // faults in behaviour that the checker finds
	Silent    int  // faults in behaviour that change no trace

	byOperator map[Operator]*Rate
}

// Summarize counts some results.
func Summarize(results []Result) Summary {
	s := Summary{byOperator: map[Operator]*Rate{}}
	for _, r := range results {
		found := !r.Missed(r.Operator)
		switch {
		case r.Code != "":
			s.Edges.add(found)
		case r.Reported:
			s.Refused++
			continue
		case !r.ChangesTrace():
			s.Silent++
			continue
		default:
			s.Behaviour.add(found)
		}
		if r.ChangesRandomPlay {
			s.Random.add(found)
		}
		if s.byOperator[r.Operator] == nil {
			s.byOperator[r.Operator] = &Rate{}
		}
		s.byOperator[r.Operator].add(found)
	}
	return s
}

// Sufficient reports whether the checker found every fault in an edge, and the tests nine in ten of the others.
func (s Summary) Sufficient() bool { return s.Edges.Found == s.Edges.Of && s.Behaviour.Percent() >= 90 }

// Print writes a line for each operator, and the totals.
func (s Summary) Print(w io.Writer) error {
	var text strings.Builder
	for _, op := range slices.SortedFunc(maps.Keys(s.byOperator), func(a, b Operator) int {
		return cmp.Or(strings.Compare(a.Code, b.Code), strings.Compare(a.Name, b.Name))
	}) {
		fmt.Fprintf(&text, "%-17s %-45s %v\n", cmp.Or(op.Code, "behaviour"), op.Name, s.byOperator[op])
	}
	fmt.Fprintf(&text, "\nedges: check finds %v\n", s.Edges)
	fmt.Fprintf(&text, "behaviour: the tests find %v that change a trace, and %v that change one of random play\n", s.Behaviour, s.Random)
	fmt.Fprintf(&text, "left out of behaviour: %d that check refuses, and %d that change no trace\n", s.Refused, s.Silent)
	_, err := io.WriteString(w, text.String())
	return err
}
