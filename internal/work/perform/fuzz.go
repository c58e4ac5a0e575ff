package perform

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/search/fuzz"
	"github.com/formc/formc/internal/target"
	"github.com/formc/formc/internal/work"
	"github.com/formc/formc/ir"
)

// Fuzz searches a Form. A unit is a search for some time, on the cores that share one memory.
type Fuzz struct {
	Form       Source
	Goal       *string
	Setup      []string
	Seed       *uint64 // of every game
	SearchSeed uint64
	Duration   time.Duration
	Ticks      int64
	First      bool
	Memory     int64
	Target     search.Target
}

// Searched is the result of such a unit, or of any number of them.
type Searched struct {
	Ticks, Faults    int64
	Leads            int
	Findings, Doubts []search.Record
	Coverage         []string
	Corpus           json.RawMessage `json:",omitempty"` // a fuzz.Corpus, which a report need not read
}

const (
	// What a unit adds to the corpus, and all of it, in bytes.
	shareBytes, corpusBytes = 4 << 20, 16 << 20
	// There are as many rounds as keep each within these bounds.
	leastRounds, roundTime, roundTicks = 3, time.Minute, 1 << 30
)

// Job gives the job for so many units at a time, or for 0 as many as the workers have cores.
func (f Fuzz) Job(width int, cpu string) work.Job {
	job := newJob(FuzzCommand, f)
	job.Needs, job.Width = []work.Need{{Target: target.Engine.Name, CPU: cpu}}, width
	if f.Target == search.Go {
		job.Needs[0].Target = string(search.Go)
	}
	switch {
	case f.Duration > 0:
		job.Rounds = max(leastRounds, int((f.Duration-1)/roundTime)+1)
	case width == 1: // so that it goes as a local search with one job does
		job.Rounds = 1
	default:
		job.Rounds = max(leastRounds, int(f.Ticks/roundTicks))
	}
	return job
}

func (f *Fuzz) open(_ context.Context, job work.Job) (work.Doer, error) {
	var conditions []checker.Condition
	if f.Goal != nil {
		conditions = []checker.Condition{{Name: "--goal", Text: *f.Goal}}
	}
	form, err := f.Form.form(conditions...)
	if err != nil {
		return nil, err
	}
	s, err := f.Searcher(form)
	return func(ctx context.Context, unit work.Unit) (work.Result, error) {
		earlier := make([]Searched, len(unit.Earlier))
		for i, data := range unit.Earlier {
			if err := json.Unmarshal(data, &earlier[i]); err != nil {
				return work.Result{}, err
			}
		}
		if unit.Share == nil {
			return s.merge(earlier)
		}
		return s.share(ctx, *unit.Share, job.Rounds, append(earlier, Searched{})[0])
	}, err
}

// Searcher is a search that is ready to run.
type Searcher struct {
	Fuzz
	fuzzer  *fuzz.Fuzzer
	options fuzz.Options
}

// Searcher compiles the Form.
func (f Fuzz) Searcher(form *ir.Form) (_ *Searcher, err error) {
	s := &Searcher{Fuzz: f, options: fuzz.Options{
		Seed: f.SearchSeed, Duration: f.Duration, Ticks: f.Ticks, First: f.First, Memory: f.Memory, Target: f.Target, Shrinking: fuzz.DefaultShrinking,
	}}
	if s.options.Start, err = fuzz.Starts(form, f.Seed, f.Setup); err != nil {
		return nil, err
	}
	s.fuzzer, err = fuzz.New(form)
	return s, err
}

// Here does the whole search as one unit on so many cores, which share their corpus all the time and so need no rounds.
// It gives take a result for each finding as that is made, and a last one, also if the context ends the search.
func (s *Searcher) Here(ctx context.Context, cores int, progress func(fuzz.Result), take func(work.Result) error) error {
	options := s.options
	options.Jobs, options.Progress = cores, progress
	searched, err := s.search(ctx, options, func(found search.Record) error {
		return take(s.result(Searched{Findings: []search.Record{found}}))
	})
	if err != nil {
		return err
	}
	return take(s.result(searched))
}

func (s *Searcher) share(ctx context.Context, share work.Share, rounds int, before Searched) (_ work.Result, err error) {
	const odd = 0x9e3779b97f4a7c15 // spreads the units' seeds, so that campaigns with neighbouring seeds share none
	options, units := s.options, int64(max(rounds, 1))*int64(max(share.Width, 1))
	options.Seed += odd * uint64(share.Round*share.Width+share.Number)
	options.Jobs, options.Share = 1, shareBytes
	if options.Duration > 0 {
		options.Duration = max(options.Duration/time.Duration(max(rounds, 1)), time.Millisecond)
	}
	if options.Ticks > 0 {
		options.Ticks = (options.Ticks-1)/units + 1
	}
	for _, found := range before.Findings {
		options.Known = append(options.Known, found.Sort)
	}
	if options.Corpus, err = before.corpus(); err != nil {
		return work.Result{}, err
	}
	searched, err := s.search(ctx, options, func(search.Record) error { return nil })
	return s.result(searched), err
}

func (s *Searcher) search(ctx context.Context, options fuzz.Options, found func(search.Record) error) (searched Searched, _ error) {
	options.Found = func(f *search.Finding) error {
		record, err := f.Record(s.Form.Accepts)
		if err != nil {
			return err
		}
		searched.Findings = append(searched.Findings, record)
		return found(record)
	}
	r, err := s.fuzzer.Run(ctx, options)
	if err != nil {
		return searched, err
	}
	searched.Ticks, searched.Faults, searched.Leads, searched.Coverage = r.Ticks, r.Faults, r.Leads, r.Coverage
	if r.Corpus != nil {
		searched.Corpus = encode(r.Corpus)
	}
	for _, doubt := range r.Doubts {
		record, err := doubt.Record(s.Form.Accepts)
		if err != nil {
			return searched, err
		}
		searched.Doubts = append(searched.Doubts, record)
	}
	return searched, nil
}

func (s *Searcher) stopsAtFirst() bool { return s.First || s.Goal != nil }

func (s *Searcher) result(searched Searched) work.Result {
	return work.Result{Data: encode(searched), Enough: s.stopsAtFirst() && searched.Findings != nil}
}

func (s Searched) corpus() (corpus *fuzz.Corpus, err error) {
	if s.Corpus != nil {
		if err = json.Unmarshal(s.Corpus, &corpus); err != nil {
			err = fmt.Errorf("reading a corpus: %w", err)
		}
	}
	return corpus, err
}

func (s *Searcher) merge(parts []Searched) (work.Result, error) {
	var all Searched
	var corpora []*fuzz.Corpus
	for _, part := range parts {
		corpus, err := part.corpus()
		if err != nil {
			return work.Result{}, err
		}
		corpora = append(corpora, corpus)
		all.Ticks, all.Faults = all.Ticks+part.Ticks, all.Faults+part.Faults
		all.Findings, all.Doubts = bySort(all.Findings, part.Findings), bySort(all.Doubts, part.Doubts)
	}
	if s.stopsAtFirst() && len(all.Findings) > 1 {
		all.Findings = all.Findings[:1]
	}
	all.Doubts = slices.DeleteFunc(all.Doubts, func(doubt search.Record) bool { return indexOfSort(all.Findings, doubt.Sort) >= 0 })
	slices.SortFunc(all.Doubts, func(a, b search.Record) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	corpus, leads, coverage, err := s.fuzzer.Merge(corpusBytes, corpora...)
	all.Corpus, all.Leads, all.Coverage = encode(corpus), leads, coverage
	return s.result(all), err
}

// bySort adds findings to others, and keeps of each kind and line the one that is reached soonest, and then most simply.
func bySort(kept, more []search.Record) []search.Record {
	for _, found := range more {
		if i := indexOfSort(kept, found.Sort); i < 0 {
			kept = append(kept, found)
		} else if cmp.Or(found.Tick-kept[i].Tick, len(found.Test)-len(kept[i].Test)) < 0 {
			kept[i] = found
		}
	}
	return kept
}

func indexOfSort(records []search.Record, sort search.Sort) int {
	return slices.IndexFunc(records, func(r search.Record) bool { return r.Sort == sort })
}
