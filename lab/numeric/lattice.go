package numeric

import (
	"math"
	"slices"
	"sort"
)

// latticeOrder is the number of points over which a Lattice spreads a mass, and from which it interpolates.
const latticeOrder = 16

// A Lattice stands for a distribution by weights at the multiples of a step. Each mass is spread over its neighbours
// by the Lagrange basis, so the two give the same mean to any function that is smooth over a few steps.
type Lattice struct {
	Step float64
	// Weights start at first times the step. Beside a jump or a pole, some are negative.
	Weights []float64
	first   int
}

// NewLattice returns one with no mass, and with room for any within an interval.
func NewLattice(within Interval, step float64) *Lattice {
	first, last := int(math.Floor(within.Lo/step))-latticeOrder, int(math.Ceil(within.Hi/step))+latticeOrder
	return &Lattice{step, make([]float64, last-first+1), first}
}

// Span is the interval of its points.
func (l *Lattice) Span() Interval {
	return Interval{Lo: float64(l.first) * l.Step, Hi: float64(l.first+len(l.Weights)-1) * l.Step}
}

// lagrangeScales are the reciprocals of the denominators of the Lagrange basis on consecutive whole numbers.
var lagrangeScales = func() (scales [latticeOrder]float64) {
	for j := range scales {
		scales[j] = 1
		for k := range scales {
			if k != j {
				scales[j] /= float64(j - k)
			}
		}
	}
	return scales
}()

// basis gives the values at x of the Lagrange polynomials of the points around it, and returns the index of the first of those.
func (l *Lattice) basis(x float64, values *[latticeOrder]float64) int {
	start := math.Floor(x/l.Step) - (latticeOrder/2 - 1)
	u, before, after := x/l.Step-start, 1.0, 1.0
	for j := range values {
		values[j], before = lagrangeScales[j]*before, before*(u-float64(j))
	}
	for j := latticeOrder - 1; j >= 0; j-- {
		values[j], after = values[j]*after, after*(u-float64(j))
	}
	return int(start) - l.first
}

// Add puts a mass at x.
func (l *Lattice) Add(x, mass float64) {
	var basis [latticeOrder]float64
	weights := l.Weights[l.basis(x, &basis):][:latticeOrder]
	for j, b := range &basis {
		weights[j] += mass * b
	}
}

// Density interpolates that of a distribution that is itself smooth over a few steps.
func (l *Lattice) Density(x float64) (density float64) {
	var basis [latticeOrder]float64
	start := l.basis(x, &basis)
	for j, b := range &basis {
		if i := start + j; i >= 0 && i < len(l.Weights) {
			density += b * l.Weights[i]
		}
	}
	return density / l.Step
}

// Coarsened returns the same distribution on a lattice whose step is a whole multiple of this one's.
func (l *Lattice) Coarsened(step float64) *Lattice {
	if step == l.Step {
		return l
	}
	coarse := NewLattice(l.Span(), step)
	for i, w := range l.Weights {
		coarse.Add(float64(l.first+i)*l.Step, w)
	}
	return coarse
}

// Convolved returns the distribution of the sum of two with the same step, less at most the given mass. It sums the
// products directly, since an FFT would bury the tails under the rounding of the peak. spend is told of their number.
func (l *Lattice) Convolved(other *Lattice, lost float64, spend func(products int)) *Lattice {
	n := len(other.Weights)
	sum := &Lattice{l.Step, make([]float64, len(l.Weights)+n-1), l.first + other.first}
	fromLeft, fromRight := other.tailMasses()
	for i, w := range l.Weights {
		tail := lost / float64(4*len(l.Weights)) / math.Abs(w)
		from, to := sort.SearchFloat64s(fromLeft, tail), n-sort.SearchFloat64s(fromRight, tail)
		if l == other && from <= i && i < to {
			sum.Weights[2*i] += w * w
		}
		if l == other { // each pair is taken once
			from, w = max(from, i+1), 2*w
		}
		if from >= to {
			continue
		}
		spend(to - from)
		row := other.Weights[from:to]
		out := sum.Weights[i+from:][:len(row)]
		for j, v := range row {
			out[j] += w * v
		}
	}
	fromLeft, fromRight = sum.tailMasses()
	from, to := sort.SearchFloat64s(fromLeft, lost/4), len(sum.Weights)-sort.SearchFloat64s(fromRight, lost/4)
	sum.Weights, sum.first = sum.Weights[from:max(from, to)], sum.first+from
	return sum
}

// tailMasses are the running sums of the sizes of the weights, from each end.
func (l *Lattice) tailMasses() (fromLeft, fromRight []float64) {
	fromLeft, fromRight = slices.Clone(l.Weights), slices.Clone(l.Weights)
	slices.Reverse(fromRight)
	for _, sums := range [][]float64{fromLeft, fromRight} {
		total := 0.0
		for i, w := range sums {
			total += math.Abs(w)
			sums[i] = total
		}
	}
	return fromLeft, fromRight
}
