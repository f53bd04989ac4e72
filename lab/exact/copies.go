package exact

import (
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

// The sum of many copies has a smooth density, whatever jumps and poles one copy has. So it is found on a lattice, where
// a convolution is a plain sum of products. The lattice is refined until that changes nothing.
const (
	// fewestOnLattice is the number of copies from which the sum is smooth enough for a lattice of moderate size.
	fewestOnLattice = 5
	// maxLatticePoints leaves a power-law tail to the integrals.
	maxLatticePoints = 1 << 16
	// firstResolution and lastResolution are numbers of steps within the width of the sum's peak.
	firstResolution, lastResolution = 20, 640
	// maxCoarsening is how many times longer a step may be, for its width, in a partial sum. Only the whole need be resolved.
	maxCoarsening = 8
	// latticeAgreement is the relative change in the density at which halving the step has converged. The error falls by
	// a power of the step that is at least the number of copies less 1, so the finer lattice is well within the contract.
	latticeAgreement = contractError / 4
)

// sumOfCopies returns a formula of new sources for the sum of n independent copies of X.
func sumOfCopies(X *Expr, n int) (*Expr, error) {
	if n == 1 {
		return X, nil
	}
	if term, err := keepingSums(X); err == nil {
		if sum := model.ClosedSumOfCopies(term, n); sum != nil {
			return sum, nil
		}
	}
	if sum := sumOnLattice(X, n); sum != nil {
		return sum, nil
	}
	return sumByDoubling(X, n)
}

// sumByDoubling takes about 2·log₂ n convolutions.
func sumByDoubling(X *Expr, n int) (*Expr, error) {
	part, err := X, error(nil)
	if n > 2 {
		part, err = sumByDoubling(X, max(n/2, (n-1)*(n%2)))
	}
	if err == nil {
		part, err = inPrimitives(part)
	}
	if err == nil && len(model.WithPartners(part)) > 1 {
		part, err = collapsed(part)
	}
	if err != nil {
		return nil, err
	}
	other := part
	if n%2 == 1 {
		other = X
	}
	return add(part, model.Clone(other)[0]), nil
}

// sumOnLattice is nil for few copies, where X has point masses or very long tails, or where the lattices do not converge.
func sumOnLattice(X *Expr, n int) *Expr {
	if n < fewestOnLattice {
		return nil
	}
	// The work is capped, as integrals may succeed where this does not.
	sum, _ := effort.Within(X.Meter(), effort.Allowance/8, func() (*Expr, error) { return tabulatedSum(X, n), nil })
	return sum
}

func tabulatedSum(X *Expr, n int) *Expr {
	l, origin, err := lawFromOrigin(X)
	if err != nil || len(l.atoms) > 0 || !l.undefined.mass.IsZero() {
		return nil
	}
	m, err := l.asNode().measure()
	if err != nil {
		return nil
	}
	c := copies{measure: m, n: n, centre: m.table.ApproxQuantile(0.5, false)}
	lattice := c.converged()
	if lattice == nil {
		return nil
	}
	shift, x := float64(n)*c.centre, formula.NewVar(X.Meter(), "x")
	s := &unnormalized{x: x, lo: float64(n) * m.lo, hi: float64(n) * m.hi, tolerance: plane.Accuracy / 10, error: m.accuracy(), undefined: l.undefined}
	span := lattice.Span()
	for _, i := range numeric.Thinned(visiblePoints(lattice), 5) {
		s.hints = append(s.hints, shift+span.Lo+float64(i)*lattice.Step)
	}
	density := &formula.Custom{Name: "pdf", Accuracy: plane.Accuracy / 10, Plain: func(y float64) float64 { return max(0, lattice.Density(y-shift)) }}
	table, err := s.interpolate(formula.LogOfPositive(density.Of(x)), max(s.lo, shift+span.Lo), min(s.hi, shift+span.Hi), 1)
	if err != nil {
		return nil
	}
	s.latticeEnds = []float64{table.ApproxQuantile(tableLoss, false), table.ApproxQuantile(tableLoss, true)}
	s.adopt(table, []piece{{Interval: numeric.Interval{Lo: s.lo, Hi: s.hi}}})
	sum := model.New(X.Meter(), "sum("+X.String()+")", newComputed(X.Meter(), func() (*unnormalized, error) { return s, nil }))
	if _, err := measureOf(sum); err != nil {
		return nil
	}
	return add(times(float64(n), add(origin, formula.Const(m.origin))), sum)
}

// pastLattices is about what the tails that lattices lack would add to the mean size of the component's formula.
func (s component) pastLattices() (total wide.Float) {
	for _, leaf := range model.Sources(s.f) {
		m, _ := measureOf(leaf)
		for _, end := range m.latticeEnds {
			total = total.Add(s.weight.Times(tableLoss).Times(numeric.Largest(typicalValues(s.f.Substitute(leaf, formula.Const(end))))))
		}
	}
	return total
}

// visiblePoints lists those in the bulk, by index.
func visiblePoints(l *numeric.Lattice) (points []int) {
	least := nearFraction * numeric.Largest(l.Weights)
	for i, w := range l.Weights {
		if w > least {
			points = append(points, i)
		}
	}
	return points
}

// copies are n of a measure, each taken from its centre.
type copies struct {
	*measure
	n      int
	centre float64
}

func (c copies) converged() *numeric.Lattice {
	window, err := c.window(tableLoss / 4 / float64(c.n))
	if window = c.toNearEnds(window); !math.IsInf(c.hi-c.lo, 0) && err != nil {
		window, err = numeric.Interval{Lo: c.lo, Hi: c.hi}, nil // beside a pole, floats cannot tell so small a tail
	}
	width := 2 * (c.table.ApproxQuantile(0.25, true) - c.table.ApproxQuantile(0.25, false))
	var coarse *numeric.Lattice
	for resolution := 2.0 * firstResolution; err == nil && resolution <= lastResolution; resolution *= 2 {
		step := c.step(width, 1, resolution)
		if !((window.Hi-window.Lo)/step < maxLatticePoints) {
			break
		}
		one := numeric.NewLattice(numeric.Interval{Lo: window.Lo - c.centre, Hi: window.Hi - c.centre}, step)
		c.table.Quadrature(window, c.centre, step, one.Add)
		if coarse == nil {
			coarse = c.sum(one.Coarsened(2*step), c.n, resolution/2)
		}
		fine := c.sum(one, c.n, resolution)
		if agree(coarse, fine) {
			return fine
		}
		coarse = fine
	}
	return nil
}

// step is the longest for a sum of k copies whose peak has the given width.
func (c copies) step(width float64, k int, resolution float64) float64 {
	return width / resolution * min(maxCoarsening, math.Sqrt(float64(c.n)/float64(k)))
}

// sum doubles its way up to k copies.
func (c copies) sum(one *numeric.Lattice, k int, resolution float64) *numeric.Lattice {
	if k == 1 {
		return one
	}
	meter, levels := c.x.Meter(), 2*math.Log2(float64(c.n))
	lost := tableLoss / 2 / levels * float64(k) / float64(c.n)
	spend := func(products int) { meter.Spend(effort.Product * products) }
	sum := c.sum(one, k/2, resolution)
	sum = sum.Convolved(sum, lost, spend)
	if k%2 == 1 {
		sum = sum.Convolved(one.Coarsened(sum.Step), lost, spend)
	}
	if k < c.n && 2*sum.Step <= c.step(sum.Step/numeric.Largest(sum.Weights), k, resolution) {
		sum = sum.Coarsened(2 * sum.Step)
	}
	return sum
}

// agree compares two lattices at the finer one's points. Those must be closer, or nothing has been checked.
func agree(coarse, fine *numeric.Lattice) bool {
	start, floor := fine.Span().Lo, tableLoss*numeric.Largest(fine.Weights)*100
	for i, w := range fine.Weights {
		if !(math.Abs(coarse.Density(start+float64(i)*fine.Step)*fine.Step-w) <= latticeAgreement*w+floor) {
			return false
		}
	}
	return fine.Step < coarse.Step
}
