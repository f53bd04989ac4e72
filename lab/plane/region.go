// Package plane is calculus in two variables: integrals over a rectangle, and
// along the level curves of a formula. Both come down to package calculus, by
// holding one variable fixed.
package plane

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// maxInnerCells bounds an integral that is done for each value of another.
const maxInnerCells = 3000

// An Axis is one variable of a region.
type Axis struct {
	Var *formula.Expr
	// Log is this variable's own factor of the weight, as a logarithm.
	Log *formula.Expr
	// Span is its whole range, and Window the part that a formula with endless branches is followed over.
	Span, Window numeric.Interval
	// Edges are places between which the weight changes little, and Breaks those where it is not smooth.
	Edges, Breaks []float64
	// Hill is set on both axes where the whole weight is known to be one smooth hill.
	Hill *numeric.Hill
	// Probability integrates this variable's own factor, if that is quick. It may be off by the given absolute error.
	Probability func(lo, hi, absError float64) (wide.Float, error)
	// Bound is at least Probability. Where there is no Probability, it is about the whole weight between two values.
	Bound func(lo, hi float64) float64
}

// A Region is a rectangle with a weight.
type Region struct {
	Axes [2]Axis
	// JointFactor is the log of the factor of the weight that is neither variable's own.
	JointFactor *formula.Expr
	// Floor is the weight below which nothing is known, where a factor comes from a table.
	Floor float64

	jointFactor *formula.Program
}

// LogWeight is the logarithm of the whole weight.
func (r *Region) LogWeight() *formula.Expr {
	return formula.Add(formula.Add(r.Axes[0].Log, r.Axes[1].Log), r.JointFactor)
}

func (r *Region) meter() *effort.Meter { return r.Axes[0].Var.Meter() }

// Swapped returns the region with its variables in the other order.
func (r *Region) Swapped() *Region {
	return &Region{Axes: [2]Axis{r.Axes[1], r.Axes[0]}, JointFactor: r.JointFactor, Floor: r.Floor}
}

// boxFor returns the rectangle over which the curves of a formula are followed.
func (r *Region) boxFor(e *formula.Expr) (b box) {
	for k, axis := range r.Axes {
		b[k] = axis.Span
		if formula.Repeats(e, axis.Var) {
			b[k] = axis.Window
		}
	}
	return b
}

func (r *Region) bound(e *formula.Expr, b box) interval.Range {
	sides := b.ranges()
	return formula.Compile(e, r.Axes[0].Var, r.Axes[1].Var).Range(sides[0], sides[1])
}

var logZero = formula.Const(math.Inf(-1))

// Mass integrates the weight where a condition holds.
func (r *Region) Mass(condition *formula.Expr) (wide.Float, error) {
	hints := r.hints(formula.Add(condition, r.JointFactor))
	over := func(inner sliceFunc, floor wide.Float) (wide.Float, error) {
		outer := r.withUpperBound(r.outer(inner, hints), formula.Const(1))
		outer.Floor = wide.Max(outer.Floor, floor)
		return r.overFirstAxis(outer)
	}
	jointFactor, independent := r.JointFactor.Constant()
	if !independent || r.Axes[1].Probability == nil {
		return over(r.slice(formula.If(condition, formula.Const(0), logZero)), wide.Zero)
	}
	// Only a rare event needs the digits of slices far in a tail, each of which is an integral of its own.
	floor := wide.Exp(jointFactor).Times(commonFloor)
	if mass, err := over(r.sliceByProbability(condition, commonFloor), floor); err == nil && floor.Less(mass.Times(innerTolerance)) {
		return mass, nil
	}
	return over(r.sliceByProbability(condition, 0), wide.Zero)
}

func (r *Region) overFirstAxis(outer *calculus.Integrand) (wide.Float, error) {
	table, err := outer.Over(r.Axes[0].Span.Lo, r.Axes[0].Span.Hi)
	if err != nil {
		return wide.NaN, err
	}
	return table.Total, nil
}

// withUpperBound gives the outer integral of f times the weight a bound on each strip, where one is known.
func (r *Region) withUpperBound(outer *calculus.Integrand, f *formula.Expr) *calculus.Integrand {
	if r.Axes[0].Probability != nil {
		size := formula.Compile(f, r.Axes[0].Var, r.Axes[1].Var)
		outer.UpperBound = func(lo, hi float64) float64 {
			strip := box{{Lo: lo, Hi: hi}, r.Axes[1].Span}
			if most := max(r.weightBound(strip), tiny) * size.Bounds(strip[:]...).Hi; !math.IsNaN(most) {
				return most
			}
			return math.Inf(1)
		}
	}
	return outer
}

// Integral integrates f times the weight.
func (r *Region) Integral(f *formula.Expr) (calculus.SignedIntegral, error) {
	var totals [2]wide.Float
	var narrowPeaks []float64
	isPlain := r.Axes[0].Hill != nil && !formula.HasSwitches(f) && !r.hasFeatures(formula.LogAbs(f))
	if !isPlain {
		narrowPeaks = r.narrowPeaks(f)
	}
	for i, signed := range []*formula.Expr{f, formula.Neg(f)} {
		if bound := r.bound(signed, box{r.Axes[0].Span, r.Axes[1].Span}); !bound.IsEmpty() && bound.Hi.Sign() <= 0 {
			continue
		}
		positive := formula.Less(formula.Const(0), signed)
		inner := r.slice(formula.If(positive, formula.LogAbs(f), logZero))
		hints := r.hints(formula.Add(positive, r.JointFactor), narrowPeaks...)
		if edges := r.Axes[0].Edges; isPlain && len(edges) > 0 {
			// Far down a hill, a mere change of sign is not worth a cell of its own.
			hints = append(slices.DeleteFunc(hints, func(x float64) bool { return x < edges[0] || x > edges[len(edges)-1] }), r.hints(r.JointFactor)...)
		}
		total, err := r.overFirstAxis(r.withUpperBound(r.outer(inner, hints), formula.Abs(f)))
		if err != nil {
			return calculus.SignedIntegral{}, err
		}
		totals[i] = total
	}
	return calculus.SignedIntegral{Positive: totals[0], Negative: totals[1], Error: Accuracy}, nil
}

// Marginal returns the log of the weight with the second variable integrated
// out, and the places where an integral of that should start its cells.
func (r *Region) Marginal() (log *formula.Expr, hints []float64) {
	return r.outerLog(r.slice(formula.Const(0))), r.hints(r.JointFactor)
}

type sliceFunc func(x float64) (wide.Float, error)

// slice integrates e^log times the weight over the second variable.
func (r *Region) slice(log *formula.Expr) sliceFunc {
	quick, searched := r.sliceOfHill(log), r.searchedSlice(log)
	if quick == nil {
		return searched
	}
	return func(x float64) (wide.Float, error) {
		if total, ok := quick(x); ok {
			return total, nil
		}
		return searched(x)
	}
}

// searchedSlice is slice for any weight. Bounds find each of its peaks.
func (r *Region) searchedSlice(log *formula.Expr) sliceFunc {
	y := r.Axes[1]
	scope := calculus.NewScope(y.Var, r.Axes[0].Var)
	integrand := scope.Integrand(formula.Add(log, formula.Add(y.Log, r.JointFactor)))
	integrand.MaxCells, integrand.SkipUndefined = maxInnerCells, true
	integrand.Tolerance = innerTolerance
	if formula.Add(y.Log, r.JointFactor).HasNoBounds() {
		scope.Hints = y.Edges
	}
	return func(x float64) (wide.Float, error) {
		scope.Set(x)
		return totalOf(integrand.Over(y.Span.Lo, y.Span.Hi))
	}
}

// totalOf accepts an inner integral that falls a little short of its tolerance, as one over a very narrow range does.
// The error then shows in the outer integral's own estimate.
func totalOf(table *calculus.Table, err error) (wide.Float, error) {
	if table == nil || err != nil && !table.IsUsable() {
		return wide.NaN, err
	}
	return table.Total, nil
}

// sliceByProbability is slice for a condition on independent variables: it adds up the second variable's probability
// of the intervals where the condition holds.
func (r *Region) sliceByProbability(condition *formula.Expr, absError float64) sliceFunc {
	y := r.Axes[1]
	scope := calculus.NewScope(y.Var, r.Axes[0].Var)
	cases, span := scope.Piecewise(condition), r.boxFor(condition)[1]
	jointFactor, _ := r.JointFactor.Constant()
	return func(x float64) (total wide.Float, err error) {
		scope.Set(x)
		pieces, err := cases.Cut(span.Lo, span.Hi)
		for i := 0; i < len(pieces) && err == nil; i++ {
			if p := pieces[i]; p.F != nil && p.F.At(0) != 0 {
				var probability wide.Float
				probability, err = y.Probability(p.Lo, p.Hi, absError)
				total = total.Add(probability)
			}
		}
		return total.Mul(wide.Exp(jointFactor)), err
	}
}

func (r *Region) outerLog(inner sliceFunc) *formula.Expr {
	slice := &formula.Custom{Name: "slice", Accuracy: innerTolerance, Value: func(x []wide.Float) (wide.Float, error) {
		total, err := inner(x[0].Float())
		return wide.Of(total.Log()), err
	}}
	return formula.Add(r.Axes[0].Log, slice.Of(r.Axes[0].Var))
}

func (r *Region) outer(inner sliceFunc, hints []float64) *calculus.Integrand {
	scope := calculus.NewScope(r.Axes[0].Var)
	scope.Hints = hints
	integrand := scope.Integrand(r.outerLog(inner))
	integrand.Tolerance, integrand.Floor = outerTolerance, wide.Of(r.Floor)
	return integrand
}
