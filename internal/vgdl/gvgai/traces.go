package gvgai

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Trace is what the engine did on a level with given actions.
type Trace struct {
	Level, Walk int
	Kind        string   // full, or a projection on some of the names
	Actions     []string // for each player
	Ignored     []string
	Start       struct{ Sprites places }
	Ticks       []struct {
		Score          []int
		Outcome        []string
		Removed, Added places
	}
	Ended bool
}

type places map[string][][2]int

func (p places) count(counts map[Sprite]int, by int) {
	for name, list := range p {
		for _, at := range list {
			sprite := Sprite{name, at[0], at[1]}
			if counts[sprite] += by; counts[sprite] == 0 {
				delete(counts, sprite)
			}
		}
	}
}

// Traces reads a game's traces. It may have none.
func (e Entry) Traces() (traces []Trace, err error) {
	file, err := os.Open(filepath.Join(string(e.Corpus), "traces", e.Set, e.Name+".jsonl.gz"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := gzip.NewReader(file)
	for decoder := json.NewDecoder(text); err == nil; {
		var trace Trace
		if err = decoder.Decode(&trace); err == nil {
			traces = append(traces, trace)
		} else if err == io.EOF {
			return traces, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", file.Name(), err)
}

// A projection can be upset by rare luck, so it has several seeds in which to match.
const projectionSeeds = 3

// Follow plays a trace, and says where the game first departs from it.
func (p *Player) Follow(trace Trace) (err error) {
	for seed := range uint64(projectionSeeds) {
		if err = p.follow(trace, seed); err == nil {
			return nil
		} else if trace.Kind == "full" {
			break
		}
	}
	return fmt.Errorf("level %d, walk %d, %s, after %d of %d ticks: %w", trace.Level, trace.Walk, trace.Kind, p.Tick, len(trace.Ticks), err)
}

func (p *Player) follow(trace Trace, seed uint64) error {
	want := map[Sprite]int{}
	trace.Start.Sprites.count(want, 1)
	if err := errors.Join(p.Reset(trace.Level, seed), p.hasSprites(want, trace.Ignored)); err != nil {
		return err
	}
	actions := make([]byte, len(trace.Actions))
	for t, tick := range trace.Ticks {
		for player := range actions {
			actions[player] = trace.Actions[player][t]
		}
		tick.Removed.count(want, -1)
		tick.Added.count(want, 1)
		if err := p.Step(actions); err != nil {
			return err
		}
		scores, outcomes, err := p.Standing()
		ended := trace.Ended && t == len(trace.Ticks)-1
		if err == nil && (!slices.Equal(scores, tick.Score) || !slices.Equal(outcomes, tick.Outcome) || p.Finished != ended) {
			err = fmt.Errorf("scores, outcomes and ended are %v %v %v, and in the engine %v %v %v", scores, outcomes, p.Finished, tick.Score, tick.Outcome, ended)
		}
		if err = errors.Join(err, p.hasSprites(want, trace.Ignored)); err != nil {
			return err
		}
	}
	return nil
}

func (p *Player) hasSprites(want map[Sprite]int, ignored []string) error {
	surplus, err := p.Sprites()
	if err != nil {
		return err
	}
	for sprite, n := range want {
		surplus[sprite] -= n
	}
	var differences []string
	for sprite, n := range surplus {
		if n != 0 && !slices.Contains(ignored, sprite.Name) {
			differences = append(differences, fmt.Sprintf("%s at %d,%d: %+d", sprite.Name, sprite.X, sprite.Y, n))
		}
	}
	if slices.Sort(differences); len(differences) > 0 {
		return fmt.Errorf("against the engine, %s", strings.Join(differences[:min(len(differences), 8)], "; "))
	}
	return nil
}
