package calculus

import (
	"math"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A coordinateMap evaluates a log integrand at x = origin + direction·t, for t ≥ 0.
type coordinateMap struct {
	origin, direction float64
	// The log integrand at t is f(flip·t) + offset.
	f            *Smooth
	flip, offset float64
	// resolution is the least t that can be told apart from the origin.
	resolution float64
	// recentred is set where f is a local form about the origin, and noBounds where it has no interval bounds.
	recentred, noBounds bool
}

func (c *coordinateMap) at(t float64) float64 { return c.f.At(c.flip * t) }

func (c *coordinateMap) span(lo, hi float64) (float64, float64) {
	return min(c.flip*lo, c.flip*hi), max(c.flip*lo, c.flip*hi)
}

// tailStart is the farthest of a few t at which the integrand has digits and keeps to one power law from there on.
func (c *coordinateMap) tailStart() float64 {
	for _, doublings := range []int{1000, 500, 200, 100, 50, 30, 20, 14} {
		if t := math.Ldexp(1, doublings); c.hasDigits(t) {
			if c.leavesPowerLaw(t) {
				break
			}
			return t
		}
	}
	return numeric.Far
}

// leavesPowerLaw reports whether bounds show that the integrand departs from the power law that it has at from. So
// does 1 - (1 - exp(-x/1e7))³, which is level at one distance and has no digits at the next.
func (c *coordinateMap) leavesPowerLaw(from float64) bool {
	if from >= numeric.Far {
		return false
	}
	log := c.at(from)
	perDoubling := log - c.at(from/2)
	for k := 1; math.Ldexp(from, k) < numeric.Far && math.Abs(log) < extremeLog; k += 1 + k/32 {
		r, expected := c.enclose(math.Ldexp(from, k)), log+perDoubling*float64(k)
		if r.Lo.Float() > expected+powerLawMargin {
			return true
		}
		if r.Hi.Float() < expected-powerLawMargin {
			return (perDoubling+math.Ln2)*float64(k) > negligibleTailLog // unless the power law has next to no mass left there
		}
	}
	return false
}

func (c *coordinateMap) enclose(t float64) interval.Range {
	return c.f.enclose(interval.Of(c.flip*t, c.flip*t))
}

func (c *coordinateMap) hasDigits(t float64) bool {
	r := c.enclose(t)
	return r.Hi.Float() < -extremeLog || r.Lo.Float() > extremeLog && r.Lo.IsFinite() || r.Width().Less(wide.Max(r.Lo.Abs(), wide.One).Times(logNoiseLimit)) && r.Lo.IsFinite()
}

func (c *coordinateMap) atEach(ts *[numeric.Points]float64) (logs [numeric.Points]float64) {
	xs, values := &c.f.scope.nodes, &c.f.scope.values
	for j, t := range ts {
		if xs[j] = c.flip * t; c.noBounds {
			logs[j] = c.f.At(c.flip * t)
		}
	}
	if !c.noBounds {
		c.f.block(values[:], xs[:])
		logs = *values
	}
	return logs
}
