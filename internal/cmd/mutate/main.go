// Command mutate injects faults into Forms, and counts those that the checker and
// the Forms' tests find. docs/edges.md describes it.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/formc/formc/internal/mutate"
)

type command struct {
	Files  []string `arg:"" help:"The Forms to mutate."`
	Sample uint     `help:"Try only this many mutants, drawn at random."`
	Seed   uint64   `help:"The seed of that draw."`
}

func main() {
	parsed := kong.Parse(&command{}, kong.Description("Inject faults into Forms, list those that go unnoticed, and give the rates."))
	parsed.FatalIfErrorf(parsed.Run())
}

func (c *command) Run() error {
	results, err := mutate.Campaign{Paths: c.Files, Sample: int(c.Sample), Seed: c.Seed}.Run()
	if err != nil {
		return err
	}
	for _, r := range results {
		if r.Missed(r.Operator) {
			fmt.Println("missed", r.Mutant)
		}
	}
	summary := mutate.Summarize(results)
	if err := summary.Print(os.Stdout); err != nil || summary.Sufficient() {
		return err
	}
	return errors.New("too many faults went unnoticed")
}
