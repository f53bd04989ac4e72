package posterior

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A peak is a local maximum over the span of its axes. Those are directions along which the density is about a
// standard normal, and logVolume is that of the box that they make.
type peak struct {
	z                 []float64
	axes              [][]float64
	height, logVolume float64
	// level is set where the density never falls off along some axis, and rough where it has no curvature to measure.
	level, rough bool
	// found counts the fresh starts that led here.
	found int
}

// logMass is Laplace's approximation.
func (p *peak) logMass() float64 { return p.height + p.logVolume }

// spread is the standard deviation of one coordinate.
func (p *peak) spread(i int) (sd float64) {
	for _, axis := range p.axes {
		sd = math.Hypot(sd, axis[i])
	}
	return sd
}

// startAt returns a point to climb from, with an axis along each coordinate whose step is not 0.
func (d *Density) startAt(z, steps []float64) *peak {
	p := &peak{z: slices.Clone(z), height: d.at(z)}
	for i, axis := range matrix(len(z), len(z)) {
		if axis[i] = steps[i]; steps[i] != 0 {
			p.axes, p.logVolume = append(p.axes, axis), p.logVolume+math.Log(steps[i])
		}
	}
	return p
}

// climb goes to a peak by line searches, which need no scale and no derivative, and by Newton's steps.
func (d *Density) climb(p *peak) {
	for round := range mostRounds {
		from, before, rescaled := p.z, p.height, 0.0
		p.level = false
		for _, axis := range p.axes {
			width := d.along(p, axis)
			if math.IsInf(width, 0) {
				p.level = true
				continue
			}
			floats.Scale(width, axis)
			p.logVolume, rescaled = p.logVolume+math.Log(width), max(rescaled, math.Abs(math.Log(width)))
		}
		p.rough = p.level || !d.newton(p)
		if p.height-before > settledGain {
			d.along(p, moved(p.z, -1, from)) // the whole round's move points along a bent ridge
		} else if round > 0 && rescaled < 1 || round >= idleRounds {
			return
		}
	}
}

// along moves to the top of a line, and returns its width in units of the direction: +∞ where it does not fall off.
func (d *Density) along(p *peak, direction []float64) (width float64) {
	z := make([]float64, len(p.z))
	hill, ok := numeric.Climb(func(t float64) float64 { return d.at(floats.AddScaledTo(z, p.z, t, direction)) }, 1, farthestStep)
	if !ok {
		return math.Inf(1)
	}
	if hill.Height > p.height+roundingGain {
		p.z, p.height = moved(p.z, hill.At, direction), hill.Height
	}
	return max(hill.Width, 1/farthestStep)
}

// newton turns the axes by the curvature, and takes Newton's step. It reports whether the curvature was that of a peak.
func (d *Density) newton(p *peak) bool {
	const h = differenceStep
	n := len(p.axes)
	slopes, curvature := matrix(n, 1), matrix(n, n)
	fall := func(direction []float64) (slope, bend float64) {
		ahead, behind := d.at(moved(p.z, h, direction)), d.at(moved(p.z, -h, direction))
		return (ahead - behind) / (2 * h), (p.height - ahead + p.height - behind) / (h * h)
	}
	for i, axis := range p.axes {
		slopes[i][0], curvature[i][i] = fall(axis)
		for j := range i {
			_, both := fall(moved(axis, 1, p.axes[j]))
			curvature[i][j] = (both - curvature[i][i] - curvature[j][j]) / 2
		}
	}
	for _, damping := range []float64{1e-6, 1e-3, 0.03, 1} {
		l := cholesky(curvature, damping)
		if l == nil {
			continue
		}
		divideRows(p.axes, l)
		divideRows(slopes, l)
		step := make([]float64, len(p.z))
		for i, axis := range p.axes {
			floats.AddScaled(step, slopes[i][0], axis)
			p.logVolume -= math.Log(l[i][i])
		}
		if length := floats.Norm(slices.Concat(slopes...), 2); wide.Normal(length) {
			floats.Scale(1/length, step)
			d.along(p, step)
		}
		return damping < 1
	}
	return false
}

// isPinched reports whether a peak is too narrow for floats to tell its places apart, as in the neck of a funnel.
func (d *Density) isPinched(p *peak) bool {
	for i, chart := range d.charts {
		x, logSlope := chart.At(p.z[i])
		if sd := p.spread(i); sd > 0 && sd*math.Exp(logSlope) < max(finestWidth*math.Abs(x), 1/farthestStep) || sd > 0 && sd < finestWidth*math.Abs(p.z[i]) {
			return true
		}
	}
	return false
}
