package ordinary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

var (
	inf   = math.Inf(1)
	names = style{names: []string{"X", "Y", "Z", "W"}}
)

// A law has draws, and a density or a mass function.
type law interface {
	Rand() float64
	Prob(float64) float64
}

// A written law is one that gonum does not have.
type written struct {
	rand func() float64
	prob func(float64) float64
}

func (w written) Rand() float64          { return w.rand() }
func (w written) Prob(v float64) float64 { return w.prob(v) }

// A node is a variable whose law may depend on the values of those before it.
type node struct {
	given func(x []float64) law
	// lo and hi bound its values, but need not be reached.
	lo, hi float64
	// counts is set where its values are whole numbers, and atoms where it may have point masses.
	counts, atoms bool
}

// A hierarchy is the declarations of a cell.
type hierarchy struct {
	lines []string
	nodes []node
	// heavy is set where moments may not exist.
	heavy bool
}

func (h *hierarchy) typed() string { return strings.Join(h.lines, "\n") + "\n" }

func (h *hierarchy) term(i int) term {
	n := h.nodes[i]
	t := leaf(i, variable{lo: n.lo, discrete: n.atoms})
	t.divisor = n.lo > 0
	return t
}

func (h *hierarchy) terms() (all []term) {
	for i := range h.nodes {
		all = append(all, h.term(i))
	}
	return all
}

func (h *hierarchy) draw(x []float64) {
	for i, n := range h.nodes {
		x[i] = n.given(x).Rand()
	}
}

func (h *hierarchy) declare(f family, args []term) {
	var texts []any
	for _, arg := range args {
		texts = append(texts, arg.typed(names))
	}
	h.lines = append(h.lines, names.names[len(h.nodes)]+" ~ "+fmt.Sprintf(f.pattern, texts...))
	h.nodes = append(h.nodes, node{func(x []float64) law {
		return f.law(args[0].at(x), args[len(args)-1].at(x))
	}, f.lo, f.hi, f.kind == counted, f.kind != smooth})
}

// A role is what a parameter does, which decides the values that it can take.
type role int

const (
	location role = iota
	scale
	// A rate stays away from 0, so that the moments exist.
	rate
	probability
	count
)

type kind int

const (
	smooth kind = iota
	counted
	mixed
)

// A family has one parameter or two. Its law ignores the second argument if there is one.
type family struct {
	pattern string
	roles   []role
	law     func(a, b float64) law
	lo, hi  float64
	kind    kind
}

func (r *trial) families() []family {
	normal := family{"Normal(%s, %s)", []role{location, scale}, func(a, b float64) law { return distuv.Normal{Mu: a, Sigma: b, Src: r} }, -inf, inf, smooth}
	uniform := family{"Uniform(0, %s)", []role{scale}, func(a, _ float64) law { return distuv.Uniform{Max: a, Src: r} }, 0, inf, smooth}
	exponential := family{"Exponential(%s)", []role{rate}, func(a, _ float64) law { return distuv.Exponential{Rate: a, Src: r} }, 0, inf, smooth}
	gamma := family{"Gamma(%s, %s)", []role{rate, rate}, func(a, b float64) law { return distuv.Gamma{Alpha: a, Beta: b, Src: r} }, 0, inf, smooth}
	beta := family{"Beta(%s, %s)", []role{rate, rate}, func(a, b float64) law { return distuv.Beta{Alpha: a, Beta: b, Src: r} }, 0, 1, smooth}
	poisson := family{"Poisson(%s)", []role{scale}, func(a, _ float64) law { return distuv.Poisson{Lambda: a, Src: r} }, 0, inf, counted}
	binomial := family{"Binomial(%s, %s)", []role{count, probability}, func(a, b float64) law {
		return written{func() float64 { return repeated(a, distuv.Bernoulli{P: b, Src: r}.Rand) }, func(k float64) float64 {
			if k < 0 || k > a || k != math.Floor(k) {
				return 0
			}
			return math.Exp(combin.LogGeneralizedBinomial(a, k)) * math.Pow(b, k) * math.Pow(1-b, a-k)
		}}
	}, 0, inf, counted}
	common := []family{normal, normal, uniform, exponential, gamma, beta, poisson, binomial}
	return slices.Concat(common, common, common, []family{
		{"Uniform(%s, %[1]s + %s)", []role{location, scale}, func(a, b float64) law { return distuv.Uniform{Min: a, Max: a + b, Src: r} }, -inf, inf, smooth},
		{"Exponential(mean = %s)", []role{scale}, func(a, _ float64) law { return distuv.Exponential{Rate: 1 / a, Src: r} }, 0, inf, smooth},
		{"Laplace(%s, %s)", []role{location, scale}, func(a, b float64) law { return distuv.Laplace{Mu: a, Scale: b, Src: r} }, -inf, inf, smooth},
		{"Gumbel(%s, %s)", []role{location, scale}, func(a, b float64) law { return distuv.GumbelRight{Mu: a, Beta: b, Src: r} }, -inf, inf, smooth},
		{"Logistic(%s, %s)", []role{location, scale}, func(a, b float64) law {
			l := distuv.Logistic{Mu: a, S: b}
			return written{func() float64 { return l.Quantile(r.Float64()) }, func(v float64) float64 { return l.Prob(a + math.Abs(v-a)) }}
		}, -inf, inf, smooth},
		{"LogNormal(%s, %s)", []role{probability, probability}, func(a, b float64) law { return onPositives(distuv.LogNormal{Mu: a, Sigma: b, Src: r}) }, 0, inf, smooth},
		{"Weibull(%s, %s)", []role{rate, scale}, func(a, b float64) law { return distuv.Weibull{K: a, Lambda: b, Src: r} }, 0, inf, smooth},
		{"Rayleigh(%s)", []role{scale}, func(a, _ float64) law { return distuv.Weibull{K: 2, Lambda: a * math.Sqrt2, Src: r} }, 0, inf, smooth},
		{"ChiSquared(1 + %s)", []role{rate}, func(a, _ float64) law { return distuv.ChiSquared{K: 1 + a, Src: r} }, 0, inf, smooth},
		{"StudentT(12 + %s)", []role{rate}, func(a, _ float64) law { return distuv.StudentsT{Sigma: 1, Nu: 12 + a, Src: r} }, -inf, inf, smooth},
		{"Pareto(%s, 12 + %s)", []role{scale, rate}, func(a, b float64) law { return distuv.Pareto{Xm: a, Alpha: 12 + b, Src: r} }, 0, inf, smooth},
		{"Triangular(0, %s, 1)", []role{probability}, func(a, _ float64) law { return distuv.NewTriangle(0, 1, a, r) }, 0, 1, smooth},
		{"Density(t -> t, 0, %s)", []role{scale}, func(a, _ float64) law {
			return written{func() float64 { return a * math.Sqrt(r.Float64()) }, func(v float64) float64 { return indicator(0 < v && v < a) * 2 * v / a / a }}
		}, 0, inf, smooth},
		{"Density(t -> t^%s, 0, 1)", []role{scale}, func(a, _ float64) law { return distuv.Beta{Alpha: a + 1, Beta: 1, Src: r} }, 0, 1, smooth},
		{"Density(t -> t*exp(-%s*t), 0, inf)", []role{rate}, func(a, _ float64) law { return distuv.Gamma{Alpha: 2, Beta: a, Src: r} }, 0, inf, smooth},
		{"Mixture([Normal(0, 1), Normal(3, 1)], [%s, 1 - %[1]s])", []role{probability}, func(a, _ float64) law {
			return written{func() float64 { return r.NormFloat64() + 3*indicator(r.Float64() > a) }, func(v float64) float64 { return a*distuv.UnitNormal.Prob(v) + (1-a)*distuv.UnitNormal.Prob(v-3) }}
		}, -inf, inf, smooth},
		{"Bernoulli(%s)", []role{probability}, func(a, _ float64) law { return distuv.Bernoulli{P: a, Src: r} }, 0, 1, counted},
		{"DiscreteUniform(0, %s)", []role{count}, func(a, _ float64) law {
			return written{func() float64 { return float64(r.IntN(int(a) + 1)) }, func(k float64) float64 { return indicator(0 <= k && k <= a && k == math.Floor(k)) / (a + 1) }}
		}, 0, inf, counted},
		{`Geometric(1/(1 + %s), count = "failures")`, []role{scale}, func(a, _ float64) law { return r.failures(1, 1/(1+a)) }, 0, inf, counted},
		{`NegativeBinomial(%s, 0.6, count = "failures")`, []role{rate}, func(a, _ float64) law { return r.failures(a, 0.6) }, 0, inf, counted},
		{"iidsum(Bernoulli(0.3), %s)", []role{count}, func(a, _ float64) law { return binomial.law(a, 0.3) }, 0, inf, counted},
		// These have a point mass at 0, and are never asked for a density.
		{"iidsum(Exponential(2), %s)", []role{count}, r.compound(distuv.Exponential{Rate: 2, Src: r}), 0, inf, mixed},
		{"iidsum(Normal(1, 2), %s)", []role{count}, r.compound(distuv.Normal{Mu: 1, Sigma: 2, Src: r}), -inf, inf, mixed},
		{"iidsum(Uniform(0, 1), %s)", []role{count}, r.compound(distuv.Uniform{Max: 1, Src: r}), 0, inf, mixed},
	})
}

func onPositives(l law) law {
	return written{l.Rand, func(v float64) float64 {
		if v <= 0 {
			return 0
		}
		return l.Prob(v)
	}}
}

func repeated(n float64, draw func() float64) (total float64) {
	for range int(n) {
		total += draw()
	}
	return total
}

func (*trial) compound(item law) func(n, _ float64) law {
	return func(n, _ float64) law { return written{rand: func() float64 { return repeated(n, item.Rand) }} }
}

// failures is the negative binomial law, drawn as a gamma mixture of Poisson counts.
func (r *trial) failures(successes, p float64) law {
	return written{func() float64 {
		return distuv.Poisson{Lambda: distuv.Gamma{Alpha: successes, Beta: p / (1 - p), Src: r}.Rand(), Src: r}.Rand()
	}, func(k float64) float64 {
		if k < 0 || k != math.Floor(k) {
			return 0
		}
		return math.Exp(combin.LogGeneralizedBinomial(k+successes-1, k)) * math.Pow(p, successes) * math.Pow(1-p, k)
	}}
}

func (r *trial) fixed(use role) term {
	a := r.between(0.5, 3)
	return constant([]float64{location: pick(r, 0, 0, 1, a, -a), scale: pick(r, 1, 2, a), rate: pick(r, 1, 2, 3, r.between(1, 4)), probability: r.between(0.2, 0.8), count: float64(2 + r.IntN(9))}[use])
}

// inRole returns the formula that a textbook would make of a variable for a parameter, if there is one.
func (r *trial) inRole(h *hierarchy, i int, use role) (parameter term, exists bool) {
	n, t := h.nodes[i], h.term(i)
	shifted := sum(constant(1), t)
	switch {
	case use == location:
		return pick(r, t, t, t, sum(product(constant(2), t), constant(1))), true
	case use == count:
		return t, n.counts
	case use == probability:
		return t, n.lo >= 0 && n.hi <= 1 && !n.atoms
	case n.lo < 0:
		return sum(constant(1), unary("abs(%s)", math.Abs, true, t)), r.IntN(8) == 0
	case n.atoms || use == rate && (r.IntN(2) == 0 || len(h.nodes) > 1):
		return shifted, true
	}
	h.heavy = h.heavy || use == rate
	return t, true
}

// grow declares one more variable. One of its parameters is a formula of the parent, unless that is negative.
func (r *trial) grow(h *hierarchy, parent int, wanted func(family) bool) {
	for all := r.families(); ; {
		f := pick(r, all...)
		if !wanted(f) || parent < 0 && f.kind == mixed {
			continue
		}
		var args []term
		for _, use := range f.roles {
			args = append(args, r.fixed(use))
		}
		if parent >= 0 {
			slot, exists := r.IntN(len(args)), false
			// A shape near 0 gives draws that round to an end of the support, and a heavy count takes too long to draw.
			isShape := f.roles[slot] == rate && slot == 0 && f.pattern != "Exponential(%s)"
			before := h.heavy
			if args[slot], exists = r.inRole(h, parent, f.roles[slot]); !exists || h.heavy && (isShape || f.kind != smooth) {
				h.heavy = before
				continue
			}
			if other := r.IntN(len(h.nodes)); len(args) == 2 && other != parent {
				if second, exists := r.inRole(h, other, f.roles[1-slot]); exists {
					args[1-slot] = second
				}
			}
		} else if f.pattern == "Uniform(0, %s)" {
			f.hi = args[0].at(nil)
		}
		h.declare(f, args)
		return
	}
}

func anyFamily(family) bool  { return true }
func isSmooth(f family) bool { return f.kind == smooth }
func isCount(f family) bool  { return f.kind == counted }

// independent declares a variable of each of the sorts.
func (r *trial) independent(sorts ...func(family) bool) *hierarchy {
	h := &hierarchy{}
	for _, sort := range sorts {
		r.grow(h, -1, sort)
	}
	return h
}

// nested has random parameters, to a depth of up to 3.
func (r *trial) nested(size int) *hierarchy {
	h := r.independent(anyFamily)
	for last := range size - 1 {
		r.grow(h, pick(r, last, last, last, 0, -int(indicator(last == 0 && size > 2))), anyFamily)
	}
	return h
}

// dependentPair is a pair that one line declares. Go has it as a marginal law and a conditional one.
func (r *trial) dependentPair() *hierarchy {
	pair := func(line string, lo, hi float64, first law, second func(x float64) law) *hierarchy {
		return &hierarchy{lines: []string{"X, Y ~ " + line}, nodes: []node{
			{given: func([]float64) law { return first }, lo: lo, hi: hi}, {given: func(x []float64) law { return second(x[0]) }, lo: lo, hi: hi},
		}}
	}
	uniform := func(lo, hi float64) law { return distuv.Uniform{Min: lo, Max: hi, Src: r} }
	// sloped has a density proportional to c + v, between 0 and 1.
	sloped := func(c float64) law {
		return written{func() float64 { return math.Sqrt(c*c+(2*c+1)*r.Float64()) - c }, func(v float64) float64 { return indicator(0 < v && v < 1) * (c + v) / (c + 0.5) }}
	}
	a, mx, my, sx, sy := r.fixed(rate).at(nil), r.fixed(location).at(nil), r.fixed(location).at(nil), r.fixed(scale).at(nil), r.fixed(scale).at(nil)
	rho := pick(r, 1.0, -1) * r.between(0.2, 0.95)
	normal := pair(fmt.Sprintf("BivariateNormal(%v, %v, %v, %v, %v)", mx, my, sx, sy, rho), -inf, inf, distuv.Normal{Mu: mx, Sigma: sx, Src: r}, func(x float64) law {
		return distuv.Normal{Mu: my + rho*sy/sx*(x-mx), Sigma: sy * math.Sqrt(1-rho*rho), Src: r}
	})
	return pick(r, normal, normal, normal,
		pair(fmt.Sprintf("Joint((x, y) -> %v*x + y, 0, 1, 0, 1)", a), 0, 1, sloped(0.5/a), func(x float64) law { return sloped(a * x) }),
		pair(fmt.Sprintf("Joint((x, y) -> if(y < x, x^%v, 0), 0, 1, 0, 1)", a), 0, 1, distuv.Beta{Alpha: a + 2, Beta: 1, Src: r}, func(x float64) law { return uniform(0, x) }),
		pair(fmt.Sprintf("Joint((x, y) -> if(x + y < 1, x^%v, 0), 0, 1, 0, 1)", a), 0, 1, distuv.Beta{Alpha: a + 1, Beta: 2, Src: r}, func(x float64) law { return uniform(0, 1-x) }),
		pair(fmt.Sprintf("Joint((x, y) -> if(y < x, exp(-%v*x), 0), 0, inf, 0, inf)", a), 0, inf, distuv.Gamma{Alpha: 2, Beta: a, Src: r}, func(x float64) law { return uniform(0, x) }),
		pair(fmt.Sprintf("Joint((x, y) -> exp(-%v*x - y/x)/x, 0, inf, 0, inf)", a), 0, inf, distuv.Exponential{Rate: a, Src: r}, func(x float64) law { return distuv.Exponential{Rate: 1 / x, Src: r} }))
}

// anyPair is independent, dependent or nested.
func (r *trial) anyPair() *hierarchy {
	switch r.IntN(4) {
	case 0:
		return r.dependentPair()
	case 1:
		return r.nested(2)
	}
	return r.independent(anyFamily, anyFamily)
}
