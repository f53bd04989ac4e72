package calculus

import (
	"cmp"
	"fmt"
	"math"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// improve takes a cell one step on: cut, bound, tighten, sample or extrapolate, then divide. It reports false where
// the cell is left as it is.
func (in *integrator) improve(c *cell) bool {
	switch {
	case c.settled:
		return false
	case c.state == uncut:
		in.cut(c)
		return true
	case c.state == bounded && math.IsInf(c.hi, 0) && c.lo > 0:
		c.extrapolate()
		in.queue(c)
		return true
	case c.state == bounded && !c.coords.noBounds && (!c.logarithmic() || !c.bound.Is(interval.NarrowFeature)):
		lo, hi := c.coords.span(c.lo, c.hi)
		c.state = tightened
		if c.bound.Width().Float() > looseBound {
			c.bound = c.coords.f.tighten(c.bound, lo, hi)
			c.error = c.upper()
		}
		in.queue(c)
		return true
	case c.state <= tightened && c.canSample():
		c.sample(in)
		if math.IsNaN(c.height) || c.series == nil && c.coords.f.compiled().Err() != nil && c.coords.noBounds && !c.error.IsZero() {
			in.failAt(c)
		}
		if c.lo == 0 && c.coords.noBounds && c.mass.Times(convergedFit).Less(c.error) && c.hi < nearOrigin*max(1, math.Abs(c.coords.origin)) {
			c.tryExtrapolating()
		}
		in.queue(c)
		return true
	case c.state == sampled && c.steep && c.error.Less(c.mass):
	case c.state >= sampled && c.error.Less(wide.Min(in.total, c.mass.Times(100)).Times(in.Tolerance)),
		c.state == sampled && c.isNoisy(),
		c.state == extrapolated && !c.canSplitEnd():
		return false
	}
	return in.divide(c)
}

// failAt ends the search at a cell where the integrand has no value, unless that
// is so far out, or so thin, that only rounding can be to blame.
func (in *integrator) failAt(c *cell) {
	if c.lo > extremeScale || c.hi < 1/extremeScale || c.hi-c.lo < minCellWidth*math.Abs(c.coords.origin+c.coords.direction*c.lo) {
		return
	}
	lo, hi := c.extent()
	failure := undefinedOn(Piece{Lo: lo, Hi: hi})
	if !c.coords.noBounds {
		// Its bounds have shown that it has a value here, so it is the arithmetic that failed.
		failure = fmt.Errorf("the integral %w from %s to %s", ErrUnresolved, Place(lo), Place(hi))
	}
	in.err = cmp.Or(in.err, c.coords.f.compiled().Err(), failure)
}

// tryExtrapolating keeps whichever of the Chebyshev fit and the power law has the smaller error.
func (c *cell) tryExtrapolating() {
	powerLaw := *c
	powerLaw.extrapolate()
	if powerLaw.error.Less(c.error) || powerLaw.mass.IsInf() && !c.canSplitEnd() {
		*c = powerLaw
	}
}

func (in *integrator) divide(c *cell) bool {
	if in.recentre(c) {
		return true
	}
	middle := numeric.Split(c.lo, c.hi)
	if c.lo == 0 && c.coords.origin != 0 {
		middle = max(min(middle, c.hi/16), c.coords.resolution)
	}
	if c.lo == 0 && !c.canSplitEnd() {
		mass := c.mass
		c.tryExtrapolating()
		in.applyUpperBound(c)
		in.total = in.total.Add(c.mass.Sub(mass))
		if c.mass.IsInf() {
			in.diverges = c
		}
		return false
	}
	// A piece only a few floats wide can still be halved, and each half recentred at its own end.
	halves := c.edges[0] && c.edges[1] && !c.coords.noBounds && !c.coords.recentred && c.lo < middle && middle < c.hi
	if c.hi-c.lo < minCellWidth*c.lo && !halves {
		if c.state != sampled {
			c.sample(in)
			in.total = in.total.Add(c.mass)
		}
		if c.coords.noBounds && c.series != nil {
			c.error = wide.Min(c.error, c.unit.Times(2)) // no peak can hide between so few floats
		}
		return false
	}
	in.halve(c, middle, bounded)
	return true
}

// recentre gives a small cell at the end of a piece a coordinate map whose origin is that end, so that floats are as
// dense there as they are at 0.
func (in *integrator) recentre(c *cell) bool {
	width := c.hi - c.lo
	if c.coords.recentred || c.edges[0] == c.edges[1] {
		return false
	}
	atZero := c.lo == 0 && c.edges[0] && c.hi < nearOrigin && c.coords.f.CancelsAtZero(c.coords.flip)
	if !atZero && width > c.lo*recentreWidth {
		return false
	}
	origin, direction := c.coords.direction*c.lo, c.coords.direction
	if c.edges[1] {
		origin, direction = c.coords.direction*c.hi, -direction
	}
	local := c.coords.f.From(origin, direction)
	if local.Change.Wide(width).IsNaN() {
		return false // the local form is outside some operation's domain
	}
	if most, isFalse := in.falsePole(c, local); isFalse {
		c.mass, c.error, c.series, c.settled = wide.Zero, most, nil, true
		in.queue(c)
		return true
	}
	near := &coordinateMap{recentred: true, origin: origin, direction: direction, f: local.Change, flip: 1, offset: local.Value.Float(), resolution: 1 / numeric.Far, noBounds: c.coords.noBounds}
	if !local.Exact {
		near.resolution = max(min(math.Abs(origin)*inexactResolution, width*recentreWidth), formulaRounding*math.Abs(origin))
	}
	c.children = []*cell{{coords: near, hi: width, edges: [2]bool{true, false}, state: bounded}}
	in.start(c.children[0])
	return true
}

// falsePole reports whether a local form has a pole where the whole integrand has a bound, and returns the most that the
// cell can hold. Far out, rounding moves a pole of one case onto the end of its piece, as in 1/(3 + |x + 1e17|).
func (in *integrator) falsePole(c *cell, local LocalForm) (most wide.Float, isFalse bool) {
	rise := local.Change.At(1 / numeric.Far)
	if c.coords.noBounds || len(in.log.switches) == 0 || !(rise > local.Change.At(2/numeric.Far)+minDecay) {
		return most, false
	}
	lo, hi := c.extent()
	around := interval.Of(lo, hi).Widen(formulaRounding)
	bound := in.log.whole.Range(around.Lo.Float(), around.Hi.Float())
	return bound.Hi.Exp().Times(hi - lo), bound.Hi.IsFinite() && !bound.Is(interval.Undefined)
}
