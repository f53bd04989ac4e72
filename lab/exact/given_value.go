package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

var (
	errOutsideSupport = errors.New("the condition asks for a value outside the support: it has probability 0, and no density either")
	errAtPole         = errors.New("the condition asks for a value at which the density is infinite, so no distribution is left in the limit: take a value beside it")
	errSingularRoots  = errors.New("the condition holds in several places, at one of which the density is 0 or infinite, so they cannot be weighed: take a value beside it")
	errTooManyLeft    = errors.New("this condition has probability 0, and leaves too many variables to weigh its solutions: write a narrow band such as abs(A - B) < 0.01 for A == B")
	errInTableTail    = fmt.Errorf("the condition %w: its value is too far in the tail of several variables", calculus.ErrUnresolved)
)

// A conditioned node is the analysis of a model.Condition.
type conditioned struct {
	*derived
	// isLimit reports whether the condition has probability 0, and so stands for the limit of a band.
	isLimit func() (bool, error)
}

func ofCondition(meter *effort.Meter, node *model.Condition) conditioned {
	return model.Cached(&node.Analysis, func() conditioned {
		parents := ResolvedTogether(node.Of, node.Holds)
		X, holds := withKnownValues(parents[0], parents[1]), parents[1]
		isLimit := effort.Once(meter, func() (bool, error) { return needsLimit(holds), nil })
		limit := effort.Once(meter, func() (*Expr, error) { return onLevelSet(X, holds) })
		return conditioned{newDerived(meter, func() (bool, error) {
			if is, _ := isLimit(); !is {
				return checkCondition(holds)
			}
			undefined, err := undefinedPartOf(holds)
			if isUndefined(err) {
				return false, err
			}
			_, err = limit()
			return undefined != nil && undefined.unsure, err
		}, func() (*Expr, error) {
			if is, _ := isLimit(); is {
				return limit()
			}
			return weigh(X, formula.If(holds, zero, negInfinity))
		}), isLimit}
	})
}

// IsLimit reports whether a source is conditioned on a value that has probability 0, which no draw will meet.
func IsLimit(leaf *Expr) bool {
	is, _ := ofCondition(leaf.Meter(), model.ConditionOf(leaf)).isLimit()
	return is
}

// InPrimitives writes a formula in sources that have a measure of their own. Those that depend on each other share a factor.
func InPrimitives(e *Expr) (*Expr, error) { return inPrimitives(e) }

// needsLimit reports whether a condition sets a continuous variable equal to something, and has no probability.
func needsLimit(condition *Expr) bool {
	isEquation := func(part *Expr) bool {
		_, operator, _ := formula.Comparison(part)
		return operator == "=="
	}
	if !condition.Contains(isEquation) {
		return false
	}
	if sketched, err := sketch(condition); err != nil || !hasEquation(sketched) {
		return false
	} else if slices.ContainsFunc(formula.Conjuncts(sketched), func(c *Expr) bool { return isEquation(c) && !mayHaveAtoms(sub(c.Args()[0], c.Args()[1])) }) {
		return true
	}
	// Where the probability is out of reach, the sheets show whether any has order 0.
	p, err := probabilityOf(condition)
	return err == nil && p.value.IsZero() || IsBeyondReach(err) || errors.Is(err, errTooFar)
}

// onLevelSet returns X on new sources, which have the distribution that is left where a condition holds.
func onLevelSet(X, condition *Expr) (*Expr, error) {
	var err error
	if model.AreDependent(X, condition) {
		if X, err = inPrimitives(X); err != nil {
			return nil, err
		}
	}
	if condition, err = inPrimitives(condition); err != nil {
		return nil, err
	}
	for _, leaf := range model.WithPartners(condition) {
		if _, err := ownMeasure(leaf); err != nil {
			return nil, err
		}
	}
	var set levelSet
	set.apply(newSheet(X, condition))
	slices.SortStableFunc(set.sheets, func(a, b sheet) int { return a.order - b.order })
	var kept []sheet
	var parts []*Expr
	var totals []wide.Float
	ifNone := errOutsideSupport
	for _, s := range set.sheets {
		if len(kept) > 0 && s.order > kept[0].order {
			break
		}
		part, total, err := s.weighed()
		switch {
		case errors.Is(err, errNoMass) || err == nil && total.IsZero():
			continue
		case errors.Is(err, errInUnlisted) && s.order == 0:
			ifNone = err // bounds cannot rule out a point mass at a count of infinity, as of 1/K at 0
			continue
		case errors.Is(err, errInfiniteTotal) || total.IsInf():
			return nil, errAtPole
		case errors.Is(err, ErrEstimateOnly) && part != nil && len(set.sheets) == 1:
			return part, nil // draws need no total
		case errors.Is(err, ErrEstimateOnly):
			return nil, errTooManyLeft
		case err != nil:
			return nil, err
		case len(kept) > 0 && (s.singular || kept[0].singular) && !s.isLike(kept[0]):
			return nil, errSingularRoots
		}
		kept, parts, totals = append(kept, s), append(parts, part), append(totals, total)
	}
	if len(kept) == 0 {
		return nil, ifNone
	}
	return mixtureOf(parts, totals), nil
}

// withKnownValues puts in X the number that a condition sets a formula to. Solving for it would give it back with rounding.
func withKnownValues(X, condition *Expr) *Expr {
	for _, c := range formula.Conjuncts(condition) {
		if a, operator, b := formula.Comparison(c); operator == "==" && !model.IsRandom(b) {
			X = X.ReplacePart(a, b)
		}
	}
	return X
}

func mixtureOf(parts []*Expr, totals []wide.Float) *Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	heaviest, mixture := wide.Zero, &model.Mixture{}
	for _, total := range totals {
		heaviest = wide.Max(heaviest, total)
	}
	for i, total := range totals {
		if share := total.Div(heaviest).Float(); share > 0 {
			mixture.Parts, mixture.Weights = append(mixture.Parts, parts[i]), append(mixture.Weights, formula.Const(share).On(formula.MeterOf(parts...)))
		}
	}
	return mixture.Formula()
}

// weighed returns the sheet's variable on new sources that have its weight, and the total of that.
func (s sheet) weighed() (X *Expr, total wide.Float, err error) {
	if s.err != nil {
		return nil, total, s.err
	}
	both := model.Clone(s.of, formula.Settled(formula.If(s.holds, s.log, negInfinity)))
	X, log := both[0], both[1]
	switch members := model.Sources(log); {
	case len(members) == 0:
		total, err = formula.Wide(log)
		total = total.Exp()
	case len(members) == 1 && childrenOf(log) == nil:
		var leaf *Expr
		leaf, total, err = s.weighedSource(members[0], log)
		X = X.Substitute(members[0], cmp.Or(leaf, members[0]))
	default:
		for _, flat := range slices.DeleteFunc(members, func(v *Expr) bool { return !isFlat(v) }) {
			leaf, own, err := withDensity(flat)
			if err != nil {
				return nil, total, err
			}
			X, log = X.Substitute(flat, leaf), sub(log.Substitute(flat, leaf), own)
		}
		members = model.Sources(log)
		newFactor(members, log)
		total, err = FactorTotal(model.SourceOf(members[0]).Factor)
	}
	if err == nil && s.isInTableTail(total) {
		err = errInTableTail
	}
	return X, total, err
}

// weighedSource returns a new source, whose measure is that of another times e^log, and the total of that.
func (s sheet) weighedSource(leaf, log *Expr) (*Expr, wide.Float, error) {
	own, err := ownMeasure(leaf)
	if err != nil {
		return nil, wide.NaN, err
	}
	node := newComputed(leaf.Meter(), func() (*unnormalized, error) {
		prior := own.unnormalized
		if prior.log != nil {
			prior.log = add(prior.log, formula.Const(own.prob.Log()))
		}
		u, err := prior.reweighed(log, leaf)
		if err != nil {
			return nil, err
		}
		for _, m := range s.solved {
			u.tolerance, u.error, u.truncated = max(u.tolerance, m.tolerance), max(u.error, m.error), u.truncated || m.truncated
		}
		return u, nil
	})
	m, err := node.measure()
	if err != nil {
		return nil, wide.NaN, err
	}
	return model.New(leaf.Meter(), leaf.Name(), node), m.total, nil
}

// isInTableTail reports whether the weight comes from where the table of a source has too few digits.
func (s sheet) isInTableTail(total wide.Float) bool {
	return slices.ContainsFunc(s.solved, func(m *measure) bool {
		return m.truncated && !total.IsZero() && total.Times(m.roughQuantile(0.75)-m.roughQuantile(0.25)).Float() < tabulatedTail
	})
}

// withDensity returns a source with a bell of its own over the range of a flat one, and the logarithm of that bell.
// A flat source is integrated only with its partner, which may have been solved for.
func withDensity(flat *Expr) (leaf, log *Expr, err error) {
	marginal, err := measureOf(flat)
	if err != nil {
		return nil, nil, err
	}
	centre, width := marginal.roughQuantile(0.5), marginal.roughQuantile(0.75)-marginal.roughQuantile(0.25)
	area := width * (math.Atan((marginal.hi-centre)/width) - math.Atan((marginal.lo-centre)/width))
	bell := func(x *Expr) *Expr {
		return neg(add(formula.Log1p(square(div(sub(x, formula.Const(centre)), formula.Const(width)))), formula.Const(math.Log(area))))
	}
	leaf = model.New(flat.Meter(), flat.Name(), newComputed(flat.Meter(), func() (*unnormalized, error) {
		x := formula.NewVar(flat.Meter(), "x")
		return &unnormalized{x: x, log: bell(x), lo: marginal.lo, hi: marginal.hi}, nil
	}))
	return leaf, bell(leaf), nil
}
