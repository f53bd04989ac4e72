package exact

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/model"
)

// simpler returns the component with a source less. Where it is only to be integrated, its formula may become its conditional mean.
func (s component) simpler(among []*Expr, integrated bool) (component, error) {
	methods := []func(component, []*Expr) (component, error){component.collapseOne, component.collapseGroup, component.collapseOperands, component.collapseFactor}
	if integrated {
		methods = append(methods, component.integrateComparisons, component.integrateSiblings)
	}
	for _, method := range methods {
		// An error that has a cause of its own comes from a part that was found, and would come again.
		if simpler, err := method(s, among); err != ErrEstimateOnly { //nolint:errorlint // as said above
			return simpler, err
		}
	}
	return s, ErrEstimateOnly
}

// hasOpaquePair reports whether a pdf or the like is asked at a formula of the component's two sources, and so costs too much for a double integral.
func (s component) hasOpaquePair() bool { return len(s.sources()) == 2 && s.f.IsOpaque() }

// manyCrossings is the number of waves or steps from which a table of their phase costs less than cutting each slice at them all.
const manyCrossings = 4

// withOnePhase merges the component's two sources where it is a wave or a staircase of one formula of both, as cos(X + Y) is.
func (s component) withOnePhase() component {
	leaves, stand := s.sources(), formula.NewVar(s.meter(), "")
	if len(s.log.Vars()) > 0 || !formula.Repeats(s.f, leaves[0]) || !s.canCollapse(s.f, leaves) {
		return s
	}
	for _, part := range formula.Parts(s.f) {
		if len(part.Vars()) < 2 || formula.Repeats(part, leaves[0]) || formula.Repeats(part, leaves[1]) {
			continue
		}
		outer, phase := formula.Extract(s.f, part, stand), bulkOf(part, bulkTail)
		if outer == nil || !(formula.Compile(outer, stand).Turns(interval.Of(phase.Lo, phase.Hi)) > manyCrossings) {
			continue
		}
		if leaf, err := collapsedPart(part); err == nil {
			s.f = outer.Substitute(stand, leaf)
		}
		break
	}
	return s
}

// canCollapse reports whether a part is made of sources that may be merged. They must be among some.
func (s component) canCollapse(part *Expr, among []*Expr) bool {
	return !slices.ContainsFunc(part.Vars(), func(leaf *Expr) bool {
		return !slices.Contains(among, leaf) || slices.Contains(s.continuous, leaf) || isFlat(leaf)
	})
}

// collapsedPart is collapsed for a part of a component, within which sources are independent: any joint factor is in the weight.
func collapsedPart(part *Expr) (*Expr, error) {
	leaves := part.Vars()
	independent := slices.Clone(leaves)
	for i, leaf := range leaves {
		if hasFactor(leaf) {
			independent[i] = model.Detached(leaf)
		}
	}
	return collapsed(part.SubstituteAll(leaves, independent))
}

// collapseOne replaces the innermost part that combines sources of its own by one source.
func (s component) collapseOne(among []*Expr) (component, error) {
	both, stand := add(s.f, s.log), formula.NewVar(s.meter(), "")
	for _, part := range formula.Parts(both) {
		leaves := part.Vars()
		isChoice := len(leaves) == 1 && len(atomsOf(leaves[0])) == 0 && len(among) == len(s.sources()) && formula.IsCondition(part)
		isWhole := len(leaves) == len(both.Vars()) && (len(leaves) > 2 || part.IsOpaque())
		if len(leaves) < 2 && !isChoice || isWhole || !s.canCollapse(part, among) || formula.Extract(both, part, stand) == nil {
			continue
		}
		leaf, err := collapsedPart(part)
		if isUndefined(err) {
			continue
		}
		if err == nil {
			s.f, s.log = formula.Extract(s.f, part, leaf), formula.Extract(s.log, part, leaf)
		}
		return s, err
	}
	if len(among) < len(s.sources()) {
		return s, ErrEstimateOnly
	}
	return s.collapsePair()
}

// collapseGroup finds the parts that X + Y + X and X·Y + Z + X·W lack as typed.
func (s component) collapseGroup(among []*Expr) (component, error) {
	grouped := s
	grouped.f, grouped.log = formula.Grouped(s.f), formula.Grouped(s.log)
	return grouped.collapseOne(among)
}

// collapseOperands merges two operands of a longer sum or product, such as Y + Z in X/(X + Y + Z).
func (s component) collapseOperands(among []*Expr) (component, error) {
	stand, count := formula.NewVar(s.meter(), ""), len(s.sources())
	for pair := range formula.Pairs(add(s.f, s.log), func(operand *Expr) bool { return s.canCollapse(operand, among) }) {
		part := pair.Expr()
		if n := len(part.Vars()); n < 2 || n == count {
			continue
		}
		f, log := pair.Extract(s.f, stand), pair.Extract(s.log, stand)
		if f == nil || log == nil {
			continue
		}
		leaf, err := collapsedPart(part)
		if isUndefined(err) {
			continue
		}
		if err == nil {
			s.f, s.log = f.Substitute(stand, leaf), log.Substitute(stand, leaf)
		}
		return s, err
	}
	return s, ErrEstimateOnly
}

// collapseFactor finds the part that X·Y + X·Z has once it is factored. Factoring would hide an undefined part.
func (s component) collapseFactor(among []*Expr) (component, error) {
	if !isSurelyDefined(s.f) {
		return s, ErrEstimateOnly
	}
	factored := s
	factored.f = formula.Factored(s.f)
	if len(factored.sources()) < len(s.sources()) {
		return factored, nil
	}
	return factored.collapseOne(among)
}

// integrateComparisons takes the mean over sources that stand only on one side of one comparison, as X and
// Z do in X < Y < Z. That weighs the comparison's two outcomes by the cdf of that side.
func (s component) integrateComparisons(among []*Expr) (component, error) {
	if len(s.sources()) <= 2 {
		return s, ErrEstimateOnly
	}
	s = s.withEventInFormula()
	before := s.f
	for _, test := range formula.Parts(s.f) {
		a, operator, b := formula.Comparison(test)
		if operator != "<" && operator != "<=" {
			continue
		}
		sides, outcomes := [2]*Expr{a, b}, [2]*Expr{s.f.ReplacePart(test, one), s.f.ReplacePart(test, zero)}
		for k, side := range sides {
			if !model.IsRandom(side) || !s.canCollapse(side, among) || slices.ContainsFunc(side.Vars(), add(sides[1-k], outcomes[0], outcomes[1], s.log).Has) {
				continue
			}
			below, truncated, err := continuousCDF(side, sides[1-k])
			if err != nil && !errors.Is(err, ErrEstimateOnly) {
				return s, err
			}
			if below != nil {
				s.f = add(weighed(below, outcomes[k]), weighed(stable.Complement(below), outcomes[1-k]))
				s.truncated = s.truncated || truncated
				break
			}
		}
	}
	if s.f == before {
		return s, ErrEstimateOnly
	}
	return s, nil
}

// integrateSiblings is integrateComparisons for variables that share a location or a scale, as in M + X > 0 and M + Y > 0.
// Each comparison is solved for its own source. That pays if the shared one alone is left.
func (s component) integrateSiblings(among []*Expr) (component, error) {
	solved, left := s.withEventInFormula(), len(s.sources())
	for _, test := range formula.Parts(solved.f) {
		rest := add(solved.f.ReplacePart(test, formula.NewVar(s.meter(), "")), solved.log)
		if alone := solvedForOwn(test, rest); alone != nil {
			solved.f, left = solved.f.ReplacePart(test, alone), left-1
		}
	}
	switch {
	case left > 1:
		return s, ErrEstimateOnly
	case len(solved.sources()) < len(s.sources()):
		return solved, nil // a scale does not bear on a sign
	}
	return solved.integrateComparisons(among)
}

// withEventInFormula makes the event of a condition a factor like any other, unless it is what keeps the formula defined.
func (s component) withEventInFormula() component {
	terms := formula.Summands(s.log, false)
	if i := slices.IndexFunc(terms, isRestriction); i >= 0 && isSurelyDefined(s.f) {
		s.f = formula.If(terms[i].Args()[0], s.f, zero)
		s.log = add(append(slices.Delete(terms, i, i+1), zero)...)
	}
	return s
}

// isRestriction reports whether a log weight only says that an event happens.
func isRestriction(log *Expr) bool {
	return log.Op() == formula.OpIf && log.Args()[1].Is(0) && log.Args()[2].Is(math.Inf(-1))
}

// solvedForOwn writes a comparison with a continuous source that rest lacks alone on one side, or is nil.
func solvedForOwn(test, rest *Expr) *Expr {
	a, operator, b := formula.Comparison(test)
	if operator != "<" && operator != "<=" || !isSurelyDefined(test) {
		return nil
	}
	gap := sub(a, b)
	for _, leaf := range gap.Vars() {
		if rest.Has(leaf) || hasAtoms(leaf) || !formula.IsAffine(gap, leaf) {
			continue
		}
		slope := formula.Simplify(formula.Derivative(gap, leaf))
		limit := formula.Simplify(div(neg(gap.Substitute(leaf, zero)), slope))
		switch bounds := rangeOver(slope); {
		case bounds.Lo <= 0 && bounds.Hi >= 0 && mayHaveAtoms(slope):
		case bounds.Lo >= 0:
			return formula.Less(leaf, limit)
		case bounds.Hi <= 0:
			return formula.Less(limit, leaf)
		}
	}
	return nil
}

// continuousCDF is that of a part of a component, as a formula. It is nil where the part has point masses.
func continuousCDF(part, at *Expr) (cdf *Expr, truncated bool, err error) {
	if m := model.As[*model.Member](part); m != nil && !m.IsDiscrete() {
		if closed := m.CDF(at); !closed.HasNoBounds() {
			return closed, false, nil
		}
	}
	leaf, err := collapsedPart(part)
	if err != nil {
		return nil, false, err
	}
	l, err := lawOf(leaf)
	if err != nil || len(l.atoms) > 0 {
		return nil, false, err
	}
	cdf, err = l.cdfFormula(at)
	return cdf, l.truncated, err
}

func weighed(probability, e *Expr) *Expr {
	if value, known := e.Constant(); known && value == 0 {
		return zero
	}
	return mul(probability, e)
}

// collapsePair is collapseOne for a part that is made of the two members of a Joint.
func (s component) collapsePair() (component, error) {
	ties := model.Factors(s.sources())
	if len(ties) != 1 || len(s.continuous) > 0 {
		return s, ErrEstimateOnly
	}
	for _, part := range formula.Parts(s.f) {
		if slices.Equal(part.Vars(), ties[0].Members) && part != s.f && formula.Extract(s.f, part, formula.NewVar(s.meter(), "")) != nil {
			leaf, err := collapsed(part)
			if err == nil {
				s.f, s.log = formula.Extract(s.f, part, leaf), zero
			}
			return s, err
		}
	}
	return s, ErrEstimateOnly
}

// collapsed returns a formula of one new primitive source, with the distribution of X.
func collapsed(X *Expr) (*Expr, error) {
	return effort.Progress(X.Meter(), func() (*Expr, error) {
		if closed := (component{f: X, log: zero}).withClosedForms().f; len(model.WithPartners(closed)) == 1 && model.Is[*model.Member](closed.Vars()[0]) && formula.IsAffine(closed, closed.Vars()[0]) {
			return model.Clone(closed)[0], nil
		}
		l, origin, err := lawFromOrigin(X)
		if err != nil {
			return nil, err
		}
		switch _, err := l.asNode().measure(); {
		case errors.Is(err, calculus.ErrUndefined):
			// The law exists, so it is the numerical density that failed.
			return nil, fmt.Errorf("the density of %s %w", X, calculus.ErrUnresolved)
		case err != nil:
			return nil, err
		}
		return add(origin, model.New(X.Meter(), X.String(), l.asNode())), nil
	})
}

// withClosedForms merges each two sources that the component has only as a sum with such a rule.
func (s component) withClosedForms() component {
	for merged := true; merged && len(s.f.Vars())+len(s.log.Vars()) > 1; {
		merged = false
		for pair := range formula.Pairs(add(s.f, s.log), model.MayHaveClosedSum) {
			sum := model.ClosedSum(pair.Terms)
			if sum == nil {
				continue
			}
			if f, log := pair.Extract(s.f, sum), pair.Extract(s.log, sum); f != nil && log != nil {
				s.f, s.log, merged = f, log, true
				break
			}
		}
	}
	return s
}
