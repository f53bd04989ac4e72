package dist

import (
	"errors"
	"fmt"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/wide"
)

// ErrEstimateOnly is the error for a variable whose law only draws can tell.
var ErrEstimateOnly = errors.New("this variable cannot be worked out exactly, and only a Monte Carlo estimate is possible")

func estimateOnly(cause error) error { return fmt.Errorf("%w; so %w", cause, ErrEstimateOnly) }

// needsEstimate reports whether an error leaves a question to be answered by draws.
func needsEstimate(err error) bool {
	return errors.Is(err, ErrEstimateOnly) || errors.Is(err, effort.ErrTooMuch) ||
		errors.Is(err, calculus.ErrUnresolved) || errors.Is(err, calculus.ErrTooManyPieces)
}

// Limits on summing out discrete variables: the combinations of their values,
// and those that each leave a continuous variable to work out.
const (
	maxCombinations = 5000000
	maxScenarios    = 10000
)

// maxSlightAtoms is how many values of next to no mass are worked out to more digits than floats have.
const maxSlightAtoms = 4

// A scenario is what is left of a variable once its discrete sources have values.
type scenario struct {
	// f is the variable and log its further weight, both formulas of at most two continuous sources.
	f, log *Expr
	weight wide.Float
	// continuous lists the sources that are known not to be at an atom.
	continuous []*Expr
	// Where no source is left, the scenario is a list of values instead.
	atoms []valued
}

// valued is an atom of a formula, whose value may be beyond a float or not exist.
type valued struct {
	value, mass wide.Float
	err         error
}

// A splitter breaks a variable into scenarios.
type splitter struct {
	forMean   bool
	scenarios int
	// unlisted bounds the mass of the atoms that were passed over.
	unlisted wide.Float
	// accuracy is the worst of the sources', and shallow is set if any of them is.
	accuracy float64
	shallow  bool
}

// scenariosOf visits the scenarios of X, whose weights add up to 1.
func (sp *splitter) scenariosOf(X *Expr, visit func(scenario) error) error {
	X, err := primitive(X)
	if err != nil {
		return err
	}
	whole := scenario{f: X, log: zero, weight: wide.One}
	for _, t := range tiesOf(Sources(X)) {
		used := slices.DeleteFunc(slices.Clone(t.members), func(v *Expr) bool { return !X.Has(v) })
		if len(used) == 1 && len(t.members) == 2 && sourceOf(used[0]).flat && t.typed {
			marginal := &recipe{measure: sourceOf(used[0]).measure}
			whole.f = whole.f.Substitute(used[0], marginal.newSource(used[0].Name()))
			continue
		}
		total, err := t.total()
		if err != nil {
			return err
		}
		whole.log = add(whole.log, sub(t.log, formula.Const(total.Log())))
	}
	return sp.split(whole, visit)
}

// sources returns those that the scenario still depends on. A flat one counts
// even where the formulas have lost it, as its range is part of the total.
func (s *scenario) sources() []*Expr {
	leaves := Sources(add(s.f, s.log))
	for _, leaf := range withPartners(append(slices.Clone(s.continuous), leaves...)...) {
		if sourceOf(leaf).flat {
			leaves = formula.Union(leaves, []*Expr{leaf})
		}
	}
	return leaves
}

func (sp *splitter) split(s scenario, visit func(scenario) error) error {
	for more := true; more; {
		s, more = s.wrapped(sp.forMean)
	}
	var open []*Expr
	leaves, combinations, allAtoms := s.sources(), 1.0, true
	for _, leaf := range leaves {
		m, err := sourceOf(leaf).measure()
		if err != nil {
			return err
		}
		sp.accuracy, sp.shallow = max(sp.accuracy, m.accuracy()), sp.shallow || m.shallow
		if allAtoms = allAtoms && m.log == nil; len(m.atoms) > 0 && !slices.Contains(s.continuous, leaf) {
			open, combinations = append(open, leaf), combinations*float64(len(m.atoms))
		}
	}
	if len(open) > 1 && len(leaves) > 2 && combinations > 64 || len(open) == 0 && len(leaves) > 2 {
		simpler, err := s.simpler(open)
		if err == nil {
			return sp.split(simpler, visit)
		}
		if len(open) == 0 || !errors.Is(err, ErrEstimateOnly) {
			return err
		}
	}
	switch {
	case allAtoms:
		return sp.enumerate(s, leaves, visit)
	case len(open) > 0:
		return sp.sumOut(s, open[0], visit)
	}
	if sp.scenarios++; sp.scenarios > maxScenarios {
		return ErrEstimateOnly
	}
	return visit(s)
}

// listed returns the atoms of a source that matter beside others, and notes what the rest weigh.
func (sp *splitter) listed(s *scenario, leaf *Expr, least float64) (atoms []atom) {
	m, _ := sourceOf(leaf).measure()
	for _, u := range m.unlisted {
		// A condition may be known to fail all along the tail.
		if len(s.f.Vars()) > 1 || formula.Compile(s.f, leaf).Bounds(u.Interval).Hi != 0 || !formula.IsCondition(s.f) {
			sp.unlisted = sp.unlisted.Add(u.mass.Mul(s.weight))
		}
	}
	for _, a := range m.atoms {
		if a.mass.Less(wide.Of(least)) && len(m.atoms) > 40 && !s.log.Has(leaf) {
			sp.unlisted = sp.unlisted.Add(a.mass.Mul(s.weight))
		} else {
			atoms = append(atoms, a)
		}
	}
	return atoms
}

func (sp *splitter) sumOut(s scenario, leaf *Expr, visit func(scenario) error) error {
	for _, a := range sp.listed(&s, leaf, 1e-25) {
		at := point(a.at)
		fixed := scenario{f: s.f.Substitute(leaf, at), log: s.log.Substitute(leaf, at), weight: s.weight.Mul(a.mass), continuous: s.continuous}
		fixed.f, fixed.log = formula.Settled(fixed.f), formula.Settled(fixed.log)
		if log, known := fixed.log.Constant(); !known || !wide.Exp(log).IsZero() {
			if err := sp.split(fixed, visit); err != nil {
				return err
			}
		}
	}
	if m, _ := sourceOf(leaf).measure(); m.log != nil {
		s.weight, s.continuous = s.weight.Mul(m.share), append(slices.Clip(s.continuous), leaf)
		return sp.split(s, visit)
	}
	return nil
}

// enumerate lists the values of a scenario in which every source is discrete.
func (sp *splitter) enumerate(s scenario, leaves []*Expr, visit func(scenario) error) error {
	lists, combinations := make([][]atom, len(leaves)), 1.0
	for i, leaf := range leaves {
		lists[i] = sp.listed(&s, leaf, 1e-40*float64(min(len(leaves)-1, 1)))
		if combinations *= float64(len(lists[i])); combinations > maxCombinations {
			return ErrEstimateOnly
		}
	}
	values, logs, places := newPointwise(s.f, leaves...), newPointwise(s.log, leaves...), make([]float64, len(leaves))
	seen, slight := map[wide.Float]int{}, 0
	var lost error
	var descend func(depth int, mass wide.Float)
	descend = func(depth int, mass wide.Float) {
		if depth < len(leaves) {
			for _, a := range lists[depth] {
				places[depth] = a.at
				descend(depth+1, mass.Mul(a.mass))
			}
			return
		}
		if log, _ := logs.at(places...); !log.IsZero() {
			mass = mass.Mul(log.Exp())
		}
		if mass.Sign() <= 0 || lost != nil {
			return
		}
		value, sure := values.inFloats(places...)
		var err error
		if !sure {
			// A count's far tail may need thousands of digits for each value, and matter to nothing.
			isSlight := mass.Float() < 1e-30
			if err = formula.ErrLostDigits; !isSlight || slight < maxSlightAtoms {
				value, err = values.at(places...)
			}
			if isSlight {
				slight++
			}
			if errors.Is(err, formula.ErrLostDigits) {
				if sp.unlisted = sp.unlisted.Add(mass); mass.Float() > 1e-15 {
					lost = err
				}
				return
			}
		}
		if i, found := seen[value]; found {
			s.atoms[i].mass = s.atoms[i].mass.Add(mass)
		} else {
			seen[value], s.atoms = len(s.atoms), append(s.atoms, valued{value, mass, err})
		}
	}
	if descend(0, s.weight); len(s.atoms) == 0 || lost != nil {
		return lost
	}
	return visit(s)
}

// mass is the whole weight of a scenario.
func (s *scenario) mass() (total wide.Float, err error) {
	s.f = one
	for _, a := range s.atoms {
		total = total.Add(a.mass)
	}
	err = s.dispatch(func(l *line) (err error) {
		total, err = l.probability()
		return err
	}, func(sf *surface) error {
		mass, err := sf.Mass(one)
		total = total.Add(mass.Mul(sf.weight))
		return err
	})
	return total, err
}

// dispatch hands a scenario with continuous sources to the function for their number.
func (s *scenario) dispatch(one func(*line) error, two func(*surface) error) error {
	switch {
	case s.atoms != nil:
		return nil
	case len(s.sources()) == 1:
		l, err := s.line()
		if l == nil {
			return err
		}
		return one(l)
	}
	var parts [2][]*measure
	for k, leaf := range s.sources() {
		m, err := sourceOf(leaf).measure()
		if err != nil {
			return err
		}
		parts[k] = m.aroundPoles()
	}
	for _, first := range parts[0] {
		for _, second := range parts[1] {
			if err := two(s.surface(first, second)); err != nil {
				return err
			}
		}
	}
	return nil
}
