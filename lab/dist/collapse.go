package dist

import (
	"errors"
	"slices"

	"pushforward/lab/effort"
	"pushforward/lab/formula"
)

// simpler returns the scenario with a source less. Regrouped, X + Y + X and X·Y + X·Z have parts
// that they lack as typed; but then the formula must have no undefined part to lose.
func (s scenario) simpler(open []*Expr) (scenario, error) {
	simpler, err := s.collapseOne(open)
	for _, rewrite := range []func(*Expr) *Expr{regrouped, formula.Factored} {
		if errors.Is(err, ErrEstimateOnly) && formula.WhereDefined(s.f, zero) == zero {
			other := s
			if other.f = rewrite(s.f); len(other.sources()) < len(s.sources()) {
				return other, nil
			}
			if other.f.Key() != s.f.Key() {
				simpler, err = other.collapseOne(open)
			}
		}
	}
	return simpler, err
}

// collapseOne replaces the innermost part that combines sources of its own by one source.
// While some sources are open, it takes only parts that are made of those.
func (s scenario) collapseOne(open []*Expr) (scenario, error) {
	both, stand := add(s.f, s.log), formula.NewVar("")
	for _, part := range formula.Parts(both) {
		leaves := part.Vars()
		isChoice := len(leaves) == 1 && len(open) == 0 && formula.IsCondition(part)
		entangled := slices.ContainsFunc(leaves, func(leaf *Expr) bool {
			return len(open) > 0 && !slices.Contains(open, leaf) || slices.Contains(s.continuous, leaf) || sourceOf(leaf).flat
		})
		if len(leaves) < 2 && !isChoice || len(leaves) == len(both.Vars()) || entangled || formula.Extract(both, part, stand) == nil {
			continue
		}
		// Within the scenario its sources are independent: any tie is in the weight.
		independent := make([]*Expr, len(leaves))
		for i, leaf := range leaves {
			if independent[i] = leaf; sourceOf(leaf).tie != nil {
				independent[i] = sourceOf(leaf).newSource(leaf.Name())
			}
		}
		leaf, err := collapsed(part.SubstituteAll(leaves, independent))
		if isUndefined(err) {
			continue
		}
		if err == nil {
			s.f, s.log = formula.Extract(s.f, part, leaf), formula.Extract(s.log, part, leaf)
		}
		return s, err
	}
	return s.collapsePair()
}

// regrouped writes each sum and product with the terms that share a source side by side.
func regrouped(e *Expr) *Expr {
	return e.Replace(func(part *Expr) *Expr {
		if len(part.Vars()) < 3 {
			return part
		}
		if terms := formula.Summands(part, false); len(terms) > 2 {
			return add(independentGroups(terms, formula.Add)...)
		}
		if coefficient, powers := powersOf(part); len(powers) > 2 && coefficient.Fits() {
			return times(coefficient.Float(), formula.Fold(independentGroups(powers, mul), mul))
		}
		return nil
	})
}

// collapsePair is collapseOne for a part that is made of the two members of a Joint.
func (s scenario) collapsePair() (scenario, error) {
	ties := tiesOf(s.sources())
	if len(ties) != 1 || len(s.continuous) > 0 {
		return s, ErrEstimateOnly
	}
	for _, part := range formula.Parts(s.f) {
		if slices.Equal(part.Vars(), ties[0].members) && part != s.f && formula.Extract(s.f, part, formula.NewVar("")) != nil {
			leaf, err := collapsed(part)
			if err == nil {
				s.f, s.log = formula.Extract(s.f, part, leaf), zero
			}
			return s, err
		}
	}
	return s, ErrEstimateOnly
}

// collapsed returns a new primitive source with the distribution of X.
func collapsed(X *Expr) (*Expr, error) {
	return effort.Progress(func() (*Expr, error) {
		l, err := lawOf(X)
		if err != nil {
			return nil, err
		}
		if _, err := l.asRecipe().measure(); err != nil {
			return nil, err
		}
		return l.asRecipe().newSource(X.String()), nil
	})
}
