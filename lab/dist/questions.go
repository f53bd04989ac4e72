package dist

import (
	"errors"
	"math"
	"slices"

	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// askAt answers a question about X at a place that may be any formula: by
// atNumber if it is a number, and otherwise by a formula of it.
func askAt(name string, X, at *Expr, atNumber, atFormula func(X, at *Expr) (*Expr, error)) (*Expr, error) {
	if err := refuseLists(X); err != nil {
		return nil, err
	}
	if len(freeVars(nil, X)) > 0 {
		// The place goes in as an argument, since it may be a list or a variable of its own.
		place := formula.NewVar(name)
		answer, err := ask(name, func(in []*Expr) (*Expr, error) { return atNumber(in[0], in[1]) }, X, place)
		return answer.Substitute(place, at), err
	}
	if len(at.Vars()) == 0 && !isList(at) {
		return atNumber(X, at)
	}
	if n, _, _ := formula.Length(at); len(at.Vars()) == 0 && n <= 64 {
		return askEach(name, at, func(at *Expr) (*Expr, error) { return atNumber(X, at) })
	}
	return atFormula(X, at)
}

// PDF returns the density of the continuous part of X at a place.
func PDF(X, at *Expr) (*Expr, error) {
	if s := sourceOf(X); s != nil && s.family != nil && s.family.ladder == nil && (len(s.free) > 0 || isList(add(s.inputs...))) {
		lo, hi := s.family.support(s.inputs)
		return s.family.whereValid(s.inputs, formula.If(within(at, lo, hi), formula.Exp(s.family.log(at, s.inputs)), zero)), nil
	}
	return askAt("pdf", X, at, densityAt, func(X, at *Expr) (*Expr, error) {
		l, err := continuousLaw(X)
		if err != nil {
			return nil, err
		}
		return l.densityFormula(at), nil
	})
}

func continuousLaw(X *Expr) (*law, error) {
	l, err := lawOf(X)
	if err == nil && len(l.parts) == 0 {
		err = errors.New("a discrete variable has no density: ask for a probability instead, as in prob(X == 2)")
	}
	return l, err
}

func densityAt(X, at *Expr) (*Expr, error) {
	if origin := originOf(X); origin != nil {
		X, at = sub(X, origin), sub(at, origin)
	}
	y, err := formula.Float(at)
	if err != nil {
		return nil, err
	}
	l, err := continuousLaw(X)
	if err != nil {
		return nil, err
	}
	density, err := l.density(y)
	if err == nil && l.mayMiss(y, density) {
		if l, err = l.deepen(); err == nil {
			if density, err = l.density(y); err == nil && l.mayMiss(y, density) {
				err = errTooFar
			}
		}
	}
	if err == nil && density.IsNaN() {
		err = errors.New("the density could not be resolved here")
	}
	return l.numberOr(density, err)
}

func (l *law) numberOr(v wide.Float, err error) (*Expr, error) {
	if err != nil {
		return nil, err
	}
	return l.number(v), nil
}

// doubt is the probability below which what the law left out may matter.
func (l *law) doubt() wide.Float {
	if l.shallow {
		return wide.Of(shallowTail)
	}
	return l.leftOut.Times(1e-3 / l.accuracy)
}

// mayMiss reports whether a density is so slight that a tail that was left out may be most of it.
func (l *law) mayMiss(y float64, density wide.Float) bool {
	if l.doubt().IsZero() || !l.mayReach(numeric.Interval{Lo: y, Hi: y}) {
		return false
	}
	spread := math.Abs(y)
	if n := len(l.hints); n > 0 {
		spread = math.Abs(y-l.hints[n/2]) + l.spread()
	} else if density.Times(spread).Less(l.doubt()) {
		lower, _ := l.Quantile(0.1)
		upper, _ := l.Quantile(0.9)
		spread += upper - lower
	}
	return density.Times(spread).Less(l.doubt())
}

// mayReach reports whether the bounds of the variable's formula leave room for it inside an interval.
func (l *law) mayReach(span numeric.Interval) bool {
	bound, err := l.bounds()
	return err != nil || span.Lo < bound.Hi && bound.Lo < span.Hi
}

func (l *law) bounds() (numeric.Interval, error) {
	X, err := primitive(l.variable)
	if err != nil {
		return numeric.Line, err
	}
	var box []numeric.Interval
	for _, leaf := range Sources(X) {
		m, err := sourceOf(leaf).measure()
		if err != nil {
			return numeric.Line, err
		}
		box = append(box, m.extent())
	}
	return formula.Compile(X, Sources(X)...).Bounds(box...), nil
}

// extent holds all the values.
func (s *shape) extent() numeric.Interval {
	extent := numeric.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}
	include := func(lo, hi float64) { extent = numeric.Interval{Lo: min(extent.Lo, lo), Hi: max(extent.Hi, hi)} }
	if s.log != nil {
		include(s.origin+s.lo, s.origin+s.hi)
	}
	if n := len(s.atoms); n > 0 {
		include(s.atoms[0].at, s.atoms[n-1].at)
	}
	for _, u := range s.unlisted {
		include(u.Lo, u.Hi)
	}
	return extent
}

// CDF returns the probability that X is at most a value.
func CDF(X, at *Expr) (*Expr, error) {
	atNumber := func(X, at *Expr) (*Expr, error) { return Prob(formula.LessEq(X, at)) }
	if len(freeVars(nil, X)) > 0 && !isList(X) {
		// A censored likelihood needs the digits of 1 - cdf.
		place := formula.NewVar("cdf")
		below, _ := askAt("cdf", X, place, atNumber, nil)
		beyond, _ := askAt("survival", X, place, func(X, at *Expr) (*Expr, error) { return Prob(formula.Less(at, X)) }, nil)
		formula.Complements(below, beyond)
		return below.Substitute(place, at), nil
	}
	return askAt("cdf", X, at, atNumber, func(X, at *Expr) (*Expr, error) {
		l, err := lawOf(X)
		if err != nil {
			return nil, err
		}
		return l.cdfFormula(at)
	})
}

// Quantile returns the least value that X is at most with probability p.
func Quantile(X, p *Expr) (*Expr, error) {
	return askAt("quantile", X, p, quantileAt, func(X, p *Expr) (*Expr, error) {
		l, err := lawOf(X)
		if err != nil {
			return nil, err
		}
		return l.quantileFormula(p)
	})
}

func quantileAt(X, p *Expr) (*Expr, error) {
	share, err := formula.Wide(p)
	above := share.Float() > 0.5
	if above {
		share, err = formula.Wide(sub(one, p))
	}
	if err != nil {
		return nil, err
	}
	if share.Sign() < 0 {
		return nil, errors.New("a quantile needs a probability between 0 and 1")
	}
	l, err := lawOf(X)
	if errors.Is(err, ErrEstimateOnly) {
		if y, ok := quantileOfStairs(X, share, above); ok {
			return point(y), nil
		}
		return estimateQuantile(X, share.Float(), above)
	} else if err != nil {
		return nil, err
	}
	y, err := l.quantile(share, above)
	if err != nil {
		return nil, err
	}
	if !l.massAt(y).IsZero() {
		return point(y), nil
	}
	if vague := l.vagueQuantile(y, share, above); vague != nil {
		return vague, nil
	}
	return l.number(wide.Of(l.roundedToZero(y))), nil
}

// vagueQuantile is for a quantile in a trough, where the rounding of a probability moves it far.
// It returns the middle of where it may be, with that doubt; or nil where y is sharp.
func (l *law) vagueQuantile(y float64, share wide.Float, above bool) *Expr {
	if slices.ContainsFunc(l.allKnots(), func(k knot) bool { return numeric.Same(k.at, y) }) {
		return nil
	}
	rounding := l.accuracy / 10
	if density, err := l.density(y); err != nil || share.Times(rounding*1e8).Less(density.Times(math.Abs(y))) {
		return nil
	}
	a, errA := l.quantile(share.Times(1-rounding), above)
	b, errB := l.quantile(share.Times(1+rounding), above)
	middle, doubt := (a+b)/2, math.Abs(a-b)/2
	if errA != nil || errB != nil || !(doubt > 1e-8*math.Abs(y)) {
		return nil
	}
	// A quantile of 0 has no digits of its own to lose.
	lower, _ := l.Quantile(0.1)
	upper, _ := l.Quantile(0.9)
	if math.Abs(middle) < 2*doubt && doubt < 1e-4*(upper-lower) {
		return nil
	}
	return formula.Estimate(middle, doubt)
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
