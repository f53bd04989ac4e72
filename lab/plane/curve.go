package plane

import (
	"errors"
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Limits on the search for the arcs of a curve: one to integrate along, and one that only gives hints.
const (
	maxBoxes     = 6000
	maxHintBoxes = 1500
)

var errTooManyBoxes = errors.New("the level curve of this formula is too tangled to follow")

type (
	point [2]float64
	box   [2]numeric.Interval
)

// ranges leaves out the sides themselves, where a formula need not be defined.
func (b box) ranges() (sides [2]interval.Range) {
	for k, side := range b {
		sides[k] = interval.Of(calculus.Inner(side.Lo, side.Hi))
	}
	return sides
}

// A curve is where a smooth formula f of two variables equals a level z.
type curve struct {
	region *Region
	f, z   *formula.Expr
	// g is f - z cleared of its denominators.
	g        *formula.Expr
	program  *formula.Program
	slopes   [2]*formula.Expr
	gradient [2]*formula.Program
	// uncleared is f - z, and unclearedGradient equals g's gradient on the curve. Away from poles, their bounds may
	// be the tighter.
	uncleared         *formula.Program
	unclearedGradient [2]*formula.Program
	// where is the log weight that only this patch has, and weight bounds the whole of it.
	where  *formula.Expr
	weight *formula.Program
	// hill is what alongHill has returned, once it has tried.
	hill      func(z float64) (wide.Float, bool)
	triedHill bool
	graphs    [2]*graphs
	// preferSlices is set once the search for arcs has run out of work, so that later levels do not repeat it.
	preferSlices bool
	// spread is how far f typically varies.
	spread float64
}

func (r *Region) newCurve(f, where *formula.Expr) *curve {
	c := &curve{region: r, f: f, z: formula.NewVar(r.meter(), "z"), where: where}
	x, y := r.Axes[0].Var, r.Axes[1].Var
	var denominator *formula.Expr
	c.g, denominator = formula.Fraction(formula.Add(formula.Neg(c.z), f)) // z first, to cancel against a constant
	c.program = formula.Compile(c.g, x, y, c.z)
	c.weight = formula.Compile(formula.Add(r.JointFactor, where), x, y)
	for k, axis := range r.Axes {
		c.slopes[k] = formula.Factored(formula.Derivative(c.g, axis.Var))
		c.gradient[k] = formula.Compile(c.slopes[k], x, y, c.z)
		if len(denominator.Vars()) > 0 {
			c.uncleared = formula.Compile(formula.Sub(f, c.z), x, y, c.z)
			c.unclearedGradient[k] = formula.Compile(formula.Factored(formula.Mul(denominator, formula.Derivative(f, axis.Var))), x, y, c.z)
		}
	}
	return c
}

// at evaluates g with the variable along at u, and the other at v.
func (c *curve) at(along int, u, v, z float64) wide.Float {
	if along == 1 {
		u, v = v, u
	}
	return c.program.Wide(u, v, z)
}

// solve finds the other variable on the curve, or the nearer end of its side.
func (c *curve) solve(along int, u, z, slopeSign float64, side numeric.Interval, guess float64) float64 {
	return numeric.RootFrom(func(v float64) float64 {
		return slopeSign * c.at(along, u, v, z).Signed()
	}, side.Lo, side.Hi, guess)
}

// arcs splits a box, largest parts first, until the curve is a graph in each that it may enter.
// It gives up on boxes of negligible weight, and returns how much they had.
func (c *curve) arcs(z float64, whole box, negligible float64, maxBoxes int) (arcs []arc, skipped float64, err error) {
	type pending struct {
		box
		depth int
	}
	var open []pending
	for _, xs := range c.region.Axes[0].sides(whole[0]) {
		for _, ys := range c.region.Axes[1].sides(whole[1]) {
			open = append(open, pending{box: box{xs, ys}})
		}
	}
	for i := 0; i < len(open); i++ {
		if i > maxBoxes {
			return arcs, skipped, errTooManyBoxes
		}
		b := open[i]
		if found, ok := c.resolve(b.box, z); ok {
			arcs = append(arcs, found...)
			continue
		}
		if weight := c.region.weightBound(b.box); weight < negligible {
			skipped += weight
			continue
		}
		// What is left after so many cuts is a point: a saddle, or the edge of the domain.
		if k := c.sideToCut(b.box, b.depth); k >= 0 && b.depth < maxBoxDepth {
			low, high := b.box, b.box
			low[k].Hi = offCentre(b.box[k])
			high[k].Lo = low[k].Hi
			open = append(open, pending{low, b.depth + 1}, pending{high, b.depth + 1})
		}
	}
	return arcs, skipped, nil
}

// resolve returns the arcs in a box, if bounds show that the curve misses it or is a graph in it.
func (c *curve) resolve(b box, z float64) (arcs []arc, ok bool) {
	sides := b.ranges()
	over := func(p *formula.Program) interval.Range { return p.Range(sides[0], sides[1], interval.Of(z, z)) }
	const unsmooth = interval.NonSmooth | interval.Undefined
	g := over(c.program)
	if !g.Straddles() || c.weight.Range(sides[0], sides[1]).Hi == wide.Inf.Neg() {
		return nil, true
	}
	if g.Is(unsmooth) {
		return nil, false
	}
	gradient := [2]interval.Range{over(c.gradient[0]), over(c.gradient[1])}
	if c.uncleared != nil && (gradient[0].Straddles() || gradient[1].Straddles()) {
		switch f := over(c.uncleared); {
		case f.Is(unsmooth):
		case !f.Straddles():
			return nil, true
		default:
			arcs, ok = c.arcsIn(b, z, [2]interval.Range{over(c.unclearedGradient[0]), over(c.unclearedGradient[1])})
			if ok {
				return arcs, true
			}
		}
	}
	return c.arcsIn(b, z, gradient)
}

// weightBound bounds the weight of a box.
func (r *Region) weightBound(b box) float64 {
	if r.Axes[0].Bound == nil {
		return 1
	}
	x, y := r.Axes[0].Bound(b[0].Lo, b[0].Hi), r.Axes[1].Bound(b[1].Lo, b[1].Hi)
	if r.jointFactor == nil {
		r.jointFactor = formula.Compile(r.JointFactor, r.Axes[0].Var, r.Axes[1].Var)
	}
	sides := b.ranges()
	jointFactor := r.jointFactor.Range(sides[0], sides[1]).Hi.Exp().Float()
	weight := x * y * jointFactor
	if r.Axes[0].Probability == nil {
		weight = min(x, y)
		if area := (b[0].Hi - b[0].Lo) * (b[1].Hi - b[1].Lo) * jointFactor; area < weight {
			return area
		}
	}
	if math.IsNaN(weight) {
		return x * y
	}
	return weight
}

// sides cuts a range at 0 and at the weight's breaks, so that each is the end of an arc.
func (a *Axis) sides(whole numeric.Interval) (sides []numeric.Interval) {
	cuts := []float64{0}
	if len(a.Breaks) <= 6 {
		cuts = append(cuts, a.Breaks...)
	}
	sides = []numeric.Interval{whole}
	for _, cut := range cuts {
		for i, side := range sides {
			if side.Lo < cut && cut < side.Hi {
				sides = append(sides, numeric.Interval{Lo: cut, Hi: side.Hi})
				sides[i].Hi = cut
			}
		}
	}
	return sides
}

// offCentre splits a side, but never at a round number that a curve might run along.
func offCentre(side numeric.Interval) float64 {
	middle := numeric.Split(side.Lo, side.Hi)
	return middle + min(middle-side.Lo, side.Hi-middle, max(1, math.Abs(middle)))*splitOffset
}

// sideToCut takes the sides in turn, of those that have room and that the curve depends on.
func (c *curve) sideToCut(b box, depth int) int {
	for _, k := range []int{depth % 2, 1 - depth%2} {
		if side := b[k]; c.g.Has(c.region.Axes[k].Var) && !(side.Hi-side.Lo < minBoxWidth*math.Abs(side.Lo)) {
			if middle := offCentre(side); side.Lo < middle && middle < side.Hi {
				return k
			}
		}
	}
	return -1
}
