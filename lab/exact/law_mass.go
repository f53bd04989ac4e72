package exact

import (
	"errors"
	"math"
	"sort"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

func (l *law) density(y float64) (highest wide.Float, err error) {
	first := sort.Search(len(l.pieces), func(i int) bool { return l.pieces[i].Hi >= y || numeric.Same(l.pieces[i].Hi, y) })
	for _, p := range l.pieces[first:] {
		if p.Lo > y && !numeric.Same(p.Lo, y) || math.IsInf(y, 0) {
			break
		}
		var sum wide.Float
		for _, part := range p.parts {
			density, err := part.densityAt(y, math.Copysign(1, numeric.Inside(p.Lo, p.Hi)-y))
			if err != nil && (!errors.Is(err, errTooFar) || len(p.parts) == 1) {
				return wide.NaN, err
			} else if err == nil {
				sum = sum.Add(density)
			}
		}
		highest = wide.Max(highest, sum)
	}
	return highest, nil
}

// between is the continuous mass from lo to hi.
func (l *law) between(lo, hi float64) (total wide.Float, err error) {
	if mass, absError := l.lookUp(lo, hi); mass > visibleMass && absError <= lookupError*mass {
		return wide.Of(mass), nil
	}
	var tooFar error
	for _, p := range l.heaviestFirst {
		// A branch far out in a tail takes an integral of its own, and adds nothing to a sum that is not as small.
		if p.upperBound() < belowRounding*total.Float() {
			break
		}
		switch mass, err := p.between(lo, hi); {
		case errors.Is(err, errTooFar) && p.(*branch).isSlightBeyondFloats():
			tooFar = err
		case err != nil:
			return wide.NaN, err
		default:
			total = total.Add(mass)
		}
	}
	if tooFar != nil && total.Float() < floatTail {
		return wide.NaN, tooFar
	}
	return total, nil
}

// lookUp is between from the tables alone, for a mixture of many parts. Most of those are met far in a tail, where
// their own digits would each take an integral, and only those of the sum matter. For any other law its error is infinite.
func (l *law) lookUp(lo, hi float64) (total, absError float64) {
	const manyParts = 5
	if len(l.heaviestFirst) < manyParts {
		return 0, math.Inf(1)
	}
	for _, p := range l.heaviestFirst {
		b, isBranch := p.(*branch)
		if !isBranch || !b.F.Formula.IsVar() {
			return 0, math.Inf(1)
		}
		for _, s := range b.stretches(b.density, wide.Of(lo), wide.Of(hi)) {
			if s.view != nil || b.isBeyondFloats(s, lo) || b.isBeyondFloats(stretch{lo: s.hi}, hi) {
				return 0, math.Inf(1)
			}
			mass, e := b.from.table.LookupProbability(s.lo, s.hi)
			total, absError = total+mass*b.weight.Float(), absError+e*b.weight.Float()
		}
	}
	return total, absError
}

// lookupError is well inside the contract, and about what one table is trusted to.
const lookupError = 1e-11

// atomsUpTo counts the atoms at or below y.
func (l *law) atomsUpTo(y float64) int {
	return sort.Search(len(l.atoms), func(i int) bool { return l.atoms[i].at > y && !numeric.Same(l.atoms[i].at, y) })
}

// tail is the probability of being at most y, or of being above it.
func (l *law) tail(y float64, above bool) (wide.Float, error) {
	lo, hi, atoms := l.side(y, above)
	mass, err := l.betweenBeside(atoms, lo, hi)
	return wide.Min(mass.Add(atoms), wide.One), err
}

// side is the range of a tail, and the point masses in it.
func (l *law) side(y float64, above bool) (lo, hi float64, atoms wide.Float) {
	if above {
		return y, math.Inf(1), l.above[l.atomsUpTo(y)]
	}
	return math.Inf(-1), y, l.below[l.atomsUpTo(y)]
}

// tailBound is at least the tail, and takes no integral.
func (l *law) tailBound(y float64, above bool) float64 {
	lo, hi, atoms := l.side(y, above)
	mass, absError := l.lookUp(lo, hi)
	return atoms.Float() + mass + absError + tiny
}

// betweenBeside is between for a mass that will be added to another, beside which what lies beyond floats may be nothing.
func (l *law) betweenBeside(other wide.Float, lo, hi float64) (wide.Float, error) {
	mass, err := l.between(lo, hi)
	if errors.Is(err, errTooFar) && other.Float() > visibleMass {
		return l.tailBeyondFloats()
	}
	return mass, err
}

// tailBeyondFloats is 0 for a tail that starts where floats end, if little is out there.
func (l *law) tailBeyondFloats() (wide.Float, error) {
	for _, p := range l.parts {
		if b, isBranch := p.(*branch); isBranch && !b.isSlightBeyondFloats() {
			return wide.NaN, errTooFar
		}
	}
	return wide.Zero, nil
}
