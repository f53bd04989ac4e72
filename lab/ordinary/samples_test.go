package ordinary

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A population is what a random sample is drawn from.
type population struct {
	typed string
	continuousLaw
}

type continuousLaw interface {
	law
	CDF(float64) float64
	Quantile(float64) float64
	Mean() float64
	Variance() float64
}

func (r *trial) population() population {
	a, b, mu := r.fixed(rate).at(nil), r.fixed(scale).at(nil), r.fixed(location).at(nil)
	common := []population{
		{fmt.Sprintf("Normal(%v, %v)", mu, b), distuv.Normal{Mu: mu, Sigma: b, Src: r}},
		{fmt.Sprintf("Uniform(0, %v)", b), distuv.Uniform{Max: b, Src: r}},
		{fmt.Sprintf("Exponential(%v)", b), distuv.Exponential{Rate: b, Src: r}},
	}
	return pick(r, slices.Concat(common, common, []population{
		{fmt.Sprintf("Gamma(%v, %v)", a, b), distuv.Gamma{Alpha: a, Beta: b, Src: r}},
		{fmt.Sprintf("Beta(%v, 2)", a), distuv.Beta{Alpha: a, Beta: 2, Src: r}},
		{fmt.Sprintf("Laplace(%v, %v)", mu, b), distuv.Laplace{Mu: mu, Scale: b, Src: r}},
		{fmt.Sprintf("Weibull(%v, %v)", a, b), distuv.Weibull{K: a, Lambda: b, Src: r}},
		{fmt.Sprintf("LogNormal(%v, 0.4)", mu), distuv.LogNormal{Mu: mu, Sigma: 0.4, Src: r}},
		{fmt.Sprintf("Density(x -> x^%v, 0, 1)", a), distuv.Beta{Alpha: a + 1, Beta: 1, Src: r}},
	})...)
}

// A solved question has a closed form, or a quadrature.
type solved struct {
	text string
	want func() reference
}

func closedForm(value float64, format string, args ...any) solved {
	return solved{fmt.Sprintf(format, args...), func() reference { return reference{value: value} }}
}

// meanAtRank is the mean of f at the kth least of n, by the trapezoidal rule in the log odds of its cdf. Its bound is from twice the step.
func (p population) meanAtRank(k, n float64, f func(x float64) float64) reference {
	const nodes, farthest = 1000, 34 // in log odds, where 1 - u still has a digit or two
	level := distuv.Beta{Alpha: k, Beta: n + 1 - k}
	centre, below, above := math.Log(k/(n+1-k)), 30/k+10/math.Sqrt(k), 30/(n+1-k)+10/math.Sqrt(n+1-k)
	lo, hi := centre-below-10/math.Sqrt(n+1-k), min(centre+above+10/math.Sqrt(k), farthest)
	var sums, totals [2]float64
	for i := range nodes {
		u := 1 / (1 + math.Exp(-lo-(hi-lo)*float64(i)/nodes))
		if weight := level.Prob(u) * u * (1 - u); weight > 1e-14 {
			sums[i%2], totals[i%2] = sums[i%2]+weight*f(p.Quantile(u)), totals[i%2]+weight
		}
	}
	// A kink, as in the quantile of Laplace's law, can leave both halves equally far off.
	step := (hi - lo) / nodes
	mean := (sums[0] + sums[1]) / (totals[0] + totals[1])
	return reference{value: mean, bound: 3*math.Abs(sums[0]/totals[0]-sums[1]/totals[1]) + 0.01*step*step*math.Abs(mean)}
}

func (p population) centralMoment(order float64) float64 {
	return p.meanAtRank(1, 1, func(x float64) float64 { return math.Pow(x-p.Mean(), order) }).value
}

// randomSample asks about the statistics of iid.
func (r *trial) randomSample() error {
	n := pick(r, 2, 3, 4, 5, 5, 7, 10, 10, 15, 20, 25, 30, 50, 100, 101, math.Round(r.between(100, 1e5)), pick(r, 1000.0, 1e4, 1e5))
	if r.IntN(6) == 0 {
		return r.smallSample()
	}
	declaration, questions := pick(r, r.ranks, r.ranks, r.sums, r.counts, r.normalTheory, r.estimators, r.estimators)(n)
	q := pick(r, questions...)
	return r.expect(declaration+q.text, q.want())
}

func sampleOf(parent string, n float64) string { return fmt.Sprintf("xs = iid(%s, %v)\n", parent, n) }

func (r *trial) level() float64 { return 0.03 + 0.94*r.Float64() }

// placeIn has enough digits to stay in the bulk of a narrow law.
func (r *trial) placeIn(quantile func(float64) float64) float64 {
	step := math.Pow(10, math.Floor(math.Log10(quantile(0.75)-quantile(0.25)))-2)
	place, _ := asTyped(math.Round(quantile(r.level())/step) * step)
	return place
}

func (r *trial) ranks(n float64) (string, []solved) {
	p, k := r.population(), pick(r, 1, n, float64(1+r.IntN(int(n))), math.Ceil(n/2))
	name := fmt.Sprintf("sort(xs)[%v]", k)
	switch {
	case k == 1:
		name = "min(xs)"
	case k == n:
		name = "max(xs)"
	case 2*k == n+1:
		name = "median(xs)"
	}
	level, same := distuv.Beta{Alpha: k, Beta: n + 1 - k}, func(x float64) float64 { return x }
	x := r.placeIn(func(u float64) float64 { return p.Quantile(level.Quantile(u)) })
	width := rounded(p.Quantile(math.Pow(r.level(), 1/n)) - p.Quantile(0.5/n))
	j := pick(r, n, min(k+1, n), float64(1+r.IntN(int(n))))
	mean := func(k float64) reference { return p.meanAtRank(k, n, same) }
	between := func(a, b reference, sign, factor float64) reference {
		return reference{value: factor * (a.value + sign*b.value), bound: a.bound + b.bound}
	}
	return sampleOf(p.typed, n), []solved{
		closedForm(level.CDF(p.CDF(x)), "cdf(%s, %v)", name, x),
		closedForm(level.Prob(p.CDF(x))*p.Prob(x), "pdf(%s, %v)", name, x),
		closedForm(p.Quantile(level.Quantile(0.9)), "quantile(%s, 0.9)", name),
		closedForm(max(0, level.CDF(p.CDF(x))-distuv.Beta{Alpha: j, Beta: n + 1 - j}.CDF(p.CDF(x))), "P(%s < %v < sort(xs)[%v])", name, x, j),
		closedForm((n-k)/n, "P(xs[1] > %s)", name),
		{"E[" + name + "]", func() reference { return mean(k) }},
		{"Var(" + name + ")", func() reference {
			centre := mean(k).value
			return p.meanAtRank(k, n, func(x float64) float64 { return (x - centre) * (x - centre) })
		}},
		{"E[max(xs) - min(xs)]", func() reference { return between(mean(n), mean(1), -1, 1) }},
		{"E[median(xs)]", func() reference { return between(mean(math.Ceil(n/2)), mean(math.Floor(n/2)+1), 1, 0.5) }},
		{fmt.Sprintf("P(max(xs) - min(xs) < %v)", width), func() reference {
			return p.meanAtRank(1, n, func(x float64) float64 { return math.Pow(max(0, p.CDF(x+width)-p.CDF(x))/(1-p.CDF(x)), n-1) })
		}},
	}
}

func (r *trial) sums(n float64) (string, []solved) {
	p := r.population()
	variance, x := p.Variance(), r.placeIn(p.Quantile)
	under := distuv.Binomial{N: n, P: p.CDF(x)}
	k := math.Floor(under.Mean())
	byMoments := func(text string, value func() float64) solved {
		return solved{text, func() reference { return reference{value: value(), bound: 1e-4 * variance * (1 + variance) / n} }}
	}
	questions := []solved{
		closedForm(n*p.Mean(), "E[sum(xs)]"), closedForm(math.Sqrt(variance/n), "SD(mean(xs))"), closedForm(variance, "E[var(xs)]"),
		closedForm(variance+p.Mean()*p.Mean(), "E[mean(xs^2)]"), closedForm(variance*(n-1), "E[sum((xs - mean(xs))^2)]"),
		closedForm(1/math.Sqrt(n), "Corr(xs[1], mean(xs))"), closedForm(under.CDF(k), "P(sum(xs < %v) <= %v)", x, k),
		byMoments("Var(var(xs))", func() float64 { return (p.centralMoment(4) - (n-3)/(n-1)*variance*variance) / n }),
		byMoments("Cov(mean(xs), var(xs))", func() float64 { return p.centralMoment(3) / n }),
	}
	if p.Quantile(1e-9) > 0 && p.CDF(0) == 0 {
		questions = append(questions, closedForm(1/n, "E[xs[1]/sum(xs)]"))
	}
	if e, is := p.continuousLaw.(distuv.Exponential); is {
		total := distuv.Gamma{Alpha: n, Beta: e.Rate}
		s, c := r.placeIn(total.Quantile), rounded(r.level()/n)
		questions = append(questions, closedForm(total.CDF(s), "P(sum(xs) < %v)", s), closedForm(n*total.Prob(s), "pdf(mean(xs), %v/%v)", s, n),
			closedForm(math.Pow(1-c, n-1), "P(min(xs) > %v*mean(xs))", c), closedForm(s/n, "E[xs[1] | sum(xs) == %v]", s))
	}
	return sampleOf(p.typed, n), questions
}

func (r *trial) counts(n float64) (string, []solved) {
	p, mean := r.fixed(probability).at(nil), r.fixed(scale).at(nil)
	type countLaw interface {
		CDF(float64) float64
		Prob(float64) float64
		Mean() float64
		Variance() float64
	}
	type counting struct {
		typed     string
		item, sum countLaw
	}
	c := pick(r,
		counting{fmt.Sprintf("Poisson(%v)", mean), distuv.Poisson{Lambda: mean}, distuv.Poisson{Lambda: n * mean}},
		counting{fmt.Sprintf("Bernoulli(%v)", p), distuv.Bernoulli{P: p}, distuv.Binomial{N: n, P: p}},
		counting{fmt.Sprintf("Binomial(6, %v)", p), distuv.Binomial{N: 6, P: p}, distuv.Binomial{N: 6 * n, P: p}})
	s, k, rank := math.Floor(c.sum.Mean()+r.Float64()*math.Sqrt(c.sum.Variance())), math.Floor(c.item.Mean()), float64(1+r.IntN(int(n)))
	greatest := 0.0
	for v := range 60 {
		greatest += 1 - math.Pow(c.item.CDF(float64(v)), n)
	}
	return sampleOf(c.typed, n), []solved{
		closedForm(c.sum.CDF(s), "P(sum(xs) <= %v)", s), closedForm(c.sum.Prob(s), "P(sum(xs) == %v)", s), closedForm(c.item.Variance(), "E[var(xs)]"),
		closedForm(greatest, "E[max(xs)]"), closedForm(distuv.Beta{Alpha: rank, Beta: n + 1 - rank}.CDF(c.item.CDF(k)), "P(sort(xs)[%v] <= %v)", rank, k),
		closedForm(n*c.item.Prob(0)*(1-c.item.Prob(0)), "Var(sum(xs == 0))"), closedForm(s/n, "E[xs[1] | sum(xs) == %v]", s),
	}
}

func (r *trial) normalTheory(n float64) (string, []solved) {
	mu, sigma, m := r.fixed(location).at(nil), r.fixed(scale).at(nil), float64(2+r.IntN(20))
	parent := fmt.Sprintf("Normal(%v, %v)", mu, sigma)
	variance, t := distuv.Gamma{Alpha: (n - 1) / 2, Beta: (n - 1) / 2 / sigma / sigma}, r.between(0.5, 3)
	v := r.placeIn(variance.Quantile)
	upper, _ := math.Lgamma(n / 2)
	lower, _ := math.Lgamma((n - 1) / 2)
	return sampleOf(parent, n), []solved{
		closedForm(variance.CDF(v), "P(var(xs) < %v)", v), closedForm(variance.Prob(v), "pdf(var(xs), %v)", v),
		closedForm(sigma*math.Sqrt(2/(n-1))*math.Exp(upper-lower), "E[sd(xs)]"),
		closedForm(2*distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(t)-1, "P(abs(mean(xs) - %v) < %v*sd(xs)/sqrt(%v))", mu, t, n),
		closedForm(distuv.F{D1: n - 1, D2: m - 1}.CDF(t), "ys = iid(%s, %v)\nP(var(xs)/var(ys) < %v)", parent, m, t),
		closedForm(distuv.UnitNormal.CDF(0.2/sigma/math.Sqrt(1/n+1/m)), "ys = iid(%s, %v)\nP(mean(xs) - mean(ys) < 0.2)", parent, m),
		closedForm(sigma*sigma/n, "Cov(mean(xs), median(xs))"), // by Basu's theorem
	}
}

// estimators are fitted by maximum likelihood. Each is a power of a variable with a known law, or else is symmetric about the truth.
func (r *trial) estimators(n float64) (string, []solved) {
	n = max(n, 5) // so that the reciprocal of a gamma variable has a variance
	a := r.fixed(scale).at(nil)
	type estimator struct {
		model, ends string
		base        continuousLaw
		power       float64
	}
	gamma := func(shape, mean float64) continuousLaw { return distuv.Gamma{Alpha: shape, Beta: shape / mean} }
	e := pick(r,
		estimator{"Normal(%v, 2)", "-inf, inf", distuv.Normal{Mu: a, Sigma: 2 / math.Sqrt(n)}, 1},
		estimator{"Normal(0, %v)", "0, inf", gamma(n/2, a*a), 0.5},
		estimator{"Exponential(%v)", "0, inf", gamma(n, 1/a), -1},
		estimator{"Exponential(mean = %v)", "0, inf", gamma(n, a), 1},
		estimator{"Gamma(3, %v)", "0, inf", gamma(3*n, 1/a), -1},
		estimator{"Rayleigh(%v)", "0, inf", gamma(n, a*a), 0.5},
		estimator{"Laplace(0, %v)", "0, inf", gamma(n, a), 1},
		estimator{"Pareto(1, %v)", "0, inf", gamma(n, 1/a), -1},
		estimator{"Beta(%v, 1)", "0, inf", gamma(n, 1/a), -1},
		estimator{"Uniform(0, %v)", "0, inf", distuv.Beta{Alpha: n, Beta: 1}, 1},
		estimator{"Logistic(%v, 1)", "-inf, inf", nil, 1})
	if e.model == "Uniform(0, %v)" {
		a = 1
	}
	if e.base == nil {
		n = min(n, 30)
	}
	fit := sampleOf(fmt.Sprintf(e.model, a), n) + fmt.Sprintf("T = argmax(t -> loglik(%s, xs), %s)\n", fmt.Sprintf(e.model, "t"), e.ends)
	if e.base == nil {
		return fit, []solved{closedForm(a, "E[T]"), closedForm(0.5, "P(T < %v)", a)}
	}
	place := r.placeIn(e.base.Quantile)
	moment := func(f func(t float64) float64) func() reference {
		return func() reference {
			return population{"", e.base}.meanAtRank(1, 1, func(x float64) float64 { return f(math.Pow(x, e.power)) })
		}
	}
	return fit, []solved{
		closedForm(math.Abs(indicator(e.power < 0)-e.base.CDF(place)), "P(T < (%v)^(%v))", place, e.power),
		{"E[T]", moment(func(t float64) float64 { return t })},
		{fmt.Sprintf("E[(T - %v)^2]", a), moment(func(t float64) float64 { return (t - a) * (t - a) })},
	}
}

// smallSample asks about two statistics that may have no closed form, and draws whole experiments.
func (r *trial) smallSample() error {
	p, n := r.population(), pick(r, 2, 3, 4, 5, 6, 8, 12)
	statistic := func(text string, f func(xs []float64) float64) term {
		return term{typed: func(style) string { return text }, at: f}
	}
	median := func(xs []float64) float64 {
		sorted := slices.Sorted(slices.Values(xs))
		return (sorted[(n-1)/2] + sorted[n/2]) / 2
	}
	least, greatest := statistic("min(xs)", floats.Min), statistic("max(xs)", floats.Max)
	statistics := []term{
		least, greatest, difference(greatest, least), statistic("median(xs)", median), statistic("xs[1]", func(xs []float64) float64 { return xs[0] }),
		statistic("mean(xs)", func(xs []float64) float64 { return stat.Mean(xs, nil) }), statistic("sd(xs)", func(xs []float64) float64 { return stat.StdDev(xs, nil) }),
		statistic("sum(xs^2)", func(xs []float64) float64 { return floats.Dot(xs, xs) }),
	}
	h := &hierarchy{lines: []string{fmt.Sprintf("xs = iid(%s, %d)", p.typed, n)}, nodes: slices.Repeat([]node{{given: func([]float64) law { return p.continuousLaw }}}, n)}
	return r.askUnder(h, premise{}, pick(r, statistics...), pick(r, statistics...))
}
