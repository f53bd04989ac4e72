// Package dist answers the questions that a reader asks of random variables. It takes a named family's
// closed form where there is one, and otherwise one function, Solver.answer, chooses between a result of
// package exact, an estimate from the draws of package simulate, and a refusal.
package dist

import (
	"errors"

	"pushforward/lab/effort"
	"pushforward/lab/exact"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/sample"
)

// Expr is short for a formula, which is all that this package takes and gives.
type Expr = formula.Expr

// A Law is the distribution of a variable.
type Law = exact.Law

// An Atom is one of its point masses.
type Atom = exact.Atom

// LawOf returns the distribution of X.
func LawOf(X *Expr) (Law, error) {
	l, err := exact.LawOf(X)
	if err := checkDefined(X, err == nil && l.MayBeUndefined(), err); err != nil {
		return nil, err
	}
	return l, nil
}

// Defined passes on a new variable of the model, unless something is wrong with its definition.
func Defined(X *Expr, err error) (*Expr, error) {
	if err != nil {
		return nil, err
	}
	return effort.Limit(X.Meter(), func() (*Expr, error) {
		unsure, err := exact.Check(X)
		if c := model.ConditionOf(X); c != nil {
			err = checkDefined(c.Holds, unsure, err)
		} else if model.Is[*model.Child](X) {
			err = checkDefined(X, unsure, err)
		}
		return X, err
	})
}

// exactly is answer for a question that draws can neither answer nor check.
func exactly(X *Expr, method func() (exact.Result, error)) (*Expr, error) {
	return Solver{}.answer(question{about: X, exact: method})
}

// PDF returns the density of the continuous part of X at a place.
func PDF(X, at *Expr) (*Expr, error) {
	if m := model.As[*model.Member](X); m != nil && !m.IsDiscrete() && m.IsOpen() {
		return m.WhereValid(m.Likelihood(at)), nil
	}
	if m := model.As[*model.Mixture](X); m != nil && len(model.Parameters(X)) > 0 {
		if density, isDiscrete := m.Likelihood(at); density != nil && !isDiscrete {
			return m.WhereValid(density), nil
		}
	}
	return askAt("pdf", X, at, densityAt, asFormula(exact.DensityFormula))
}

func asFormula(method func(X, at *Expr) (exact.Result, error)) func(X, at *Expr) (*Expr, error) {
	return func(X, at *Expr) (*Expr, error) {
		return exactly(X, func() (exact.Result, error) { return method(X, at) })
	}
}

func densityAt(X, at *Expr) (*Expr, error) {
	beside := func(y float64) float64 {
		result, err := exact.Density(X, formula.Const(y))
		if err != nil {
			return 0
		}
		density, _ := result.Value.Constant()
		return density
	}
	return Solver{}.answer(question{
		about: X,
		exact: func() (exact.Result, error) { return exact.Density(X, at) },
		contradicts: func(density float64, draws []float64) bool {
			y, _ := formula.Float(at)
			return contradictsDensity(y, density, draws, beside)
		},
	})
}

// Prob returns the probability that a condition holds.
func (s Solver) Prob(condition *Expr) (*Expr, error) {
	if closed := closedProbability(condition); closed != nil {
		return closed, nil
	}
	return askEach("prob", condition, func(condition *Expr) (*Expr, error) {
		return s.answer(question{
			about:       condition,
			exact:       func() (exact.Result, error) { return exact.Probability(condition) },
			estimate:    func(draws []float64) (*Expr, error) { return estimateProbability(condition, draws) },
			contradicts: contradictsProbability,
		})
	})
}

// CDF returns the probability that X is at most a value.
func (s Solver) CDF(X, at *Expr) (*Expr, error) {
	atNumber := func(X, at *Expr) (*Expr, error) { return s.Prob(formula.LessEq(X, at)) }
	if closed := closedProbability(formula.LessEq(X, at)); closed != nil {
		return closed, nil
	}
	if m := model.As[*model.Member](X); m != nil && !m.IsDiscrete() && !m.IsOpen() && !m.HasLists() && (model.IsRandom(at) || sample.IsSample(at)) {
		// A family's own formula is drawn hundreds of times as fast as its law's table.
		if closed := m.Probability(X, formula.LessEq(X, formula.NewVar(X.Meter(), "cdf"))); closed != nil && !closed.HasNoBounds() {
			return m.CDF(at), nil
		}
	}
	if len(model.Parameters(X)) > 0 && !formula.IsList(X) {
		// A censored likelihood needs the digits of 1 - cdf.
		place := formula.NewVar(X.Meter(), "cdf")
		below, _ := askAt("cdf", X, place, atNumber, nil)
		beyond, _ := askAt("survival", X, place, func(X, at *Expr) (*Expr, error) { return s.Prob(formula.Less(at, X)) }, nil)
		below = formula.WithComplement(below, beyond)
		return below.Substitute(place, at), nil
	}
	return askAt("cdf", X, at, atNumber, asFormula(exact.CDFFormula))
}

// Quantile returns the least value that X is at most with probability p.
func (s Solver) Quantile(X, p *Expr) (*Expr, error) {
	return askAt("quantile", X, p, s.quantileAt, asFormula(exact.QuantileFormula))
}

func (s Solver) quantileAt(X, p *Expr) (*Expr, error) {
	tail, err := formula.Wide(p)
	above := tail.Float() > 0.5
	if above {
		tail, err = formula.Wide(formula.Sub(formula.Const(1), p))
	}
	if err != nil {
		return nil, err
	}
	if tail.Sign() < 0 {
		return nil, exact.ErrNoProbability
	}
	if closed := closedQuantile(X, tail.Float(), above); closed != nil {
		return closed, nil
	}
	if whole := wholeQuantile(X, p, tail); whole != nil {
		return whole, nil
	}
	level, _ := formula.Float(p)
	return s.answer(question{
		about:       X,
		exact:       func() (exact.Result, error) { return exact.Quantile(X, tail, above) },
		estimate:    func(draws []float64) (*Expr, error) { return estimateQuantile(X, draws, tail.Float(), above) },
		contradicts: func(y float64, draws []float64) bool { return contradictsQuantile(level, y, draws) },
	})
}

// Mode returns where the density of X is highest, or its largest point mass. Ties give a sorted list.
func Mode(X *Expr) (*Expr, error) {
	return askEach("mode", X, func(X *Expr) (*Expr, error) {
		return exactly(X, func() (exact.Result, error) { return exact.Mode(X) })
	})
}

// HPD returns the ends of the smallest set that holds X with probability p, as a sorted list.
func HPD(X, p *Expr) (*Expr, error) {
	return ask("hpd", func(in []*Expr) (*Expr, error) {
		probability, err := formula.Float(in[1])
		if err != nil {
			return nil, err
		}
		if !(0 < probability && probability <= 1) {
			return nil, errors.New("hpd needs a probability above 0 and at most 1")
		}
		return exactly(in[0], func() (exact.Result, error) { return exact.HPD(in[0], probability) })
	}, X, p)
}
