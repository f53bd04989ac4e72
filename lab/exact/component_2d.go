package exact

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

// A component2D has two continuous sources.
type component2D struct {
	*plane.Region
	// f keeps its digits, and typed has its undefined parts.
	f, typed *Expr
	weight   wide.Float

	levels *plane.Levels
	atoms  []atom
	// typical has some of the values, sorted, spread about as the draws are.
	typical []float64
	node    *formula.Custom
	// last is the latest density, as a search often asks twice at one place.
	last struct {
		z, side float64
		density wide.Float
	}
}

// component2D returns a component of two sources, each of which keeps to a part of its measure.
func (s *component) component2D(parts ...*measure) *component2D {
	result := &component2D{Region: &plane.Region{JointFactor: s.log}, f: s.f, weight: s.weight}
	var quantiles [2][]float64
	for k, leaf := range s.sources() {
		m := parts[k]
		result.weight = result.weight.Mul(m.total)
		x := formula.NewVar(leaf.Meter(), leaf.Name())
		value := add(formula.Const(m.origin), x)
		result.f, result.JointFactor = result.f.Substitute(leaf, value), result.JointFactor.Substitute(leaf, value)
		result.Axes[k] = m.axis(x, isFlat(leaf))
		if m.truncated {
			result.Floor = visibleMass * truncatedTail
		}
		for _, p := range []float64{1e-6, 1e-3, 0.02, 0.07, 0.14, 0.22, 0.3, 0.38, 0.46} {
			quantiles[k] = append(quantiles[k], m.table.ApproxQuantile(p, false), m.table.ApproxQuantile(p*1.01, true))
		}
	}
	variables, points := []*Expr{result.Axes[0].Var, result.Axes[1].Var}, typicalPoints(parts)
	result.typed, result.f, result.JointFactor = result.f, stable.AtPoints(result.f, variables, points), stable.AtPoints(result.JointFactor, variables, points)
	program := formula.Compile(result.f, result.Axes[0].Var, result.Axes[1].Var)
	for _, x := range quantiles[0] {
		for _, y := range quantiles[1] {
			if z := program.At(x, y); wide.Finite(z) {
				result.typical = append(result.typical, z)
			}
		}
	}
	slices.Sort(result.typical)
	return result
}

func (m *measure) axis(x *Expr, flat bool) plane.Axis {
	a := plane.Axis{Var: x, Log: zero, Span: numeric.Interval{Lo: m.lo, Hi: m.hi}, Edges: m.table.Edges(visibleMass)}
	a.Bound = m.table.UpperBound
	if a.Window = m.table.Window(planeTail); flat {
		if a.Hill = m.hill; a.Hill != nil {
			a.Edges = m.table.Edges(usualTail) // so that the cells beyond need no halving, as each slice there is costly
		}
		return a
	}
	if !m.truncated {
		if window, err := m.window(planeTail); err == nil {
			a.Window = m.toNearEnds(window)
		}
	}
	a.Log, a.Probability = m.log.Substitute(m.x, x), func(lo, hi, allowed float64) (wide.Float, error) {
		if prob, absError := m.table.LookupProbability(lo, hi); m.truncated || absError < max(allowed, prob*plane.Accuracy/10) {
			return wide.Of(prob), nil
		}
		return m.table.Probability(lo, hi)
	}
	pieces, _ := m.scope().Piecewise(m.log).CutFew(m.lo, m.hi)
	for i := 1; i < len(pieces); i++ {
		a.Breaks = append(a.Breaks, pieces[i].Lo)
	}
	return a
}

func (s *component2D) checkDefined(undefined *undefinedPart) error {
	where, why, complete := s.Undefined(s.typed)
	if !complete {
		undefined.unsure = true
		return nil
	}
	_, _, found, sure := s.Find(formula.And(where, formula.Less(negInfinity, s.LogWeight())))
	if sure && !found {
		return nil
	}
	mass, err := s.Mass(where)
	switch {
	case err == nil:
		undefined.add(mass.Mul(s.weight), why)
	case found:
		return fmt.Errorf("the formula is undefined on part of the support%s, whose probability could not be worked out", because(why))
	default:
		undefined.unsure = true
	}
	return nil
}

// integral is that of the component's formula, before its weight.
func (s *component2D) integral() (calculus.SignedIntegral, error) {
	// The region's floor is a probability, and this integral has the unit of the formula.
	var sizes []float64
	for _, z := range s.typical {
		if z != 0 {
			sizes = append(sizes, math.Abs(z))
		}
	}
	slices.Sort(sizes)
	region := *s.Region
	region.Floor = 0
	if len(sizes) > 0 {
		region.Floor = s.Floor * sizes[len(sizes)/2]
	}
	return region.Integral(s.f)
}

// probability is as for a component1D.
func (s *component2D) probability() (wide.Float, error) {
	if formula.IsCondition(s.f) {
		mass, err := s.Mass(s.f)
		return mass.Mul(s.weight), err
	}
	b, err := s.Integral(s.f)
	return b.Positive.Mul(s.weight), err
}

func (s *component2D) pushforward(to *law, undefined *undefinedPart) (err error) {
	if err := s.checkDefined(undefined); err != nil || undefined.orNil() != nil {
		return err
	}
	if s.levels, err = s.Levels(s.f); err != nil {
		return estimateOnly(err)
	}
	for _, at := range s.levels.Plateaus {
		mass, err := s.Mass(formula.Equal(s.f, point(at)))
		if err != nil {
			return err
		}
		s.atoms = append(s.atoms, atom{at, mass.Mul(s.weight)})
	}
	if to.atoms = append(to.atoms, s.atoms...); s.levels.Span.Lo < s.levels.Span.Hi {
		to.parts, to.accuracy = append(to.parts, s), max(to.accuracy, plane.Accuracy)
		to.hints = append(to.hints, numeric.Thinned(s.typical, 13)...)
	}
	return nil
}

func (s *component2D) spans() (spans []numeric.Interval) {
	lo := s.levels.Span.Lo
	for _, cut := range s.levels.Breaks {
		if !s.levels.Smooth && lo < cut && cut < s.levels.Span.Hi && !numeric.Same(lo, cut) && !numeric.Same(cut, s.levels.Span.Hi) {
			spans, lo = append(spans, numeric.Interval{Lo: lo, Hi: cut}), cut
		}
	}
	return append(spans, numeric.Interval{Lo: lo, Hi: s.levels.Span.Hi})
}

func (s *component2D) upperBound() float64 { return 1 }

func (s *component2D) between(lo, hi float64) (wide.Float, error) {
	if hi <= s.levels.Span.Lo || lo >= s.levels.Span.Hi {
		return wide.Zero, nil
	}
	condition := model.Within(s.f, formula.Const(lo), formula.Const(hi))
	for _, a := range s.atoms {
		if lo <= a.at && a.at <= hi {
			condition = formula.And(condition, formula.NotEqual(s.f, point(a.at)))
		}
	}
	mass, err := s.Mass(condition)
	return mass.Mul(s.weight), err
}

func (s *component2D) densityAt(z, side float64) (wide.Float, error) {
	if s.last.z != z || s.last.side != side {
		density, err := s.approach(z, side)
		if err != nil {
			return density, err
		}
		s.last.z, s.last.side, s.last.density = z, side, density
	}
	return s.last.density, nil
}

// approach comes to a break from the given side, as a curve there may have no length or no slope.
func (s *component2D) approach(z, side float64) (wide.Float, error) {
	same := func(other float64) bool { return numeric.Same(z, other) }
	if z != 0 && !slices.ContainsFunc(s.levels.Breaks, same) && !same(s.levels.Span.Lo) && !same(s.levels.Span.Hi) {
		// An infinite density is a break that was not foreseen, such as a saddle's, or else is rounding.
		if density, err := s.levels.Density(z); err != nil || !density.IsInf() {
			return density.Mul(s.weight), err
		}
	}
	scale, stride := math.Abs(z), 8
	if n := len(s.typical); n > 0 {
		switch spread := s.typical[3*n/4] - s.typical[n/4]; {
		case z == 0:
			scale, stride = spread, 14
		case spread > 0:
			scale = min(scale, spread)
		}
	}
	// A density that changes by less than this over the first stride has no pole, and has come to its limit.
	const settled = 1e-5
	var near [3]wide.Float
	for k := range near {
		density, err := s.levels.Density(z + side*math.Ldexp(scale, -20-stride*k))
		if err == nil && density.IsInf() {
			err = fmt.Errorf("the density %w at %s", calculus.ErrUnresolved, calculus.Place(z))
		}
		if err != nil {
			return wide.NaN, err
		}
		near[k] = density.Mul(s.weight)
		if k == 1 && near[1].Sub(near[0]).Abs().Less(near[1].Times(settled)) {
			return near[1], nil
		}
	}
	return calculus.Aitken(near[0], near[1], near[2]), nil
}

func (s *component2D) logDensity(z *Expr) *Expr {
	if s.node == nil {
		s.node = &formula.Custom{Name: "pdf", Accuracy: plane.Accuracy / 10, Value: func(z []wide.Float) (wide.Float, error) {
			side := 1.0
			if z[0].Float() >= s.levels.Span.Hi {
				side = -1
			}
			return s.densityAt(z[0].Float(), side)
		}}
	}
	return formula.LogOfPositive(s.node.Of(z))
}
