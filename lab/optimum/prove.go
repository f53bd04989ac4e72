package optimum

import (
	"math"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A cell is a part of the plane that may hold a higher place, with the side to split it across.
type cell struct {
	sides [2]numeric.Interval
	split int
}

// A prover is branch and bound for a function of two variables.
type prover struct {
	*Problem
	bounds *formula.Program
	slopes [2]*formula.Program
	// curvatures are the Hessian's lower triangle. They are set where the other bounds do not close in.
	curvatures []*formula.Program
	box        [2]numeric.Interval
	open       numeric.Queue[cell]
	best       point
	// bar is the height that a cell must be able to pass.
	bar float64
}

// prove shows that no place is higher than best, or than a better one that it finds on the way, if bounds do so soon enough.
func (p *Problem) prove(best point) (_ point, proved bool) {
	if p.f.HasNoBounds() {
		return best, false
	}
	began, work := p.meter.Spent(), maxProofWork
	v := &prover{Problem: p, bounds: formula.Compile(p.f, p.xs...)}
	for i, slope := range gradient(p.f, p.xs) {
		v.slopes[i] = formula.Compile(slope, p.xs...)
		v.box[i].Lo, v.box[i].Hi = calculus.Inner(p.lo[i], p.hi[i])
	}
	v.raise(best)
	// Bounds over groups of many data never close in. Taylor's theorem needs only those of the curvature, which need not.
	if v.bounds.Range(interval.Of(best.x[0], best.x[0]), interval.Of(best.x[1], best.x[1])).Hi.Float() > v.bar {
		for i, slope := range gradient(p.f, p.xs) {
			for _, curvature := range gradient(slope, p.xs[:i+1]) {
				v.curvatures = append(v.curvatures, formula.Compile(curvature, p.xs...))
			}
		}
		if !wide.Finite(p.hi[0] - p.lo[0] + p.hi[1] - p.lo[1]) {
			work /= 10 // no proof will come, but the bounds still lead to a peak that the starts missed
		}
	}
	v.queue(cell{sides: v.box})
	for v.open.Len() > 0 && v.open.Top().Float() > v.bar && v.best.isFinite() {
		c := v.open.Take()
		side := c.sides[c.split]
		middle := numeric.Split(side.Lo, side.Hi)
		if middle == side.Lo || middle == side.Hi {
			c.split = 1 - c.split
			side = c.sides[c.split]
			middle = numeric.Split(side.Lo, side.Hi)
		}
		if p.meter.Spent()-began > work || middle == side.Lo || middle == side.Hi {
			return v.best, false
		}
		for _, half := range []numeric.Interval{{Lo: side.Lo, Hi: middle}, {Lo: middle, Hi: side.Hi}} {
			c.sides[c.split] = half
			v.queue(c)
		}
	}
	return v.best, true
}

func (v *prover) raise(best point) {
	v.best, v.bar = best, best.height+max(proofTolerance*math.Abs(best.height), v.noise(best))
}

// queue keeps a cell unless its bounds, or those of Taylor's theorem, are under the bar.
func (v *prover) queue(c cell) {
	var box [2]interval.Range
	centre := make([]float64, 2)
	for i, side := range c.sides {
		box[i], centre[i] = interval.Of(side.Lo, side.Hi), side.Lo/2+side.Hi/2
	}
	r := v.bounds.Range(box[:]...)
	if r.IsEmpty() || r.Hi.Float() <= v.bar {
		return
	}
	height := v.at(centre, heightOnly).height
	if height > v.bar && height-v.noise(point{x: centre, height: height}) > v.bar {
		v.raise(v.summit(centre, make([]bool, 2)))
	}
	c.split = 1 - c.split
	if !r.Is(interval.Undefined|interval.NonSmooth) && wide.Finite(height) {
		rise := v.firstOrderRise
		if v.curvatures != nil {
			rise = v.secondOrderRise
		}
		most, shares := rise(c, box[:], centre)
		if height+most < r.Hi.Float() {
			r.Hi, c.split = wide.Of(height+most), 0
			if shares[1] > shares[0] {
				c.split = 1
			}
		}
	}
	if r.Hi.Float() > v.bar {
		v.open.Put(r.Hi, c)
	}
}

// firstOrderRise bounds how far a cell rises above its centre, by the mean value theorem, and says how much each side adds.
// It is -inf for a cell that slopes up into a neighbour.
func (v *prover) firstOrderRise(c cell, box []interval.Range, _ []float64) (most float64, shares [2]float64) {
	for i, side := range c.sides {
		slope := v.slopes[i].Range(box...)
		if slope.Sign() > 0 && side.Hi < v.box[i].Hi || slope.Sign() < 0 && side.Lo > v.box[i].Lo {
			return math.Inf(-1), shares
		}
		shares[i] = slope.Abs().Hi.Times(side.Hi/2 - side.Lo/2).Float()
	}
	return shares[0] + shares[1], shares
}

// secondOrderRise is the top of a quadratic that has the slopes at the centre, and at least the curvature of the whole cell.
func (v *prover) secondOrderRise(c cell, box []interval.Range, centre []float64) (most float64, shares [2]float64) {
	half := [2]float64{c.sides[0].Hi/2 - c.sides[0].Lo/2, c.sides[1].Hi/2 - c.sides[1].Lo/2}
	gradient := v.at(centre, gaussNewton).gradient
	// Each variable is scaled to go from -1 to 1. The mixed curvature's doubt goes to the others, as 2|st| ≤ s² + t².
	mixed := v.curvatures[1].Range(box...)
	twist, doubt := (mixed.Lo.Float()+mixed.Hi.Float())/2*half[0]*half[1], mixed.Width().Float()/2*half[0]*half[1]
	var slope, bend [2]float64
	for i := range half {
		own := v.curvatures[2*i].Range(box...)
		slope[i], bend[i] = gradient[i]*half[i], own.Hi.Float()*half[i]*half[i]+doubt
		if shares[i] = own.Width().Float() * half[i] * half[i]; !wide.Finite(slope[i]+bend[i]+twist) || (own.Flags|mixed.Flags)&^interval.NarrowFeature != 0 {
			return math.Inf(1), shares
		}
	}
	try := func(s, t float64) {
		if math.Abs(s) <= 1 && math.Abs(t) <= 1 {
			most = max(most, slope[0]*s+slope[1]*t+bend[0]*s*s/2+twist*s*t+bend[1]*t*t/2)
		}
	}
	determinant := bend[0]*bend[1] - twist*twist
	try((twist*slope[1]-bend[1]*slope[0])/determinant, (twist*slope[0]-bend[0]*slope[1])/determinant)
	for _, edge := range []float64{-1, 1} {
		try(edge, -1)
		try(edge, 1)
		try(edge, -(slope[1]+twist*edge)/bend[1])
		try(-(slope[0]+twist*edge)/bend[0], edge)
	}
	return most, shares
}
