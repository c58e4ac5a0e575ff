package gvgai

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// Mean is that of a sample, with the square of its standard error.
type Mean struct{ Value, Variance float64 }

// Comparison sets one measure of random play beside the engine's.
type Comparison struct {
	Measure      string
	Ours, Engine Mean
}

// Tolerance is how many combined standard errors two means may lie apart.
const Tolerance = 4

// Errors is the distance of the means in combined standard errors, beyond the rounding of the engine's.
func (c Comparison) Errors() float64 {
	const rounding = 0.005
	gap := math.Abs(c.Ours.Value-c.Engine.Value) - rounding
	if gap <= 0 {
		return 0
	}
	return gap / math.Sqrt(c.Ours.Variance+c.Engine.Variance)
}

func (c Comparison) String() string {
	return fmt.Sprintf("%s is %.2f, and in the engine %.2f: %.1f standard errors", c.Measure, c.Ours.Value, c.Engine.Value, c.Errors())
}

// Statistics reads the means of the engine's random play on level 0. A game without chance has none.
func (e Entry) Statistics() (map[string]Mean, error) {
	file, err := os.Open(filepath.Join(string(e.Corpus), "statistics.tsv"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	i := slices.IndexFunc(rows, func(row []string) bool { return len(row) > 1 && row[0] == e.Set && row[1] == e.Name })
	if i < 0 {
		return nil, err
	}
	columns := map[string]float64{}
	for column, name := range rows[0] {
		if value, err := strconv.ParseFloat(rows[i][column], 64); err == nil {
			columns[name] = value
		}
	}
	means, n := map[string]Mean{}, columns["episodes"]
	for _, measure := range []string{"length", "score0", "score1"} {
		if mean, ok := columns[measure+"_mean"]; ok {
			means[measure] = Mean{mean, columns[measure+"_sd"] * columns[measure+"_sd"] / n}
		}
	}
	for _, measure := range []string{"win_rate0", "win_rate1"} {
		if rate, ok := columns[measure]; ok {
			means[measure] = Mean{rate, rate * (1 - rate) / (n - 1)}
		}
	}
	return means, nil
}

const episodeTicks = 500

// Compare plays episodes as the engine's statistics were made.
func (p *Player) Compare(engine map[string]Mean, episodes int, seed uint64) (comparisons []Comparison, err error) {
	samples, policy := map[string][]float64{}, p.offered()
	for episode := range uint64(episodes) {
		if err := p.Episode(0, seed+episode, episodeTicks, policy); err != nil {
			return nil, err
		}
		scores, outcomes, err := p.Standing()
		if err != nil {
			return nil, err
		}
		samples["length"] = append(samples["length"], float64(p.Tick))
		for player, score := range scores {
			scoreOf, winsOf, won := fmt.Sprint("score", player), fmt.Sprint("win_rate", player), 0.0
			if outcomes[player] == "win" {
				won = 1
			}
			samples[scoreOf], samples[winsOf] = append(samples[scoreOf], float64(score)), append(samples[winsOf], won)
		}
	}
	for _, measure := range []string{"length", "score0", "win_rate0", "score1", "win_rate1"} {
		if mean, ok := engine[measure]; ok {
			comparisons = append(comparisons, Comparison{measure, meanOf(samples[measure]), mean})
		}
	}
	return comparisons, nil
}

func meanOf(sample []float64) (m Mean) {
	n := float64(len(sample))
	for _, x := range sample {
		m.Value += x / n
	}
	for _, x := range sample {
		m.Variance += (x - m.Value) * (x - m.Value) / (n - 1) / n
	}
	return m
}
