package exact

import (
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/model"
)

// withExtreme returns the component with one source in place of the min or the max of two that it has nowhere else.
func (s component) withExtreme() (simpler component, ok bool) {
	both, stand := add(s.f, s.log), formula.NewVar(s.meter(), "")
	for _, part := range formula.Parts(both) {
		isMin, isMax := formula.IsExtreme(part)
		if !isMin && !isMax || len(part.Vars()) != 2 || !s.canCollapse(part, part.Vars()) || slices.ContainsFunc(part.Vars(), hasFactor) || formula.Extract(both, part, stand) == nil {
			continue
		}
		if leaf := extremeOf(part, isMax); leaf != nil {
			s.f, s.log = formula.Extract(s.f, part, leaf), formula.Extract(s.log, part, leaf)
			return s, true
		}
	}
	return s, false
}

// extremeOf returns a new source for the min or the max of two formulas, each of one source with a plain density; or nil.
// The greater is at x where either is at x and the other below.
func extremeOf(part *Expr, isMax bool) *Expr {
	u := &unnormalized{x: formula.NewVar(part.Meter(), "x"), error: orderError}
	var densities, tails [2]*Expr
	var los, his [2]float64
	for k, arg := range part.Args() {
		if len(arg.Vars()) != 1 || !formula.IsAffine(arg, arg.Vars()[0]) {
			return nil
		}
		m, err := measureOf(arg.Vars()[0])
		if err != nil || len(m.atoms) > 0 || m.origin != 0 || m.isNarrow() || m.log.HasNoBounds() || m.cutTail > 0 || m.truncated || len(m.aroundPoles()) > 1 {
			return nil
		}
		l, err := lawOf(arg)
		if err != nil || len(l.atoms) > 0 || originOf(arg) != nil || l.undefined != (undefinedPart{}) {
			return nil
		}
		below, above, err := ordering{parent: arg, law: l}.tails(u.x)
		if err != nil {
			return nil
		}
		densities[k], tails[k], u.error = l.densityFormula(u.x), above, max(u.error, l.accuracy)
		if los[k], his[k] = l.support(); isMax {
			tails[k] = below
		}
	}
	u.log = formula.LogOfPositive(add(mul(densities[0], tails[1]), mul(densities[1], tails[0])))
	if u.lo, u.hi = slices.Min(los[:]), slices.Min(his[:]); isMax {
		u.lo, u.hi = slices.Max(los[:]), slices.Max(his[:])
	}
	leaf := model.New(part.Meter(), part.String(), newComputed(part.Meter(), func() (*unnormalized, error) { return u, nil }))
	if _, err := measureOf(leaf); err != nil {
		return nil
	}
	return leaf
}
