package plane

import (
	"errors"
	"math"
	"sort"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/wide"
)

// density is the integral of the weight over |∇f| along the level curve f = z, by the coarea formula.
func (c *curve) density(z float64) (wide.Float, error) {
	if quick := c.alongHill(); quick != nil {
		switch total, ok := quick(z); {
		case ok && total.Log() < vanishedLog:
			return wide.Zero, nil // its noise would look like a tail that rises
		case ok:
			return total, nil
		}
	}
	// A curve that runs close beside a pole needs endless boxes, but meets each slice only a few times.
	if c.preferSlices {
		if total, err := c.bySlices(z); err == nil && !total.IsZero() {
			return total, nil
		}
	}
	total, err := c.byArcs(z)
	if err != nil && !c.preferSlices && c.region.Floor == 0 {
		if total, failure := c.bySlices(z); failure == nil && !total.IsZero() {
			c.preferSlices = errors.Is(err, calculus.ErrTooManyPieces)
			return total, nil
		}
	}
	return total, err
}

// bySlices sums weight/|∂f/∂y| over the roots y of f = z for each x, and integrates that over x.
func (c *curve) bySlices(z float64) (wide.Float, error) {
	r := c.region
	x, y := r.Axes[0].Var, r.Axes[1].Var
	below := formula.Less(c.f, formula.Const(z))
	scope, span := calculus.NewScope(y, x), r.boxFor(below)[1]
	cases, f := scope.Piecewise(below), scope.Smooth(c.f)
	log := scope.Smooth(formula.Sub(formula.Add(formula.Add(r.Axes[1].Log, r.JointFactor), c.where), formula.LogAbs(formula.Derivative(c.f, y))))
	return r.overFirstAxis(r.outer(func(at float64) (total wide.Float, err error) {
		scope.Set(at)
		pieces, err := cases.Cut(span.Lo, span.Hi)
		for i := 1; i < len(pieces); i++ {
			root, step := pieces[i].Lo, rootRounding*math.Abs(pieces[i].Lo)
			if pieces[i-1].F != nil && pieces[i].F != nil && !f.Range(root-step, root+step).Is(interval.NonSmooth) {
				total = total.Add(log.Wide(root).Exp())
			}
		}
		return total, err
	}, r.hints(formula.Add(formula.Add(below, c.where), r.JointFactor))))
}

// byArcs cuts the curve into arcs, and integrates along each.
func (c *curve) byArcs(z float64) (total wide.Float, err error) {
	// Search again with a lower threshold until the skipped boxes are negligible beside the result.
	for negligible := firstNegligible; negligible > lastNegligible; {
		arcs, skipped, err := c.arcs(z, c.region.boxFor(c.f), negligible, maxBoxes)
		if err == nil {
			total, err = c.integrate(arcs, z)
		}
		carried := total.Times(math.Abs(z)).Float()
		if err != nil || skipped <= maxSkipped*carried {
			return total, err
		}
		negligible = min(negligible*negligibleStep, max(maxSkippedBox*carried, negligible*negligible*negligible))
	}
	return total, nil
}

func (c *curve) integrate(arcs []arc, z float64) (total wide.Float, err error) {
	var absError wide.Float
	// The heaviest go first, so that the others need only as many digits as they add.
	for i := 0; i < len(arcs) && len(arcs) > 1; i++ {
		arcs[i].weight = c.region.weightBound(arcs[i].box)
	}
	sort.SliceStable(arcs, func(i, j int) bool { return arcs[i].weight > arcs[j].weight })
	for _, a := range arcs {
		span := a.box[a.along]
		if !(span.Lo < span.Hi) {
			continue
		}
		integrand := c.graph(a.along).integrand(a, z)
		integrand.Floor = wide.Max(wide.Of(c.region.Floor/(math.Abs(z)+c.spread)), total.Times(outerTolerance))
		table, failure := integrand.Over(span.Lo, span.Hi)
		if table == nil {
			return wide.NaN, failure
		}
		// A factor that comes from a table has few digits in its tails, where little depends on them.
		total = total.Add(table.Total)
		if failure != nil && !(c.region.Floor > 0 && table.IsUsable()) {
			absError, err = absError.Add(table.AbsError), failure
		}
	}
	if absError.Less(total.Times(maxArcError)) || total.Add(absError).Log() < vanishedLog {
		return total, nil
	}
	return total, err
}

func (g *graphs) integrand(a arc, z float64) *calculus.Integrand {
	height := g.height(a, z)
	integrand := g.integrands[height.Key()]
	if integrand == nil {
		log := formula.Add(g.region.LogWeight(), g.where)
		if log.HasNoBounds() {
			g.scope.Hints = g.region.Axes[g.along].Edges
		}
		log = formula.Sub(log, formula.LogAbs(formula.Derivative(g.f, g.v)))
		integrand = g.scope.Integrand(log.Substitute(g.v, formula.Simplify(height)))
		integrand.Tolerance, integrand.MaxCells, integrand.SkipUndefined = outerTolerance, maxInnerCells, true
		g.integrands[height.Key()] = integrand
	}
	return integrand
}
