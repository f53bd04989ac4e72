package optimum

import (
	"math"
	"math/rand/v2"
	"slices"

	"pushforward/lab/formula"
)

// promising returns the highest of some random places. With a base, they differ from that in a variable or two.
func (p *Problem) promising(random *rand.Rand, base []float64, candidates int) []float64 {
	n := len(p.xs)
	changed := [2]int{random.IntN(n), random.IntN(n)}
	return p.highestOf(candidates, func() []float64 {
		x := make([]float64, n)
		for i := range x {
			if x[i] = p.guess(random, i); base != nil && i != changed[0] && i != changed[1] {
				x[i] = base[i]
			}
		}
		if base != nil && p.linear[changed[0]] && p.linear[changed[1]] {
			changed[1] = random.IntN(n)
		}
		return x
	})
}

func (p *Problem) highestOf(candidates int, draw func() []float64) []float64 {
	var best point
	none, o := make([]bool, len(p.xs)), heightOnly
	if slices.Contains(p.linear, true) {
		o = gaussNewton
	}
	for range candidates {
		if a := p.foreseen(draw(), none, o); best.x == nil || a.height > best.height {
			best = a
		}
	}
	return best.x
}

// foreseen is a place with its linear variables at their best. Its height is only predicted, unless that would take a
// step so long as to cancel the prediction's digits.
func (p *Problem) foreseen(x []float64, held []bool, o order) point {
	a := p.at(x, o)
	to := p.bestLinear(a, held, o)
	if to == nil {
		return a
	}
	if height := a.height + a.gain(to); p.isLeastSquares && math.Abs(height) > foreseenShare*math.Abs(a.height) {
		return point{x: to, height: height}
	}
	if b := p.at(to, heightOnly); b.height > a.height {
		return b
	}
	return a
}

// mirrorImage changes some signs of a place and swaps some of its values, as models have such symmetries. Where that
// changes nothing or leaves the box, it guesses.
func (p *Problem) mirrorImage(random *rand.Rand, place []float64) []float64 {
	x, n := slices.Clone(place), len(place)
	for i := range x {
		if random.IntN(3) == 0 && p.lo[i] < -x[i] && -x[i] < p.hi[i] {
			x[i] = -x[i]
		}
	}
	for range random.IntN(n) {
		i, j := random.IntN(n), random.IntN(n)
		x[i], x[j] = x[j], x[i]
	}
	same := slices.Equal(x, place)
	for i := range x {
		if same || x[i] <= p.lo[i] || x[i] >= p.hi[i] {
			x[i] = p.guess(random, i)
		}
	}
	return x
}

// guess draws a value for a variable: among its likely ones, evenly, evenly in its logarithm, or like the data, their spread or its reciprocal.
func (p *Problem) guess(random *rand.Rand, i int) float64 {
	lo, hi, u := p.lo[i], p.hi[i], random.Float64()
	if p.Likely != nil && len(p.Likely[i]) > 1 && random.IntN(3) > 0 {
		k := random.IntN(len(p.Likely[i]) - 1)
		return p.Likely[i][k]*(1-u) + p.Likely[i][k+1]*u
	}
	sign := float64(1 - 2*(random.IntN(3)/2))
	if x := p.likeData(random, i); lo < sign*x && sign*x < hi && random.IntN(4) > 0 {
		return sign * x
	}
	size := math.Pow(10, min(max(math.Tan(math.Pi*(u-0.5)), -maxDecades*u-maxDecades), maxDecades*u))
	if p.inWave[i] {
		size = 2 * math.Pi * u // a far larger phase or frequency is only an alias
	}
	switch {
	case math.IsInf(lo, 0) && math.IsInf(hi, 0):
		return sign * size
	case math.IsInf(hi, 0):
		return lo + size
	case math.IsInf(lo, 0):
		return hi - size
	case random.IntN(2) == 0:
	case lo*hi > 0:
		return lo * math.Pow(hi/lo, u)
	case lo < sign*size && sign*size < hi:
		return sign * size
	}
	return lo*(1-u) + hi*u
}

// likeData is NaN where the function holds no data and no constants.
func (p *Problem) likeData(random *rand.Rand, i int) float64 {
	if len(p.sums) == 0 {
		if p.constants == nil {
			p.constants = constantsOf(p.f)
		}
		return p.constants[random.IntN(len(p.constants))] * (1 + random.NormFloat64()*math.Pow(10, -6*random.Float64()))
	}
	columns := p.sums[random.IntN(len(p.sums))].columns
	column := columns[random.IntN(len(columns))]
	datum := column[random.IntN(len(column))]
	spread := math.Abs(datum-column[random.IntN(len(column))]) * math.Pow(10, 0.5-2*random.Float64())
	if p.inWave[i] && random.IntN(2) == 0 {
		// A frequency, up to about the highest that the data can show.
		return random.Float64() * float64(len(column)) / math.Abs(column[len(column)-1]-column[0])
	}
	return []float64{datum, datum, spread, spread, 1 / spread, math.NaN()}[random.IntN(6)]
}

// constantsOf lists the sizes of the numbers in a formula, among which are the statistics of any data that it has summed.
func constantsOf(f *formula.Expr) []float64 {
	constants := []float64{math.NaN()}
	formula.Walk(f, func(e *formula.Expr) bool {
		if v, ok := e.Constant(); ok {
			constants = append(constants, math.Abs(v), math.NaN())
		}
		return !e.IsNumber()
	})
	return constants
}
