package dist

import (
	"errors"
	"slices"
	"sync"

	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// Mean returns the expected value of X.
func (s Solver) Mean(X *Expr) (*Expr, error) {
	return askEach("mean", X, func(X *Expr) (*Expr, error) { return s.moment(X, 1) })
}

// Var returns the variance of X.
func (s Solver) Var(X *Expr) (*Expr, error) {
	return askEach("var", X, func(X *Expr) (*Expr, error) { return s.cumulant(X, 2) })
}

// SD returns the standard deviation of X.
func (s Solver) SD(X *Expr) (*Expr, error) {
	v, err := s.Var(X)
	if err != nil {
		return nil, err
	}
	return formula.Sqrt(v), nil
}

// cumulant is the variance of X for order 2, and its third or fourth cumulant for 3 or 4. Each adds up over independent terms.
func (s Solver) cumulant(X *Expr, order float64) (*Expr, error) {
	if sum := model.As[*model.Sum](X); sum != nil {
		each, err := s.cumulant(sum.Of, order)
		if err != nil {
			return nil, err
		}
		return formula.Mul(sum.N, each), nil
	}
	groups, err := independentTerms(X)
	if err != nil {
		return nil, err
	}
	total := formula.Const(0)
	for _, group := range groups {
		scale, part, of := formula.Const(1), formula.SumOf(group), s.cumulantOfWhole
		if size, _ := group[0].Coefficient.Constant(); len(group) == 1 && group[0].Formula.IsVar() && group[0].Formula != X && size != 0 {
			scale, part, of = group[0].Coefficient, group[0].Formula, s.cumulant
		} else if len(groups) == 1 {
			part = X
		}
		v, err := of(part, order)
		if err != nil {
			return nil, err
		}
		total = formula.Add(total, formula.Mul(formula.Pow(scale, formula.Const(order)), v))
	}
	if len(groups) > 1 && !formula.IsFinite(total) {
		// Terms that diverge in opposite directions leave no mean to measure from.
		if _, err := s.moment(X, 1); errors.Is(err, exact.ErrNoMean) {
			return nil, exact.ErrNoVariance
		}
	}
	return total, nil
}

// independentTerms returns the random terms of X, in groups that are independent of each other.
func independentTerms(X *Expr) ([][]formula.Term, error) {
	terms := formula.Terms(X)
	if i := slices.IndexFunc(terms, func(t formula.Term) bool { return t.Formula == nil }); i >= 0 {
		if _, err := formula.Wide(terms[i].Coefficient); err != nil {
			return nil, err
		}
		terms = slices.Delete(terms, i, i+1)
	}
	return formula.Connected(terms, func(a, b formula.Term) bool { return model.AreDependent(a.Formula, b.Formula) }), nil
}

// moment returns the mean of X for order 1, and its variance for order 2. It leaves out remote poles if they would spoil that.
func (s Solver) moment(X *Expr, order float64) (*Expr, error) {
	if !model.IsRandom(X) {
		return X, nil
	}
	if closed := closedMoment(X, order); closed != nil {
		return closed, nil
	}
	if order == 1 {
		if mean := s.byTotalMean(X); mean != nil {
			return mean, nil
		}
		X = s.givenKnown(X)
	} else if mixesWithKnown(X) != nil {
		if d, residual, err := s.deviation("variance", X); err == nil {
			square, err := s.moment(formula.Square(d), 1)
			if err != nil {
				return nil, err
			}
			return formula.Sub(square, formula.Square(residual)), nil
		}
	}
	// Draws never meet a remote pole, and are made of X itself.
	of := func(cut *Expr) (*Expr, error) {
		if order == 1 {
			return s.answer(question{
				about:       X,
				exact:       func() (exact.Result, error) { return exact.Mean(cut) },
				estimate:    func(draws []float64) (*Expr, error) { return estimateMean(X, draws) },
				contradicts: func(mean float64, draws []float64) bool { return contradictsMean(X, mean, draws) },
			})
		}
		return s.answer(question{
			about:       X,
			exact:       func() (exact.Result, error) { return exact.Variance(cut) },
			estimate:    func(draws []float64) (*Expr, error) { return estimateVariance(X, draws) },
			contradicts: contradictsVariance,
		})
	}
	t := exact.WithoutRemotePoles(X)
	if t == nil {
		return of(X)
	}
	strictly := sync.OnceValues(func() (*Expr, error) { return of(X) })
	if !exact.IsSingular(X) {
		// A denominator that only comes to 0 at an end of its support may do no harm.
		if answer, err := strictly(); err == nil && formula.IsFinite(answer) {
			return answer, nil
		}
	}
	answer, err := of(t.Formula)
	switch {
	case err != nil:
		return nil, err
	case t.Decides(answer, order):
		return strictly()
	}
	return formula.Remarked(answer, t.Remark()), nil
}
