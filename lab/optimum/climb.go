package optimum

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// free lists the variables that a step may change: those that are not held, and not pressed against an edge.
func (p *Problem) free(a point, held []bool) (free []int) {
	for i, g := range a.gradient {
		pressed := a.x[i] == p.lo[i] && !(g > 0) || a.x[i] == p.hi[i] && !(g < 0)
		if !held[i] && !pressed && wide.Finite(g) && (g != 0 || a.curvature(i) != 0) {
			free = append(free, i)
		}
	}
	return free
}

// curvature is minus a diagonal entry of the Hessian.
func (a point) curvature(i int) float64 { return -a.hessian[i*len(a.x)+i] }

// gain is the rise that the derivatives at a predict for another place.
func (a point) gain(x []float64) (gain float64) {
	for i := range x {
		slope := a.gradient[i]
		for j := range x {
			if x[j] != a.x[j] {
				slope += a.hessian[i*len(x)+j] * (x[j] - a.x[j]) / 2
			}
		}
		if x[i] != a.x[i] {
			gain += slope * (x[i] - a.x[i])
		}
	}
	return gain
}

// A system is minus the Hessian for the free variables, damped and factorized.
type system struct {
	free []int
	// scales bring its diagonal to about 1, so that units do not matter.
	scales []float64
	mat.Cholesky
}

// system is nil unless the matrix is positive definite.
func (p *Problem) system(a point, free []int, damping float64) *system {
	if len(free) == 0 {
		return nil
	}
	p.meter.Spend(evaluationPrice * len(free))
	s, m := &system{free: free, scales: make([]float64, len(free))}, mat.NewSymDense(len(free), nil)
	for k, i := range free {
		stiffness := math.Abs(a.curvature(i))
		if damping > 0 {
			// Where there is no curvature, this keeps a step to about the variable's own size.
			stiffness += math.Abs(a.gradient[i]) / min(cmp.Or(math.Abs(a.x[i]), 1), p.hi[i]-p.lo[i])
		}
		s.scales[k] = 1 / math.Sqrt(stiffness)
		for l, j := range free[:k+1] {
			entry := -a.hessian[i*len(a.x)+j] * s.scales[k] * s.scales[l]
			if !wide.Finite(entry) {
				return nil
			}
			m.SetSym(k, l, entry)
		}
		m.SetSym(k, k, m.At(k, k)+damping)
	}
	if !s.Factorize(m) {
		return nil
	}
	return s
}

// solve multiplies a vector by the inverse, and gives 0 for the variables that are not free.
func (s *system) solve(v []float64) []float64 {
	scaled, solution := mat.NewVecDense(len(s.free), nil), make([]float64, len(v))
	for k, i := range s.free {
		scaled.SetVec(k, v[i]*s.scales[k])
	}
	_ = s.SolveVecTo(scaled, scaled) // it only warns of a large condition number, and every step is checked by its height
	for k, i := range s.free {
		solution[i] = scaled.AtVec(k) * s.scales[k]
	}
	return solution
}

// inverse is for all n variables, by rows.
func (s *system) inverse(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		if rows[i] = make([]float64, n); slices.Contains(s.free, i) {
			rows[i][i] = 1
			rows[i] = s.solve(rows[i])
		}
	}
	return rows
}

// moved returns x plus a multiple of a step. A variable that would pass an edge stops short by that share of its way there.
func (p *Problem) moved(x, step []float64, multiple, short float64) []float64 {
	to := floats.AddScaledTo(make([]float64, len(x)), x, multiple, step)
	for i, v := range to {
		if edge := min(max(v, p.lo[i], -farthest), p.hi[i], farthest); edge != v {
			to[i] = edge + short*(x[i]-edge)
		}
	}
	return to
}

// bestLinear is the place with the linear variables at their best values, or nil: this is variable projection.
func (p *Problem) bestLinear(a point, held []bool, o order) []float64 {
	if o != gaussNewton || !a.isFinite() || !slices.Contains(p.linear, true) {
		return nil
	}
	s := p.system(a, slices.DeleteFunc(p.free(a, held), func(i int) bool { return !p.linear[i] }), 0)
	if s == nil {
		return nil
	}
	return p.moved(a.x, s.solve(a.gradient), 1, 0)
}

func (p *Problem) withBestLinear(a point, held []bool, o order) point {
	if x := p.bestLinear(a, held, o); x != nil {
		if b := p.at(x, o); b.height > a.height {
			return b
		}
	}
	return a
}

// climb takes Levenberg-Marquardt steps within the box, until they gain less than a share of the height.
func (p *Problem) climb(x []float64, held []bool, o order, tolerance float64, steps int) point {
	a, damping := p.withBestLinear(p.at(x, o), held, o), firstDamping
	for ; steps > 0 && a.isFinite() && damping < maxDamping; steps-- {
		free := p.free(a, held)
		s := p.system(a, free, damping)
		if len(free) == 0 {
			break
		}
		if s == nil {
			damping = max(10*damping, minDamping)
			continue
		}
		step := s.solve(a.gradient)
		if floats.Dot(step, a.gradient) <= tolerance*math.Abs(a.height) || slices.Equal(p.moved(a.x, step, 1, 0), a.x) {
			if damping <= minDamping || p.isSpent(a, free, tolerance) {
				break
			}
		}
		b := p.along(a, step, held, o)
		switch gain := b.height - a.height; {
		case !(gain > 0):
			if floats.Dot(step, a.gradient) <= tolerance*math.Abs(a.height) {
				return a
			}
			damping = max(8*damping, minDamping)
			continue
		case gain > a.gain(b.x)/2:
			damping /= 10
		case gain < a.gain(b.x)/10:
			damping *= 2
		}
		a = b
	}
	return a
}

// isSpent reports whether even an undamped step would gain next to nothing.
func (p *Problem) isSpent(a point, free []int, tolerance float64) bool {
	s := p.system(a, free, minDamping)
	return s != nil && floats.Dot(s.solve(a.gradient), a.gradient) <= tolerance*math.Abs(a.height)
}

// along takes a step: short of an edge that is no higher, and further where the function rises more than its derivatives say.
func (p *Problem) along(a point, step []float64, held []bool, o order) point {
	try := func(x []float64) point { return p.withBestLinear(p.at(x, o), held, o) }
	x := p.moved(a.x, step, 1, 0)
	b := try(x)
	if short := p.moved(a.x, step, 1, edgeShare); !(b.height > a.height) && !slices.Equal(short, x) {
		return try(short)
	}
	if gain := b.height - a.height; gain > 0 && gain > surprise*a.gain(x) {
		for multiple := 3.0; multiple < farthest && b.isFinite(); multiple *= multiple {
			c := try(p.moved(a.x, step, multiple, edgeShare))
			if !(c.height > b.height) {
				break
			}
			b = c
		}
	}
	return b
}

// polish takes Newton steps for as long as they shrink. They go by the gradient, which places a peak
// to about twice the digits that heights can.
func (p *Problem) polish(a point, held []bool, noise float64) point {
	best, least := a, math.Inf(1)
	for range maxPolishSteps {
		s := p.system(a, p.free(a, held), 0)
		if s == nil {
			break
		}
		step := s.solve(a.gradient)
		decrement := floats.Dot(step, a.gradient)
		if !(decrement < least) {
			break
		}
		best, least = a, decrement
		if a = p.at(p.moved(a.x, step, 1, 0), newton); a.height < best.height-noise {
			break
		}
	}
	return best
}

// summit climbs from x as far as floats allow.
func (p *Problem) summit(x []float64, held []bool) point {
	if slices.ContainsFunc(p.sums, func(s *dataSum) bool { return s.slopes != nil }) {
		x = p.climb(x, held, gaussNewton, roughTolerance, maxSteps).x
	}
	a := p.climb(x, held, newton, fineTolerance, maxSteps)
	if !a.isFinite() {
		return a
	}
	noise := p.noise(a)
	if a = p.polish(a, held, noise); p.hasKinks() && !p.isStationary(a, held, noise) {
		a = p.overKinks(a, held)
	}
	return a
}

// noise is the difference in height about a that may be only rounding, from its scatter at places that are all but the same.
func (p *Problem) noise(a point) float64 {
	scatter := numeric.Epsilon * max(math.Abs(a.height), a.size)
	for k := range 4 {
		step := slices.Clone(a.x)
		for i := range step {
			step[i] *= math.Sin(float64((k + 1) * (i + 2)))
		}
		x := p.moved(a.x, step, jitter, 0)
		if off := math.Abs(p.at(x, heightOnly).height - a.height); wide.Finite(off) {
			scatter = max(scatter, off)
		}
	}
	return noiseFactor * scatter
}

// isStationary reports whether nothing but rounding is left to gain near a.
func (p *Problem) isStationary(a point, held []bool, noise float64) bool {
	free := p.free(a, held)
	s := p.system(a, free, stationaryDamping)
	return len(free) == 0 || s != nil && floats.Dot(s.solve(a.gradient), a.gradient) <= noise
}
