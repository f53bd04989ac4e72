package plane

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Levels is a formula of a region's two variables, ready to give its density at any level.
type Levels struct {
	// Smooth is set where the density has no kink within its Span, even at a break.
	Smooth bool
	// Plateaus are the values that it may keep over a whole area.
	Plateaus []float64
	// Breaks are values at which the density may not be smooth. There can be others.
	Breaks []float64
	// Span holds every value.
	Span numeric.Interval

	// It is a sum of smooth patches, or an outer function of one inner formula, or one curve.
	patches []*Levels
	outer   []calculus.Branch
	inner   *Levels
	curve   *curve
}

// Levels prepares a formula.
func (r *Region) Levels(f *formula.Expr) (*Levels, error) {
	l, err := r.levels(f, formula.Const(1), false)
	if err != nil {
		return nil, err
	}
	l.Breaks = slices.DeleteFunc(l.Breaks, func(z float64) bool { return !(math.Abs(z) < extremeScale) || z != 0 && math.Abs(z) < 1/extremeScale })
	slices.Sort(l.Breaks)
	slices.Sort(l.Plateaus)
	l.Breaks, l.Plateaus = slices.CompactFunc(l.Breaks, func(a, b float64) bool { return math.Abs(a-b) <= sameBreak*math.Abs(a) }), slices.CompactFunc(l.Plateaus, numeric.Same)
	return l, nil
}

func (r *Region) levels(f, where *formula.Expr, smooth bool) (*Levels, error) {
	if value, flat := f.Constant(); flat {
		return &Levels{Plateaus: []float64{value}, Span: numeric.Empty}, nil
	}
	u := formula.NewVar(r.meter(), "u")
	for _, part := range formula.Parts(f) {
		if len(part.Vars()) == len(f.Vars()) && part.Key() != f.Key() {
			if outer := formula.Extract(f, part, u); outer != nil {
				return r.composed(outer, u, part, where, smooth)
			}
		}
	}
	if smooth {
		return r.smoothLevels(f, where), nil
	}
	patches, _, err := r.cases(f)
	l := &Levels{Span: numeric.Empty}
	for _, p := range patches {
		if p.f == nil || err != nil {
			continue
		}
		var part *Levels
		if part, err = r.levels(p.f, formula.And(where, p.where), true); err == nil {
			l.patches, l.Span = append(l.patches, part), l.Span.Hull(part.Span)
			l.Breaks, l.Plateaus = append(l.Breaks, part.Breaks...), append(l.Plateaus, part.Plateaus...)
		}
	}
	// Each patch is bounded over the whole rectangle, where the y of min(x, y) goes further than the minimum does.
	x, y := r.Axes[0], r.Axes[1]
	if whole := formula.Compile(f, x.Var, y.Var).Range(interval.Of(x.Span.Lo, x.Span.Hi), interval.Of(y.Span.Lo, y.Span.Hi)); !whole.IsEmpty() {
		l.Span = numeric.Interval{Lo: max(l.Span.Lo, whole.Lo.Float()), Hi: min(l.Span.Hi, whole.Hi.Float())}
	}
	l.Smooth = len(l.patches) == 1 && l.patches[0].Smooth
	return l, err
}

// composed handles outer(part): its density is that of part, by the change of variables formula on each monotone
// branch of outer.
func (r *Region) composed(outer, u, part, where *formula.Expr, smooth bool) (*Levels, error) {
	inner, err := r.levels(part, where, smooth)
	if err != nil {
		return nil, err
	}
	l := &Levels{inner: inner, Span: numeric.Empty}
	span, program := inner.Span, formula.Compile(outer, u)
	for _, value := range inner.Plateaus {
		l.Plateaus = append(l.Plateaus, program.At(value))
	}
	for _, value := range inner.Breaks {
		l.Breaks = append(l.Breaks, program.At(value))
	}
	if formula.Repeats(outer, u) {
		window := r.bound(part, box{r.Axes[0].Window, r.Axes[1].Window})
		span = numeric.Interval{Lo: max(span.Lo, window.Lo.Float()), Hi: min(span.Hi, window.Hi.Float())}
	}
	if !(span.Lo < span.Hi) {
		return l, nil
	}
	pieces, err := calculus.NewScope(u).Piecewise(outer).CutFew(span.Lo, span.Hi)
	if err != nil {
		return nil, err
	}
	branches, err := calculus.BranchesOf(pieces)
	l.Smooth = inner.Smooth && formula.IsAffine(outer, u)
	for _, b := range branches {
		if b.Direction == 0 {
			l.Plateaus = append(l.Plateaus, b.From)
		} else {
			l.outer, l.Span, l.Breaks = append(l.outer, b), l.Span.Hull(b.Span()), append(l.Breaks, b.From, b.To)
		}
	}
	return l, err
}

func (r *Region) smoothLevels(f, where *formula.Expr) *Levels {
	x, y := r.Axes[0], r.Axes[1]
	program := formula.Compile(f, x.Var, y.Var)
	bound := program.Range(interval.Of(x.Span.Lo, x.Span.Hi), interval.Of(y.Span.Lo, y.Span.Hi))
	l := &Levels{
		curve: r.newCurve(f, formula.If(where, formula.Const(0), logZero)),
		Span:  numeric.Interval{Lo: bound.Lo.Float(), Hi: bound.Hi.Float()},
	}
	l.Smooth = where.Is(1) && len(r.JointFactor.Vars()) == 0 && bound.Flags == 0 && (r.isSmoothedBy(x, f) || r.isSmoothedBy(y, f))
	var typical []float64
	for _, a := range numeric.Thinned(x.Edges, 7) {
		for _, b := range numeric.Thinned(y.Edges, 7) {
			if z := program.At(a, b); wide.Finite(z) {
				typical = append(typical, z)
			}
		}
	}
	slices.Sort(typical)
	if len(typical) > 0 {
		l.curve.spread = typical[2*len(typical)/3] - typical[len(typical)/3]
	}
	for _, a := range x.specialPoints() {
		for _, b := range y.specialPoints() {
			l.Breaks = append(l.Breaks, valueAt(program, point{a, b}))
		}
	}
	l.Breaks = slices.Concat(l.Breaks, []float64{0}, l.curve.criticalValues(program), r.valuesAlongCuts(program))
	return l
}

// isSmoothedBy reports whether f moves steadily with a variable whose density is smooth and dies away at both ends.
// That blurs the other variable's kinks, as in a convolution.
func (r *Region) isSmoothedBy(a Axis, f *formula.Expr) bool {
	slope := r.bound(formula.Derivative(f, a.Var), box{r.Axes[0].Span, r.Axes[1].Span})
	return len(a.Breaks) == 0 && a.Span.Lo < a.Window.Lo && a.Window.Hi < a.Span.Hi && slope.Sign() != 0 && slope.Abs().Hi.Less(slope.Abs().Lo.Times(maxSlopeRatio))
}

// valuesAlongCuts are those that a formula keeps along a line on which boxes meet, as x/(x + y) keeps 1 along y = 0.
// Such a level curve is inside no box, so its density is found as a limit.
func (r *Region) valuesAlongCuts(f *formula.Program) (values []float64) {
	for k, axis := range r.Axes {
		other := r.Axes[1-k]
		for _, cut := range axis.specialPoints() {
			for _, side := range other.sides(other.Span) {
				var p, q point
				p[k], p[1-k] = cut, other.middleOf(side)
				q[k], q[1-k] = cut, other.middleOf(numeric.Interval{Lo: p[1-k], Hi: side.Hi})
				if z := valueAt(f, p); numeric.Same(z, valueAt(f, q)) {
					values = append(values, z)
				}
			}
		}
	}
	return values
}

// valueAt is 0 where only rounding keeps a formula from it.
func valueAt(f *formula.Program, p point) float64 {
	if r := f.Enclose(interval.Of(p[0], p[0]).Widen(numeric.Epsilon), interval.Of(p[1], p[1]).Widen(numeric.Epsilon)); r.Straddles() && r.Width().IsFinite() {
		return 0
	}
	return f.At(p[:]...)
}

// criticalValues are the values of f where its gradient vanishes, or its derivative along a side of the region does.
func (c *curve) criticalValues(f *formula.Program) (values []float64) {
	r := c.region
	for k, axis := range r.Axes {
		slope := formula.Factored(formula.Derivative(c.f, axis.Var))
		other := formula.Derivative(c.f, r.Axes[1-k].Var)
		if !r.bound(slope, r.boxFor(c.f)).Straddles() {
			continue
		}
		across := formula.Compile(other, r.Axes[0].Var, r.Axes[1].Var)
		side := r.Axes[1-k].Span
		for _, p := range r.newCurve(slope, formula.Const(0)).specialPoints(r.boxFor(c.f), []*formula.Expr{other}) {
			at, step := p[1-k], samePoint*math.Abs(p[1-k])
			before, after := p, p
			before[1-k], after[1-k] = at-step, at+step
			onSide := min(at-side.Lo, side.Hi-at) <= step
			if onSide || across.Wide(before[:]...).Sign()*across.Wide(after[:]...).Sign() <= 0 {
				values = append(values, valueAt(f, p))
			}
		}
	}
	if len(values) > maxCriticalValues {
		return nil
	}
	return values
}

func (a *Axis) specialPoints() []float64 {
	marks := append(numeric.Thinned(a.Breaks, 24), a.Span.Lo, a.Span.Hi)
	if a.Span.Lo < 0 && a.Span.Hi > 0 {
		marks = append(marks, 0)
	}
	return marks
}

// Density returns the weight per unit of the formula at z, which must not be a break.
func (l *Levels) Density(z float64) (total wide.Float, err error) {
	if l.curve != nil && l.Span.Lo < z && z < l.Span.Hi {
		return l.curve.density(z)
	}
	for i := 0; i < len(l.patches) && err == nil; i++ {
		var part wide.Float
		part, err = l.patches[i].Density(z)
		total = total.Add(part)
	}
	for i := 0; i < len(l.outer) && err == nil; i++ {
		if u, ok := l.outer[i].Invert(z); ok && math.Abs(u) < numeric.Far && math.Abs(u) > 1/numeric.Far {
			var part wide.Float
			part, err = l.inner.Density(u)
			if !part.IsZero() {
				total = total.Add(part.Div(l.outer[i].F.Slope().Wide(u).Abs()))
			}
		}
	}
	return total, err
}
