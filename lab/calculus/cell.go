package calculus

import (
	"math"
	"slices"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A chart reads a log integrand at x = origin + direction·t, for t ≥ 0.
type chart struct {
	origin, direction float64
	// f takes t·flip, and lacks the offset.
	f            *Smooth
	flip, offset float64
	// floor is the least t that is told apart from the origin.
	floor float64
	// isView is set where f has been recentred at the origin.
	isView, blind bool
}

func (c *chart) at(t float64) float64 { return c.f.At(c.flip * t) }

func (c *chart) span(lo, hi float64) (float64, float64) {
	return min(c.flip*lo, c.flip*hi), max(c.flip*lo, c.flip*hi)
}

// horizon is the farthest t at which the integrand has digits. Its trend is taken from there.
func (c *chart) horizon() float64 {
	for _, doublings := range []int{1000, 500, 200, 100, 50, 30, 20, 14} {
		if t := math.Ldexp(1, doublings); c.hasDigits(t) {
			return t
		}
	}
	return numeric.Far
}

func (c *chart) hasDigits(t float64) bool {
	r := c.f.enclose(interval.Of(c.flip*t, c.flip*t))
	return r.Hi.Float() < -1e5 || r.Lo.Float() > 1e5 && r.Lo.IsFinite() || r.Width().Less(wide.Max(r.Lo.Abs(), wide.One).Times(1e-6)) && r.Lo.IsFinite()
}

type cellState uint8

const (
	// uncut cells hold a formula with too many pieces to cut all at once.
	uncut cellState = iota
	bounded
	tightened
	sampled
	// extrapolated cells reach a pole or infinity, and have their mass from the trend.
	extrapolated
)

// A cell is a stretch of a chart, with its share of the integral.
type cell struct {
	chart  *chart
	lo, hi float64
	// edges tell whether lo and hi are ends of a piece, where anything may happen.
	edges [2]bool
	state cellState
	// doubts counts the ancestors that looked smooth while their bounds said otherwise.
	doubts int

	bound interval.Range
	// mass is 0 until the cell is sampled; error is then the most that it can be.
	mass, error wide.Float
	// series is the integrand over unit, as a function of the cell's own coordinate.
	series *numeric.Series
	unit   wide.Float
	// top is the t of the highest sample, and height the log integrand there.
	top, height float64

	// decay is β of an extrapolated cell.
	decay float64
	// logs fits the log integrand, where that was asked for and went well.
	logs *numeric.Series
	// settled cells are left as they are.
	settled bool

	parent   *cell
	children []*cell // in order of x
}

// logarithmic cells are even in ln t, which suits a power law.
func (c *cell) logarithmic() bool { return c.lo > 0 && c.hi > 8*c.lo }

// place maps the cell's own coordinate, from -1 to 1, to t.
func (c *cell) place(u float64) float64 {
	if c.logarithmic() {
		return c.lo * math.Exp((u+1)/2*c.logWidth())
	}
	return c.lo + (u+1)/2*(c.hi-c.lo)
}

func (c *cell) coordinate(t float64) float64 {
	if c.logarithmic() {
		return 2*math.Log(t/c.lo)/c.logWidth() - 1
	}
	return 2*((t-c.lo)/(c.hi-c.lo)) - 1
}

func (c *cell) logWidth() float64 { return math.Log(c.hi / c.lo) }

// upper bounds the mass.
func (c *cell) upper() wide.Float {
	if math.IsInf(c.hi, 0) && c.chart.blind {
		return wide.Inf
	}
	if c.bound.IsEmpty() || c.bound.Hi.Float() < -1e300 {
		return wide.Zero
	}
	return c.bound.Hi.Exp().Mul(wide.Exp(c.chart.offset)).Times(min(c.hi, 2*numeric.Far) - c.lo)
}

// canSample reports whether a few dozen points would see all that happens in the cell.
func (c *cell) canSample() bool {
	return !c.bound.Is(interval.Rough) && !math.IsInf(c.hi, 0) && (c.lo == 0 || c.hi < 0x1p40*c.lo)
}

// sample fits the integrand, and estimates the error of that fit.
func (c *cell) sample(in *integrator) {
	var ts, xs, logs, values, shifts [numeric.Points]float64
	for j, u := range &numeric.Nodes {
		ts[j] = c.place(u)
	}
	// An end may be a pole or a jump, so it is read from just inside.
	inset := func(t float64) float64 {
		least := max((c.hi-c.lo)*0x1p-48, c.chart.floor*0x1p-18)
		if c.chart.blind {
			least *= 0x1p16 // what has no bounds is a search of its own, which needs more room
		}
		return min(max(least, 2*numeric.Epsilon*t), (c.hi-c.lo)/512)
	}
	ts[0], ts[len(ts)-1] = c.lo, c.hi
	if c.edges[0] || c.lo == 0 {
		ts[0] += min(inset(c.lo), (ts[1]-c.lo)/8)
	}
	if c.edges[1] {
		ts[len(ts)-1] -= inset(c.hi)
	}
	for j, t := range &ts {
		xs[j] = c.chart.flip * t
	}
	if !c.chart.blind {
		c.chart.f.block(logs[:], xs[:])
	}
	for j := 0; c.chart.blind && j < len(xs); j++ {
		if logs[j] = c.chart.f.At(xs[j]); in.effort.isSpent() {
			in.err = errTooCostly
			return
		}
	}
	best, width := 0, c.hi-c.lo
	for j, t := range &ts {
		shifts[j] = c.coordinate(t) - numeric.Nodes[j]
		if logs[j] > logs[best] || math.IsNaN(logs[best]) {
			best = j
		}
	}
	c.state, c.top, c.height = sampled, ts[best], logs[best]+c.chart.offset
	if c.logarithmic() {
		width = c.logWidth() * ts[best]
	}
	largest := 0.0
	for j, t := range &ts {
		if values[j] = math.Exp(logs[j] - logs[best]); c.logarithmic() {
			values[j] *= t / ts[best]
		}
		largest = max(largest, values[j])
	}
	if math.IsNaN(largest) {
		// All of the samples are zero, or one of them has no finite value.
		if math.IsInf(min(logs[len(logs)/3], logs[len(logs)*2/3]), 1) {
			c.mass = wide.Inf
		}
		if c.error = c.upper(); c.chart.blind && math.IsInf(logs[best], -1) {
			c.error = wide.Zero
		}
		return
	}
	series := numeric.FitShifted(&values, &shifts)
	c.series, c.unit = &series, wide.Exp(logs[best]).Mul(wide.Exp(c.chart.offset)).Times(width/2)
	c.mass, c.error = c.unit.Times(max(series.Over(0, 1), 0)), c.unit.Times(2*series.Error())
	if in.Interpolated {
		if fit := numeric.FitShifted(&logs, &shifts); fit.Error() < 1e-8 {
			c.logs = &fit
		}
	}
	switch fits := series.Error() < 1e-4*largest; {
	case c.chart.blind && !fits:
		c.error = wide.Max(c.error, c.unit.Mul(wide.Exp(headroom(&logs, best))).Times(min(1, 1e3*series.Error())))
	case c.chart.blind:
	case !fits:
		if in.cells > patientCells {
			c.bound.Hi = wide.Min(c.bound.Hi, wide.Of(highestLog(&logs, &shifts)))
		}
		c.error = wide.Max(c.error, c.upper())
	case c.bound.Hi.Float() > logs[best]+3 && c.doubts < 2:
		c.doubts++
		c.error = c.upper()
	}
}

// patientCells is how many cells are spent before samples may tighten a bound. Bounds stay loose
// over hundreds of scales where large terms cancel, as those of ln Γ(x + ½) - ln Γ(x) do.
const patientCells = 200

// highestLog bounds a logarithm that has no narrow feature, by how well a polynomial fits either it
// or its order of magnitude.
func highestLog(logs, shifts *[numeric.Points]float64) float64 {
	highest := func(values *[numeric.Points]float64) float64 {
		best := slices.Index(values[:], slices.Max(values[:]))
		fit, near := numeric.FitShifted(values, shifts), values[max(best-2, 0):min(max(best, 0)+3, len(values))]
		if top := 2*slices.Max(near) - slices.Min(near) + 1e3*fit.Error(); best >= 0 && !math.IsNaN(top) {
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

// headroom guesses how far a peak rises above its highest sample, from how steeply the neighbours fall.
func headroom(logs *[numeric.Points]float64, best int) float64 {
	if best == 0 || best == len(logs)-1 {
		return 0
	}
	return min(logs[best]-min(logs[best-1], logs[best+1]), 1e300) / 4
}

// isNoisy reports whether the fit is as close as rounding in the samples allows.
func (c *cell) isNoisy() bool {
	if c.series == nil || c.mass.Times(1e-3).Less(c.error) {
		return false
	}
	// A kink spoils one half of a cell, but noise spoils both as much as the whole.
	if p := c.parent; p != nil && p.parent != nil && p.isStalled() && p.parent.isStalled() {
		return true
	}
	noise := c.chart.f.noise(c.chart.flip*c.top).Float() + 4*numeric.Epsilon
	if c.chart.floor > 1/numeric.Far && c.lo > 0 {
		noise += numeric.Epsilon * math.Abs(c.chart.origin) / c.top
	}
	return c.error.Less(c.unit.Times(4 * noise))
}

func (c *cell) isStalled() bool {
	asRough := func(half *cell) bool {
		return half.series != nil && c.error.Less(half.error.Times(5)) && half.error.Less(c.error.Times(2))
	}
	return !c.logarithmic() && c.error.Less(c.mass.Times(1e-6)) && asRough(c.children[0]) && asRough(c.children[1])
}

// between is the mass from t = lo to hi, within a sampled cell.
func (c *cell) between(lo, hi float64) wide.Float {
	from, half := c.coordinate(lo), (hi-lo)/(c.hi-c.lo)
	if c.logarithmic() {
		half = math.Log1p((hi-lo)/lo) / c.logWidth()
	}
	return c.unit.Times(max(c.series.Over(from+half, half), 0))
}

// extent returns the cell's ends in x.
func (c *cell) extent() (lo, hi float64) {
	a, b := c.chart.origin+c.chart.direction*c.lo, c.chart.origin+c.chart.direction*c.hi
	return min(a, b), max(a, b)
}
