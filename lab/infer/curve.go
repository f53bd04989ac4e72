package infer

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/formula/reduce"
	"pushforward/lab/wide"
)

// A Curve is a formula of one variable and some parameters, with the points that it should pass near.
type Curve struct {
	Formula, Variable *formula.Expr
	// Errors are the standard deviations of Y. If they are nil, one is estimated for all from the residuals.
	X, Y, Errors []float64

	// Residuals are Y less the fitted curve, and SumOfSquares is theirs, each in units of its error if it has one.
	Residuals    []float64
	SumOfSquares float64
	// Freedom is the number of points less the number of parameters.
	Freedom int
}

// LeastSquares fits a curve. The covariance is that of the curve's linearization in its parameters.
func LeastSquares(c Curve, s Search) (*Fit, error) {
	if err := c.check(len(s.Parameters)); err != nil {
		return nil, err
	}
	meter := s.Parameters[0].Meter()
	return effort.Limit(meter, func() (*Fit, error) {
		residuals := formula.Sub(formula.List(c.Y).On(meter), c.Formula.Substitute(c.Variable, formula.List(c.X).On(meter)))
		scaled := residuals
		switch {
		case c.Errors == nil:
		case slices.Min(c.Errors) == slices.Max(c.Errors):
			scaled = formula.Div(residuals, formula.Const(c.Errors[0]))
		default:
			scaled = formula.Mul(residuals, formula.List(floats.DivTo(make([]float64, len(c.X)), slices.Repeat([]float64{1}, len(c.X)), c.Errors)))
		}
		squares, err := reduce.Sum(formula.Square(scaled))
		if err != nil {
			return nil, err
		}
		f, err := newFit(calculus.Least, formula.Scale(0.5, squares), s)
		if err != nil {
			return nil, err
		}
		f.Curve, c.SumOfSquares, c.Residuals = &c, -2*f.LogLikelihood+0, make([]float64, len(c.X))
		formula.Compile(c.Formula, slices.Concat(s.Parameters, []*formula.Expr{c.Variable})...).Block(c.Residuals, append(slices.Collect(slices.Chunk(f.Estimates, 1)), c.X)...)
		floats.SubTo(c.Residuals, c.Y, c.Residuals)
		variance := f.scatter()
		for _, row := range f.problem.Linearized(f.peak) {
			f.Covariance = append(f.Covariance, floats.ScaleTo(make([]float64, len(row)), variance, row))
		}
		return f, f.findIntervals(variance)
	})
}

func (c *Curve) check(parameters int) error {
	c.Freedom = len(c.X) - parameters
	switch isBad := func(v float64) bool { return !wide.Finite(v) }; {
	case slices.ContainsFunc(c.X, isBad) || slices.ContainsFunc(c.Y, isBad):
		return errors.New("the points of a fit must be finite")
	case c.Freedom < 0:
		return fmt.Errorf("there are more parameters, %d, than points, %d, so they are not identifiable", parameters, len(c.X))
	case c.Freedom == 0 && c.Errors == nil:
		return fmt.Errorf("%d points leave nothing over from %d parameters to estimate their scatter: give their errors, or more points", len(c.X), parameters)
	}
	if i := slices.IndexFunc(c.Errors, func(v float64) bool { return !(v > 0 && wide.Finite(v)) }); i >= 0 {
		return fmt.Errorf("each error must be a positive standard deviation, but number %d is %g", i+1, c.Errors[i])
	}
	return nil
}

// scatter returns the variance of a weighted residual: 1 where the errors are given, which it then tests, and otherwise its estimate.
func (f *Fit) scatter() (variance float64) {
	c := f.Curve
	if c.Errors != nil {
		if c.Freedom > 0 && c.PValue() < poorFit {
			f.remark("The points lie further from the curve than their errors allow, so the model or the errors are wrong, and the standard errors are not to be trusted.")
		}
		return 1
	}
	f.Quantile = distuv.StudentsT{Sigma: 1, Nu: float64(c.Freedom)}.Quantile((1 + f.Level) / 2)
	if math.Sqrt(c.SumOfSquares) <= exactFit*floats.Norm(c.Y, 2) {
		f.remark("The curve passes through every point, which leaves no scatter to give standard errors.")
		return 0
	}
	return c.SumOfSquares / float64(c.Freedom)
}

// PValue is the probability of a larger χ², if the model and the errors are right.
func (c *Curve) PValue() float64 {
	return distuv.ChiSquared{K: float64(c.Freedom)}.Survival(c.SumOfSquares)
}

// Prediction returns a function that gives the fitted curve at x, and its standard error to first order.
func (f *Fit) Prediction() func(x float64) (value, standardError float64) {
	outputs := []*formula.Expr{f.Curve.Formula}
	for _, p := range f.Parameters {
		outputs = append(outputs, formula.Derivative(f.Curve.Formula, p))
	}
	program := formula.CompileSeveral(outputs, slices.Concat(f.Parameters, []*formula.Expr{f.Curve.Variable})...)
	return func(x float64) (float64, float64) {
		at, variance := program.At(append(slices.Clip(f.Estimates), x)...), 0.0
		for i, row := range f.Covariance {
			variance += at[1+i] * floats.Dot(row, at[1:])
		}
		return at[0], math.Sqrt(max(variance, 0))
	}
}
