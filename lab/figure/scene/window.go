package scene

import (
	"math"
	"slices"

	"pushforward/lab/figure"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// window returns the range that shows a distribution best. It holds nearly all
// the probability, unless tails so heavy would squeeze the rest into a line.
// An end of the support that lies close by is included.
func window(quantile func(p float64) float64, support figure.Range) figure.Range {
	r := figure.Range{Lo: quantile(tailProbability), Hi: quantile(1 - tailProbability)}
	if middle := (figure.Range{Lo: quantile(0.25), Hi: quantile(0.75)}); middle.Width() > 0 {
		fences := middle.Padded(fence)
		if r.Lo < fences.Lo {
			r.Lo = min(fences.Lo, quantile(maxTailProbability))
		}
		if r.Hi > fences.Hi {
			r.Hi = max(fences.Hi, quantile(1-maxTailProbability))
		}
	}
	return r.Snapped(support, supportSnap)
}

// WindowOf is the window of some draws or data.
func WindowOf(values []float64) figure.Range {
	if values = finite(values); len(values) == 0 {
		return figure.EmptyRange
	}
	nth, last := numeric.ByRank(values), len(values)-1
	r := window(func(p float64) float64 { return nth(int(math.Round(p * float64(last)))) }, figure.EmptyRange)
	return r.Snapped(figure.Range{Lo: nth(0), Hi: nth(last)}, drawsSnap)
}

func finite(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !wide.Finite(v) })
}

// SortedFinite returns the finite values in rising order, as a new list.
func SortedFinite(values []float64) []float64 {
	sorted := finite(values)
	numeric.Sort(sorted)
	return sorted
}

// OrderStatistic returns the quantile p of a sorted list, as the value of the nearest rank.
func OrderStatistic(sorted []float64, p float64) float64 {
	return sorted[int(math.Round(p*float64(len(sorted)-1)))]
}
