package dist

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

// shallowTail is the tail probability down to which a law that is built on a table holds.
const shallowTail = 1e-11

// asRecipe returns the law as a primitive source. A density that takes an
// integral for each value is tabulated first, and checked to have the right mass.
func (l *law) asRecipe() *recipe {
	if l.recipe != nil {
		return l.recipe
	}
	l.recipe = &recipe{}
	l.recipe.setShape(func() (*shape, error) {
		s := &shape{atoms: l.atoms, shallow: l.shallow, hints: l.hints}
		if !l.leftOut.IsZero() {
			s.unlisted = []unlisted{{numeric.Line, l.leftOut}}
		}
		if len(l.pieces) == 0 {
			return s, nil
		}
		s.x = formula.NewVar("x")
		s.log, s.lo, s.hi = l.logDensityFormula(s.x), l.pieces[0].Lo, l.pieces[len(l.pieces)-1].Hi
		if s.tolerance = (l.accuracy - exact) / 10; !slices.ContainsFunc(l.parts, isSurface) {
			return s, nil
		}
		return s, l.tabulate(s)
	})
	return l.recipe
}

func isSurface(p part) bool {
	_, is := p.(*surface)
	return is
}

func (l *law) tabulate(s *shape) error {
	s.hints = slices.DeleteFunc(slices.Clone(s.hints), func(y float64) bool {
		return slices.ContainsFunc(l.allKnots(), func(k knot) bool { return math.Abs(y-k.at) < 1e-3*l.spread() })
	})
	integrand := s.scope().Integrand(l.piecewise(s.x, nowhere, func(p *piece) *Expr { return formula.LogOfPositive(l.lenient(p).Of(s.x)) }))
	integrand.Tolerance, integrand.Depth, integrand.Interpolated = plane.Accuracy/10, 1e-8, true
	table, err := integrand.Over(s.lo, s.hi)
	if err == nil && math.Abs(table.Total.Add(l.above[0]).Float()-1) > 100*plane.Accuracy {
		err = fmt.Errorf("the density of %s %w", l.variable, calculus.ErrUnresolved)
	}
	if err != nil {
		return estimateOnly(err)
	}
	density := &formula.Custom{
		Name: "pdf", Accuracy: plane.Accuracy,
		Value: func(x []wide.Float) (wide.Float, error) { return table.Total.Times(table.Density(x[0].Float())), nil },
		Bounds: func(x []interval.Range) interval.Range {
			return interval.Of(table.DensityRange(calculus.Inner(x[0].Lo.Float(), x[0].Hi.Float()))).Mul(interval.Point(table.Total))
		},
	}
	s.log = l.piecewise(s.x, nowhere, func(*piece) *Expr { return formula.LogOfPositive(density.Of(s.x)) })
	s.hints, s.shallow = table.Edges(1e-9), true
	return nil
}

// tabulatedTail is the tail probability down to which a table serves in place of its law.
const tabulatedTail = 1e-6

// tabulated returns a law that answers many questions quickly: its own table's, if each would take a double integral.
func (l *law) tabulated() *law {
	if l.quick == nil {
		if l.quick = l; slices.ContainsFunc(l.parts, isSurface) {
			if quick, err := lawOf(l.asRecipe().newSource("")); err == nil {
				l.quick = quick
			}
		}
	}
	return l.quick
}

// spread is about the width of the bulk, where the law has hints.
func (l *law) spread() float64 {
	if n := len(l.hints); n > 0 {
		return l.hints[3*n/4] - l.hints[n/4]
	}
	return 0
}

// lenient is the density on a piece. Right beside an end, where a level curve degenerates, a
// rough value will do: the table's mass is checked afterwards.
func (l *law) lenient(p *piece) *formula.Custom {
	return &formula.Custom{Name: "pdf", Accuracy: plane.Accuracy / 10, Value: func(x []wide.Float) (total wide.Float, err error) {
		y := x[0].Float()
		for _, part := range p.parts {
			density, err := part.densityAt(y, math.Copysign(1, numeric.Inside(p.Lo, p.Hi)-y))
			if err != nil && min(y-p.Lo, p.Hi-y) > 1e-6*l.spread() {
				return wide.NaN, err
			}
			if err == nil || density.IsFinite() {
				total = total.Add(density)
			}
		}
		return total, nil
	}}
}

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
		if errors.As(err, new(*undefinedPart)) {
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
	l, err := lawOf(X)
	if err != nil {
		return nil, err
	}
	if _, err := l.asRecipe().measure(); err != nil {
		return nil, err
	}
	return l.asRecipe().newSource(X.String()), nil
}
