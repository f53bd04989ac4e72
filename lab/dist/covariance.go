package dist

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/sample"
)

// Cov returns the covariance of X and Y.
func (s Solver) Cov(X, Y *Expr) (*Expr, error) { return askOfPair("cov", X, Y, s.covariance) }

// Corr returns the correlation of X and Y.
func (s Solver) Corr(X, Y *Expr) (*Expr, error) {
	return askOfPair("corr", X, Y, func(X, Y *Expr) (*Expr, error) {
		if both := formula.Add(X, Y); model.MostUnknowns(both) > 2 && model.AreDependent(X, Y) && X.Key() != Y.Key() && !both.Meter().InSearch() {
			return s.estimateCorrelation(X, Y)
		}
		sdX, err := s.unit("correlation", X)
		if err != nil {
			return nil, err
		}
		sdY, err := s.unit("correlation", Y)
		if err != nil {
			return nil, err
		}
		covariance, err := s.covariance(X, Y)
		if err != nil {
			return nil, err
		}
		return AsCorrelation(formula.Div(covariance, formula.Mul(sdX, sdY))), nil
	})
}

// estimateCorrelation takes all its moments from the same draws, so that their errors largely cancel. Its standard
// error is that of the mean influence of a draw.
func (s Solver) estimateCorrelation(X, Y *Expr) (*Expr, error) {
	draws, err := drawsTogether(s.seed(X, Y), X, Y)
	if err != nil {
		return nil, err
	}
	standard := []*Expr{X, Y}
	for i, column := range draws {
		var all sample.Summary
		if all.Add(column); all.Min == all.Max {
			return nil, errors.New("the correlation cannot be estimated: the draws of one variable are all the same")
		}
		floats.AddConst(-all.Mean(), column)
		floats.Scale(1/all.SD(), column)
		standard[i] = formula.Scale(1/all.SD(), formula.Sub(standard[i], formula.Const(all.Mean())))
	}
	r := floats.Dot(draws[0], draws[1]) / float64(len(draws[0])-1)
	for i, v := range draws[1] {
		u := draws[0][i]
		draws[0][i] = r + u*v - r/2*(u*u+v*v)
	}
	squares := formula.Add(formula.Square(standard[0]), formula.Square(standard[1]))
	return estimateMean(formula.Add(formula.Const(r), formula.Sub(formula.Mul(standard[0], standard[1]), formula.Scale(r/2, squares))), draws[0])
}

// AsCorrelation keeps rounding from taking a correlation past ±1, where sqrt(1 - r^2) would have no value.
func AsCorrelation(r *Expr) *Expr {
	if value, known := r.Constant(); known && math.Abs(value) > 1 {
		return formula.Const(math.Copysign(1, value))
	}
	return r
}

func askOfPair(name string, X, Y *Expr, answer func(X, Y *Expr) (*Expr, error)) (*Expr, error) {
	if err := model.RefuseLists(X, Y); err != nil {
		return nil, err
	}
	return ask(name, func(bound []*Expr) (*Expr, error) { return answer(bound[0], bound[1]) }, X, Y)
}

// covariance is the mean product of the deviations, which keeps the digits that mean(XY) - mean(X)·mean(Y) cancels.
func (s Solver) covariance(X, Y *Expr) (*Expr, error) {
	if X.Key() == Y.Key() {
		return s.cumulant(X, 2)
	}
	const name = "covariance"
	var deviations, residuals [2]*Expr
	for i, pair := range [][2]*Expr{{X, Y}, {Y, X}} {
		groups, err := independentTerms(pair[0])
		if err != nil {
			return nil, err
		}
		// Terms that are independent of the other variable add nothing, provided that they have a mean.
		var shared []formula.Term
		for _, group := range groups {
			if model.AreDependent(formula.SumOf(group), pair[1]) {
				shared = append(shared, group...)
			} else if _, _, err := s.deviation(name, formula.SumOf(group)); err != nil {
				return nil, err
			}
		}
		part := pair[0]
		if len(shared) < len(slices.Concat(groups...)) {
			part = formula.SumOf(shared)
		}
		if deviations[i], residuals[i], err = s.deviation(name, part); err != nil {
			return nil, err
		}
	}
	if !model.AreDependent(X, Y) {
		return formula.Const(0), nil
	}
	product, err := s.moment(formula.Mul(deviations[0], deviations[1]), 1)
	if err != nil {
		return nil, undefinedMoment(name, err)
	}
	return formula.Sub(product, formula.Mul(residuals[0], residuals[1])), nil
}
