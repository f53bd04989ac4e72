package exact

import (
	"errors"
	"fmt"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// checkCondition refuses a condition that never holds, or may have no value.
func checkCondition(condition *Expr) (mayBeUndefined bool, err error) {
	// An improper variable has no probabilities, but may be proper under the condition.
	p, err := probabilityOf(condition)
	switch {
	case err == nil && p.value.IsZero():
		return false, errors.New("the condition has probability 0, so what is left cannot be normalized")
	case isUndefined(err):
		return false, err
	}
	return p.undefined.unsure, nil
}

func ofWeighted(w *model.Weighted) (*Expr, error) {
	prior, err := inPrimitives(Resolved(w.Prior))
	if err == nil && len(model.WithPartners(prior)) > 1 {
		prior, err = collapsed(prior)
	}
	if err != nil {
		return nil, err
	}
	return weigh(prior, w.Log.Substitute(w.T, prior))
}

// weigh returns X on new sources, whose joint density has the further factor e^log.
func weigh(X, log *Expr) (*Expr, error) {
	X, err := inPrimitives(X)
	if err != nil {
		return nil, err
	}
	if log, err = inPrimitives(log); err != nil {
		return nil, err
	}
	both := model.Clone(X, log)
	X, log = both[0], both[1]
	members := model.WithPartners(log)
	switch {
	case len(members) == 0:
		return X, nil
	case len(members) == 1 && childrenOf(log) == nil:
		node := newComputed(log.Meter(), func() (*unnormalized, error) {
			s, err := analysisOf(members[0]).(*primitive).unnormalized()
			if err != nil {
				return nil, err
			}
			undefined, err := s.checkWeight(log, members[0])
			if err != nil {
				return nil, err
			}
			if s, err = s.reweighed(log, members[0]); err == nil {
				s.undefined.add(undefined.mass, undefined.why)
			}
			return s, err
		})
		return X.Substitute(members[0], model.New(log.Meter(), members[0].Name(), node)), nil
	}
	for _, t := range model.Factors(members) {
		log = add(log, t.Log)
	}
	newFactor(members, log)
	return X, nil
}

// checkWeight finds where a weight is undefined, even where the density is too small for an integral to look.
// That is an error, unless the measure has next to no mass there.
func (s *unnormalized) checkWeight(log, v *Expr) (undefined undefinedPart, err error) {
	if s.log == nil {
		return undefined, nil
	}
	inside := formula.If(formula.Less(negInfinity, s.log), formula.WhereDefined(formula.BoundedTerms(log).Substitute(v, s.value()), zero), zero)
	for _, p := range s.scope().Piecewise(inside).CutOrSample(s.lo, s.hi) {
		if p.F != nil {
			continue
		}
		mass := wide.One
		if prior, err := s.normalize(); err == nil {
			mass, _ = prior.table.Probability(p.Lo, p.Hi)
		}
		if undefined.add(mass, p.Why); undefined.orNil() != nil {
			return undefined, fmt.Errorf("the likelihood is undefined from %s to %s, where the prior has mass%s; given(prior, condition) can leave that part out",
				calculus.Place(s.origin+p.Lo), calculus.Place(s.origin+p.Hi), because(p.Why))
		}
	}
	return undefined, nil
}
