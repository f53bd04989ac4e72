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

// horizon is the farthest t at which the integrand has digits. Its trend is taken from there.
func (c *chart) horizon() float64 {
	for _, doublings := range []int{1000, 500, 200, 100, 50, 30, 20, 14} {
		if t := math.Ldexp(1, doublings); c.hasDigits(t) {
			return t
		}
	}
	return numeric.Far
}

func (c *chart) hasDigits(t float64) bool {
	r := c.f.enclose(interval.Of(c.flip*t, c.flip*t))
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
