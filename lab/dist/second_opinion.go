package dist

import (
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/sample"
	"pushforward/lab/simulate"
)

// An exact answer about several variables is held against a few thousand draws, which share no code with it.
// Each test leaves alone what draws cannot know: rare events and heavy tails.
const (
	opinionDraws = 4096
	// opinionEffort keeps the check from costing more than a small part of a question.
	opinionEffort = effort.Allowance / 40
	// surprise is the log odds against a count at which it contradicts. e^-25 is about 1e-11.
	surprise = 25
	// opinionErrors is that many standard errors, with room for the skew of a mean.
	opinionErrors = 10
	// tieWidth is the fraction of a value within which rounding may put a draw on either side of it.
	tieWidth = 1e-12
	// quantileWidth is the error that a quantile may have, which can put a whole atom on its other side.
	quantileWidth = 1e-6
)

func (q question) isContradicted(answer *Expr) bool {
	if q.contradicts == nil || q.about.Meter().InSearch() || !model.HasSeveralSources(q.about) {
		return false
	}
	value, known := answer.Constant()
	if !known || math.IsInf(value, 0) {
		return false
	}
	contradicted, _ := effort.Within(q.about.Meter(), opinionEffort, func() (bool, error) {
		samples, err := simulate.Sample(opinionDraws, 0, formula.Guarded(q.about))
		if err != nil {
			return false, err
		}
		draws, err := sample.First(opinionDraws, nil, samples...)
		return err == nil && q.contradicts(value, draws[0]), err
	})
	return contradicted && !exact.DrawsMayTie(q.about)
}

// exceeds reports whether too many draws pass a test for its probability to be p or less, by Chernoff's bound.
func exceeds(draws []float64, p float64, test func(float64) bool) bool {
	hits := 0
	for _, v := range draws {
		if test(v) {
			hits++
		}
	}
	n := float64(len(draws))
	seen := float64(hits) / n
	p = max(p, 1/(n*n)) // a draw or two may be on the wrong side of an edge by rounding
	divergence := seen * math.Log(seen/p)
	if seen < 1 {
		divergence += (1 - seen) * math.Log((1-seen)/(1-p))
	}
	return seen > p && n*divergence > surprise
}

func contradictsProbability(p float64, draws []float64) bool {
	return exceeds(draws, p, func(v float64) bool { return v != 0 }) || exceeds(draws, 1-p, func(v float64) bool { return v == 0 })
}

func contradictsQuantile(p, y float64, draws []float64) bool {
	// A quantile of 0 may be a difference, whose rounding is that of the other values.
	nth := numeric.ByRank(slices.Clone(draws))
	room := quantileWidth*math.Abs(y) + tieWidth*(nth(len(draws)*99/100)-nth(len(draws)/100))
	return exceeds(draws, p, func(v float64) bool { return v < y-room }) || exceeds(draws, 1-p, func(v float64) bool { return v > y+room })
}

// contradictsMean trusts the draws of a smooth formula alone, and only if its far tails add little.
func contradictsMean(X *Expr, mean float64, draws []float64) bool {
	var s sample.Summary
	s.Add(draws)
	gap := math.Abs(mean - s.Mean())
	if !(gap > opinionErrors*standardError(s)+tieWidth*math.Abs(mean)) {
		return false
	}
	tails, err := exact.TailsOf(X)
	if err != nil || !tails.IsSmooth(opinionDraws) || tailIndex(draws) < lightTail {
		return false
	}
	return tails.Contribution(s.Mean(), opinionDraws) < gap/opinionErrors
}

// contradictsVariance uses Chebyshev's inequality, which holds whatever the tails: two independent
// draws differ by more than t with a probability of at most twice the variance over t².
func contradictsVariance(variance float64, draws []float64) bool {
	gaps := make([]float64, len(draws)/2)
	for i := range gaps {
		gaps[i] = math.Abs(draws[2*i]-draws[2*i+1]) - tieWidth*math.Abs(draws[2*i])
	}
	slices.Sort(gaps)
	t := gaps[3*len(gaps)/4]
	return t > 0 && exceeds(gaps, min(1, 2*variance/t/t), func(gap float64) bool { return gap >= t })
}

// contradictsDensity looks for a density that is far below what the draws show around y, and below
// its own values right beside y. A true dip has neighbours that are as low.
func contradictsDensity(y, density float64, draws []float64, at func(y float64) float64) bool {
	const neighbours, step, dip = 64, 1e-4, 0.5
	numeric.Sort(draws)
	i, _ := slices.BinarySearch(draws, y)
	if i < neighbours || i+neighbours >= len(draws) {
		return false
	}
	width := draws[i+neighbours] - draws[i-neighbours]
	seen := 2 * neighbours / (float64(len(draws)) * width)
	return width > 0 && density < dip*seen && min(at(y-step*width), at(y+step*width)) > max(density/dip, dip*seen)
}
