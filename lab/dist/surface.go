package dist

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/plane"
	"pushforward/lab/wide"
)

// A surface is a scenario with two continuous sources.
type surface struct {
	*plane.Region
	f      *Expr
	weight wide.Float

	levels *plane.Levels
	atoms  []atom
	// typical has some of the values, sorted, spread about as the draws are.
	typical []float64
	node    *formula.Custom
}

func (s *scenario) surface() (*surface, error) {
	result := &surface{Region: &plane.Region{Tie: s.log}, f: s.f, weight: s.weight}
	var quantiles [2][]float64
	for k, leaf := range s.sources() {
		m, err := sourceOf(leaf).measure()
		if err != nil {
			return nil, err
		}
		x := formula.NewVar(leaf.Name())
		value := add(formula.Const(m.origin), x)
		result.f, result.Tie = result.f.Substitute(leaf, value), result.Tie.Substitute(leaf, value)
		result.Axes[k] = m.axis(x, sourceOf(leaf).flat)
		if m.shallow {
			result.Floor = 1e-9 * shallowTail
		}
		for _, p := range []float64{1e-6, 1e-3, 0.02, 0.07, 0.14, 0.22, 0.3, 0.38, 0.46} {
			quantiles[k] = append(quantiles[k], m.table.Roughly(p, false), m.table.Roughly(p*1.01, true))
		}
	}
	program := formula.Compile(result.f, result.Axes[0].Var, result.Axes[1].Var)
	for _, x := range quantiles[0] {
		for _, y := range quantiles[1] {
			if z := program.At(x, y); z-z == 0 {
				result.typical = append(result.typical, z)
			}
		}
	}
	slices.Sort(result.typical)
	return result, nil
}

func (m *measure) axis(x *Expr, flat bool) plane.Axis {
	a := plane.Axis{Var: x, Log: zero, Span: numeric.Interval{Lo: m.lo, Hi: m.hi}, Edges: m.table.Edges(1e-9)}
	a.Bound = func(lo, hi float64) float64 {
		share, doubt := m.table.RoughShare(lo, hi)
		return share + doubt
	}
	if a.Window = m.table.Window(1e-16); flat {
		return a
	}
	if window, err := m.window(1e-16); err == nil {
		a.Window = window
	}
	a.Log, a.Share = m.log.Substitute(m.x, x), func(lo, hi float64) (wide.Float, error) {
		if share, doubt := m.table.RoughShare(lo, hi); m.shallow || doubt < share*plane.Accuracy/10 {
			return wide.Of(share), nil
		}
		return m.table.Share(lo, hi)
	}
	pieces, _ := m.scope().Piecewise(m.log).CutFew(m.lo, m.hi)
	for i := 1; i < len(pieces); i++ {
		a.Breaks = append(a.Breaks, pieces[i].Lo)
	}
	return a
}

func (s *surface) checkDefined(undefined *undefinedPart) error {
	where := s.Undefined(s.f)
	if _, _, found := s.Find(where); !found {
		return nil
	}
	mass, err := s.Mass(where)
	undefined.add(mass.Mul(s.weight), "")
	return err
}

func (s *surface) pushforward(to *law, undefined *undefinedPart) (err error) {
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
		to.hints = append(to.hints, thin(s.typical, 13)...)
	}
	return nil
}

func thin(values []float64, n int) (kept []float64) {
	for k := 0; k < n && len(values) > 0; k++ {
		kept = append(kept, values[k*(len(values)-1)/(n-1)])
	}
	return kept
}

func (s *surface) spans() (spans []numeric.Interval) {
	lo := s.levels.Span.Lo
	for _, cut := range s.levels.Breaks {
		if lo < cut && cut < s.levels.Span.Hi && !numeric.Same(lo, cut) && !numeric.Same(cut, s.levels.Span.Hi) {
			spans, lo = append(spans, numeric.Interval{Lo: lo, Hi: cut}), cut
		}
	}
	return append(spans, numeric.Interval{Lo: lo, Hi: s.levels.Span.Hi})
}

func (s *surface) between(lo, hi float64) (wide.Float, error) {
	if hi <= s.levels.Span.Lo || lo >= s.levels.Span.Hi {
		return wide.Zero, nil
	}
	condition := within(s.f, formula.Const(lo), formula.Const(hi))
	for _, a := range s.atoms {
		if lo <= a.at && a.at <= hi {
			condition = formula.And(condition, formula.NotEqual(s.f, point(a.at)))
		}
	}
	mass, err := s.Mass(condition)
	return mass.Mul(s.weight), err
}

// densityAt approaches a break from the given side, as a curve there may have no length or no slope.
func (s *surface) densityAt(z, side float64) (wide.Float, error) {
	same := func(other float64) bool { return numeric.Same(z, other) }
	if z != 0 && !slices.ContainsFunc(s.levels.Breaks, same) && !same(s.levels.Span.Lo) && !same(s.levels.Span.Hi) {
		density, err := s.levels.Density(z)
		return density.Mul(s.weight), err
	}
	scale, stride := math.Abs(z), 8
	if n := len(s.typical); z == 0 && n > 0 {
		scale, stride = s.typical[3*n/4]-s.typical[n/4], 14
	}
	var near [3]wide.Float
	for k := range near {
		density, err := s.levels.Density(z + side*math.Ldexp(scale, -20-stride*k))
		if err != nil {
			return wide.NaN, err
		}
		near[k] = density.Mul(s.weight)
	}
	return calculus.Trend(near[0], near[1], near[2]), nil
}

func (s *surface) logDensity(z *Expr) *Expr {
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

// mass is the whole weight of a scenario.
func (s *scenario) mass() (total wide.Float, err error) {
	s.f = one
	if s.atoms != nil {
		for _, a := range s.atoms {
			total = total.Add(a.mass)
		}
		return total, nil
	}
	return s.probability()
}

// probability is a continuous scenario's share of the probability that its formula, a condition, holds.
func (s *scenario) probability() (wide.Float, error) {
	if len(s.sources()) == 1 {
		l, err := s.line()
		if l == nil {
			return wide.Zero, err
		}
		return l.probability()
	}
	sf, err := s.surface()
	if err != nil {
		return wide.NaN, err
	}
	mass, err := sf.Mass(sf.f)
	return mass.Mul(sf.weight), err
}
