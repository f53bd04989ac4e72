package dist

import (
	"cmp"
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

// Prob returns the probability that a condition holds.
func Prob(condition *Expr) (*Expr, error) {
	return askEach("prob", condition, func(condition *Expr) (*Expr, error) {
		p, accuracy, err := probabilityOf(condition)
		switch {
		case needsEstimate(err):
			return estimateProbability(condition)
		case err != nil:
			return nil, err
		case p.IsZero():
			return zero, nil
		case p.Float() < 0.99:
			return formula.Computed(p, accuracy), nil
		}
		// Near 1 the answer is kept as 1 less the rest, so that 1 - cdf(X, x) has its digits.
		rest, _, err := probabilityOf(formula.Not(condition))
		switch {
		case err != nil:
			return formula.Computed(wide.Min(p, wide.One), accuracy), nil
		case rest.IsZero():
			return one, nil
		}
		return sub(one, formula.Computed(rest, accuracy)), nil
	})
}

func probabilityOf(condition *Expr) (p wide.Float, accuracy float64, err error) {
	p, err = effort.Attempt(func() (p wide.Float, err error) {
		p, accuracy, err = weighCondition(condition)
		return p, err
	})
	return p, accuracy, err
}

func weighCondition(condition *Expr) (p wide.Float, accuracy float64, err error) {
	if Y := formula.Compared(condition); Y != nil {
		if origin := originOf(Y); origin != nil {
			condition = formula.Measured(condition, origin)
			Y = cmp.Or(formula.Compared(condition), Y)
		}
		if p, accuracy, ok, err := throughLaw(condition, Y); ok {
			return p, accuracy, err
		}
	}
	sp := &splitter{}
	var undefined undefinedPart
	err = sp.scenariosOf(condition, func(s scenario) error {
		for _, a := range s.atoms {
			if a.isDefined(&undefined) && !a.value.IsZero() {
				p = p.Add(a.mass)
			}
		}
		return s.dispatch(func(l *line) error {
			share, err := l.probability()
			p = p.Add(share)
			return cmp.Or(l.checkDefined(&undefined), err)
		}, func(sf *surface) error {
			mass, err := sf.Mass(sf.f)
			p, accuracy = p.Add(mass.Mul(sf.weight)), plane.Accuracy
			return cmp.Or(sf.checkDefined(&undefined), err)
		})
	})
	doubt := sp.unlisted.Times(1e10)
	if sp.shallow {
		doubt = wide.Of(shallowTail)
	}
	if err = cmp.Or(undefined.verdict(condition), err); err == nil && p.Less(doubt) && !isImpossible(condition) {
		err = errTooFar
	}
	return p, max(accuracy, sp.accuracy, exact), err
}

// isImpossible reports whether bounds, or an equality of what is continuous, rule a condition out.
func isImpossible(condition *Expr) bool {
	return !(&law{variable: condition}).mayReach(numeric.Interval{Lo: 0.5, Hi: math.Inf(1)})
}

// hasFewTurns reports whether a formula of the measure's source has its waves or steps over a short range.
func (m *measure) hasFewTurns(e *Expr) bool {
	extent := m.extent()
	return calculus.NewScope(e.Vars()[0]).Smooth(e).Turns(extent.Lo, extent.Hi) < 16
}

// throughLaw weighs a condition on Y by Y's law, which keeps the digits near the
// ends of its branches. It is not ok where that law is costly, or does not exist.
func throughLaw(condition, Y *Expr) (p wide.Float, accuracy float64, ok bool, err error) {
	expanded, err := primitive(Y)
	if err != nil || len(withPartners(expanded)) != 1 {
		return p, 0, false, nil
	}
	leaf := Sources(expanded)[0]
	if m, err := sourceOf(leaf).measure(); err != nil || formula.Repeats(expanded, leaf) && !m.hasFewTurns(expanded) {
		return p, 0, false, nil
	}
	l, err := lawOf(Y)
	if err != nil || len(l.parts) == 0 || !l.doubt().IsZero() {
		return p, 0, false, nil
	}
	y := formula.NewVar("y")
	test := formula.Extract(condition, Y, y)
	atAtoms := newPointwise(test, y)
	for _, a := range l.atoms {
		if holds, _ := atAtoms.at(a.at); holds.Sign() > 0 {
			p = p.Add(a.mass)
		}
	}
	spans := formula.Thresholds(test, y)
	for _, span := range spans {
		if holds, _ := atAtoms.at(numeric.Inside(span.Lo, span.Hi)); holds.Sign() > 0 {
			mass, err := l.betweenBeside(p, span.Lo, span.Hi)
			if err != nil {
				return p, 0, true, err
			}
			p = p.Add(mass)
		}
	}
	for _, span := range spans[1:] {
		err = cmp.Or(err, l.checkMassDigits(span.Lo, p))
	}
	return p, l.accuracy, true, err
}
