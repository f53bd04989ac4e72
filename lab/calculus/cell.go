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
