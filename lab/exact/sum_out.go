package exact

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/effort"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// This file sums over the atoms of one source, and decides how far into its tails to go.
const (
	// A law lists the atoms down to these masses: where each leaves a density to work out, and where it leaves only other atoms.
	usualAtom, deepAtom = 1e-25, 1e-40
	// A sum takes the atoms above coreAtom first. Then it goes on while they may add more than lastTerm of it, which is below rounding.
	coreAtom, lastTerm = 1e-18, 1e-17
	// fewAtoms are all listed, however small.
	fewAtoms = 40
	// maxSlightAtoms is how many values of next to no mass are worked out to more digits than floats have.
	maxSlightAtoms = 4
)

// sumOut visits the components in which one of the open sources is at each of its atoms, and at none.
func (sp *splitter) sumOut(s component, open []*Expr, allAtoms bool, visit func(component) error) error {
	// The source with the most atoms is best left for last, where they are evaluated in one loop.
	leaf := slices.MinFunc(open, func(a, b *Expr) int { return len(atomsOf(a)) - len(atomsOf(b)) })
	least := usualAtom
	if allAtoms {
		least = deepAtom
	}
	if sp.deep {
		least = deepTail
	}
	err := sp.overAtoms(s, leaf, least, 1, func(atoms []atom) error {
		for _, a := range atoms {
			at := point(a.at)
			fixed := component{f: s.f.Substitute(leaf, at), log: s.log.Substitute(leaf, at), weight: s.weight.Mul(a.mass), continuous: s.continuous}
			fixed.f, fixed.log = formula.Settled(fixed.f), formula.Settled(fixed.log)
			if log, known := fixed.log.Constant(); known && wide.Exp(log).IsZero() {
				continue
			}
			if err := effort.Repeating(leaf.Meter(), func() error { return sp.split(fixed, visit) }); err != nil {
				return err
			}
		}
		return nil
	})
	if m, _ := measureOf(leaf); err == nil && m.log != nil {
		s.weight, s.continuous = s.weight.Mul(m.prob), append(slices.Clip(s.continuous), leaf)
		return sp.split(s, visit)
	}
	return err
}

func atomsOf(leaf *Expr) []atom {
	m, _ := measureOf(leaf)
	return m.atoms
}

// enumerate lists the values of a component that has one discrete source, or none.
func (sp *splitter) enumerate(s component, leaves []*Expr, visit func(component) error) error {
	values, logs := newPointwise(s.f, leaves...), newPointwise(s.log, leaves...)
	list := func(atoms []atom) error {
		listed := s
		for _, a := range atoms {
			place, mass := []float64{a.at}[:len(leaves)], s.weight.Mul(a.mass)
			if log, _ := logs.at(place...); !log.IsZero() {
				mass = mass.Mul(log.Exp())
			}
			if mass.Sign() <= 0 {
				continue
			}
			v := sp.valueAt(values, place, mass)
			// A value that could not be worked out is not one that does not exist.
			unknown := errors.Is(v.err, formula.ErrLostDigits) || errors.Is(v.err, errTooFar) || IsBeyondReach(v.err)
			switch n := len(listed.atoms); {
			case unknown && mass.Float() > negligible:
				return v.err
			case unknown:
				sp.unlisted, sp.cutTail = sp.unlisted.Add(mass), max(sp.cutTail, mass.Float())
			case n > 0 && v.err == nil && listed.atoms[n-1].value == v.value:
				listed.atoms[n-1].mass = listed.atoms[n-1].mass.Add(mass)
			default:
				listed.atoms = append(listed.atoms, v)
			}
		}
		if listed.atoms == nil {
			return nil
		}
		return visit(listed)
	}
	if len(leaves) == 0 {
		return list([]atom{{mass: wide.One}})
	}
	least := deepAtom
	if sp.deep {
		least = deepTail
	}
	if s.weight == wide.One && !s.log.Has(leaves[0]) {
		least = 0 // a count by itself is listed in full
	}
	const batch = 32
	return sp.overAtoms(s, leaves[0], least, batch, list)
}

func (sp *splitter) valueAt(values *pointwise, place []float64, mass wide.Float) valued {
	// A count's far tail may need thousands of digits for each value, and matter to nothing.
	const slight, slightTolerance = 1e-30, 1e-9
	tolerance := atomTolerance
	if mass.Float() < slight {
		tolerance = slightTolerance
	}
	if value, sure := values.inFloats(tolerance, place...); sure {
		return valued{value: value, mass: mass}
	}
	if mass.Float() < slight {
		if sp.slightAtoms++; sp.slightAtoms > maxSlightAtoms {
			return valued{wide.NaN, mass, formula.ErrLostDigits}
		}
	}
	value, err := values.at(place...)
	return valued{value, mass, err}
}

// coreRange is the run of atoms from the first to the last with at least the given mass.
func (m *measure) coreRange(least float64) (from, to int) {
	from, to = 0, len(m.atoms)
	for from < to-1 && m.atoms[from].mass.Float() < least {
		from++
	}
	for from < to-1 && m.atoms[to-1].mass.Float() < least {
		to--
	}
	return from, to
}

func (m *measure) core(least float64) []atom {
	from, to := m.coreRange(least)
	return m.atoms[from:to]
}

// An atomSum is a component's sum over the atoms of one source.
type atomSum struct {
	*splitter
	weight wide.Float
	// f and log bound the component over box, whose first side is the source's.
	f, log *formula.Program
	box    []interval.Range
	// least is the mass down to which a law lists atoms. take visits some, at best in batches of a given size.
	least float64
	batch int
	take  func([]atom) error
}

// overAtoms calls take on the atoms of a source that matter, and notes what the rest weigh.
func (sp *splitter) overAtoms(s component, leaf *Expr, least float64, batch int, take func([]atom) error) error {
	m, _ := measureOf(leaf)
	if len(m.atoms) <= fewAtoms && len(m.unlisted) == 0 {
		return take(m.atoms)
	}
	leaves := append([]*Expr{leaf}, slices.DeleteFunc(s.sources(), func(other *Expr) bool { return other == leaf })...)
	sum := atomSum{splitter: sp, weight: s.weight, f: formula.Compile(s.f, leaves...), log: formula.Compile(s.log, leaves...), least: least, batch: batch, take: take}
	for _, side := range extents(leaves) {
		sum.box = append(sum.box, interval.Of(side.Lo, side.Hi))
	}
	from, to := m.coreRange(coreAtom)
	if err := sum.over(m.atoms[from:to]); err != nil {
		return err
	}
	tails := [2][]atom{slices.Clone(m.atoms[:from]), m.atoms[to:]}
	slices.Reverse(tails[0])
	for _, tail := range tails {
		if err := sum.tail(tail); err != nil {
			return err
		}
	}
	for _, u := range m.unlisted {
		tail := tails[1]
		if u.Hi <= m.atoms[0].at {
			tail = tails[0]
		}
		if err := sum.beyond(u, tail); err != nil {
			return err
		}
	}
	return nil
}

// most bounds what atoms of some mass, within an interval, add to the sum; or, for a law, their probability.
func (a *atomSum) most(mass wide.Float, lo, hi float64) wide.Float {
	a.box[0] = interval.Of(min(lo, hi), max(lo, hi))
	if lo != math.Trunc(lo) || hi != math.Trunc(hi) {
		a.box[0] = a.box[0].Widen(4 * numeric.Epsilon) // as in pointwise
	}
	factor := a.log.Range(a.box...).Hi.Exp()
	if a.sum != nil && !factor.IsZero() {
		values := a.f.Range(a.box...)
		if a.sum.Positive.IsInf() && values.Lo.Sign() >= 0 || a.sum.Negative.IsInf() && values.Hi.Sign() <= 0 {
			return wide.Zero // it can only add to a sum that has diverged
		}
		size := values.Abs()
		if size.Is(interval.Undefined) {
			size.Hi = wide.Max(size.Hi, wide.One)
		}
		if size.Hi.IsZero() {
			return wide.Zero
		}
		factor = factor.Mul(size.Hi)
	}
	if factor.IsNaN() {
		return wide.Inf
	}
	return factor.Mul(mass).Mul(a.weight)
}

func (a *atomSum) isNegligible(term wide.Float) bool {
	if a.sum == nil {
		return term.IsZero() || term.Less(wide.Of(a.least))
	}
	return term.IsZero() || term.Less(sizeOf(*a.sum).Times(lastTerm))
}

// over takes some neighbouring atoms, but for the runs that bounds show to be negligible.
func (a *atomSum) over(atoms []atom) error {
	if len(atoms) == 0 {
		return nil
	}
	if a.sum == nil && a.least == 0 {
		return a.take(atoms)
	}
	var mass wide.Float
	for _, each := range atoms {
		mass = mass.Add(each.mass)
	}
	most := a.most(mass, atoms[0].at, atoms[len(atoms)-1].at)
	switch {
	case a.isNegligible(most):
		if a.sum == nil {
			a.unlisted = a.unlisted.Add(most)
		}
		return nil
	case len(atoms) <= a.batch:
		return a.take(atoms)
	}
	if err := a.over(atoms[:len(atoms)/2]); err != nil {
		return err
	}
	return a.over(atoms[len(atoms)/2:])
}

// tail is over for atoms in order from the core outward. Where the other sources leave a
// term without a bound, it goes on until terms at doubling distances, out to the last, are all negligible.
func (a *atomSum) tail(atoms []atom) error {
	for run := 8; a.sum != nil && len(atoms) > 0 && a.most(wide.One, atoms[0].at, atoms[0].at).IsInf(); run *= 2 {
		matters := false
		for i := 1; !matters && i/2 < len(atoms); i *= 2 {
			term, err := a.term(atoms[min(i, len(atoms))-1])
			if err != nil {
				return err
			}
			matters = !sizeOf(*a.sum).IsInf() && (sizeOf(*a.sum).IsZero() || !a.isNegligible(sizeOf(term)))
		}
		if !matters {
			return nil
		}
		n := min(run, len(atoms))
		if err := a.over(atoms[:n]); err != nil {
			return err
		}
		atoms = atoms[n:]
	}
	return a.over(atoms)
}

// term is what one atom adds to the sum.
func (a *atomSum) term(of atom) (calculus.SignedIntegral, error) {
	total, aside := *a.sum, a.aside
	*a.sum, a.aside = calculus.SignedIntegral{}, aside.Add(sizeOf(total))
	err := a.take([]atom{of})
	total, *a.sum, a.aside = *a.sum, total, aside
	return total, err
}

var errCountTail = errors.New("the mean could not be resolved: the far tail of the count still matters, and it may be infinite")

// beyond accounts for the atoms that follow the last of a tail, and were never listed.
func (a *atomSum) beyond(u unlisted, tail []atom) error {
	most := a.most(u.mass, u.Lo, u.Hi)
	switch {
	case most.IsZero():
		return nil
	case !a.forMean:
		if most.IsInf() {
			most = u.mass.Mul(a.weight) // a weight with no bound is taken to grow no faster than the masses fall
		}
		a.unlisted = a.unlisted.Add(most)
		return nil
	case a.isNegligible(most) || sizeOf(*a.sum).IsInf():
		return nil
	case len(tail) < fewAtoms:
		a.cutTail = max(a.cutTail, u.mass.Float(), 1/numeric.Far)
		return nil
	}
	last, err := a.term(tail[len(tail)-1])
	if rest := sizeOf(last).Times(float64(len(tail))); err != nil || a.isNegligible(rest) || rest.Less(a.aside.Times(lastTerm)) {
		return err
	}
	return a.diverge(tail)
}

// diverge makes the sum infinite if the ratio test shows that it is.
func (a *atomSum) diverge(tail []atom) error {
	var logRatios [3]wide.Float
	var pair [2]calculus.SignedIntegral
	for k := range logRatios {
		for i := range pair {
			var err error
			if pair[i], err = a.term(tail[len(tail)>>(2-k)-2+i]); err != nil {
				return err
			}
		}
		logRatios[k] = wide.Of(sizeOf(pair[1]).Div(sizeOf(pair[0])).Log())
	}
	const level = 1e-9 // terms that differ by less are equal but for the errors of their integrals
	if last := logRatios[2].Float(); !(math.Abs(last) < level || last > 0 && calculus.Aitken(logRatios[0], logRatios[1], logRatios[2]).Sign() > 0) {
		return errCountTail
	}
	a.add(product(plus(pair[0], pair[1]), signed(wide.Inf)))
	return nil
}
