package exact

import (
	"errors"
	"math"
	"slices"
	"sort"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// ErrNoProbability is the error for a quantile outside 0 to 1.
var ErrNoProbability = errors.New("a quantile needs a probability between 0 and 1")

// overshoot is positive where a tail has gone beyond a probability, and 0 where only the tolerance is between them.
func overshoot(tail, prob wide.Float, above bool, tolerance float64) float64 {
	switch excess := tail.Div(prob).Log(); {
	case math.Abs(excess) <= tolerance:
		return 0
	case above:
		return -excess
	default:
		return excess
	}
}

// quantile returns the least y that has the given probability at or below it, or at most that much above it.
func (l *law) quantile(prob wide.Float, above bool) (y float64, err error) {
	knots := l.allKnots()
	switch {
	case prob.Sign() < 0 || prob.IsNaN():
		return math.NaN(), ErrNoProbability
	case !l.leftOut.IsZero() && prob.Less(l.leftOut.Times(1e10)):
		return l.deepQuantile(prob, above)
	case prob.IsZero() && above:
		return knots[len(knots)-1].at, nil
	case prob.IsZero():
		return knots[0].at, nil
	case l.truncated && prob.Float() < truncatedTail:
		return math.NaN(), errTooFar
	}
	i := sort.Search(len(knots)-1, func(i int) bool {
		tail, failure := l.tailAtKnot(i, above)
		err = errors.Join(err, failure)
		return overshoot(tail, prob, above, l.accuracy) >= 0
	})
	tail, _ := l.tailAtKnot(i, above)
	before := tail.Sub(l.massAt(knots[i].at))
	if above {
		before = tail.Add(l.massAt(knots[i].at))
	}
	if err != nil || i == 0 || overshoot(wide.Max(before, wide.Zero), prob, above, l.accuracy/10) <= 0 {
		return knots[i].at, err
	}
	if knots[i-1].piece == nil {
		// What lies between two knots with no piece is within rounding of one of them.
		if between, _ := l.tail(numeric.Inside(knots[i-1].at, knots[i].at), above); overshoot(between, prob, above, l.accuracy) >= 0 {
			return knots[i-1].at, nil
		}
		return knots[i].at, nil
	}
	return l.quantileInPiece(i-1, prob, above)
}

// quantileInPiece solves for a quantile that lies between a knot and the next.
func (l *law) quantileInPiece(knot int, prob wide.Float, above bool) (y float64, err error) {
	lo, hi := l.knots[knot].at, l.knots[knot+1].at
	guess, sure, err := l.guessQuantile(knot, prob, above)
	if sure || err != nil {
		return guess, err
	}
	if l.inverse != nil && prob.Float() > tabulatedTail {
		below := prob.Float()
		if above {
			below = 1 - below
		}
		guess = l.inverse.Guess(below)
		sure = !math.IsNaN(guess)
	}
	if sure || slices.ContainsFunc(l.knots[knot].piece.parts, isDoubleIntegral) {
		if guess, sure = l.newton(prob, above, lo, hi, guess); sure {
			return guess, nil
		}
	}
	y = numeric.RootFrom(func(y float64) float64 {
		if err != nil {
			return math.NaN()
		}
		if most := wide.Of(l.tailBound(y, above)); most.Less(prob.Times(0.5)) { // so far out, only the sign matters
			return overshoot(most, prob, above, 0)
		}
		tail, failure := l.tail(y, above)
		if errors.Is(failure, errTooFar) && prob.Float() > leastQuantileTail {
			tail, failure = l.tailBeyondFloats()
		}
		if failure != nil {
			err = failure
		}
		return overshoot(tail, prob, above, (l.accuracy-quadratureError)/10)
	}, lo, hi, guess)
	for _, end := range []float64{lo, hi} {
		if y == math.Nextafter(end, y) && wide.Normal(end) {
			y = end // the search never tries an end itself
		}
	}
	if err == nil && (math.IsInf(y, 0) || y != 0 && !wide.Normal(y)) {
		err = errors.New("this quantile is too large or too small for a float")
	}
	return y, err
}

// newton solves for a quantile where the guess is good, or a density costs far less than a tail does.
func (l *law) newton(prob wide.Float, above bool, lo, hi, guess float64) (y float64, sure bool) {
	for range 8 {
		if !(lo < guess && guess < hi) {
			guess = numeric.Inside(lo, hi)
		}
		tail, errTail := l.tail(guess, above)
		density, errDensity := l.density(guess)
		excess := tail.Div(prob).Log()
		step := excess * tail.Div(density).Float()
		if errTail != nil || errDensity != nil || !wide.Finite(step) {
			break
		}
		if !above {
			step = -step
		}
		next := guess + step
		if after, _ := l.density(next); math.Abs(excess*after.Div(density).Log())+excess*excess < l.accuracy && lo < next && next < hi {
			return next, true
		}
		if step > 0 {
			lo = guess
		} else {
			hi = guess
		}
		guess = next
	}
	return guess, false
}

// guessQuantile is sure where one branch is all that there is after a knot: then the
// quantile is the image of the source's.
func (l *law) guessQuantile(knot int, prob wide.Float, above bool) (y float64, sure bool, err error) {
	parts := l.knots[knot].piece.parts
	b, isBranch := parts[0].(*branch)
	if !isBranch {
		typical := parts[0].(*component2D).typical
		if len(typical) == 0 {
			return math.NaN(), false, nil
		}
		i := int((0.15 + 0.7*prob.Float()) * float64(len(typical)))
		if above {
			i = len(typical) - 1 - i
		}
		return typical[i], false, nil
	}
	whole := len(l.atoms) == 0 && b.weight == wide.One && l.isMonotone()
	if !whole {
		return math.NaN(), false, nil
	}
	x, err := b.from.table.Quantile(prob, above == (b.Direction > 0))
	size, room := math.Abs(x), min(x-b.Lo, b.Hi-x)
	if y = b.F.At(x); err == nil && b.F.Slope().IsConstant() && math.Abs(y) > nearFraction*size {
		room = size
	}
	return y, err == nil && room > nearEnd*size && wide.Normal(y) && wide.Normal(x) || x == 0 && room > 0, nil
}

// isMonotone reports whether the law is the image of one source under one monotone map.
func (l *law) isMonotone() bool {
	var last *branch
	for _, p := range l.parts {
		b, isBranch := p.(*branch)
		if !isBranch || last != nil && (b.from != last.from || b.Lo < last.Hi || b.Direction != last.Direction || float64(b.Direction)*(b.From-last.To) < 0) {
			return false
		}
		last = b
	}
	return true
}

// deepQuantile follows endless branches further, and takes the ends from the formula's bounds.
func (l *law) deepQuantile(prob wide.Float, above bool) (float64, error) {
	deeper, err := l.deepen()
	switch {
	case err != nil:
		return math.NaN(), err
	case !prob.Less(deeper.leftOut.Times(1e10)):
		return deeper.quantile(prob, above)
	case !prob.IsZero():
		return math.NaN(), errTooFar
	}
	end := func(l *law) float64 {
		if knots := l.allKnots(); above {
			return knots[len(knots)-1].at
		}
		return l.knots[0].at
	}
	// An end that stays put as more of the tail is taken in is the true one.
	if listed := end(l); listed == end(deeper) && (len(l.parts) > 0 || l.massAt(listed).Float() > negligibleMass || listed == 0) {
		return listed, nil
	}
	// Otherwise it is the formula's bound, if that is infinite or the listed values have all but come to it.
	bounds, err := l.bounds()
	bound, knots := bounds.Lo, deeper.allKnots()
	if above {
		bound = bounds.Hi
	}
	if err == nil && !math.IsInf(bound, 0) && !(math.Abs(end(deeper)-bound) < endAgreement*(knots[len(knots)-1].at-knots[0].at)) {
		err = errTooFar
	}
	return bound, err
}

func (l *law) deepen() (deeper *law, err error) {
	if l.deeper == nil {
		if l.deeper, err = newLaw(l.variable, deepTail); err == nil {
			l.deeper.deeper = l.deeper
		}
	}
	return l.deeper, err
}
