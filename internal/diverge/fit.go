package diverge

import (
	"math"
	"slices"
)

// lineFit is the line After = Intercept + Slope * ln(1/|Amount|).
type lineFit struct {
	Slope, Intercept float64
	Margin           float64 // half the width of the slope's 95% confidence interval
	Games            int     // how many went into it
}

// fitOf fits the trials that showed, by least squares, or reports that they are too few.
//
// The trials of one game share its history, and so are not independent. Given
// several games it therefore fits each by itself, and takes the interval from
// the spread of their slopes. Given one it has only the residuals to go by.
func fitOf(games [][]Trial) (_ lineFit, ok bool) {
	const fewest = 3
	var fits []lineFit
	for _, trials := range games {
		if shown := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return t.Shown == nil }); len(shown) >= fewest {
			fits = append(fits, regress(shown))
		}
	}
	switch len(fits) {
	case 0:
		return lineFit{}, false
	case 1:
		return fits[0], true
	}
	n := len(fits)
	all := lineFit{Games: n, Slope: mean(fits, func(f lineFit) float64 { return f.Slope }), Intercept: mean(fits, func(f lineFit) float64 { return f.Intercept })}
	variance := mean(fits, func(f lineFit) float64 { return square(f.Slope - all.Slope) })
	all.Margin = student(n-1) * math.Sqrt(variance/float64(n-1))
	return all, true
}

func regress(trials []Trial) lineFit {
	x, y := mean(trials, Trial.depth), mean(trials, Trial.time)
	spread := mean(trials, func(t Trial) float64 { return square(t.depth() - x) })
	f := lineFit{Games: 1, Slope: mean(trials, func(t Trial) float64 { return (t.depth() - x) * (t.time() - y) }) / spread}
	f.Intercept = y - f.Slope*x
	residual := mean(trials, func(t Trial) float64 { return square(t.time() - f.at(t.depth())) })
	freedom := len(trials) - 2
	f.Margin = student(freedom) * math.Sqrt(residual/spread/float64(freedom))
	return f
}

func (f lineFit) at(depth float64) float64 { return f.Intercept + f.Slope*depth }

// depth is ln(1/δ).
func (t Trial) depth() float64 { return -math.Log(math.Abs(t.Amount)) }

func (t Trial) time() float64 { return float64(t.After) }

func square(x float64) float64 { return x * x }

func mean[T any](things []T, value func(T) float64) (sum float64) {
	for _, thing := range things {
		sum += value(thing)
	}
	return sum / float64(len(things))
}

// student gives the t within which Student's distribution has 95% of its weight.
// With t = sqrt(freedom) * tan(a), the density of a is proportional to cos(a)^(freedom-1).
func student(freedom int) float64 {
	const strips = 2000
	const width = math.Pi / 2 / strips
	weight := func(i int) float64 { return math.Pow(math.Cos((float64(i)+0.5)*width), float64(freedom-1)) }
	left := 0.0
	for i := range strips {
		left += 0.95 * weight(i)
	}
	i := 0
	for ; left > weight(i); i++ {
		left -= weight(i)
	}
	return math.Sqrt(float64(freedom)) * math.Tan((float64(i)+left/weight(i))*width)
}
