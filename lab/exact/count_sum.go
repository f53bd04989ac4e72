package exact

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// A countSum sums a component over the values of a discrete child whose parents are continuous. Each value
// leaves its conditional mass as a weight on them.
type countSum struct {
	*splitter
	component
	child *child
	visit func(component) error
}

const (
	// mostValues of children are summed over, as each takes an integral.
	mostValues = 2000
	// fewValues are taken one by one, even where the formulas do not tell them apart.
	fewValues = 8
)

func (a *countSum) run(parents []*Expr) error {
	c := a.child
	ends := formula.Compile(c.part, c.part.Vars()...).Bounds(extents(c.part.Vars())...)
	lo, hi, m := math.Ceil(ends.Lo), math.Floor(ends.Hi), c.member()
	if math.IsInf(lo, 0) {
		return ErrEstimateOnly
	}
	// Where the formulas are the same for all the values up to some, or from some on, the cdf weighs those together.
	first, last := lo, hi
	if m.HasTails() {
		first = firstWhere(lo, hi, func(k float64) bool { return a.alike(lo, k) == nil })
		last = firstWhere(first, hi, func(k float64) bool { return a.alike(k, hi) != nil }) - 1
	}
	if first-lo <= fewValues {
		first = lo
	}
	if hi-last <= fewValues {
		last = hi
	}
	if last-first > fewValues && a.hasOnlyIn(c, parents) && len(a.sources()) > len(parents)+1 {
		X, err := collapsedPart(c.part)
		if err != nil {
			return err
		}
		return a.split(a.with(c, X), a.visit)
	}
	if last-first > fewValues*fewValues {
		if ok, err := a.sumInside(a.component, a.visit); ok {
			return err
		}
	}
	if math.IsInf(first, 0) && a.alike(lo, hi) == nil {
		return ErrEstimateOnly // they differ only beyond the search, as 1/K is 0 only at infinity
	}
	if first > lo {
		if err := a.take(*a.alike(lo, first-1), c.logTail(first-1, false)); err != nil {
			return err
		}
	}
	if last < hi {
		if err := a.take(*a.alike(last+1, hi), c.logTail(last, true)); err != nil {
			return err
		}
	}
	if last-first > mostValues {
		if negligible, _, err := a.isTailNegligible(first+mostValues, false); err != nil || !negligible {
			return ErrEstimateOnly
		}
	}
	for k, check := first, first+2*fewValues; k <= last; k++ {
		if k == check && m.HasTails() {
			negligible, mass, err := a.isTailNegligible(k, a.forMean)
			if err != nil || negligible {
				a.unlisted = a.unlisted.Add(mass)
				return err
			}
			check = nextCheck(k, first)
		}
		if a.values++; a.values > mostValues {
			return ErrEstimateOnly
		}
		at := formula.Const(k)
		if err := a.take(a.with(c, at), c.logMass(at)); err != nil {
			return err
		}
	}
	return nil
}

func (c *child) logMass(k *Expr) *Expr {
	m := c.member()
	lo, hi := m.Support()
	return c.whereValid(formula.Settled(formula.If(model.Within(k, lo, hi), m.LogDensity(k), negInfinity)))
}

// whereValid leaves the invalid parameters out of a log weight. They have next to no probability, or the child would have been refused.
func (c *child) whereValid(log *Expr) *Expr {
	if c.valid == nil {
		c.valid = one
		for _, r := range (&model.Child{Conditional: c.Conditional, Args: c.args}).Requirements() {
			if !isSurelyTrue(r.Holds) {
				c.valid = formula.And(c.valid, r.Holds)
			}
		}
	}
	return formula.If(c.valid, log, negInfinity)
}

func (c *child) logTail(k float64, above bool) *Expr {
	return c.whereValid(formula.LogOfPositive(c.tail(k, above)))
}

// tail is the conditional probability of being at most k, or above it.
func (c *child) tail(k float64, above bool) *Expr {
	x := formula.NewVar(c.part.Meter(), "k")
	condition := formula.LessEq(x, formula.Const(k))
	if above {
		condition = formula.Less(formula.Const(k), x)
	}
	return c.filled(model.As[*model.Member](c.Of).Probability(x, condition))
}

// firstWhere is the least whole number from lo to hi that passes a test which all later ones pass, or else hi + 1.
func firstWhere(lo, hi float64, passes func(float64) bool) float64 {
	const largest = 1 << 50
	before, at := lo-1, lo
	for step := 1.0; at <= hi && !passes(at); step *= 2 {
		if before, at = at, min(at+step, hi+1); step > largest {
			return hi + 1
		}
	}
	for at-before > 1 {
		if middle := math.Floor((before + at) / 2); passes(middle) {
			at = middle
		} else {
			before = middle
		}
	}
	return at
}

// alike returns the component for the values from lo to hi, if bounds show that it is the same for them all.
func (a *countSum) alike(lo, hi float64) *component {
	x := formula.NewVar(a.meter(), "")
	s := a.with(a.child, x)
	leaves := model.Sources(add(s.f, s.log))
	variables, box := append(leaves, x), append(boxOf(leaves), interval.Of(lo, hi))
	decided := func(e *Expr) *Expr {
		return formula.Settled(e.Replace(func(part *Expr) *Expr {
			if !part.Has(x) {
				return part
			}
			if formula.IsCondition(part) {
				if r := formula.Compile(part, variables...).Range(box...); r.IsPoint() && !r.Is(interval.Undefined) {
					return formula.WideConst(r.Lo)
				}
			}
			return nil
		}))
	}
	if s.f, s.log = decided(s.f), decided(s.log); a.addsNothing(s) {
		return &component{f: zero, log: negInfinity}
	}
	if s.f.Has(x) || s.log.Has(x) {
		return nil
	}
	return &s
}

func (a *countSum) addsNothing(s component) bool {
	if a.sum != nil && s.f.IsNumber() && s.f.Number().IsZero() {
		return true
	}
	return slices.ContainsFunc(formula.Summands(s.log, false), func(term *Expr) bool { return term.IsNumber() && term.Number() == wide.Inf.Neg() })
}

// take visits a component with a further weight.
func (a *countSum) take(s component, log *Expr) error {
	if s.log = add(s.log, log); a.addsNothing(s) {
		return nil
	}
	return effort.Repeating(a.meter(), func() error { return a.split(s, a.visit) })
}

// isTailNegligible reports whether the values from k on may be left out, and bounds their probability.
// A mean also asks that of its formula, at a value further out.
func (a *countSum) isTailNegligible(k float64, forMean bool) (negligible bool, mass wide.Float, err error) {
	least := usualAtom
	if a.deep {
		least = deepTail
	}
	// A condition on the child is taken to hold, which gives an upper bound.
	s := a.component
	s.log = formula.Settled(s.log.Replace(func(part *Expr) *Expr {
		if part.Op() == formula.OpIf && part.Args()[0].Has(a.child.noise) && part.Args()[2].Is(math.Inf(-1)) {
			return part.Args()[1]
		}
		return nil
	}))
	if s.log.Has(a.child.noise) {
		return false, mass, ErrEstimateOnly
	}
	const floor = 1e-305 // keeps the logarithm smooth where the tail underflows
	s.log = add(s.log, a.child.whereValid(formula.Log(add(a.child.tail(k-1, true), formula.Const(floor)))))
	size := func(f *Expr) (wide.Float, error) {
		s.f = f
		side := &splitter{sum: &calculus.SignedIntegral{}}
		err := side.split(s, side.integrate)
		return sizeOf(*side.sum), err
	}
	if mass, err = size(one); err != nil || !mass.Less(wide.Of(least)) || !forMean {
		return mass.Less(wide.Of(least)), mass, err
	}
	term, err := size(a.child.in(a.f, formula.Const(nextCheck(k, 0))))
	return !sizeOf(*a.sum).Times(lastTerm).Less(term), mass, err
}

// nextCheck is the value at which a sum that began at first asks again whether it may stop.
func nextCheck(k, first float64) float64 { return k + math.Ceil(max(fewValues, (k-first)/4)) }
