package exact

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/model"
)

// resolve is split for a component with children. It takes one of them away: by its conditional moments, by summing
// out its parents, by summing over its own values, or by making a joint density of it and its parent.
func (sp *splitter) resolve(s component, children []*child, visit func(component) error) error {
	if sp.sum != nil {
		if simpler, ok := s.averaged(children); ok {
			return sp.split(simpler, visit)
		}
	}
	if simpler, ok := s.withSummedCounts(children); ok {
		return sp.split(simpler, visit)
	}
	c := children[0]
	parents := model.Sources(add(c.args...))
	if len(parents) == 0 {
		X, err := c.at(c.args)
		if err != nil {
			return err
		}
		return sp.split(s.with(c, model.Clone(X)[0]), visit)
	}
	m := model.As[*model.Member](c.Of)
	if m != nil && s.hasOnlyIn(c, parents) {
		if X := c.member().Marginal(); X != nil && isTabulable(X) {
			return sp.split(s.with(c, X), visit)
		}
	}
	var open []*Expr
	for _, leaf := range parents {
		measure, err := measureOf(leaf)
		if err != nil {
			return err
		}
		if sp.inherit(measure); len(measure.atoms) > 0 && !slices.Contains(s.continuous, leaf) {
			open = append(open, leaf)
		}
	}
	if len(parents) > 1 {
		if simpler, err := s.simpler(parents, false); !errors.Is(err, ErrEstimateOnly) {
			if err != nil {
				return err
			}
			return sp.split(simpler, visit)
		}
	}
	switch {
	case c.hasTooManyTerms():
		return ErrEstimateOnly
	case len(open) > 0:
		return sp.sumOut(s, open, false, visit)
	case m != nil && m.IsDiscrete():
		return (&countSum{sp, s, c, visit}).run(parents)
	case len(parents) > 1 || isFlat(parents[0]) || model.Is[*model.Sum](c.Of):
		return ErrEstimateOnly
	}
	if sp.averageTyped(s, c, parents[0], visit) {
		return nil
	}
	joined, err := s.joined(c, parents[0])
	if err != nil {
		return err
	}
	return sp.split(joined, visit)
}

// hasTooManyTerms reports whether a random sum would take more convolutions than the limit on work allows.
func (c *child) hasTooManyTerms() bool {
	const most, mostOnLattice = 16, 100 // for a typical count, whose tail is a few times as long
	sum := model.As[*model.Sum](c.Of)
	exceeds := func(limit float64) bool {
		return slices.ContainsFunc(typicalValues(c.args[0]), func(n float64) bool { return n > limit })
	}
	return sum != nil && exceeds(most) && c.isDense() && model.ClosedSumOfCopies(sum.Of, 2) == nil &&
		(exceeds(mostOnLattice) || sumOnLattice(Resolved(sum.Of), most) == nil)
}

func isTabulable(leaf *Expr) bool {
	_, err := measureOf(leaf)
	return err == nil
}

// member is the child's family with its random parameters.
func (c *child) member() *model.Member {
	m := model.As[*model.Member](c.Of)
	params := make([]*Expr, len(m.Params))
	for i, p := range m.Params {
		params[i] = c.filled(p)
	}
	return &model.Member{Family: m.Family, Params: params}
}

// with returns the component with another formula for a child.
func (s component) with(c *child, by *Expr) component {
	s.f, s.log = formula.Settled(c.in(s.f, by)), formula.Settled(c.in(s.log, by))
	return s
}

// hasOnlyIn reports whether some sources bear on the component only through a child.
func (s component) hasOnlyIn(c *child, leaves []*Expr) bool {
	rest := c.in(add(s.f, s.log), formula.NewVar(s.meter(), ""))
	return !slices.ContainsFunc(leaves, func(leaf *Expr) bool { return rest.Has(leaf) || slices.Contains(s.continuous, leaf) })
}

// averaged takes the mean over a child in which the formula is at most quadratic, or which it only compares. That is the law of total expectation.
func (s component) averaged(children []*child) (component, bool) {
	for _, c := range slices.Backward(children) {
		x := formula.NewVar(s.meter(), "")
		f := c.in(s.f, x)
		degree := degreeOf(f, x)
		if s.log.Has(c.noise) {
			continue
		}
		if degree > 2 {
			if mean := c.byCDF(f, x); mean != nil {
				s.f = mean
				return s, true
			}
			continue
		}
		mean, variance := c.moments(degree)
		if mean == nil || mayCancelInfinities(f, x, mean) {
			continue
		}
		if s.f = f.Substitute(x, mean); degree == 2 {
			s.f = add(s.f, mul(halved(formula.Derivative(formula.Derivative(f, x), x)).Substitute(x, mean), variance))
		}
		return s, true
	}
	return s, false
}

// mayCancelInfinities reports whether f has a term without x that could cancel an infinite mean of those with it, as in K - L.
// The law of total expectation holds only where the mean exists.
func mayCancelInfinities(f, x, mean *Expr) bool {
	if !model.IsRandom(formula.Simplify(f.Substitute(x, zero))) {
		return false
	}
	result, err := Mean(mul(formula.Derivative(f, x).Substitute(x, zero), mean))
	return errors.Is(err, ErrNoMean) || err == nil && !formula.IsFinite(result.Value)
}

// byCDF is the conditional mean of f, where x stands for a continuous member on one side of one comparison. Otherwise it is nil.
func (c *child) byCDF(f, x *Expr) *Expr {
	m := model.As[*model.Member](c.Of)
	if m == nil || m.IsDiscrete() || !hasDensePart(add(c.args...)) {
		return nil
	}
	for _, test := range formula.Parts(f) {
		a, operator, b := formula.Comparison(test)
		if operator != "<" && operator != "<=" || a != x && b != x || a.Has(x) == b.Has(x) {
			continue
		}
		ifBelow, ifAbove, limit := f.ReplacePart(test, one), f.ReplacePart(test, zero), b
		if b == x {
			ifBelow, ifAbove, limit = ifAbove, ifBelow, a
		}
		if ifBelow.Has(x) || ifAbove.Has(x) || childrenOf(limit) != nil {
			return nil
		}
		below := c.filled(m.CDF(limit))
		return add(weighed(below, ifBelow), weighed(stable.Complement(below), ifAbove))
	}
	return nil
}

// moments returns the conditional mean, and for degree 2 the variance. They are nil where they are not known, or not finite.
func (c *child) moments(degree float64) (mean, variance *Expr) {
	if model.Is[*model.Member](c.Of) {
		return c.member().MomentFormulas()
	}
	sum := model.As[*model.Sum](c.Of)
	if sum == nil {
		return nil, nil
	}
	var each [2]*Expr
	for i, moment := range []func(*Expr) (Result, error){Mean, Variance}[:max(1, int(degree))] {
		result, err := moment(sum.Of)
		if err != nil || !formula.IsFinite(result.Value) {
			return nil, nil
		}
		each[i] = mul(c.args[0], result.Value)
	}
	return each[0], each[1]
}

// degreeOf is that of a polynomial in x. For any other formula it is infinite.
func degreeOf(e, x *Expr) float64 {
	known := map[uint64]float64{}
	var of func(e *Expr) float64
	of = func(e *Expr) float64 {
		if !e.Has(x) {
			return 0
		}
		degree, found := known[e.Key()]
		switch op, args := e.Op(), e.Args(); {
		case found:
		case e == x:
			degree = 1
		case op == formula.OpNeg, op == formula.OpDiv && !args[1].Has(x), op == formula.OpPow && args[1].Is(1):
			degree = of(args[0])
		case op == formula.OpAdd, op == formula.OpSub:
			degree = max(of(args[0]), of(args[1]))
		case op == formula.OpMul:
			degree = of(args[0]) + of(args[1])
		case op == formula.OpPow && args[1].Is(2):
			degree = 2 * of(args[0])
		case op == formula.OpIf && !args[0].Has(x):
			degree = max(of(args[1]), of(args[2]))
		default:
			degree = math.Inf(1)
		}
		known[e.Key()] = degree
		return degree
	}
	return of(e)
}

// joined returns the component with the coordinates of a Joint for a continuous child and its one continuous parent.
func (s component) joined(c *child, parent *Expr) (component, error) {
	pair := c.joints[keyOf(c.args)]
	if pair == nil {
		var err error
		if pair, err = c.jointWith(parent); err != nil {
			return s, err
		}
		c.joints[keyOf(c.args)] = pair
	}
	isPrivate := s.hasOnlyIn(c, []*Expr{parent})
	if pair = model.Clone(pair...); isPrivate {
		return s.with(c, marginalOf(pair[1])), nil
	}
	factor := model.SourceOf(pair[0]).Factor
	total, err := FactorTotal(factor)
	if errors.Is(err, errInfiniteTotal) {
		return s, ErrEstimateOnly // both densities are proper, so rounding in a far tail is to blame
	} else if err != nil {
		return s, err
	}
	s = s.with(c, pair[1])
	s.f, s.log = s.f.Substitute(parent, pair[0]), add(s.log.Substitute(parent, pair[0]), sub(factor.Log, formula.Const(total.Log())))
	return s, nil
}

// jointWith returns the parent and the child as a pair whose density is the parent's times the conditional one.
func (c *child) jointWith(parent *Expr) ([]*Expr, error) {
	m, _ := measureOf(parent)
	t, x := formula.NewVar(parent.Meter(), parent.Name()), formula.NewVar(parent.Meter(), "x")
	log, err := c.logDensity(x)
	if err != nil {
		return nil, err
	}
	density := exponential(m.log.Substitute(m.x, sub(parent, formula.Const(m.origin))), log).Substitute(parent, t)
	from, across := m.extent(), formula.Compile(c.part, c.noise, parent).Bounds(extents([]*Expr{c.noise, parent})...)
	return model.NewJoint(density, t, x, formula.Const(from.Lo), formula.Const(from.Hi), formula.Const(across.Lo), formula.Const(across.Hi))
}

// exponential is e^(a + b), with the cases in which b is -∞ outside.
func exponential(a, b *Expr) *Expr {
	if args := b.Args(); b.Op() == formula.OpIf && args[2].Is(math.Inf(-1)) {
		return formula.If(args[0], exponential(a, args[1]), zero)
	}
	return formula.Exp(add(a, b))
}

// logDensity is the conditional one, of a continuous child. That of a random sum leaves out the mass at 0.
func (c *child) logDensity(x *Expr) (*Expr, error) {
	node, inside, logTotal := model.As[model.Distribution](c.Of), one, zero
	if sum := model.As[*model.Sum](c.Of); sum != nil {
		m := sum.Member()
		if m == nil {
			return nil, ErrEstimateOnly
		}
		node, inside = m, formula.Less(zero, sum.N)
	} else if model.Is[*model.Typed](c.Of) {
		logTotal = c.logTotal()
	}
	lo, hi := node.Support()
	log := formula.If(formula.And(inside, model.Within(x, lo, hi)), sub(node.LogDensity(x), logTotal), negInfinity)
	return c.whereValid(c.filled(log)), nil
}
