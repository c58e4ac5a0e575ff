// Package planted puts known bugs into the example games, to see how soon fuzz
// finds them. docs/search.md has the results.
package planted

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/lower"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/search"
	"github.com/formc/formc/internal/wire"
	"github.com/formc/formc/ir"
)

//go:embed testdata/bugs.txtar
var archive []byte

// Bug is a patch to one game.
type Bug struct {
	Name  string // GAME/BUG
	kinds []string
	edits []edit
}

type edit struct{ old, new string }

// Bugs lists them all.
func Bugs() (bugs []Bug) {
	for _, file := range txtar.Parse(archive).Files {
		kinds, patch, _ := strings.Cut(string(file.Data), "\n")
		bug := Bug{Name: file.Name, kinds: strings.Fields(kinds)}
		for line := range strings.Lines(patch) {
			if text := strings.TrimSpace(line[1:]); line[0] == '-' {
				bug.edits = append(bug.edits, edit{old: text})
			} else if last := &bug.edits[len(bug.edits)-1]; last.new == "" {
				last.new = text
			} else {
				last.new += "\n" + text
			}
		}
		bugs = append(bugs, bug)
	}
	return bugs
}

// Plant gives the patched game of a folder of examples, and its source.
func (b Bug) Plant(examples string) (*ir.Form, string, error) {
	file := filepath.Join(examples, path.Dir(b.Name)+".form")
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, "", err
	}
	source := string(content)
	for _, e := range b.edits {
		if n := strings.Count(source, e.old); n != 1 {
			return nil, "", fmt.Errorf("%s: %q stands %d times in %s", b.Name, e.old, n, file)
		}
		source = strings.Replace(source, e.old, e.new, 1)
	}
	form, diagnostics := checker.Check(file, []byte(source), os.ReadFile)
	if form == nil {
		return nil, "", fmt.Errorf("%s is refused: %v", b.Name, diagnostics)
	}
	return form, source, nil
}

// Causes tells whether a finding is of a kind that the bug causes.
func (b Bug) Causes(f *search.Finding) bool { return slices.Contains(b.kinds, string(f.Kind)) }

// PlayAtRandom plays whole games as run --inputs random does, from the seed on,
// until one faults, so many ticks are played or the context is done.
func PlayAtRandom(ctx context.Context, form *ir.Form, seed uint64, most int64) (faulted bool, ticks int64, err error) {
	const batch, longest = 256, 216_000
	build, err := search.Compile(form, lower.NewMarks(nil))
	if err != nil {
		return false, 0, err
	}
	game, err := build.Open()
	if err != nil {
		return false, 0, err
	}
	defer game.Close()
	var tape search.Tape
	for ; ticks < most && ctx.Err() == nil; seed++ {
		player := play.Random(form, seed)
		halt := game.Reset(wire.Start{Seed: seed, Setup: play.RandomSetup(form, seed)})
		for end := min(ticks+longest, most); halt == search.Paused && ticks < end && ctx.Err() == nil; {
			tape = tape[:0]
			for range batch {
				tape = tape.Append(search.Run{Turn: player().Encode(form), Ticks: 1})
			}
			var played int
			halt, played = game.Play(ctx, tape, nil)
			ticks += int64(played)
		}
		if halt == search.Failed {
			return true, ticks, nil
		}
	}
	return false, ticks, nil
}
