package calculus

import (
	"math"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

type cellState uint8

const (
	// uncut cells hold a formula with too many pieces to cut all at once.
	uncut cellState = iota
	bounded
	tightened
	sampled
	// extrapolated cells reach a pole or infinity, and have their mass from a fitted power law.
	extrapolated
)

// A cell is one subinterval of the adaptive integration, lo ≤ t ≤ hi in its coordinate map.
type cell struct {
	coords *coordinateMap
	lo, hi float64
	// edges tell whether lo and hi are ends of a piece, where there may be a jump or a pole.
	edges [2]bool
	state cellState
	// retries counts the ancestors that were split because their bound was far above a fit that looked good.
	retries int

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
	// steep is set where it did not, and the fit of the values has too few digits at the cell's low end.
	steep bool
	// settled cells are left as they are.
	settled bool

	parent   *cell
	children []*cell // in order of x
}

// logarithmic reports whether the cell's nodes are spaced in ln t, which suits a power law.
func (c *cell) logarithmic() bool { return c.lo > 0 && c.hi > logarithmicRatio*c.lo }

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
	if math.IsInf(c.hi, 0) && c.coords.noBounds {
		return wide.Inf
	}
	if c.bound.IsEmpty() || c.bound.Hi.Float() < -hugeLog {
		return wide.Zero
	}
	return c.bound.Hi.Exp().Mul(wide.Exp(c.coords.offset)).Times(min(c.hi, 2*numeric.Far) - c.lo)
}

// between is the mass from t = lo to hi, within a sampled cell.
func (c *cell) between(lo, hi float64) wide.Float {
	half := c.halfWidth(lo, hi)
	return c.unit.Times(max(c.series.Over(c.coordinate(lo)+half, half), 0))
}

// halfWidth is that of an interval of t, in the cell's own coordinate.
func (c *cell) halfWidth(lo, hi float64) float64 {
	if c.logarithmic() {
		return math.Log1p((hi-lo)/lo) / c.logWidth()
	}
	return (hi - lo) / (c.hi - c.lo)
}

// extent returns the cell's ends in x.
func (c *cell) extent() (lo, hi float64) {
	a, b := c.coords.origin+c.coords.direction*c.lo, c.coords.origin+c.coords.direction*c.hi
	return min(a, b), max(a, b)
}
