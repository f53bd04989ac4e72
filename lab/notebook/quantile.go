package notebook

import (
	"errors"
	"math"
	"slices"
	"sort"
	"sync"

	"pushforward/lab/dist"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/syntax"
)

// quantile is that of a random variable, or of a list or a sample.
func quantile(c *call, X, p argument) (Value, error) {
	if X.isIID() {
		return sampleQuantile(X, p.stored()), nil
	}
	if X = X.stored(); kindOf(X.value) != kindList || model.IsRandom(X.formula()) {
		return c.listSolver().Quantile(X.distribution(), p.formula())
	}
	p = p.stored()
	if _, isData := longList(p.formula()); isData && !X.isEstimate() {
		return manyQuantiles(X, p), nil
	}
	values := exactQuantiles(X, p)
	if kindOf(p.value) == kindNumber {
		return values[0], nil
	}
	return listOf(values), nil
}

// listSolver is for a call that gives a list of answers. If that is the whole statement, no formula
// can combine them, so they may come from the same experiments.
func (c *call) listSolver() dist.Solver {
	if c.site != nil || c.span != c.execution.span {
		return c.solver()
	}
	shared := sync.OnceValue(func() uint64 { return c.nextSeed(true) })
	return dist.Solver{Seed: func(ofExperiments bool) uint64 {
		if ofExperiments {
			return shared()
		}
		return c.seed()
	}}
}

// ranks places each level in a sorted list of n values, between two ranks where
// it is not whole. A quantile interpolates there, as R and NumPy do by default.
func ranks(levels argument, n int) (at []float64) {
	for _, p := range levels.numbers() {
		if !(0 <= p && p <= 1) {
			levels.fail("a quantile's probability must be between 0 and 1, not %s", formatFloat(p))
		}
		at = append(at, p*float64(n-1))
	}
	return at
}

func interpolate(low, high, weight *formula.Expr) *formula.Expr {
	return formula.Add(formula.Mul(formula.Sub(count(1), weight), low), formula.Mul(weight, high))
}

// exactQuantiles makes a formula for each level.
func exactQuantiles(list, levels argument) []*formula.Expr {
	nth, n := sortedItems(list), list.size()
	items, err := formula.Items(levels.formula())
	levels.check(err)
	for i, rank := range ranks(levels, n) {
		if below := int(rank); rank == float64(below) {
			items[i] = nth(below)
		} else {
			items[i] = interpolate(nth(below), nth(below+1), formula.Sub(formula.Mul(items[i], count(n-1)), count(below)))
		}
	}
	return items
}

// manyQuantiles makes one formula of columns, for levels that are data.
func manyQuantiles(list, levels argument) *formula.Expr {
	n := length(list.filledList())
	sorted := slices.Clone(list.numbers())
	numeric.Sort(sorted)
	var lows, highs, weights []float64
	for _, rank := range ranks(levels, n) {
		below, above := math.Floor(rank), math.Ceil(rank)
		lows, highs, weights = append(lows, sorted[int(below)]), append(highs, sorted[int(above)]), append(weights, rank-below)
	}
	low, high := formula.List(lows), formula.List(highs)
	return formula.If(formula.Equal(low, high), low, interpolate(low, high, formula.List(weights)))
}

// sortedItems returns a list's items by rank. An estimate among them stays one.
func sortedItems(a argument) func(rank int) *formula.Expr {
	list, values := a.filledList(), slices.Clone(a.numbers())
	if _, isData := longList(list); isData {
		nth := numeric.ByRank(values)
		return func(rank int) *formula.Expr { return formula.Const(nth(rank)) }
	}
	items, err := formula.Items(list)
	a.check(err)
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(i, j int) bool { return values[order[i]] < values[order[j]] })
	return func(rank int) *formula.Expr { return items[order[rank]] }
}

// hpd is that of a random variable, or the shortest interval of a list or a sample.
func hpd(c *call) (Value, error) {
	X, p := c.arg("X"), c.arg("p")
	if !X.isData() {
		ends, err := dist.HPD(X.variable(), p.scalar())
		if errors.Is(err, dist.ErrEstimateOnly) && c.isWritten() {
			ofDraws := syntax.Replace(c.span, "hpd(sample("+X.source+", 1e5), "+p.source+")")
			c.failWith(c.span, []syntax.Repair{ofDraws}, "%v; hpd takes a sample of it", err)
		}
		return ends, err
	}
	if !(0 < p.number() && p.number() <= 1) {
		p.fail("hpd needs a probability above 0 and at most 1")
	}
	X = X.stored()
	X.filledList()
	sorted := slices.Clone(X.numbers())
	numeric.Sort(sorted)
	const rounding = 1e-12 // so that 0.07 of 100 values is 7 of them
	gaps := int(math.Ceil(p.number()*float64(len(sorted))*(1-rounding))) - 1
	first := numeric.ShortestSpan(sorted, gaps)
	if X.isEstimate() {
		nth := sortedItems(X)
		return listOf([]*formula.Expr{nth(first), nth(first + gaps)}), nil
	}
	return formula.List([]float64{sorted[first], sorted[first+gaps]}), nil
}
