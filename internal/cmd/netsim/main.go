// Command netsim plays matches on a simulated network. docs/netplay.md describes it.
package main

import (
	"fmt"
	"sync"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	"github.com/formc/formc/internal/checker"
	"github.com/formc/formc/internal/netplay/hub"
	"github.com/formc/formc/internal/netplay/simulate"
)

type command struct {
	Games   []string `arg:"" optional:"" help:"Forms to play in a quarter of the matches."`
	Matches uint64   `default:"1000" help:"How many to play."`
	Seed    uint64   `help:"The seed of the first. The others follow."`
	Jobs    int      `default:"2" help:"How many cores to use."`
}

func main() {
	parsed := kong.Parse(&command{}, kong.Description("Play matches on a bad network, and check each against an offline replay."))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	games, err := c.games()
	if err != nil {
		return err
	}
	var (
		group  errgroup.Group
		lock   sync.Mutex
		total  simulate.Result
		failed int
	)
	group.SetLimit(max(c.Jobs, 1))
	for i := range c.Matches {
		group.Go(func() error {
			result, err := simulate.Random(c.Seed+i, games).Play()
			lock.Lock()
			defer lock.Unlock()
			if total.Add(result); err != nil {
				failed++
				fmt.Printf("--seed %d: %v\n", c.Seed+i, err)
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
	fmt.Printf("%d matches: %+v\n", c.Matches, total)
	if failed > 0 {
		return fmt.Errorf("%d matches failed", failed)
	}
	return nil
}

func (c *command) games() (games []*hub.Rules, err error) {
	for _, path := range c.Games {
		form, diagnostics := checker.CheckFile(path)
		if form == nil {
			return nil, fmt.Errorf("%v", diagnostics[0])
		}
		rules, err := simulate.Compile(form)
		if err != nil {
			return nil, err
		}
		games = append(games, rules)
	}
	return games, nil
}
