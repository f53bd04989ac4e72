package dist

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/sample"
)

// estimateDraws is the size of a Monte Carlo estimate.
const estimateDraws = 1000000

// drawsFor returns the draws behind an estimate. Their seed comes from the formula, so it is the same each time.
func drawsFor(X *Expr) ([]float64, error) {
	if err := checkWithinFloats(X); err != nil {
		return nil, err
	}
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(X.String()))
	draws, err := Sample(estimateDraws, seed.Sum64(), X)
	if err != nil {
		return nil, err
	}
	columns, err := sample.First(estimateDraws, nil, draws...)
	if err != nil {
		return nil, err
	}
	return columns[0], nil
}

// checkWithinFloats refuses a variable of which enough draws would underflow or overflow to bias an estimate.
func checkWithinFloats(X *Expr) error {
	for _, leaf := range Sources(X) {
		if s := sourceOf(leaf); s.family != nil && s.family.ladder == nil {
			m, err := s.measure()
			if err != nil {
				return err
			}
			edge := 1 / numeric.Far
			if m.origin == 0 && m.table.Ceiling(-edge, edge)+m.table.Ceiling(numeric.Far, m.hi)+m.table.Ceiling(m.lo, -numeric.Far) > 1e-5 {
				return fmt.Errorf("this cannot be worked out exactly, and too much of %s is beyond the floats to estimate it from draws", leaf.Name())
			}
		}
	}
	return nil
}

func estimateProbability(condition *Expr) (*Expr, error) {
	draws, err := drawsFor(condition)
	if err != nil {
		return nil, err
	}
	var hits sample.Summary
	hits.Add(draws)
	// A condition that never held, or always did, is still uncertain by about one draw.
	return formula.Estimate(hits.Mean(), max(hits.SD()/math.Sqrt(estimateDraws), 1.0/estimateDraws)), nil
}

func estimateMean(X *Expr) (*Expr, error) {
	draws, err := drawsFor(X)
	if err != nil {
		return nil, err
	}
	var all sample.Summary
	all.Add(draws)
	if !hasMean(draws) || math.IsInf(all.SD(), 0) || math.IsNaN(all.SD()) {
		return nil, errors.New("this cannot be worked out exactly, and its draws have tails so heavy that it may be infinite or undefined")
	}
	return formula.Estimate(all.Mean(), max(all.SD()/math.Sqrt(estimateDraws), math.Abs(all.Mean())*1e-15, 1e-300)), nil
}

// hasMean judges by Hill's estimate of the power of the tail, which must be well above 1. It sorts the draws.
func hasMean(draws []float64) bool {
	const extremes = 300
	for i, v := range draws {
		draws[i] = math.Abs(v)
	}
	slices.Sort(draws)
	threshold, logs := draws[len(draws)-extremes-1], 0.0
	for _, v := range draws[len(draws)-extremes:] {
		logs += math.Log(v / threshold)
	}
	return threshold == 0 || logs < extremes/1.4
}

// estimateQuantile takes its standard error from the draws that are one binomial deviation away in rank.
func estimateQuantile(X *Expr, share float64, above bool) (*Expr, error) {
	if share*estimateDraws < 30 {
		return nil, errors.New("this quantile cannot be worked out exactly, and is too far in the tail to estimate from draws")
	}
	draws, err := drawsFor(X)
	if err != nil {
		return nil, err
	}
	slices.Sort(draws)
	rank, spread := int(share*estimateDraws), int(math.Sqrt(estimateDraws*share*(1-share)))
	if above {
		rank = estimateDraws - rank
	}
	return formula.Estimate(draws[rank], max((draws[rank+spread]-draws[rank-spread])/2, math.Abs(draws[rank])*1e-15, 1e-300)), nil
}
