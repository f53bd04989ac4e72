package numeric

import (
	"math"
	"slices"
)

const (
	// busyCell is how often a cell is asked before it is taken to be in an integral or a figure, which will ask many more times.
	busyCell = 4
	// interpolantError is the most that a polynomial may be off, as a fraction of the least size of its values. It is above the
	// noise of a numerical result.
	interpolantError = 1e-10
	// deepestCell limits the halving about a kink, or where the values are too noisy for any polynomial.
	deepestCell = 12
)

// Interpolant returns a costly function f, which becomes quick wherever it is asked often and is smooth. Its polynomials are in a
// chart's coordinate, in which a power or a logarithm at an end is smooth too. The cells that it starts from are about scale
// wide at the origin, and double outward.
func Interpolant(f func(float64) float64, chart Chart, scale float64) func(float64) float64 {
	roots := map[float64]*cell{}
	inChart := func(z float64) float64 {
		x, _ := chart.At(z)
		return f(x)
	}
	return func(x float64) float64 {
		z := chart.Coordinate(x)
		k := math.Floor(math.Asinh(z / scale))
		if math.IsNaN(k - k) {
			return f(x)
		}
		if roots[k] == nil {
			roots[k] = &cell{Interval: Interval{Lo: scale * math.Sinh(k), Hi: scale * math.Sinh(k+1)}}
		}
		if value, known := roots[k].at(inChart, z, 0); known {
			return value
		}
		return f(x)
	}
}

// A cell is asked some times, and then has either a series or two halves.
type cell struct {
	Interval
	asked  int
	series *Series
	halves *[2]cell
}

func (c *cell) at(f func(float64) float64, x float64, depth int) (value float64, known bool) {
	middle, half := (c.Lo+c.Hi)/2, (c.Hi-c.Lo)/2
	if c.asked++; c.asked == busyCell && depth < deepestCell {
		var values [Points]float64
		for i, u := range &Nodes {
			values[i] = f(middle + half*u)
		}
		// Where the values change sign, the greatest is the only size that they have.
		lo, hi := slices.Min(values[:]), slices.Max(values[:])
		size := min(math.Abs(lo), math.Abs(hi))
		if lo < 0 && 0 < hi {
			size = hi - lo
		}
		if series := Fit(&values); series.Error() <= interpolantError*size {
			c.series = &series
		} else {
			c.halves = &[2]cell{{Interval: Interval{Lo: c.Lo, Hi: middle}}, {Interval: Interval{Lo: middle, Hi: c.Hi}}}
		}
	}
	switch {
	case c.series != nil:
		return c.series.At((x - middle) / half), true
	case c.halves == nil:
		return 0, false
	case x < middle:
		return c.halves[0].at(f, x, depth+1)
	}
	return c.halves[1].at(f, x, depth+1)
}
