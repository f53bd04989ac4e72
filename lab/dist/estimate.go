package dist

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/posterior"
	"pushforward/lab/sample"
	"pushforward/lab/simulate"
	"pushforward/lab/wide"
)

// A Monte Carlo estimate has mostDraws, unless they are costly. Then it stops once it has
// fewestDraws and has spent estimateEffort. Where each draw is a large sample, it has fewestExperiments at the least.
const (
	mostDraws, fewestDraws = 1000000, 10000
	estimateEffort         = effort.Reserve * 2 / 5
	fewestExperiments      = 1024
	experimentsEffort      = effort.Reserve * 3 / 2
)

// provisionalEffort is what the draws of a provisional estimate may cost, once it has a block of them.
const provisionalEffort = 1e6

// chainsEffort is less, as a posterior is asked several questions in a row.
const chainsEffort = estimateEffort / 2

func isEnough(meter *effort.Meter, draws int, spent, wanted int64) bool {
	if meter.IsProvisional() {
		return draws >= fewestDraws || draws > 0 && spent >= provisionalEffort
	}
	return draws >= mostDraws || draws >= fewestDraws && spent >= wanted || draws >= fewestExperiments && spent >= experimentsEffort
}

// drawsFor returns the draws behind an estimate.
func drawsFor(X *Expr, seed uint64) ([]float64, error) {
	draws, err := drawsTogether(seed, X)
	if err != nil {
		return nil, err
	}
	return draws[0], nil
}

func drawsTogether(seed uint64, variables ...*Expr) ([][]float64, error) {
	guarded, draws, meter := make([]*Expr, len(variables)), make([][]float64, len(variables)), formula.MeterOf(variables...)
	for i, X := range variables {
		if err := exact.CheckWithinFloats(X); err != nil {
			return nil, err
		}
		guarded[i] = formula.Guarded(X)
	}
	reader, err := simulate.Stream(mostDraws, seed, guarded...)
	if err != nil {
		return nil, err
	}
	wanted := estimateEffort
	if slices.ContainsFunc(variables, func(X *Expr) bool { return model.MostUnknowns(X) > 0 }) {
		wanted = chainsEffort
	}
	for start := meter.Spent(); !isEnough(meter, len(draws[0]), meter.Spent()-start, wanted); {
		blocks, err := reader.Next()
		if err != nil {
			return nil, err
		}
		for i, block := range blocks {
			if draws[i] == nil { // the first block's work tells about how many there will be
				expected := min(mostDraws, 2*int64(len(block))*wanted/max(1, meter.Spent()-start))
				if meter.IsProvisional() {
					expected = 0
				}
				draws[i] = make([]float64, 0, max(fewestDraws, expected))
			}
			draws[i] = append(draws[i], block...)
		}
	}
	return draws, nil
}

func standardError(s sample.Summary) float64 { return s.SD() / math.Sqrt(float64(s.N)) }

// correlationFactor is how much the standard error of the mean of some values grows where X is drawn by Markov chains.
func correlationFactor(X *Expr, values []float64) float64 {
	if model.MostUnknowns(X) == 0 {
		return 1
	}
	return math.Sqrt(float64(len(values)) / posterior.EffectiveSize(values))
}

// estimated is an estimate about X that is never taken to be more exact than its float.
func estimated(X *Expr, value, standardError float64) *Expr {
	estimate := formula.Estimate(X.Meter(), value, max(standardError, 4*numeric.Epsilon*math.Abs(value), 1/numeric.Far))
	if model.MostUnknowns(X) > 0 {
		return formula.Remarked(estimate, chainsRemark)
	}
	return estimate
}

const chainsRemark = "From Markov chains that agree with each other. The standard error allows for their correlated draws."

func estimateProbability(X *Expr, draws []float64) (*Expr, error) {
	var hits sample.Summary
	hits.Add(draws)
	// A condition that never held, or always did, is still uncertain by about one draw.
	return estimated(X, hits.Mean(), max(standardError(hits)*correlationFactor(X, draws), 1/float64(hits.N))), nil
}

// Where a tail falls as x^-α, the draws' own spread understates the error of their mean for α under lightTail,
// and no standard error means much for α under heaviestTail.
const heaviestTail, lightTail = 1.5, 3

var errHeavyTails = errors.New("this cannot be worked out exactly, and its draws have tails so heavy that it may be infinite or undefined")

// estimateMean is the mean of the draws of X. Its standard error allows for the tail that they did not reach.
func estimateMean(X *Expr, draws []float64) (*Expr, error) {
	var all sample.Summary
	all.Add(draws)
	index, spread := tailIndex(draws), standardError(all)*correlationFactor(X, draws)
	if index < heaviestTail || !wide.Finite(spread) {
		return nil, errHeavyTails
	}
	if index < lightTail {
		// Beyond the largest of n draws, a Pareto tail adds α/(α - 1) times that draw over n.
		largest := max(all.Max-all.Mean(), all.Mean()-all.Min)
		spread = math.Hypot(spread, index/(index-1)*largest/float64(all.N))
	}
	tails, err := exact.TailsOf(X)
	if err != nil {
		return nil, err
	}
	unseen := tails.Contribution(all.Mean(), all.N)
	if unseen > opinionErrors*spread+tieWidth*math.Abs(all.Mean()) {
		return nil, errRareValues
	}
	if err := tails.CheckNoPole(); err != nil {
		return nil, err
	}
	if all.Min == all.Max || tails.HasNarrowPeak(all.N) {
		// About one draw's worth of probability may lie unseen, at any value that bounds allow.
		unseen += tails.Width(all.N) / float64(all.N)
		if !wide.Finite(unseen) {
			return nil, errRareValues
		}
	}
	return estimated(X, all.Mean(), math.Hypot(spread, unseen)), nil
}

var errRareValues = errors.New("this cannot be worked out exactly, and it turns on values too rare to draw, so it may be infinite or undefined")

// estimateVariance is the mean of the squared deviations.
func estimateVariance(X *Expr, draws []float64) (*Expr, error) {
	var all sample.Summary
	all.Add(draws)
	mean := all.Mean()
	for i, v := range draws {
		draws[i] = (v - mean) * (v - mean)
	}
	return estimateMean(formula.Square(formula.Sub(X, formula.Const(mean))), draws)
}

// tailIndex is Hill's estimate of α, from the largest distances to the median.
func tailIndex(draws []float64) float64 {
	const mostExtremes = 300
	pilot := min(len(draws), 1001)
	median := numeric.Select(slices.Clone(draws[:pilot]), pilot/2)
	extremes := min(mostExtremes, len(draws)/40)
	// Distances are gathered until there are twice as many as are wanted, and then the lesser half is dropped.
	largest, least := make([]float64, 0, 2*(extremes+1)), -1.0
	keepLargest := func() {
		least = numeric.Select(largest, len(largest)-extremes-1)
		largest = append(largest[:0], largest[len(largest)-extremes-1:]...)
	}
	for _, v := range draws {
		if distance := math.Abs(v - median); distance > least {
			if largest = append(largest, distance); len(largest) == cap(largest) {
				keepLargest()
			}
		}
	}
	keepLargest()
	threshold, logs := least, 0.0
	if threshold == 0 {
		return math.Inf(1)
	}
	for _, distance := range largest {
		logs += math.Log(distance / threshold)
	}
	return float64(extremes) / logs
}

var errFarQuantile = errors.New("this quantile cannot be worked out exactly, and is too far in the tail to estimate from draws")

// estimateQuantile takes its standard error from the draws that are one binomial deviation away in rank.
func estimateQuantile(X *Expr, draws []float64, share float64, above bool) (*Expr, error) {
	const fewestBeyond = 30
	expected := share * float64(len(draws))
	if expected < fewestBeyond {
		return nil, errFarQuantile
	}
	rank := int(expected)
	if above {
		rank = len(draws) - rank
	}
	var beyond []float64
	if model.MostUnknowns(X) > 0 {
		beyond = slices.Clone(draws)
	}
	nth := numeric.ByRank(draws)
	value := nth(rank)
	for i, v := range beyond {
		if beyond[i] = 0; v > value {
			beyond[i] = 1
		}
	}
	spread := int(math.Sqrt(expected*(1-share)) * correlationFactor(X, beyond))
	if 3*spread >= int(expected) {
		return nil, errFarQuantile
	}
	// Among point masses the next value may be a long step away, and is within reach if two deviations get there.
	far := max(nth(rank+3*spread)-value, value-nth(rank-3*spread)) / 3
	return estimated(X, value, max((nth(rank+spread)-nth(rank-spread))/2, far)), nil
}
