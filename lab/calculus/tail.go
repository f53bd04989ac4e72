package calculus

import (
	"math"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// extrapolate gives a cell that reaches t = 0 or t = ∞ the mass that the trend
// at its finite end implies. In s = |ln t| a power law decays as e^(-βs), so what
// is left is its height over β; with no decay the integral diverges.
func (c *cell) extrapolate() {
	edge, inward := c.hi, 1.0
	if math.IsInf(c.hi, 0) {
		edge, inward = c.lo, -1
	}
	// At the limit of floats, the samples are far apart and the trend is known to many digits.
	remote := math.Abs(math.Log2(edge)) > 900 && c.chart.floor <= 1/numeric.Far
	stride, noise := 2, 1e-5
	if remote {
		stride, noise = 100, 1e-13
	} else if edge > c.chart.floor {
		stride = -2
	}
	var s, logs, g [4]float64
	for k := range s {
		t := math.Ldexp(edge, int(inward)*stride*k)
		s[k], logs[k] = -inward*math.Log(t), c.chart.at(t)
		g[k] = logs[k] - logs[0] - s[k]*inward
	}
	c.state, c.series, c.top, c.height = extrapolated, nil, edge, math.Inf(-1)
	decay := func(k int) float64 { return (g[k+1] - g[k]) / (s[k] - s[k+1]) }
	height := wide.Exp(logs[0]).Mul(wide.Exp(c.chart.offset)).Times(edge)
	c.decay = decay(0)
	switch first, second := decay(0), decay(1); {
	case math.IsInf(logs[0], -1):
		c.mass, c.error = wide.Zero, wide.Zero
	case math.IsInf(logs[0], 1) || first < noise && second < noise:
		c.mass, c.error = wide.Inf, wide.Inf
	case math.IsNaN(logs[0]) || !(first > 0):
		c.mass, c.error = wide.Zero, wide.Inf
	case math.IsInf(first, 1) || math.IsNaN(second):
		c.mass, c.error = wide.Zero, height
	default:
		c.mass = height.Times(1 / first)
		doubt := math.Abs(first-second) / first * (1 + 1/(first*math.Abs(s[0]-s[1])))
		if c.error = c.mass.Times(doubt); remote && doubt > 1e-12 && first < 1 {
			outer, inner := withLogarithm(s[0], s[:3], g[:3]), withLogarithm(s[0], s[1:], g[1:])
			if c.mass, c.error = height.Times(outer), height.Times(8*math.Abs(outer-inner)); math.IsInf(outer, 1) {
				c.error = wide.Inf
			}
		}
	}
}

// withLogarithm fits e^(-βs)·s^γ to three samples, which is a power law times a
// power of its logarithm, and integrates it from start on, in units of its height there.
func withLogarithm(start float64, s, g []float64) float64 {
	ds1, dl1, dg1 := s[0]-s[1], math.Log(s[0]/s[1]), g[0]-g[1]
	ds2, dl2, dg2 := s[1]-s[2], math.Log(s[1]/s[2]), g[1]-g[2]
	gamma := (dg1*ds2 - dg2*ds1) / (dl1*ds2 - dl2*ds1)
	beta := (gamma*dl1 - dg1) / ds1
	switch {
	case math.Abs(beta) < 1e-9 && gamma < -1-1e-6:
		return start / (-dg1/dl1 - 1)
	case beta < 1e-9:
		return math.Inf(1)
	}
	const step = 0.125
	sum := 0.0
	for v := -40.0; v < 6; v += step {
		u := math.Exp(v) / beta
		sum += u * math.Exp(gamma*math.Log1p(u/start)-beta*u)
	}
	return sum * step
}
