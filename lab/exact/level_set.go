package exact

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
)

// A condition A == B on continuous variables is the limit of |A - B| < ε. The equation is solved for one source, and
// each root is weighed by that source's density over |∂(A - B)/∂source|, which is how thick the band is there.

// maxSheets limits the roots and cases of one condition.
const maxSheets = 2000

var errUnsolved = errors.New("this condition has probability 0, and its equation cannot be solved for any of its variables: write a narrow band such as abs(A - B) < 0.01 for A == B")

// A sheet is a part of where a condition holds, on which some sources have become formulas of the others.
type sheet struct {
	// of is the variable there. Where holds does, the sources have the further weight e^log.
	of, holds, log *Expr
	// pending are the conditions that are still to be applied.
	pending []*Expr
	// order counts the equations that were solved. The band has a probability of ε to that power, so the least order prevails.
	order int
	// singular is set where a factor of 0 or ∞ was left out of the weight, which cannot then be compared with another.
	singular bool
	// solved has the measures of the sources that were solved for, as their errors are the weight's.
	solved []*measure
	// err is set where the sheet could not be worked out. That matters only if its order prevails.
	err error
}

// hasEquation reports whether a condition on primitive sources may hold by an equation of continuous ones.
func hasEquation(condition *Expr) bool {
	if args := condition.Args(); condition.Op() == formula.OpIf {
		return !args[1].Is(0) && hasEquation(args[0]) || hasEquation(args[1]) || hasEquation(args[2])
	}
	a, operator, b := formula.Comparison(condition)
	if operator == "==" && formula.IsCondition(a) && b.Is(1) {
		return hasEquation(a) // an indicator that is 1 is its event
	}
	return operator == "==" && hasDensePart(condition)
}

// where returns the sheet with more conditions to apply first.
func (s sheet) where(conditions ...*Expr) sheet {
	s.pending = slices.Concat(conditions, s.pending)
	return s
}

// within returns the part of the sheet where an event happens.
func (s sheet) within(event *Expr) sheet {
	s.holds = formula.And(s.holds, event)
	return s
}

// A levelSet collects the sheets of a condition.
type levelSet struct {
	sheets []sheet
	steps  int
}

// apply works through the pending conditions of a sheet.
func (l *levelSet) apply(s sheet) {
	if value, known := s.holds.Constant(); known && value == 0 {
		return
	}
	if l.steps++; l.steps > 10*maxSheets || len(l.sheets) > maxSheets {
		s.err = errUnsolved
	}
	if len(s.pending) == 0 || s.err != nil {
		l.add(s)
		return
	}
	condition := s.pending[0]
	s.pending = s.pending[1:]
	switch args := condition.Args(); {
	case !hasEquation(condition):
		l.apply(s.within(condition))
	case condition.Op() == formula.OpIf:
		l.apply(s.where(args[0], args[1]))
		l.apply(s.within(formula.Not(args[0])).where(args[2]))
	default:
		l.applyEquation(s, args[0], args[1])
	}
}

// add keeps a finished sheet, as one for each part of a mixture that its weight depends on. Each has fewer sources.
func (l *levelSet) add(s sheet) {
	leaves := model.Sources(add(s.holds, s.log))
	i := slices.IndexFunc(leaves, isSelector)
	if i < 0 || len(leaves) == 1 || s.err != nil {
		l.sheets = append(l.sheets, s)
		return
	}
	for _, a := range atomsOf(leaves[i]) {
		part, put := s, func(e *Expr) *Expr { return formula.Settled(e.Substitute(leaves[i], point(a.at))) }
		part.of, part.holds, part.log = put(s.of), put(s.holds), add(put(s.log), formula.Const(a.mass.Log()))
		l.apply(part)
	}
}

func (l *levelSet) applyEquation(s sheet, a, b *Expr) {
	if test, ifSo, ifNot := firstChoice(sub(a, b)); test != nil {
		l.apply(s.within(test).where(formula.Equal(ifSo, zero)))
		if ifNot != nil {
			l.apply(s.within(formula.Not(test)).where(formula.Equal(ifNot, zero)))
		}
		return
	}
	gap := sub(a, b)
	if simple := formula.Simplify(gap); len(childrenOf(simple)) < len(childrenOf(gap)) {
		a, b, gap = simple, zero, simple // a random location cancels, as in Z - M
	}
	if i := slices.IndexFunc(childrenOf(gap), (*child).isDense); i >= 0 {
		l.applyToChild(s.where(formula.Equal(a, b)), childrenOf(gap)[i])
		return
	}
	if !slices.ContainsFunc(formula.Simplify(gap).Vars(), isDense) {
		l.apply(s.within(formula.Equal(formula.Simplify(gap), zero)))
		return
	}
	if formula.HasSwitches(gap) || slices.ContainsFunc(gap.Vars(), func(v *Expr) bool { return isDense(v) && hasAtoms(v) }) {
		l.apply(s.within(formula.Equal(a, b))) // its point masses
	}
	q := s.bestSolution(gap)
	if q == nil {
		s.order, s.err = s.order+1, errUnsolved
		l.apply(s)
		return
	}
	for _, r := range q.roots {
		for _, solved := range s.solvedAt(q.unknown, r, gap) {
			l.apply(solved)
		}
	}
	m, _ := ownMeasure(q.unknown)
	for _, idle := range q.idle {
		anywhere := formula.Const(m.origin + numeric.Inside(m.lo, m.hi))
		l.apply(s.within(idle).where(formula.Equal(gap.Substitute(q.unknown, anywhere), zero)))
		s = s.within(formula.Not(idle))
	}
}

// applyToChild is for an equation with a continuous child. A source of its own takes its place, weighed by its conditional density.
func (l *levelSet) applyToChild(s sheet, c *child) {
	with := func(by *Expr) sheet {
		next := s
		next.of, next.holds, next.log, next.pending = c.in(s.of, by), c.in(s.holds, by), c.in(s.log, by), nil
		for _, condition := range s.pending {
			next.pending = append(next.pending, c.in(condition, by))
		}
		return next
	}
	x := model.AnyNumber(c.part.Meter())
	log, err := c.logDensity(x)
	if err != nil {
		s.order, s.err = s.order+1, errUnsolved
		l.apply(s)
		return
	}
	next := with(x)
	if model.Is[*model.Sum](c.Of) {
		l.apply(with(zero).within(formula.Equal(c.args[0], zero)))
	}
	next.log = add(next.log, sub(log, model.As[*model.Member](x).LogDensity(x)))
	l.apply(next)
}

// firstChoice finds an if, a min, a max, an abs or an atan2 in a formula of several sources, and returns e in its two cases. Otherwise test is nil.
// So is ifNot where that case has no value, as under a check of random parameters: nothing solves an equation there.
func firstChoice(e *Expr) (test, ifSo, ifNot *Expr) {
	for _, part := range slices.Backward(formula.Parts(e)) {
		choice := part
		if rules := part.Rules(); len(part.Args()) == 2 && !rules.Repeats && rules.Define != nil {
			choice = rules.Define(part.Args())
		} else if part.Op() == formula.OpAbs && len(part.Vars()) > 1 {
			choice = formula.If(formula.Less(part.Args()[0], zero), neg(part.Args()[0]), part.Args()[0])
		}
		if choice == nil || choice.Op() != formula.OpIf || len(e.Vars()) == 1 {
			continue
		}
		with := func(outcome *Expr) *Expr {
			return e.Replace(func(other *Expr) *Expr {
				if other.Key() == part.Key() {
					return outcome
				}
				return nil
			})
		}
		if other := choice.Args()[2]; other.IsConst() && other.Number().IsNaN() {
			return choice.Args()[0], with(choice.Args()[1]), nil
		}
		return choice.Args()[0], with(choice.Args()[1]), with(choice.Args()[2])
	}
	return nil, nil, nil
}

// bestSolution solves gap = 0 for the source that leaves the simplest sheets, or is nil.
func (s sheet) bestSolution(gap *Expr) (best *equation) {
	dense := slices.DeleteFunc(slices.Clone(gap.Vars()), func(v *Expr) bool { return !isDense(v) || isInChild(gap, v) })
	least := math.Inf(1)
	for _, v := range dense {
		q := &equation{unknown: v, alone: len(dense) == 1}
		if hasAtoms(v) && !q.alone || !q.solve(gap, root{zero, one, one}) {
			continue
		}
		// Each root is a sheet. A curved one may give the weight poles, and the variable is best left as it is.
		cost := float64(len(q.roots) + len(q.idle))
		if !formula.IsAffine(gap, v) {
			cost += 0.25
		}
		if s.of.Has(v) {
			cost += 0.5
		}
		if cost <= least {
			best, least = q, cost
		}
	}
	return best
}

// solvedAt puts a root of gap = 0 in place of a source. Where the weight jumps right there, as at the edge of a
// support, each side of the band has its own sheet.
func (s sheet) solvedAt(v *Expr, r root, gap *Expr) (sides []sheet) {
	m, _ := ownMeasure(v)
	at, x := formula.Simplify(r.value), sub(v, formula.Const(m.origin))
	if r.value.IsNumber() {
		at = r.value
	}
	holds := formula.And(formula.And(inside(x, numeric.Interval{Lo: m.lo, Hi: m.hi}), r.branch), s.holds)
	density, thickness := m.log.Substitute(m.x, x), neg(formula.LogAbs(formula.Simplify(formula.Derivative(gap, v))))
	for _, side := range []float64{-1, 1} {
		put := func(e *Expr) *Expr { return approached(e, v, at, side) }
		next := sheet{of: s.of.Substitute(v, at), holds: formula.And(r.exists, put(holds)), log: add(put(s.log), formula.Const(m.prob.Log())),
			order: s.order + 1, singular: s.singular, solved: append(slices.Clip(s.solved), m)}
		for _, term := range []*Expr{put(density), put(thickness)} {
			if place, isPoint := at.Constant(); isPoint && term.IsNumber() && !term.Number().IsFinite() && m.hasMassBeside(place, side) {
				next.singular = true
			} else {
				next.log = add(next.log, term)
			}
		}
		for _, condition := range s.pending {
			next.pending = append(next.pending, put(condition))
		}
		sides = append(sides, next)
	}
	if sides[0].isLike(sides[1]) && sides[0].holds.Key() == sides[1].holds.Key() {
		sides[0].log = add(sides[0].log, formula.Const(math.Ln2))
		return sides[:1]
	}
	return sides
}

func (s sheet) isLike(other sheet) bool {
	same := func(a, b *Expr) bool { return a.Key() == b.Key() }
	return same(s.of, other.of) && same(s.log, other.log) && slices.EqualFunc(s.pending, other.pending, same) && s.singular == other.singular
}

// hasMassBeside tells a zero of the density, such as a gamma's at 0, from a gap in the support.
func (m *measure) hasMassBeside(at, side float64) bool {
	if m.table == nil {
		return true
	}
	from := at - m.origin
	to := from + side*insideStep*(m.roughQuantile(0.75)-m.roughQuantile(0.25))
	return m.lo < to && to < m.hi && formula.Compile(m.log, m.x).Wide(to).IsFinite()
}

// approached is e as a source comes to a value from one side. That decides the comparisons that tie there.
func approached(e, v, at *Expr, side float64) *Expr {
	return formula.Settled(formula.Rewrite(e, func(part *Expr, again formula.Rewriter) *Expr {
		a, operator, b := formula.Comparison(part)
		switch {
		case part == v:
			return at
		case !part.Has(v):
			return part
		case operator != "<" && operator != "<=":
			return nil
		}
		tie := whereTied(again(a), again(b))
		if tie == nil {
			return nil
		}
		if slope := again(formula.Derivative(sub(a, b), v)); !isZero(slope) {
			return formula.If(tie, formula.Less(times(side, slope), zero), formula.Less(again(a), again(b)))
		}
		return nil
	}))
}

// whereTied is the condition that two formulas are equal, or nil where that has no probability. They may be so always, or for
// some values of a count: K + U == 1 puts U at an end of its support.
func whereTied(a, b *Expr) *Expr {
	switch gap := sub(a, b); {
	case a.IsNumber() && b.IsNumber() && numeric.Same(a.Number().Float(), b.Number().Float()), isZero(gap):
		return one
	case !model.IsRandom(gap) || hasDensePart(gap):
		return nil
	}
	if p, err := probabilityOf(formula.Equal(a, b)); err == nil && p.value.IsZero() {
		return nil
	}
	return formula.Equal(a, b)
}

// bundle makes one formula of several, so that a part of them all can be replaced at once.
func bundle(formulas ...*Expr) *Expr { return (&formula.Custom{Name: "bundle"}).Of(formulas...) }

// newSheet is the whole space, with independent sources: the factors of the condition's are in the weight.
func newSheet(of, condition *Expr) sheet {
	tied := slices.DeleteFunc(model.WithPartners(condition), func(v *Expr) bool { return !hasFactor(v) })
	log, free := zero, make([]*Expr, len(tied))
	for _, f := range model.Factors(tied) {
		log = add(log, f.Log)
	}
	for i, v := range tied {
		free[i] = model.Detached(v)
	}
	s := sheet{of: of.SubstituteAll(tied, free), holds: one, log: log.SubstituteAll(tied, free)}
	for _, v := range free {
		if isFlat(v) {
			s = s.within(inside(v, rangeOver(v))) // so that the weight has it, even where that is constant
		}
	}
	return s.where(condition.SubstituteAll(tied, free)).merged()
}

// merged makes one source of each part that has sources of its own, such as Y + Z in X | X + Y + Z == 1, while that leaves less to integrate.
func (s sheet) merged() sheet {
	items, err := formula.Items(s.of)
	if err != nil {
		return s
	}
	whole := component{f: bundle(slices.Concat([]*Expr{s.pending[0], s.holds, s.log}, items)...), log: zero}
	for {
		whole = whole.withClosedForms()
		args := whole.f.Args()
		among := slices.DeleteFunc(slices.Clone(args[0].Vars()), isFlat)
		equations := len(slices.DeleteFunc(formula.Conjuncts(args[0]), func(c *Expr) bool { return !hasEquation(c) }))
		if len(slices.DeleteFunc(slices.Clone(among), func(v *Expr) bool { return !isDense(v) })) <= equations+1 {
			break
		}
		simpler, err := whole.collapseOperands(among)
		if err != nil {
			break
		}
		whole = simpler
	}
	args := whole.f.Args()
	s.pending, s.holds, s.log = args[:1], args[1], args[2]
	if formula.IsList(s.of) {
		s.of = formula.ListOf(args[3:]...)
	} else {
		s.of = args[3]
	}
	return s
}
