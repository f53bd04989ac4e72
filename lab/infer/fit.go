package infer

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/optimum"
)

// A Search says what is to be fitted, and where to look.
type Search struct {
	Parameters []*formula.Expr
	// Start may be nil.
	Lo, Hi, Start []float64
	// Level is the confidence level of the intervals.
	Level float64
}

// A Fit is the maximum of a likelihood, with what its shape there says of the parameters.
type Fit struct {
	Search
	Estimates []float64
	// Covariance is nil where the peak is no paraboloid. A parameter on an edge is held there, and has a variance of 0.
	Covariance [][]float64
	// Intervals are those of the profile likelihood.
	Intervals []numeric.Interval
	// Quantile is the number of standard errors that an interval reaches, where the peak is a paraboloid throughout.
	Quantile float64
	// LogLikelihood is the greatest. For a curve it is minus half the weighted sum of squares.
	LogLikelihood float64
	// Remarks hold for whatever is computed from the fit.
	Remarks []string
	// Curve is nil for a fit of a likelihood.
	Curve *Curve

	problem *optimum.Problem
	peak    *optimum.Peak
}

// MaximumLikelihood fits the parameters of a log likelihood. Their covariance is the inverse of the observed information.
func MaximumLikelihood(ll *formula.Expr, s Search) (*Fit, error) {
	return effort.Limit(s.Parameters[0].Meter(), func() (*Fit, error) {
		f, err := newFit(calculus.Greatest, ll, s)
		if err != nil {
			return nil, err
		}
		f.Covariance = f.peak.Covariance
		return f, f.findIntervals(1)
	})
}

func newFit(e calculus.Extreme, objective *formula.Expr, s Search) (*Fit, error) {
	if len(formula.FreeVars(s.Parameters, objective)) > 0 {
		return nil, errors.New("a fit needs definite numbers, but this depends on a random variable, an estimate or another function's argument: argmax can take those")
	}
	for i, p := range s.Parameters {
		if !objective.Has(p) {
			return nil, fmt.Errorf("nothing here depends on %s, so it is not identifiable: use it, or leave it out", p.Name())
		}
		if s.Start != nil && !(s.Lo[i] <= s.Start[i] && s.Start[i] <= s.Hi[i] && !math.IsInf(s.Start[i], 0)) {
			return nil, fmt.Errorf("the start for %s must be a finite number within its range", p.Name())
		}
	}
	if !(s.Level > 0 && s.Level < 1) {
		return nil, fmt.Errorf("the level must be a probability between 0 and 1, such as 0.95, not %g", s.Level)
	}
	problem, err := optimum.NewProblem(e, objective, s.Parameters, s.Lo, s.Hi)
	if err != nil {
		return nil, err
	}
	problem.Start = s.Start
	peak, err := problem.Search()
	if err != nil {
		return nil, err
	}
	f := &Fit{Search: s, Estimates: peak.At, Quantile: distuv.UnitNormal.Quantile((1 + s.Level) / 2), LogLikelihood: peak.Height, problem: problem, peak: peak}
	f.remark(peak.Rival)
	if !peak.Agreed && peak.Covariance != nil {
		f.remark("Unverified: few of the starts led to this fit, so a better one could have been missed. Give from and to, or a start.")
	}
	if peak.Edges != "" {
		f.remark(peak.Edges + " There it has no standard error, those of the others are with it held, and the level of the intervals is only nominal.")
	}
	if lost := peak.Condition * numeric.Epsilon; lost > errorAccuracy {
		f.remark(fmt.Sprintf("The parameters are so closely correlated that their standard errors have only about %.0f digits. If the data lie far from 0, subtract a number near their middle.", -math.Log10(lost)))
	}
	if peak.Covariance == nil {
		f.remark("The peak is not shaped like a parabola, so there are no standard errors, and the level of the intervals is only nominal.")
	}
	return f, peak.Ridge
}

func (f *Fit) remark(text string) {
	if text != "" {
		f.Remarks = append(f.Remarks, text)
	}
}

// findIntervals takes the variance by which the log likelihood is yet to be divided.
func (f *Fit) findIntervals(variance float64) error {
	for i, p := range f.Parameters {
		ends, err := f.Profile(i).Interval(variance * f.Quantile * f.Quantile / 2)
		if err != nil {
			return err
		}
		f.Intervals = append(f.Intervals, ends)
		reach := f.Quantile * f.StandardError(i)
		if miss := max(math.Abs(ends.Hi-f.Estimates[i]-reach), math.Abs(f.Estimates[i]-ends.Lo-reach)); reach > 0 && miss > notedAsymmetry*reach && ends.Lo < ends.Hi {
			f.remark(fmt.Sprintf("The profile of %s is far from a parabola, so its standard error, and a normal variable for it, are rough: quote its interval.", p.Name()))
		}
	}
	return nil
}

// Profile follows the likelihood along the ith parameter, with the others at their best.
func (f *Fit) Profile(i int) *optimum.Profile { return f.problem.Profile(f.peak, i) }

// StandardError is that of the ith parameter, or 0 if it has none.
func (f *Fit) StandardError(i int) float64 {
	if f.Covariance == nil {
		return 0
	}
	return math.Sqrt(f.Covariance[i][i])
}

// Correlation is that of two estimates, or NaN.
func (f *Fit) Correlation(i, j int) float64 {
	if f.Covariance == nil {
		return math.NaN()
	}
	return f.Covariance[i][j] / f.StandardError(i) / f.StandardError(j)
}

// Variables returns new normal variables with the estimates as their means, and with their covariance.
func (f *Fit) Variables() ([]*formula.Expr, error) {
	n := len(f.Parameters)
	correlations := mat.NewSymDense(n, nil)
	for i, p := range f.Parameters {
		if f.StandardError(i) == 0 {
			return nil, fmt.Errorf("%s has no standard error, so it makes no normal variable: estimates(…) and confint(…) give its value and its interval", p.Name())
		}
		for j := range i + 1 {
			correlations.SetSym(i, j, f.Correlation(i, j))
		}
	}
	var factor mat.Cholesky
	if !factor.Factorize(correlations) {
		return nil, errors.New("the parameters are too closely correlated to tell apart: write the model about the middle of the data")
	}
	meter := f.Parameters[0].Meter()
	variables, parts := make([]*formula.Expr, n), make([]*formula.Expr, n)
	// Each is its regression on those before it, plus an independent part of its own.
	weight := func(i, j int) float64 { return f.StandardError(i) * factor.RawU().At(j, i) }
	for i := range variables {
		var err error
		if parts[i], err = model.Measurement(formula.Const(f.Estimates[i]).On(meter), formula.Const(weight(i, i))); err != nil {
			return nil, err
		}
		name := f.Parameters[i].Name()
		if i > 0 {
			name += " (with the parameters before it held)"
		}
		parts[i] = model.New(meter, name, model.SourceOf(parts[i]).Node)
		variables[i] = parts[i]
		for j := range i {
			variables[i] = formula.Add(variables[i], formula.Scale(weight(i, j)/weight(j, j), formula.Sub(parts[j], formula.Const(f.Estimates[j]))))
		}
	}
	return variables, nil
}
