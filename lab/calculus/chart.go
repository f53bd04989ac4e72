package calculus

import (
	"math"

	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A chart reads a log integrand at x = origin + direction·t, for t ≥ 0.
type chart struct {
	origin, direction float64
	// f takes t·flip, and lacks the offset.
	f            *Smooth
	flip, offset float64
	// floor is the least t that is told apart from the origin.
	floor float64
	// isView is set where f has been recentred at the origin.
	isView, blind bool
}

func (c *chart) at(t float64) float64 { return c.f.At(c.flip * t) }

func (c *chart) span(lo, hi float64) (float64, float64) {
	return min(c.flip*lo, c.flip*hi), max(c.flip*lo, c.flip*hi)
}

// horizon is a far t at which the integrand has digits, and a trend that holds from there on.
func (c *chart) horizon() float64 {
	for _, doublings := range []int{1000, 500, 200, 100, 50, 30, 20, 14} {
		if t := math.Ldexp(1, doublings); c.hasDigits(t) {
			if c.leavesTrend(t) {
				break
			}
			return t
		}
	}
	return numeric.Far
}

// leavesTrend reports whether bounds show that the integrand turns away from its power law at some
// distance. So does 1 - (1 - exp(-x/1e7))³, which is level at one horizon and has no digits at the next.
func (c *chart) leavesTrend(from float64) bool {
	if from >= numeric.Far {
		return false
	}
	log := c.at(from)
	perDoubling := log - c.at(from/2)
	for k := 1; math.Ldexp(from, k) < numeric.Far && math.Abs(log) < 1e5; k += 1 + k/32 {
		r, expected := c.enclose(math.Ldexp(from, k)), log+perDoubling*float64(k)
		if r.Lo.Float() > expected+10 {
			return true
		}
		if r.Hi.Float() < expected-10 {
			return (perDoubling+math.Ln2)*float64(k) > -25 // unless the power law has next to no mass left there
		}
	}
	return false
}

func (c *chart) enclose(t float64) interval.Range {
	return c.f.enclose(interval.Of(c.flip*t, c.flip*t))
}

func (c *chart) hasDigits(t float64) bool {
	r := c.enclose(t)
	return r.Hi.Float() < -1e5 || r.Lo.Float() > 1e5 && r.Lo.IsFinite() || r.Width().Less(wide.Max(r.Lo.Abs(), wide.One).Times(1e-6)) && r.Lo.IsFinite()
}

func (c *chart) atEach(ts *[numeric.Points]float64) (logs [numeric.Points]float64) {
	var xs [numeric.Points]float64
	for j, t := range ts {
		if xs[j] = c.flip * t; c.blind {
			logs[j] = c.f.At(xs[j])
		}
	}
	if !c.blind {
		c.f.block(logs[:], xs[:])
	}
	return logs
}
