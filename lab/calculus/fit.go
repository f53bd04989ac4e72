package calculus

import (
	"math"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/interval"
	"pushforward/lab/kernel"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// canSample reports whether the cell is finite and has no feature that its Chebyshev nodes could miss.
func (c *cell) canSample() bool {
	return !c.bound.Is(interval.NarrowFeature) && !math.IsInf(c.hi, 0) && (c.lo == 0 || c.hi < maxSampledRatio*c.lo)
}

// nodes returns the t of each sample, and how far that is from its Chebyshev point in the cell's own coordinate.
// An end may be a pole or a jump, so it is read from just inside.
func (c *cell) nodes() (ts, shifts [numeric.Points]float64) {
	if c.logarithmic() {
		half := c.logWidth() / 2
		for j, u := range &numeric.Nodes {
			ts[j] = (u + 1) * half
		}
		kernel.Exp(ts[:], ts[:])
		kernel.Scale(ts[:], ts[:], c.lo)
	} else {
		// Far from 0, rounding moves the nodes of a short cell.
		for j, u := range &numeric.Nodes {
			ts[j] = c.lo + (u+1)/2*(c.hi-c.lo)
			shifts[j] = 2*((ts[j]-c.lo)/(c.hi-c.lo)) - 1 - u
		}
	}
	inset := func(t float64) float64 {
		least := max((c.hi-c.lo)*endInset, c.coords.resolution*resolutionInset)
		if c.coords.noBounds {
			least *= noBoundsInsetFactor
		}
		return min(max(least, 2*numeric.Epsilon*t), (c.hi-c.lo)*maxEndInset)
	}
	ts[0], ts[len(ts)-1] = c.lo, c.hi
	if c.edges[0] || c.lo == 0 {
		ts[0] += min(inset(c.lo), (ts[1]-c.lo)/8)
	}
	if c.edges[1] {
		ts[len(ts)-1] -= inset(c.hi)
	}
	shifts[0], shifts[len(ts)-1] = c.coordinate(ts[0])+1, c.coordinate(ts[len(ts)-1])-1
	return ts, shifts
}

// sample interpolates the integrand at Chebyshev nodes and integrates that by Clenshaw–Curtis quadrature. The last
// coefficients estimate the error.
func (c *cell) sample(in *integrator) {
	in.meter().Spend(effort.Fit)
	var values [numeric.Points]float64
	ts, shifts := c.nodes()
	logs := c.coords.atEach(&ts)
	best, width := 0, c.hi-c.lo
	for j, log := range &logs {
		if log > logs[best] || math.IsNaN(logs[best]) {
			best = j
		}
	}
	c.state, c.top, c.height = sampled, ts[best], logs[best]+c.coords.offset
	for j, log := range &logs {
		values[j] = log - logs[best]
	}
	kernel.Exp(values[:], values[:])
	if c.logarithmic() {
		width = c.logWidth() * ts[best]
		for j, t := range &ts {
			values[j] *= t / ts[best]
		}
	}
	largest := numeric.Largest(values[:])
	if math.IsNaN(largest) {
		// All of the samples are zero, or one of them has no finite value.
		if math.IsInf(min(logs[len(logs)/3], logs[len(logs)*2/3]), 1) {
			c.mass = wide.Inf
		}
		c.error = c.upper()
		if c.coords.noBounds && math.IsInf(logs[best], -1) {
			c.error = wide.Zero
		}
		return
	}
	series := numeric.FitShifted(&values, &shifts)
	c.series, c.unit = &series, wide.Exp(logs[best]).Mul(wide.Exp(c.coords.offset)).Times(width/2)
	c.mass, c.error = c.unit.Times(max(series.Total(), 0)), c.unit.Times(2*series.Error())
	if in.Interpolated {
		if fit := numeric.FitShifted(&logs, &shifts); fit.Error() < logFitTolerance {
			c.logs = &fit
		}
		c.steep = c.logs == nil && series.Error() > steepFit*slices.Min(values[1:len(values)-1])
	}
	switch fits := series.Error() < convergedFit*largest; {
	case c.coords.noBounds && !fits:
		c.error = wide.Max(c.error, c.unit.Mul(wide.Exp(peakExcess(&logs, best))).Times(min(1, fitErrorFactor*series.Error())))
	case c.coords.noBounds:
	case !fits:
		if in.cells > strictBoundCells {
			c.bound.Hi = wide.Min(c.bound.Hi, wide.Of(highestLog(&logs, &shifts)))
		}
		c.error = wide.Max(c.error, c.upper())
	case c.bound.Hi.Float() > logs[best]+looseBound && c.retries < maxRetries:
		c.retries++
		c.error = c.upper()
	}
}

// strictBoundCells is how many cells are spent before samples may tighten a bound. Bounds stay loose over hundreds of
// scales where large terms cancel, as those of ln Γ(x + ½) - ln Γ(x) do.
const strictBoundCells = 200

// highestLog bounds a logarithm that has no narrow feature, by how well a polynomial fits either it
// or its order of magnitude.
func highestLog(logs, shifts *[numeric.Points]float64) float64 {
	highest := func(values *[numeric.Points]float64) float64 {
		best := slices.Index(values[:], slices.Max(values[:]))
		fit, near := numeric.FitShifted(values, shifts), values[max(best-2, 0):min(max(best, 0)+3, len(values))]
		if top := 2*slices.Max(near) - slices.Min(near) + fitErrorFactor*fit.Error(); best >= 0 && !math.IsNaN(top) {
			return top
		}
		return math.Inf(1)
	}
	var orders [numeric.Points]float64
	for j, log := range logs {
		orders[j] = -math.Log(-log)
	}
	if order := highest(&orders); !math.IsInf(order, 1) {
		return min(highest(logs), -math.Exp(-order))
	}
	return highest(logs)
}

// peakExcess estimates how far a peak rises above its highest sample, from how steeply the neighbours fall.
func peakExcess(logs *[numeric.Points]float64, best int) float64 {
	if best == 0 || best == len(logs)-1 {
		return 0
	}
	return min(logs[best]-min(logs[best-1], logs[best+1]), hugeLog) / 4
}

// isNoisy reports whether the fit is as close as rounding in the samples allows.
func (c *cell) isNoisy() bool {
	if c.series == nil || c.mass.Times(maxNoisyError).Less(c.error) {
		return false
	}
	// A kink spoils one half of a cell, but noise spoils both as much as the whole.
	if p := c.parent; p != nil && p.parent != nil && p.isStalled() && p.parent.isStalled() {
		return true
	}
	noise := c.coords.f.noise(c.coords.flip*c.top).Float() + 4*numeric.Epsilon
	if c.coords.resolution > 1/numeric.Far && c.lo > 0 {
		noise += numeric.Epsilon * math.Abs(c.coords.origin) / c.top
	}
	return c.error.Less(c.unit.Times(4 * noise))
}

// isStalled reports whether halving an accurate cell left both halves with about its error.
func (c *cell) isStalled() bool {
	asRough := func(half *cell) bool {
		return half.series != nil && c.error.Less(half.error.Times(5)) && half.error.Less(c.error.Times(2))
	}
	return !c.logarithmic() && c.error.Less(c.mass.Times(maxStalledError)) && asRough(c.children[0]) && asRough(c.children[1])
}
