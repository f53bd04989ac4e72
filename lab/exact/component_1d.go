package exact

import (
	"errors"
	"fmt"
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/formula/stable"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A component1D has one continuous source: a formula of that source's own x.
type component1D struct {
	*measure
	// f keeps its digits, and typed has its undefined parts.
	f, typed *Expr
	weight   wide.Float
}

// component1D is for a component of one source. It is nil if it has no mass.
func (s *component) component1D() (*component1D, error) {
	leaf := s.sources()[0]
	m, err := measureOf(leaf)
	if err != nil {
		return nil, err
	}
	weight := s.weight
	if log, constant := s.log.Constant(); constant {
		weight = weight.Mul(wide.Exp(log))
	} else {
		continuous := m.unnormalized
		continuous.atoms, continuous.unlisted = nil, nil
		weighed, _ := continuous.reweighed(s.log, leaf)
		if m, err = weighed.normalize(); errors.Is(err, errNoMass) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		weight = weight.Mul(m.total)
	}
	l := &component1D{measure: m, typed: s.f.Substitute(leaf, m.value()), weight: weight}
	if l.f = l.typed; m.isNarrow() {
		l.stabilize()
	}
	return l, nil
}

func (l *component1D) stabilize() {
	l.f = stable.AtPoints(l.typed, []*Expr{l.x}, typicalPoints([]*measure{l.measure}))
}

// A strip is a stretch of x on which both the density and the formula are smooth.
type strip struct {
	calculus.Piece
	density *calculus.Smooth
}

// strips cuts the component over a range. It leaves out where there is no mass, and where there is no value.
func (l *component1D) strips(scope *calculus.Scope, over numeric.Interval, few bool, undefined *undefinedPart) (strips []strip, err error) {
	cut := (*calculus.Piecewise).Cut
	if few {
		cut = (*calculus.Piecewise).CutFew
	}
	densities, err := cut(scope.Piecewise(formula.SimplifyLogSumExp(l.log)), over.Lo, over.Hi)
	if errors.Is(err, calculus.ErrTooManyPieces) && few && l.hasEndlessTail() {
		// Such a density cannot be cut at all its zeros, and need not be: it has values and bounds.
		densities, err = []calculus.Piece{{Lo: over.Lo, Hi: over.Hi, F: scope.Smooth(l.log)}}, nil
	}
	if err != nil {
		return nil, err
	}
	cases := scope.Piecewise(l.whereDefined())
	for _, d := range densities {
		if d.F == nil || d.F.IsConstant() && math.IsInf(d.F.At(0), -1) {
			continue
		}
		pieces, err := cut(cases, d.Lo, d.Hi)
		if err != nil || len(strips)+len(pieces) > calculus.MaxPieces {
			return nil, calculus.ErrTooManyPieces
		}
		for _, p := range calculus.StablePieces(pieces) {
			if p.F != nil && (!p.F.IsConstant() || !p.F.Wide(0).IsInf()) {
				strips = append(strips, strip{p, d.F})
				continue
			}
			prob, err := l.table.Probability(p.Lo, p.Hi)
			if err != nil {
				return nil, err
			}
			if p.F != nil {
				p.Why = "it is infinite there"
			}
			undefined.add(prob.Mul(l.weight), p.Why)
		}
	}
	return strips, nil
}

func (l *component1D) whereDefined() *Expr {
	if l.f.Key() == l.typed.Key() {
		return l.f
	}
	return formula.WhereDefined(l.typed, l.f)
}

func (l *component1D) hasEndlessTail() bool {
	window := l.table.Window(bulkTail)
	return math.IsInf(window.Hi-window.Lo, 0)
}

// follow calls try on the whole range, or, where that has endless branches, on
// all but the given probability of each tail. It returns the probability that was left out.
func (l *component1D) follow(tail float64, try func(over numeric.Interval, few bool) error) (leftOut float64, err error) {
	whole := numeric.Interval{Lo: l.lo, Hi: l.hi}
	repeats := formula.Repeats(l.f, l.x) || formula.Repeats(l.log, l.x)
	if !repeats || !math.IsInf(l.hi-l.lo, 0) || l.scope().Smooth(l.f).Turns(l.lo, l.hi) < calculus.MaxPieces {
		if err = try(whole, repeats); !repeats || !errors.Is(err, calculus.ErrTooManyPieces) {
			return 0, err
		}
	}
	for i, prob := range []float64{tail, tail, bulkTail} {
		if l.hasEndlessTail() {
			break
		}
		window, err := l.window(prob)
		if err != nil {
			return 0, err
		}
		if i == 0 {
			// An end that is near is taken in, unless the branches crowd towards it.
			narrow := window
			if window = l.toNearEnds(narrow); window == narrow {
				continue
			}
		}
		if err = try(window, false); !errors.Is(err, calculus.ErrTooManyPieces) {
			if window == whole {
				prob = 0
			}
			return 2 * prob, err
		}
	}
	return 0, estimateOnly(calculus.ErrTooManyPieces)
}

// pushforward adds the component's branches and point masses to a law.
func (l *component1D) pushforward(to *law, tail float64, undefined *undefinedPart) error {
	var branches []*branch
	var holes undefinedPart
	scope := l.scope()
	leftOut, err := l.follow(tail, func(over numeric.Interval, few bool) error {
		branches, holes = nil, undefinedPart{}
		strips, err := l.strips(scope, over, few, &holes)
		for i := 0; i < len(strips) && err == nil; i++ {
			var found []calculus.Branch
			found, err = calculus.BranchesOf([]calculus.Piece{strips[i].Piece})
			for _, b := range found {
				branches = append(branches, &branch{Branch: b, scope: scope, from: l.measure, weight: l.weight, density: strips[i].density})
			}
			if len(branches) > calculus.MaxPieces {
				err = calculus.ErrTooManyPieces
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	undefined.add(holes.mass, holes.why)
	to.leftOut = to.leftOut.Add(l.weight.Times(leftOut))
	edges := numeric.Thinned(l.table.Edges(visibleMass), 12)
	for _, b := range branches {
		switch {
		case !b.IsConsistent(edges):
			return fmt.Errorf("the formula could not be resolved near %s", calculus.Place(l.origin+numeric.Inside(b.Lo, b.Hi)))
		case b.Direction != 0:
			to.parts = append(to.parts, b)
			continue
		}
		prob, err := l.table.Probability(b.Lo, b.Hi)
		if err != nil {
			return err
		}
		to.atoms = append(to.atoms, atom{b.From, prob.Mul(l.weight)})
	}
	return nil
}

// checkDefined finds where the component's formula has no value.
func (l *component1D) checkDefined(undefined *undefinedPart) error {
	if bound := formula.Compile(l.typed, l.x).Range(interval.Of(calculus.Inner(l.lo, l.hi))); !bound.Is(interval.Undefined) && bound.Width().IsFinite() {
		return nil
	}
	var holes undefinedPart
	_, err := l.follow(usualTail, func(over numeric.Interval, few bool) error {
		holes = undefinedPart{}
		_, err := l.strips(l.scope(), over, few, &holes)
		return err
	})
	if undefined.add(holes.mass, holes.why); errors.Is(err, calculus.ErrTooManyPieces) {
		undefined.unsure, err = true, nil
	}
	return err
}

// integral is the component's part of the mean of its formula.
func (l *component1D) integral() (calculus.SignedIntegral, error) {
	if l.f.IsOpaque() && !l.f.HasNoBounds() {
		return l.integralOfOpaque()
	}
	if !l.isNarrow() {
		l.stabilize() // a wide source may still make a narrow variable, whose mean is measured from an origin
	}
	return l.integralOver(l.spanOfMean(), 0)
}

// spanOfMean is the range to integrate over. A formula with no bounds, such as a conditional mean, is a question for each
// value and fails far out. So each tail is left out if it adds nothing at those of a ray's steps that have a value.
func (l *component1D) spanOfMean() numeric.Interval {
	span := numeric.Interval{Lo: l.lo, Hi: l.hi}
	if !l.f.HasNoBounds() {
		return span
	}
	f, window, size := formula.Compile(l.f, l.x), l.table.Window(usualTail), wide.Zero
	for _, point := range typicalPoints([]*measure{l.measure}) {
		size = wide.Max(size, f.Wide(point[0]).Abs())
	}
	matters := func(x, logMass float64) bool {
		return !size.IsFinite() || size.Times(quadratureError).Less(f.Wide(x).Abs().Mul(wide.Exp(logMass)))
	}
	isNegligible := func(side, edge float64) bool {
		const stride = 4
		for k, s := range l.ray(side, false) {
			if x := s.at - l.origin; k%stride == 0 && side*x > side*edge && s.logMass > deepestQuestion && matters(x, s.logMass) {
				return false
			}
		}
		return f.Wide(edge).IsFinite() && !matters(edge, math.Log(usualTail))
	}
	if l.lo <= -numeric.Far && isNegligible(-1, window.Lo) {
		span.Lo = window.Lo
	}
	if l.hi >= numeric.Far && isNegligible(1, window.Hi) {
		span.Hi = window.Hi
	}
	return span
}

func (l *component1D) integralOver(span numeric.Interval, tolerance float64) (calculus.SignedIntegral, error) {
	parts := l.scope().Signed(l.f, l.log)
	for _, part := range parts {
		part.Tolerance, part.SkipUndefined = max(part.Tolerance, l.tolerance, tolerance), true
		if l.f.HasNoBounds() {
			part.Tolerance = max(part.Tolerance, opaqueTolerance)
		}
	}
	b, err := parts.Over(span.Lo, span.Hi)
	b.Positive, b.Negative = b.Positive.Mul(l.weight), b.Negative.Mul(l.weight)
	return b, err
}

// probability is the component's part of the probability of a condition. Its formula is the condition, or that one's probability given the source.
func (l *component1D) probability() (total wide.Float, err error) {
	if !formula.IsCondition(l.f) {
		b, err := l.integral()
		return b.Positive, err
	}
	pieces, err := l.scope().Piecewise(l.f).CutFew(l.lo, l.hi)
	if err != nil {
		integrand := l.scope().Integrand(formula.If(l.f, l.log, negInfinity))
		integrand.Tolerance, integrand.UpperBound = max(integrand.Tolerance, l.tolerance), l.table.UpperBound
		integrand.SkipUndefined = true
		table, err := integrand.Over(l.lo, l.hi)
		if err != nil {
			return wide.NaN, err
		}
		return table.Total.Mul(l.weight), nil
	}
	for _, p := range pieces {
		if p.F != nil && p.F.At(0) != 0 {
			prob, err := l.table.Probability(p.Lo, p.Hi)
			if err != nil {
				return wide.NaN, err
			}
			total = total.Add(prob)
		}
	}
	return total.Mul(l.weight), nil
}

// hintsOfImage are typical values of the formula, where the density has no bounds.
func (l *component1D) hintsOfImage() (hints []float64) {
	if !add(l.f, l.log).HasNoBounds() && !l.truncated {
		return nil
	}
	program := formula.Compile(l.f, l.x)
	for _, x := range l.table.Edges(visibleMass) {
		if y := program.At(x); wide.Finite(y) {
			hints = append(hints, y)
		}
	}
	return hints
}
