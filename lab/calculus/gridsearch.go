package calculus

import (
	"math"
	"slices"
	"sort"

	"pushforward/lab/formula"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// endPoints is how many grid points cluster at each end, and plateauPoints how many in a row at one height make a
// plateau.
const endPoints, plateauPoints = 14, 12

// gridSearch looks for the maxima of a piece that has no interval bounds: it evaluates a grid, and refines each point
// that is higher than its neighbours by golden-section search.
func (c *maximizer) gridSearch(p *Piece) {
	xs := extendGrid(p.F, p.F.scope.grid(p.Lo, p.Hi), p.Lo, p.Hi)
	heights := make([]wide.Float, len(xs))
	lowest, highest := wide.Inf, wide.Inf.Neg()
	for i, x := range xs {
		heights[i] = p.F.Wide(x)
		if heights[i].IsNaN() {
			c.propose(p.F, x, wide.NaN, nil)
			heights[i] = wide.Inf.Neg()
		}
		lowest, highest = wide.Min(lowest, heights[i]), wide.Max(highest, heights[i])
	}
	if !highest.IsFinite() && highest.Sign() < 0 {
		return
	}
	tolerance := c.tie.Add(highest.Abs().Times(gridTieTolerance))
	if highest.Sub(lowest).Less(tolerance) {
		c.proposeFlat(p.F, p.Lo, p.Hi)
		return
	}
	// The points at the ends are skipped, as rounding errors are largest there.
	for i := endPoints; i+plateauPoints < len(xs)-endPoints; i++ {
		if !slices.ContainsFunc(heights[i:i+plateauPoints], func(h wide.Float) bool { return h.Less(highest.Sub(tolerance.Times(10))) }) &&
			xs[i+plateauPoints]-xs[i] > minPlateauWidth*(xs[len(xs)-endPoints]-xs[endPoints]) {
			c.proposeFlat(p.F, xs[i], xs[i+plateauPoints-1])
			return
		}
	}
	last, tries := len(xs)-1, 0
	for i, height := range heights {
		if !height.IsFinite() || i > 0 && height.Less(heights[i-1]) || i < last && !heights[i+1].Less(height) {
			continue
		}
		// If a peak's own height cannot be worked out, the grid's still rules out any lower peak.
		propose := func(x float64, refined wide.Float) {
			if c.propose(p.F, x, refined, nil); refined.IsNaN() {
				c.best = wide.Max(c.best, height.Sub(tolerance))
			}
		}
		// A peak near an end that is no higher than that end, within the tolerance, is the end itself.
		switch {
		case i == 0 || !heights[0].Less(height.Sub(tolerance)) && i < endPoints:
			propose(p.Lo, p.F.Limit(p.Lo, 1))
		case i == last || !heights[last].Less(height.Sub(tolerance)) && i > last-endPoints:
			propose(p.Hi, p.F.Limit(p.Hi, -1))
		case tries < maxRefinedPeaks || height == highest:
			tries++
			x := goldenSection(p.F, xs[i-1], xs[i], xs[i+1])
			propose(x, p.F.Wide(x))
		}
	}
}

// goldenSection locates the peak bracketed by lo < x < hi. Comparing values places a smooth peak to only half the
// digits, so it finishes with the root of a five-point central difference.
func goldenSection(f *Smooth, lo, x, hi float64) float64 {
	height := f.Wide(x)
	narrow := func(done func() bool) {
		for range 100 {
			next := x + goldenStep*(hi-x)
			if x-lo > hi-x {
				next = x - goldenStep*(x-lo)
			}
			if done() || next == x {
				return
			}
			if other := f.Wide(next); height.Less(other) {
				x, next, height = next, x, other
			}
			if next < x {
				lo = next
			} else {
				hi = next
			}
		}
	}
	isLevel := func(fraction float64) func() bool {
		return func() bool {
			// Much of a great height may be a constant, such as a change of units adds to a logarithm.
			size := wide.Max(wide.Min(height.Abs(), wide.One), height.Abs().Times(leastVaryingPart))
			drop := height.Sub(wide.Min(f.Wide(lo), f.Wide(hi)))
			return drop.Less(wide.Max(size.Times(fraction), f.noise(x).Times(bracketNoiseFactor)))
		}
	}
	narrow(isLevel(coarseBracketDrop))
	h := (hi - lo) / 4
	difference := func(x, h float64) wide.Float { return f.Wide(x + h).Sub(f.Wide(x - h)) }
	round := numeric.RootFrom(func(x float64) float64 {
		return difference(x, 2*h).Sub(difference(x, h).Times(8)).Div(wide.Max(height.Abs(), f.noise(x))).Signed()
	}, lo, hi, x)
	// A kink is higher at its tip than where the difference vanishes.
	top := f.Wide(round)
	narrow(isLevel(fineBracketDrop))
	if top.Less(height.Sub(f.noise(x).Times(10))) || math.IsNaN(round) {
		return x
	}
	return round
}

// maxPeaks is the most parts of a formula that are looked at for hints.
const maxPeaks = 8

// unit is the size at which to start towards 0 (way -1) or infinity (way 1), so as to be past the hints.
func (s *Scope) unit(way int) float64 {
	farthest := 0.0
	for _, hint := range s.Hints {
		if doublings := float64(way) * math.Log2(math.Abs(hint)); doublings > ordinaryDoublings && doublings < math.Log2(noBoundsReach) {
			farthest = max(farthest, math.Round(doublings))
		}
	}
	return math.Ldexp(1, way*int(farthest))
}

// aroundConstants returns places of the size of a formula's constants, where those are too large or too small for a grid about 1.
func aroundConstants(f *formula.Expr, lo, hi float64) (places []float64) {
	sizes := append(formula.Sizes(f), 1)
	for _, size := range []float64{slices.Min(sizes), slices.Max(sizes)} {
		if doublings := math.Abs(math.Log2(size)); doublings > 2*ordinaryDoublings && doublings < maxGridDoublings {
			for k := -ordinaryDoublings; k <= ordinaryDoublings; k += 4 {
				places = append(places, math.Ldexp(size, k), -math.Ldexp(size, k))
			}
		}
	}
	return slices.DeleteFunc(places, func(x float64) bool { return x <= lo || x >= hi })
}

// FindHints returns hints for a logarithm that has no bounds: where the terms that do have them put their
// mass, and where any part that depends on x alone has a narrow peak.
func FindHints(log, x *formula.Expr, lo, hi float64) []float64 {
	hints := edgesOfMass(formula.BoundedTerms(log), x, lo, hi)
	peaks := slices.DeleteFunc(formula.Peaks(log), func(e *formula.Expr) bool { return len(e.Vars()) > 1 || e.HasNoBounds() })
	for _, peak := range peaks[:min(len(peaks), maxPeaks)] {
		if edges := edgesOfMass(formula.LogAbs(peak), x, lo, hi); len(edges) > 0 && edges[len(edges)-1]-edges[0] < narrowPeakWidth*math.Abs(edges[0]) {
			hints = append(hints, edges...)
		}
	}
	hints = append(hints, aroundConstants(log, lo, hi)...)
	slices.Sort(hints)
	return hints
}

func edgesOfMass(seen, x *formula.Expr, lo, hi float64) []float64 {
	if !seen.Has(x) {
		return nil
	}
	integrand := NewScope(x).Integrand(seen)
	integrand.Tolerance, integrand.MaxCells = hintTolerance, trialCells
	table, _ := integrand.Over(lo, hi)
	if table == nil {
		return nil
	}
	return slices.DeleteFunc(numeric.Thinned(table.Edges(hintProbability), 32), func(at float64) bool {
		return math.IsInf(at, 0) || min(at-lo, hi-at) < hintEndGap*math.Abs(at)
	})
}

// extendGrid extends a grid geometrically towards 0 and infinity, for as long as the function rises that way.
func extendGrid(f *Smooth, xs []float64, lo, hi float64) []float64 {
	for _, end := range []float64{lo, hi, 0} {
		for _, side := range []float64{1, -1} {
			i := sort.SearchFloat64s(xs, end) - int(1-side)/2
			if end != 0 && !math.IsInf(end, 0) || i < 0 || i >= len(xs) {
				continue
			}
			factor := 1 / gridGrowth
			if end != 0 {
				factor = gridGrowth
			}
			for x, height := xs[i], f.Wide(xs[i]); math.Abs(math.Log2(math.Abs(x))) < maxGridDoublings && lo < x*factor && x*factor < hi; x *= factor {
				next := f.Wide(x * factor)
				if next.IsNaN() {
					break
				}
				xs = append(xs, x*factor)
				if !height.Add(height.Abs().Times(heightTolerance)).Less(next) {
					break
				}
				height = next
			}
			slices.Sort(xs)
		}
	}
	return slices.Compact(xs)
}
