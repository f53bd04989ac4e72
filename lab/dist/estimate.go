package dist

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/sample"
)

// A Monte Carlo estimate has mostDraws, unless they are costly. Then it stops once it has
// fewestDraws and has spent estimateEffort, which leaves enough for the two that a variance needs.
const (
	mostDraws, fewestDraws = 1000000, 10000
	estimateEffort         = effort.Reserve * 2 / 5
)

// drawsFor returns the draws behind an estimate. Their seed comes from the formula, so it is the same each time.
func drawsFor(X *Expr) (draws []float64, err error) {
	if err := checkWithinFloats(X); err != nil {
		return nil, err
	}
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(X.String()))
	s, leaves, err := drawSources(X)
	if err != nil {
		return nil, err
	}
	reader, err := sample.Read(drawnThrough([]*Expr{formula.Guarded(X)}, leaves, sample.New(s.Generator, mostDraws, seed.Sum64()))...)
	if err != nil {
		return nil, err
	}
	for start := effort.Spent(); len(draws) < fewestDraws || len(draws) < mostDraws && effort.Spent()-start < estimateEffort; {
		blocks, err := reader.Next()
		if err != nil {
			return nil, err
		}
		draws = append(draws, blocks[0]...)
	}
	return draws, nil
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

func standardError(s sample.Summary) float64 { return s.SD() / math.Sqrt(float64(s.N)) }

func estimateProbability(condition *Expr) (*Expr, error) {
	draws, err := drawsFor(condition)
	if err != nil {
		return nil, err
	}
	var hits sample.Summary
	hits.Add(draws)
	// A condition that never held, or always did, is still uncertain by about one draw.
	return formula.Estimate(hits.Mean(), max(standardError(hits), 1/float64(hits.N))), nil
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
	return formula.Estimate(all.Mean(), max(standardError(all), math.Abs(all.Mean())*1e-15, 1e-300)), nil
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
	draws, err := drawsFor(X)
	if err != nil {
		return nil, err
	}
	expected := share * float64(len(draws))
	if expected < 30 {
		return nil, errors.New("this quantile cannot be worked out exactly, and is too far in the tail to estimate from draws")
	}
	slices.Sort(draws)
	rank, spread := int(expected), int(math.Sqrt(expected*(1-share)))
	if above {
		rank = len(draws) - rank
	}
	return formula.Estimate(draws[rank], max((draws[rank+spread]-draws[rank-spread])/2, math.Abs(draws[rank])*1e-15, 1e-300)), nil
}
