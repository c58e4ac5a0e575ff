package fuzz

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/search"
)

// stairs takes many steps, each of which is news, and falls to the bottom on a wrong key.
const stairs = `form Stairs
input { key: int(0..=3) }
var step: int(0..=30)
system climb {
  if input.key == step * step % 7 % 4 { step += 1 } else { step = 0 }
}`

// travelled is a corpus after a trip through JSON.
func travelled(corpus *Corpus) (arrived *Corpus) {
	if err := json.Unmarshal(must.Get(json.Marshal(corpus)), &arrived); err != nil {
		panic(err)
	}
	return arrived
}

func TestShortSearchesGetFurtherByACorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("makes many searches")
	}
	const rounds = 200
	form := formtest.Source(t, stairs)
	f, starts := must.Get(New(form)), must.Get(Starts(form, nil, nil))
	short := func(seed int, corpus *Corpus, known ...search.Sort) Result {
		return must.Get(f.Run(t.Context(), Options{Seed: uint64(seed), Start: starts, Ticks: 3000, Memory: 1 << 26, Corpus: corpus, Share: 1 << 20, Known: known}))
	}
	var corpus *Corpus
	for round := range rounds {
		if round < 5 && short(round, nil).Findings != nil {
			t.Fatal("a short search needs no corpus")
		}
		r := short(round, corpus)
		if r.Findings == nil {
			merged, _, _, err := f.Merge(1<<20, corpus, travelled(r.Corpus))
			corpus = travelled(must.Get(merged, err))
			continue
		}
		if fault := pasted(t, "test.form", stairs, r.Findings[0]); fault == nil || fault.Line != r.Findings[0].Line {
			t.Errorf("the game that several searches made ends in %v", fault)
		}
		if again := short(round, corpus, r.Findings[0].Sort()); again.Findings != nil || again.Faults == 0 {
			t.Errorf("a known sort gave %v, in %d faults", again.Findings, again.Faults)
		}
		return
	}
	t.Errorf("%d rounds did not reach the top", rounds)
}

func FuzzCorpus(f *testing.F) {
	form := formtest.Source(f, stairs)
	fuzzer := must.Get(New(form))
	options := Options{Start: must.Get(Starts(form, nil, nil)), Ticks: 100, Memory: 1 << 20, Share: 1 << 12}
	sound := string(must.Get(json.Marshal(must.Get(fuzzer.Run(f.Context(), options)).Corpus)))
	f.Add(sound)
	for _, key := range []string{"Parent", "Path", "Slot"} {
		f.Add(strings.Replace(sound, `"`+key+`":`, `"`+key+`":-1,"_":`, 1))
		f.Add(strings.Replace(sound, `"`+key+`":`, `"`+key+`":99999,"_":`, 1))
	}
	for _, key := range []string{"Tape", "State", "Origin", "Start"} {
		f.Add(strings.Replace(sound, `"`+key+`":"`, `"`+key+`":"////`, 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		var corpus Corpus
		if json.Unmarshal([]byte(text), &corpus) != nil {
			return
		}
		merged, _, _, err := fuzzer.Merge(1<<20, &corpus)
		if err == nil {
			_, _, _, err = fuzzer.Merge(1<<20, merged)
			if err != nil {
				t.Errorf("what was accepted is refused once it is merged: %v", err)
			}
		} else if text == sound {
			t.Error(err)
		}
	})
}
