package exact

import (
	"fmt"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// This file tells which answers a law cannot vouch for.

// resolution is the probability below which what the law left out may matter.
func (l *law) resolution() wide.Float {
	if l.truncated {
		return wide.Of(truncatedTail)
	}
	return l.leftOut.Times(omittedError / l.accuracy)
}

// mayMiss reports whether a density is so small that a tail that was left out may be most of it.
func (l *law) mayMiss(y float64, density wide.Float) bool {
	if l.resolution().IsZero() || !l.mayReach(numeric.Interval{Lo: y, Hi: y}) {
		return false
	}
	spread := math.Abs(y)
	if n := len(l.hints); n > 0 {
		spread = math.Abs(y-l.hints[n/2]) + l.spread()
	} else if density.Times(spread).Less(l.resolution()) {
		lower, _ := l.Quantile(0.1)
		upper, _ := l.Quantile(0.9)
		spread += upper - lower
	}
	return density.Times(spread).Less(l.resolution())
}

// mayReach reports whether the bounds of the variable's formula leave room for it inside an interval.
func (l *law) mayReach(span numeric.Interval) bool {
	bound, err := l.bounds()
	return err != nil || span.Lo < bound.Hi && bound.Lo < span.Hi
}

func (l *law) bounds() (numeric.Interval, error) {
	X, err := inPrimitives(l.variable)
	if err != nil {
		return numeric.Line, err
	}
	var box []numeric.Interval
	for _, leaf := range model.Sources(X) {
		m, err := measureOf(leaf)
		if err != nil {
			return numeric.Line, err
		}
		box = append(box, m.extent())
	}
	return formula.Compile(X, model.Sources(X)...).Bounds(box...), nil
}

// extent holds all the values.
func (s *unnormalized) extent() numeric.Interval {
	extent := numeric.Empty
	if s.log != nil {
		extent = numeric.Interval{Lo: s.origin + s.lo, Hi: s.origin + s.hi}
	}
	if n := len(s.atoms); n > 0 {
		extent = extent.Hull(numeric.Interval{Lo: s.atoms[0].at, Hi: s.atoms[n-1].at})
	}
	for _, u := range s.unlisted {
		extent = extent.Hull(u.Interval)
	}
	return extent
}

// vagueQuantile is for a quantile in a trough, where the rounding of a probability moves it far.
// It returns the middle of where it may be, with that error; or nil where y is sharp.
func (l *law) vagueQuantile(y float64, prob wide.Float, above bool) *Expr {
	if slices.ContainsFunc(l.allKnots(), func(k knot) bool { return numeric.Same(k.at, y) }) {
		return nil
	}
	rounding := max(l.accuracy, opaqueTolerance)
	density, err := l.density(y)
	if err != nil || prob.Times(rounding/sharpQuantile).Less(density.Times(math.Abs(y))) {
		return nil
	}
	a, errA := l.quantile(prob.Times(1-rounding), above)
	b, errB := l.quantile(prob.Times(1+rounding), above)
	middle, absError := (a+b)/2, math.Abs(a-b)/2
	if even := density.Div(prob).Times(absError / rounding).Float(); 0.9 < even && even < 1.1 {
		// There is no trough, and so no need to allow for the worst of tables.
		middle, absError = y, absError/1000
	}
	if errA != nil || errB != nil || !(absError > sharpQuantile*math.Abs(y)) {
		return nil
	}
	// A quantile of 0 has no digits of its own to lose.
	lower, _ := l.Quantile(0.1)
	upper, _ := l.Quantile(0.9)
	if math.Abs(middle) < 2*absError && absError < nearFraction*(upper-lower) {
		return nil
	}
	if absError < contractError*math.Abs(middle) {
		return formula.Computed(wide.Of(middle), absError/math.Abs(middle))
	}
	return formula.Estimate(l.variable.Meter(), middle, absError)
}

// roundedToZero is 0 for a value that has no more probability between it and 0 than rounding explains.
func (l *law) roundedToZero(y float64) float64 {
	if y == 0 || math.IsInf(y, 0) {
		return y
	}
	density, _ := l.density(y)
	if !(density.Times(math.Abs(y)).Float() < 10*l.accuracy) {
		return y
	}
	atZero, _ := l.tail(0, y > 0)
	if here, _ := l.tail(y, y > 0); atZero.Sub(here).Abs().Less(wide.Min(here, wide.One.Sub(here)).Times(l.accuracy)) {
		return 0
	}
	return y
}

// checkDigits refuses an answer at y that owes much to a branch whose formula has lost its digits there.
// prob gives a branch's part of the answer.
func (l *law) checkDigits(y float64, prob func(*branch) float64) error {
	for _, p := range l.parts {
		if b, is := p.(*branch); is && b.IsIllConditioned(y) && !(prob(b) < contractError) {
			return fmt.Errorf("this could not be resolved: the terms of the formula cancel near %s, and too few digits are left", calculus.Place(y))
		}
	}
	return nil
}

// checkDigitsBeside is checkDigits for what a density does as it comes to y.
func (l *law) checkDigitsBeside(y float64) error {
	if len(l.pieces) == 0 || math.IsInf(y, 0) {
		return nil
	}
	return l.checkDigits(y+insideStep*(numeric.Inside(l.support())-y), func(*branch) float64 { return 1 })
}

// checkMassDigits is checkDigits for a probability that ends at y.
func (l *law) checkMassDigits(y float64, p wide.Float) error {
	return l.checkDigits(y, func(b *branch) float64 {
		below, _ := b.between(math.Inf(-1), y)
		above, _ := b.between(y, math.Inf(1))
		return wide.Min(below, above).Div(p).Float()
	})
}

// roundingAt is the fraction of a probability that lies within the rounding of its limit y. It is
// large on a peak that is very narrow for its distance from the origin.
func (l *law) roundingAt(y float64, p wide.Float) float64 {
	const exactDigits = 24 // a limit with so few binary digits is its own float
	if fraction, _ := math.Frexp(y); math.Ldexp(fraction, exactDigits) == math.Round(math.Ldexp(fraction, exactDigits)) || l.HasDoubleIntegral() {
		return 0
	}
	density, err := l.density(y)
	if prob := density.Times(numeric.Epsilon / 2 * math.Abs(y)).Div(p).Float(); err == nil && prob < 1 {
		return prob
	}
	return 0
}
