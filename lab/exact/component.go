package exact

import (
	"errors"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// Limits on summing out discrete variables: the combinations of their values,
// and those that each leave a continuous variable to work out.
const (
	maxCombinations = 5000000
	maxComponents   = 10000
	// fewCombinations are not worth merging into one variable first.
	fewCombinations = 64
	// fewDoubleIntegrals cost less than a table of their two variables.
	fewDoubleIntegrals = 16
)

// A component is what is left of a variable once its discrete sources have values.
type component struct {
	// f is the variable and log its further weight, both formulas of at most two continuous sources.
	f, log *Expr
	weight wide.Float
	// continuous lists the sources that are known not to be at an atom.
	continuous []*Expr
	// truncated is set where f holds the cdf of a table, whose far tails are missing.
	truncated bool
	// Where no source is left, the component is a list of values instead.
	atoms []valued
}

// valued is an atom of a formula, whose value may be beyond a float or not exist.
type valued struct {
	value, mass wide.Float
	err         error
}

// A splitter breaks a variable into components.
type splitter struct {
	// sum is set where the components' integrals are being added up, and has the total so far.
	sum     *calculus.SignedIntegral
	forMean bool
	// aside is the size of the total that is put by while sum has a single term.
	aside wide.Float
	// deep is set for a law that must follow a count far into its tails.
	deep       bool
	components int
	// values counts those of children that were summed over.
	values int
	// unlisted bounds the mass of the atoms that were passed over.
	unlisted wide.Float
	// cutTail is the probability of the heaviest tail that a source lacks.
	cutTail float64
	// pastLattices is about what a mean lacks of the tails of sums.
	pastLattices wide.Float
	// accuracy is the worst of the sources', and truncated is set if any of them is.
	accuracy  float64
	truncated bool
	undefined undefinedPart
	// slightAtoms counts those of next to no mass that were worked out to many digits.
	slightAtoms int
}

func (sp *splitter) add(b calculus.SignedIntegral) { *sp.sum = plus(*sp.sum, b) }

// componentsOf visits the components of X, whose weights add up to 1.
func (sp *splitter) componentsOf(X *Expr, visit func(component) error) error {
	X, err := inPrimitives(X)
	if err != nil {
		return err
	}
	return sp.weighedComponents(X, wide.One, visit)
}

// weighedComponents is componentsOf for a formula of primitive sources, times a weight.
func (sp *splitter) weighedComponents(X *Expr, weight wide.Float, visit func(component) error) error {
	// Each part of a mixture is taken alone, or it would carry the factors of the others.
	leaves := model.Sources(X)
	if i := slices.IndexFunc(leaves, func(leaf *Expr) bool { return isSelector(leaf) && !hasFactor(leaf) }); i >= 0 && len(model.Factors(leaves)) > 0 {
		m, err := measureOf(leaves[i])
		for k := 0; err == nil && k < len(m.atoms); k++ {
			err = sp.weighedComponents(formula.Settled(X.Substitute(leaves[i], point(m.atoms[k].at))), weight.Mul(m.atoms[k].mass), visit)
		}
		return err
	}
	whole := component{f: X, log: zero, weight: weight}
	for _, t := range model.Factors(model.Sources(X)) {
		used := slices.DeleteFunc(slices.Clone(t.Members), func(v *Expr) bool { return !X.Has(v) })
		if len(used) == 1 && t.Joint != nil {
			whole.f = whole.f.Substitute(used[0], marginalOf(used[0]))
			continue
		}
		total, err := FactorTotal(t)
		if err != nil {
			return err
		}
		whole.log = add(whole.log, sub(t.Log, formula.Const(total.Log())))
	}
	return sp.split(whole, visit)
}

// isSelector reports whether a source says which part of a mixture is taken.
func isSelector(leaf *Expr) bool {
	return model.Is[*model.Table](leaf) && model.As[*model.Table](leaf).Selects
}

// marginalOf returns a new independent source with the distribution of a coordinate of a Joint.
func marginalOf(coordinate *Expr) *Expr {
	return model.New(coordinate.Meter(), coordinate.Name(), &computed{primitive: analysisOf(coordinate).(*primitive)})
}

func (s *component) meter() *effort.Meter { return formula.MeterOf(s.f, s.log) }

// sources returns those that the component still depends on. A flat one counts
// even where the formulas have lost it, as its range is part of the total.
func (s *component) sources() []*Expr {
	leaves := model.Sources(add(s.f, s.log))
	for _, leaf := range model.WithPartners(append(slices.Clone(s.continuous), leaves...)...) {
		if isFlat(leaf) {
			leaves = formula.Union(leaves, []*Expr{leaf})
		}
	}
	return leaves
}

func (sp *splitter) split(s component, visit func(component) error) error {
	if s.truncated {
		sp.truncated, sp.cutTail = true, truncatedTail
	}
	s = s.withClosedForms()
	if children := childrenOf(add(s.f, s.log)); children != nil {
		return sp.resolve(s, children, visit)
	}
	for more := true; more; {
		s, more = s.withExtreme()
	}
	for more := true; more; {
		s, more = s.withNearlyNormalPart(sp.deep)
	}
	for more := true; more; {
		s, more = s.wrapped(sp.forMean)
	}
	if len(s.sources()) == 2 && sp.forMean {
		s = s.withOnePhase()
	}
	if len(s.sources()) == 2 && !sp.deep {
		s = s.withinReach()
	}
	var open []*Expr
	leaves, combinations, allAtoms := s.sources(), 1.0, true
	for _, leaf := range leaves {
		m, err := measureOf(leaf)
		if err != nil {
			return err
		}
		sp.inherit(m)
		allAtoms = allAtoms && m.log == nil
		if len(m.atoms) > 0 && !slices.Contains(s.continuous, leaf) {
			open, combinations = append(open, leaf), combinations*float64(len(m.core(deepAtom)))
		}
	}
	for _, among := range s.merges(leaves, open, combinations) {
		simpler, err := s.simpler(among, sp.sum != nil)
		if err == nil {
			return sp.split(simpler, visit)
		}
		if len(open) == 0 && len(leaves) > 2 || !errors.Is(err, ErrEstimateOnly) {
			return err
		}
	}
	selector := slices.IndexFunc(open, isSelector)
	switch {
	case allAtoms && len(leaves) <= 1:
		return sp.enumerate(s, leaves, visit)
	case selector >= 0:
		return sp.sumOut(s, open[selector:selector+1], allAtoms, visit)
	case combinations > maxCombinations:
		return ErrEstimateOnly
	case len(open) > 0:
		return sp.sumOut(s, open, allAtoms, visit)
	}
	if sp.components++; sp.components > maxComponents {
		return ErrEstimateOnly
	}
	return visit(s)
}

// merges lists, in order of preference, the sets of sources among which two are worth merging into one.
// Whatever is merged before atoms are summed out is worked out once, and not for each of them.
func (s component) merges(leaves, open []*Expr, combinations float64) (sets [][]*Expr) {
	var dense, plain []*Expr // those with a density, and those with nothing else
	for _, leaf := range leaves {
		if m, _ := measureOf(leaf); m.log != nil {
			dense = append(dense, leaf)
		}
		if !slices.Contains(open, leaf) {
			plain = append(plain, leaf)
		}
	}
	if len(open) > 1 && len(leaves) > 2 && combinations > fewCombinations {
		sets = append(sets, open)
	}
	if len(open) > 0 && len(plain) > 1 && (len(dense) > 2 || combinations > fewDoubleIntegrals) {
		sets = append(sets, plain)
	}
	// A mixture's parts are better taken one at a time, as their table would lack the far tails.
	if len(dense) > 2 && !(len(open) == 1 && isSelector(open[0])) || s.hasOpaquePair() && (len(open) == 0 || len(dense) > 0 && s.f.HasNoBounds()) {
		sets = append(sets, leaves)
	}
	return sets
}

// inherit notes what a source lacks.
func (sp *splitter) inherit(m *measure) {
	sp.accuracy, sp.truncated = max(sp.accuracy, m.accuracy()), sp.truncated || m.truncated
	if m.truncated {
		sp.cutTail = truncatedTail
	} else if m.cutTail > 0 {
		sp.cutTail, sp.unlisted = max(sp.cutTail, m.cutTail), wide.Max(sp.unlisted, wide.Of(m.cutTail))
	}
	sp.undefined.inherit(m.undefined)
}

// dispatch hands a component with continuous sources to the function for their number.
func (s *component) dispatch(one func(*component1D) error, two func(*component2D) error) error {
	switch {
	case s.atoms != nil:
		return nil
	case len(s.sources()) == 1:
		l, err := s.component1D()
		if l == nil {
			return err
		}
		return one(l)
	}
	var parts [2][]*measure
	for k, leaf := range s.sources() {
		m, err := measureOf(leaf)
		if err != nil {
			return err
		}
		parts[k] = m.aroundPoles()
	}
	for _, first := range parts[0] {
		for _, second := range parts[1] {
			if err := two(s.component2D(first, second)); err != nil {
				return err
			}
		}
	}
	return nil
}
