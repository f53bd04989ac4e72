// Package calculus cuts a formula of one variable into smooth and monotone
// pieces, and finds its integrals and maxima. It searches by interval bounds
// rather than on a grid, so a narrow feature is not missed at any scale.
package calculus

import (
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A Scope is a variable and some parameters. Formulas are analysed and compiled
// once in it, and can then be used again for other values of the parameters.
type Scope struct {
	// Hints are places to sample, for a formula that has no interval bounds.
	Hints []float64

	// variables has the variable first, and point their current values.
	variables []*formula.Expr
	point     []float64
	box       []interval.Range
	columns   [][]float64
	smooth    map[uint64]*Smooth
	// nodes and values are the room in which a cell is sampled.
	nodes, values [numeric.Points]float64
	// transient is set where formulas serve only one slice of a double integral, so stable rewrites would not repay
	// their cost.
	transient bool
	// proof is set where signs are to be proved, and sampled only as a last resort.
	proof *proof
}

// NewScope returns the scope of the variable x.
func NewScope(x *formula.Expr, parameters ...*formula.Expr) *Scope {
	n := 1 + len(parameters)
	s := &Scope{
		variables: append([]*formula.Expr{x}, parameters...), smooth: map[uint64]*Smooth{},
		point: make([]float64, n), box: make([]interval.Range, n), columns: make([][]float64, n),
	}
	for i := range s.columns {
		s.columns[i] = s.point[i : i+1]
	}
	return s
}

func (s *Scope) meter() *effort.Meter { return s.variables[0].Meter() }

// Set gives the parameters their values.
func (s *Scope) Set(values ...float64) {
	for i, v := range values {
		s.point[i+1], s.box[i+1] = v, interval.Of(v, v)
	}
}

// X returns the variable.
func (s *Scope) X() *formula.Expr { return s.variables[0] }

// fixed puts the parameters' current values into e.
func (s *Scope) fixed(e *formula.Expr) *formula.Expr {
	values := make([]*formula.Expr, len(s.point)-1)
	for i := range values {
		values[i] = formula.Const(s.point[i+1])
	}
	return e.SubstituteAll(s.variables[1:], values)
}

// Smooth is a formula that is used only where it has no jumps, kinks or poles.
type Smooth struct {
	Formula    *formula.Expr
	scope      *Scope
	program    *formula.Program
	slope      *Smooth
	product    *product
	simplified *Smooth
	// mayCancel is set for a slope with parameters. Factoring multiplies (1 + z)² out, and near z = -1 rounding then sets its sign.
	mayCancel bool
}

// Smooth prepares e, as it stands, for evaluation.
func (s *Scope) Smooth(e *formula.Expr) *Smooth {
	f := s.smooth[e.Key()]
	if f == nil {
		f = &Smooth{Formula: e, scope: s}
		s.smooth[e.Key()] = f
	}
	return f
}

func (f *Smooth) compiled() *formula.Program {
	if f.program == nil {
		e := f.Formula
		if !f.scope.transient {
			e = stable.WithSeries(stable.WithComplements(e), f.scope.X())
		}
		f.program = formula.Compile(e, f.scope.variables...)
	}
	return f.program
}

// IsConstant reports whether the formula is free of the variable.
func (f *Smooth) IsConstant() bool { return !f.Formula.Has(f.scope.X()) }

// Slope returns the derivative.
func (f *Smooth) Slope() *Smooth {
	if f.slope == nil {
		f.slope = f.scope.Smooth(formula.Factored(formula.Derivative(f.Formula, f.scope.X())))
		f.slope.mayCancel = len(f.slope.Formula.Vars()) > 1 && !f.slope.Formula.IsOpaque()
	}
	return f.slope
}

// Wide returns the value at x.
func (f *Smooth) Wide(x float64) wide.Float {
	f.scope.point[0] = x
	return f.compiled().Wide(f.scope.point...)
}

// At returns the value at x.
func (f *Smooth) At(x float64) float64 { return f.Wide(x).Float() }

func (f *Smooth) block(dst, x []float64) {
	f.scope.columns[0] = x
	f.compiled().Block(dst, f.scope.columns...)
}

// Range bounds the values from lo to hi.
func (f *Smooth) Range(lo, hi float64) interval.Range {
	if f.mayCancel {
		return f.enclose(interval.Of(lo, hi))
	}
	f.scope.box[0] = interval.Of(lo, hi)
	return f.compiled().Range(f.scope.box...)
}

// enclose bounds the value at x, with its rounding errors.
func (f *Smooth) enclose(x interval.Range) interval.Range {
	f.scope.box[0] = x
	return f.compiled().Enclose(f.scope.box...)
}

// signAt is 0 where rounding could have decided the sign.
func (f *Smooth) signAt(x float64) int { return f.enclose(interval.Of(x, x)).Sign() }

// noise is the rounding error of the value at x.
func (f *Smooth) noise(x float64) wide.Float { return f.enclose(interval.Of(x, x)).Width().Times(0.5) }

// HasNoBounds reports whether some part of the formula has no bounds.
func (f *Smooth) HasNoBounds() bool { return f.Formula.HasNoBounds() }

// Bounds is Range, tightened, over an interval whose ends are only approached.
func (f *Smooth) Bounds(lo, hi float64) interval.Range {
	lo, hi = Inner(lo, hi)
	return f.tighten(f.Range(lo, hi), lo, hi)
}

// tighten narrows a range by Taylor's theorem. Plain bounds are loose in
// proportion to the width wherever terms cancel, as they do at every peak of a likelihood.
func (f *Smooth) tighten(r interval.Range, lo, hi float64) interval.Range {
	if r.Is(interval.NonSmooth|interval.NoBounds) || math.IsInf(hi-lo, 0) {
		return r
	}
	slope := f.Slope().Range(lo, hi)
	if slope.Straddles() && !slope.Is(interval.NonSmooth|interval.NoBounds) {
		slope = slope.Tighten(f.Slope().meanValueForm(f.Slope().Slope().Range(lo, hi), lo, hi))
	}
	if slope.Straddles() || slope.IsEmpty() {
		return r.Tighten(f.meanValueForm(slope, lo, hi))
	}
	// At a pole itself a formula may have the other side's value, so it is read just inside as well.
	ends := interval.Between(f.Wide(lo), f.Wide(hi))
	if !ends.IsEmpty() && !f.compiled().IsCostly() {
		lo, hi = Inner(lo, hi)
		ends = ends.Hull(interval.Between(f.Wide(lo), f.Wide(hi)))
	}
	return r.Tighten(ends)
}

// meanValueForm bounds f by its value in the middle and a bound on its slope. The two may be huge and cancel, so each
// is widened for its rounding.
func (f *Smooth) meanValueForm(slope interval.Range, lo, hi float64) interval.Range {
	middle := lo + (hi-lo)/2
	v := f.Wide(middle)
	if !v.IsFinite() || slope.IsEmpty() {
		return interval.All
	}
	return interval.Point(v).Widen(meanValueRounding).Add(slope.Mul(interval.Of(lo-middle, hi-middle)).Widen(meanValueRounding))
}

// solve finds where f passes through y between lo and hi, going in the given direction.
func (f *Smooth) solve(y wide.Float, direction int, lo, hi, guess float64) float64 {
	return numeric.RootFrom(func(x float64) float64 {
		return float64(direction) * f.Wide(x).Sub(y).Signed()
	}, lo, hi, guess)
}

// Inner moves both ends inward by a few ulp, off any pole or limit that they stand for.
func Inner(lo, hi float64) (float64, float64) {
	move := func(x float64) float64 {
		if x == 0 {
			return 1 / numeric.Far
		}
		return max(x+4*numeric.Epsilon*math.Abs(max(x, -numeric.Far)), -numeric.Far)
	}
	if a, b := move(lo), -move(-hi); a < b {
		return a, b
	}
	middle := numeric.Inside(lo, hi)
	return middle, middle
}
