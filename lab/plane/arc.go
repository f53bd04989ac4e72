package plane

import (
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// An arc is a part of a curve that is the graph of a function of one variable,
// the one that it runs along.
type arc struct {
	box
	along int
	// slopeSign is the sign of g's partial derivative in the other variable.
	slopeSign float64
	// weight bounds that of the box, once the arc is to be integrated.
	weight float64
}

func direction(r interval.Range) float64 { return float64(r.Lo.Sign() + r.Hi.Sign()) }

// arcsIn returns the arcs in a box, if bounds on g's gradient show that the curve is a graph there, by the implicit
// function theorem.
func (c *curve) arcsIn(b box, z float64, gradient [2]interval.Range) (arcs []arc, ok bool) {
	signs := [2]float64{math.Copysign(1, direction(gradient[0])), math.Copysign(1, direction(gradient[1]))}
	if !gradient[0].Straddles() && !gradient[1].Straddles() {
		return c.monotoneArcs(b, z, signs), c.hasSignsAtCorners(b, z)
	}
	for along := range b {
		other := gradient[1-along].Abs()
		// The curve must not be near turning, or its weight along this variable has a pole.
		if other.Sign() != 0 && other.Hi.Less(other.Lo.Times(maxSlopeRatio)) {
			spans, err := c.graph(along).spans(b, z, signs[1-along])
			for _, span := range spans {
				a := arc{box: b, along: along, slopeSign: signs[1-along]}
				a.box[along] = span
				arcs = append(arcs, a)
			}
			return arcs, err == nil
		}
	}
	return nil, false
}

// hasSignsAtCorners is false where terms far beyond the floats cancel there, as e^x - y·e^x does.
func (c *curve) hasSignsAtCorners(b box, z float64) bool {
	sides := b.ranges()
	for _, x := range []wide.Float{sides[0].Lo, sides[0].Hi} {
		for _, y := range []wide.Float{sides[1].Lo, sides[1].Hi} {
			if g := c.program.Enclose(interval.Point(x), interval.Point(y), interval.Of(z, z)); g.Straddles() && g.Width().Log() > cancelledLog {
				return false
			}
		}
	}
	return true
}

// monotoneArcs returns the one arc of a box in which g is monotone both ways. Each
// half of it runs along the variable whose side it ends on: there that variable
// is exact, as a pole of the weight needs, and the curve is not turning.
func (c *curve) monotoneArcs(b box, z float64, signs [2]float64) []arc {
	var inside box
	for k, side := range b {
		inside[k].Lo, inside[k].Hi = calculus.Inner(side.Lo, side.Hi)
	}
	// Of the two corners that are neither g's lowest nor its highest, each has one end beside it.
	corner := func(b box, k int, high bool) float64 {
		if high == (signs[k] > 0) {
			return b[k].Hi
		}
		return b[k].Lo
	}
	value := func(xHigh, yHigh bool) int {
		return c.program.Wide(corner(inside, 0, xHigh), corner(inside, 1, yHigh), z).Sign()
	}
	if value(false, false) >= 0 || value(true, true) <= 0 {
		return nil
	}
	var ends [2]point
	var along [2]int
	for i, xHigh := range []bool{true, false} {
		high := [2]bool{xHigh, !xHigh}
		sign := value(high[0], high[1])
		ends[i] = point{corner(b, 0, high[0]), corner(b, 1, high[1])}
		if (sign > 0) == xHigh {
			along[i] = 1
		}
		if k := along[i]; sign != 0 {
			ends[i][1-k] = c.solve(k, corner(inside, k, high[k]), z, signs[1-k], b[1-k], math.NaN())
		}
	}
	between := func(p, q point, along int) arc {
		a := arc{box: b, along: along, slopeSign: signs[1-along]}
		a.box[along] = numeric.Interval{Lo: min(p[along], q[along]), Hi: max(p[along], q[along])}
		return a
	}
	if along[0] == along[1] {
		return []arc{between(ends[0], ends[1], along[0])}
	}
	var middle point
	xs := between(ends[0], ends[1], 0).box[0]
	middle[0] = c.region.Axes[0].middleOf(xs)
	middle[1] = c.solve(0, middle[0], z, signs[1], b[1], math.NaN())
	// Where the curve is nearly horizontal, y has too few digits to be the variable of integration.
	if ys := between(ends[0], ends[1], 1).box[1]; min(middle[1]-ys.Lo, ys.Hi-middle[1]) < minArcExtent*math.Abs(middle[1]) {
		y := c.region.Axes[1].middleOf(ys)
		if x := c.solve(1, y, z, signs[0], b[0], math.NaN()); min(x-xs.Lo, xs.Hi-x) > minOtherExtent*math.Abs(x) {
			middle = point{x, y}
		}
	}
	return []arc{between(ends[0], middle, along[0]), between(middle, ends[1], along[1])}
}

// middleOf is a place well inside a range, at the variable's own scale if the range has no scale.
func (a *Axis) middleOf(span numeric.Interval) float64 {
	if span.Hi-span.Lo < extremeScale {
		return numeric.Inside(span.Lo, span.Hi)
	}
	scale := 1.0
	if n := len(a.Edges); n > 2 {
		scale = math.Abs(a.Edges[2*n/3] - a.Edges[n/3])
	}
	if span.Lo >= 0 {
		return min(2*span.Lo+scale, numeric.Inside(span.Lo, min(span.Hi, numeric.Far)))
	}
	return max(2*span.Hi-scale, numeric.Inside(max(span.Lo, -numeric.Far), span.Hi))
}
