package algebra

import (
	"math"
	"slices"
)

// CriticalFactors returns expressions of which one changes sign wherever e is zero, infinite or at the edge of its domain.
func (d *Domain) CriticalFactors(e *Expr) (factors []*Expr) {
	add := func(more ...*Expr) {
		for _, f := range more {
			if !slices.ContainsFunc(factors, f.Is) {
				factors = append(factors, f)
			}
		}
	}
	for _, factor := range d.Factored(e).Factors() {
		base, _ := factor.AsPower()
		switch {
		case base.Role < Input:
		case base.Kind == Product:
			add(d.CriticalFactors(base)...)
		case base.IsCall("ln"):
			add(d.CriticalFactors(Sub(base.Args[0], One))...)
		case base.IsCall("abs"), base.IsCall("atan"), base.IsCall("asin"):
			add(d.CriticalFactors(base.Args[0])...)
		case base.IsCall("tan"):
			add(Sin(base.Args[0]))
		case base.Kind == Symbol || !base.isNonNegative():
			add(base)
		}
	}
	for _, part := range e.Parts(func(part *Expr) bool { return part.Role >= Input }) {
		switch base, exponent := part.AsPower(); {
		case part.IsCall("tan"):
			add(Cos(part.Args[0]))
		case part.IsCall("ln") && !part.Args[0].Is(e):
			add(d.CriticalFactors(part.Args[0])...)
		case part.Kind == Power && base.Role >= Input && (exponent.IsNegated() || !exponent.isInteger()):
			add(d.CriticalFactors(base)...)
		}
	}
	return factors
}

// Zeros returns, in rising order, where inside a range e is zero, infinite or at the edge of its domain.
func (d *Domain) Zeros(e *Expr, r Range) []*Expr {
	var zeros []*Expr
	for _, factor := range d.Within(r).CriticalFactors(e) {
		for _, zero := range d.zerosOfFactor(factor, r) {
			if zero = d.Simplify(zero); d.Compare(r.Lo, zero) < 0 && d.Compare(zero, r.Hi) < 0 {
				zeros = append(zeros, zero)
			}
		}
	}
	return d.Sorted(zeros)
}

// ErrManyZeros is the failure of an expression that changes sign too often.
const ErrManyZeros = Failure("it has too many branches to list")

// zerosOfFactor may also return some outside the range.
func (d *Domain) zerosOfFactor(e *Expr, r Range) (zeros []*Expr) {
	if !e.Has(r.X) {
		return nil
	}
	if p := polynomialOf(e, r.X); len(p) == 2 || len(p) == 3 {
		if len(p) == 3 && d.Compare(p.discriminant(), Zero) < 0 {
			return nil
		}
		return p.roots()
	}
	lo, hi := d.Value(r.Lo), d.Value(r.Hi)
	value := func(x float64) float64 { return d.Witness().With(r.X, x).Eval(e) }
	solve := func(x float64) *Expr { return d.Solve(e, r.X, Zero, d.Witness().With(r.X, x)) }
	for _, unit := range d.units(r.X) {
		places := signChanges(func(t float64) float64 { return value(unit * t) }, lo/unit, hi/unit)
		if len(places) > maxZeros {
			panic(ErrManyZeros)
		}
		for _, t := range places {
			zeros = append(zeros, solve(unit*t))
		}
		if !math.IsInf(hi-lo, 0) {
			break // the grid is the same in any unit
		}
	}
	// The nearest zero past each end gives the condition on the letters that keeps it out.
	if width := hi - lo; Add(e, r.Lo, r.Hi).hasLetters() && !math.IsInf(width, 0) {
		below, above := signChanges(value, lo-4*width, lo), signChanges(value, hi, hi+4*width)
		for _, x := range slices.Concat(below[max(len(below)-1, 0):], above[:min(len(above), 1)]) {
			if zero, err := Try(func() *Expr { return solve(x) }); err == nil {
				zeros = append(zeros, zero)
			}
		}
	}
	return zeros
}

func (e *Expr) hasLetters() bool {
	return slices.ContainsFunc(e.Symbols(), func(s *Expr) bool { return s.Role == Letter })
}

// signChanges finds where f changes sign between the points of a grid, by bisection. It stops after maxZeros and one more.
func signChanges(f func(float64) float64, lo, hi float64) (places []float64) {
	const points = 200
	last, lastSign := math.NaN(), 0
	for i := 0; i <= points && len(places) <= maxZeros; i++ {
		// The grid is even in the logit, so it is fine near each end.
		x := Place(lo, hi, 1/(1+math.Exp(-math.Sinh(6.6*(float64(i)/points-0.5003)))))
		sign := signOf(f(x))
		if sign == 0 {
			continue
		}
		if sign == -lastSign {
			a, b := last, x
			for range 80 {
				if middle := (a + b) / 2; signOf(f(middle)) == lastSign {
					a = middle
				} else {
					b = middle
				}
			}
			places = append(places, b)
		}
		last, lastSign = x, sign
	}
	return places
}

// A Cell is a range, or a range and then another whose ends depend on the first variable.
type Cell []Range

// Split cuts a cell into those in which e has no zero or pole: a cylindrical decomposition.
func (d *Domain) Split(cell Cell, e *Expr) []Cell {
	if len(cell) == 1 {
		return cell.cut(0, d.Zeros(e, cell[0]))
	}
	cells := []Cell{cell}
	for _, factor := range d.Within(cell...).CriticalFactors(e) {
		var finer []Cell
		for _, c := range cells {
			for _, strip := range c.cut(0, d.projectedZeros(c, factor)) {
				finer = append(finer, strip.cut(1, d.Within(strip[0]).Zeros(factor, strip[1]))...)
			}
		}
		cells = finer
	}
	return cells
}

// projectedZeros returns the values of the first variable at which a curve e = 0 enters the cell, leaves it or turns.
func (d *Domain) projectedZeros(cell Cell, e *Expr) []*Expr {
	inner := cell[1]
	var tests, zeros []*Expr
	for _, end := range []*Expr{inner.Lo, inner.Hi} {
		if test, err := Try(func() *Expr { return d.Within(cell[0]).Limit(e, inner, end) }); err == nil && !test.IsInfinite() {
			tests = append(tests, test)
		}
	}
	if p := polynomialOf(e, inner.X); p != nil {
		if tests = append(tests, p[len(p)-1]); len(p) == 3 {
			tests = append(tests, p.discriminant())
		}
	}
	for _, test := range tests {
		zeros = append(zeros, d.Zeros(test, cell[0])...)
	}
	return d.Sorted(zeros)
}

// cut divides range i at some places.
func (c Cell) cut(i int, places []*Expr) (cells []Cell) {
	lo := c[i].Lo
	for _, hi := range append(places, c[i].Hi) {
		part := slices.Clone(c)
		part[i].Lo, part[i].Hi, lo = lo, hi, hi
		cells = append(cells, part)
	}
	return cells
}

// A Part is a cell, with the forms that some expressions have in it.
type Part struct {
	Cell  Cell
	Forms []*Expr
}

// maxParts bounds the cases of one problem.
const maxParts = 32

// Smooth cuts a cell into parts in which the expressions have no abs, min, if, floor or the like. It drops those where the first is 0.
func (d *Domain) Smooth(cell Cell, forms ...*Expr) (parts []Part) {
	if forms[0].Is(Zero) {
		return nil
	}
	for _, e := range forms {
		s := firstSwitch(e)
		if s == nil {
			continue
		}
		test := s.f.test(s.Args)
		d.Assume(test)
		for _, c := range d.Split(cell, test) {
			smooth := s.f.resolve(s.Args, d.Within(c...).Witness())
			resolved := make([]*Expr, len(forms))
			for i, e := range forms {
				resolved[i] = e.Replace(s, smooth)
			}
			if parts = append(parts, d.Smooth(c, resolved...)...); len(parts) > maxParts {
				panic(ErrManyZeros)
			}
		}
		return parts
	}
	return []Part{{cell, forms}}
}
