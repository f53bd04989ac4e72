package algebra

import (
	"cmp"
	"math"
	"slices"
)

// A Domain is a region in which symbols vary, known by sample points. The letters have one value, the
// same at each point, and each sign of theirs that is relied on is kept as a condition.
type Domain struct {
	// points go from the middle of the region to its edges. The first few of them are moderate.
	points   []*Point
	moderate int
	shared   *shared

	signs map[uint64]int
	forms [formCount]map[uint64]*Expr
}

// shared is common to a domain and those within it.
type shared struct {
	letters    *Domain
	conditions []*Expr
	steps      int
	// units has the typical size of each variable for which that is not about 1, by name.
	units map[string]float64
}

// NewDomain returns the domain of some letters, about a point.
func NewDomain(letters *Point) *Domain {
	d := &Domain{points: []*Point{letters}, moderate: 1, shared: &shared{units: map[string]float64{}}}
	d.shared.letters = d
	return d
}

// step counts some work.
func (d *Domain) step() {
	if d.shared.steps++; d.shared.steps > maxSteps {
		Fail("the algebra takes too long")
	}
}

// Witness returns a point well inside the domain.
func (d *Domain) Witness() *Point { return d.points[0] }

// Samples returns a few points well inside the domain.
func (d *Domain) Samples() []*Point { return d.points[:d.moderate] }

// Value returns that of e at the witness.
func (d *Domain) Value(e *Expr) float64 { return d.points[0].Eval(e) }

// Conditions returns the expressions of letters that have been taken to be positive.
func (d *Domain) Conditions() []*Expr { return d.shared.conditions }

// Forget drops all but the first n conditions, as the work that needed them was abandoned.
func (d *Domain) Forget(n int) {
	if n < len(d.shared.conditions) {
		d.shared.conditions, d.shared.letters.forms = d.shared.conditions[:n], [formCount]map[uint64]*Expr{}
	}
}

// Assume keeps the condition that e has the sign that it has at the witness.
func (d *Domain) Assume(e *Expr) {
	if e.Role != Letter {
		return
	}
	for _, factor := range d.shared.letters.Factored(e).Factors() {
		base, exponent := factor.AsPower()
		if base.Role != Letter || base.isNonNegative() || exponent.isEven() {
			continue
		}
		if d.Value(base) < 0 {
			base = Neg(base)
		}
		if !slices.ContainsFunc(d.shared.conditions, base.Is) {
			d.shared.conditions = append(d.shared.conditions, base)
		}
	}
}

// sampleFractions place the samples in a range. They avoid round numbers, at which unlike expressions agree.
var sampleFractions = []float64{0.5731, 0.2317, 0.8243, 0.0411, 0.9673, 1.3e-4, 1 - 1.7e-4}

const moderateFractions = 3

// Place returns the number that is a fraction of the way through a range, which may be infinite.
func Place(lo, hi, fraction float64) float64 {
	odds := fraction / (1 - fraction)
	switch {
	case math.IsInf(lo, 0) && math.IsInf(hi, 0):
		return odds*math.Sqrt(odds) - 1/(odds*math.Sqrt(odds))
	case math.IsInf(hi, 0):
		return lo + max(1, math.Abs(lo))*odds*math.Sqrt(odds)
	case math.IsInf(lo, 0):
		return hi - max(1, math.Abs(hi))/(odds*math.Sqrt(odds))
	}
	return lo + fraction*(hi-lo)
}

// SetUnit gives a variable's typical size. Far from it, an exponential of the variable would overflow, and samples would show nothing.
func (d *Domain) SetUnit(x *Expr, unit float64) { d.shared.units[x.Name] = unit }

// units returns the variable's own unit, and then 1 if that is another, as a formula's constants may be of either size.
func (d *Domain) units(x *Expr) []float64 {
	return slices.Compact([]float64{cmp.Or(d.shared.units[x.Name], 1), 1})
}

// Place is the function of that name, in a variable's own unit.
func (d *Domain) Place(x *Expr, lo, hi, fraction float64) float64 {
	return placeIn(d.units(x)[0], lo, hi, fraction)
}

func placeIn(unit, lo, hi, fraction float64) float64 { return unit * Place(lo/unit, hi/unit, fraction) }

// A Range is an open interval of a variable. Its ends may depend on other variables.
type Range struct{ X, Lo, Hi *Expr }

// Within returns the domain with more variables, each in a range.
func (d *Domain) Within(ranges ...Range) *Domain {
	for _, r := range ranges {
		var moderate, extreme []*Point
		for i, p := range d.points {
			lo, hi := p.Eval(r.Lo), p.Eval(r.Hi)
			for k, fraction := range sampleFractions {
				if len(d.points) > 1 {
					fraction = math.Pow(fraction, 0.83) // off the diagonal
				}
				for u, unit := range d.units(r.X) {
					if q := p.With(r.X, placeIn(unit, lo, hi, fraction)); i < d.moderate && k < moderateFractions && u == 0 {
						moderate = append(moderate, q)
					} else if u == 0 || k >= moderateFractions && math.IsInf(hi-lo, 0) {
						extreme = append(extreme, q)
					}
				}
			}
		}
		d = &Domain{points: append(moderate, extreme...), moderate: len(moderate), shared: d.shared}
	}
	return d
}

// Image returns the domain with more variables, each equal to an expression of the others.
func (d *Domain) Image(variables, values []*Expr) *Domain {
	image := &Domain{moderate: d.moderate, shared: d.shared}
	for _, p := range d.points {
		q := p
		for i, y := range variables {
			q = q.With(y, p.Eval(values[i]))
		}
		image.points = append(image.points, q)
	}
	return image
}

// Union returns the domain that holds both.
func (d *Domain) Union(other *Domain) *Domain {
	points := slices.Concat(d.Samples(), other.Samples(), d.points[d.moderate:], other.points[other.moderate:])
	return &Domain{points: points, moderate: d.moderate + other.moderate, shared: d.shared}
}

// Sign returns 1 or -1 if e has that sign throughout, and otherwise 0.
func (d *Domain) Sign(e *Expr) int {
	sign := d.observedSign(e)
	if sign != 0 {
		for _, factor := range e.Factors() {
			d.Assume(factor)
		}
	}
	return sign
}

// observedSign is Sign for a choice that is right either way, and so needs no condition.
func (d *Domain) observedSign(e *Expr) int {
	sign, known := d.signs[e.hash]
	if known {
		return sign
	}
	for i, p := range d.points {
		value := p.Eval(e)
		s := signOf(value)
		if s != 0 && i >= d.moderate && e.Kind == Sum && (math.IsInf(value, 0) || cancels(p, e)) {
			continue
		}
		if s*sign < 0 {
			sign = 0
			break
		}
		if s != 0 { // 0 is an underflow, or no value
			sign = s
		}
	}
	if d.signs == nil {
		d.signs = map[uint64]int{}
	}
	d.signs[e.hash] = sign
	return sign
}

// cancels reports whether a sum is no larger than its rounding error.
func cancels(p *Point, sum *Expr) bool {
	size := 0.0
	for _, term := range sum.Terms() {
		size += math.Abs(p.Eval(term))
	}
	return math.Abs(p.Eval(sum)) <= sameTolerance*size && !math.IsInf(size, 0)
}

// Cancellation returns the most that the terms of any sum in e exceed that sum, in size.
func (p *Point) Cancellation(e *Expr) (worst float64) {
	for _, sum := range e.Parts(func(e *Expr) bool { return e.Kind == Sum }) {
		for _, term := range sum.Args {
			worst = max(worst, math.Abs(p.Eval(term)/p.Eval(sum)))
		}
	}
	return worst
}

// Vanishes reports whether e is zero throughout.
func (d *Domain) Vanishes(e *Expr) bool {
	if e.Kind == Product {
		return slices.ContainsFunc(e.Args, d.Vanishes)
	}
	if base, exponent := e.AsPower(); e.Kind == Power {
		return !exponent.IsNegated() && d.Vanishes(base)
	}
	return !slices.ContainsFunc(d.Samples(), func(p *Point) bool { return !cancels(p, e) })
}

// Same reports whether two expressions are equal throughout. It compares their ratio with 1, in which exponentials cannot underflow.
func (d *Domain) Same(a, b *Expr) bool {
	if a.Is(b) || a.Is(Zero) || b.Is(Zero) || a.IsInfinite() || b.IsInfinite() {
		return a.Is(b) || !a.IsInfinite() && !b.IsInfinite() && d.Vanishes(Sub(a, b))
	}
	ratio := Div(a, b)
	return !slices.ContainsFunc(d.Samples(), func(p *Point) bool { return !(math.Abs(p.Eval(ratio)-1) <= sameTolerance) })
}

// Compare orders two expressions as they stand at the witness, and keeps the condition for that.
func (d *Domain) Compare(a, b *Expr) int {
	if a.IsInfinite() || b.IsInfinite() {
		return truth(d.Value(a) > d.Value(b)) - truth(d.Value(a) < d.Value(b))
	}
	gap := Sub(a, b)
	if gap.Kind != Number && d.Vanishes(gap) {
		return 0
	}
	d.Assume(gap)
	return signOf(d.Value(gap))
}

// Sorted returns the distinct values of some expressions in rising order.
func (d *Domain) Sorted(values []*Expr) []*Expr {
	values = slices.Clone(values)
	slices.SortStableFunc(values, func(a, b *Expr) int { return Length(a) - Length(b) })
	slices.SortStableFunc(values, d.Compare)
	return slices.CompactFunc(values, func(a, b *Expr) bool { return d.Compare(a, b) == 0 })
}
