package plane

import (
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/formula"
	"pushforward/lab/interval"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// This file integrates the slices of a weight that is a single hill. With no spike to search for, the trapezoidal
// rule about each slice's top needs some sixty values, and no bounds.

const (
	// hillAgreement is asked of two steps of the rule. Halving the step squares the error, which is then below innerTolerance.
	hillAgreement = 1e-7
	// hillTail is the size of a term, against the sum, at which a side ends.
	hillTail = 1e-15
	// evenWidths is how far from the top the nodes are about evenly spaced. Beyond, they spread exponentially.
	evenWidths = 3
	// finestStep, in widths, is where the rule gives up.
	finestStep = 1.0 / 32
	// powerGrowth is the logarithm of about the 28th power of the largest float. Faster growth may overtake any tail.
	powerGrowth = 2e4
	// logReach is the coordinate on a logarithmic chart at which floats end.
	logReach = 700
	// lostLog is a height that no width within the floats can make count. There a sum over data, which has no digits or
	// bounds so far out, may go by its height alone.
	lostLog = -800
	// confirmedError is how closely such a slice must match one that was searched with bounds.
	confirmedError = 10 * Accuracy
)

// sliceOfHill is slice for a hill. It is not ok where the rule does not settle, and nil where e^log could hide from it.
func (r *Region) sliceOfHill(log *formula.Expr) func(x float64) (total wide.Float, ok bool) {
	x, y := r.Axes[0], r.Axes[1]
	if x.Hill == nil || y.Hill == nil || formula.Repeats(log, y.Var) || r.hasFeatures(log) {
		return nil
	}
	whole := formula.Add(log, formula.Add(y.Log, r.JointFactor))
	scope := calculus.NewScope(y.Var, x.Var)
	cases, program, isSum := scope.Piecewise(whole), formula.Compile(whole, x.Var, y.Var), whole.IsOpaque()
	return func(at float64) (total wide.Float, ok bool) {
		scope.Set(at)
		pieces, err := cases.CutFew(y.Span.Lo, y.Span.Hi)
		for _, p := range pieces {
			if p.F == nil || p.F.IsConstant() && p.F.At(0) == math.Inf(-1) {
				continue
			}
			part, ok := y.overHill(func(y float64) float64 { return program.At(at, y) }, p.Lo, p.Hi)
			if !ok && !(isSum && part.Log() < lostLog) {
				return total, false
			}
			total = total.Add(part)
		}
		return total, err == nil
	}
}

// hasFeatures reports whether a further factor e^log may have a narrow peak, a pole or a tail that grows faster than a power.
func (r *Region) hasFeatures(log *formula.Expr) bool {
	if log.Op() == formula.OpIf {
		return r.hasFeatures(log.Args()[1])
	}
	var b box
	for k, axis := range r.Axes {
		b[k].Lo, b[k].Hi = calculus.Inner(axis.Span.Lo, axis.Span.Hi)
		b[k].Lo, b[k].Hi = max(b[k].Lo, -numeric.Far), min(b[k].Hi, numeric.Far)
	}
	bound := r.bound(log, b)
	return bound.Is(interval.NarrowFeature) || !(bound.Hi.Float() < powerGrowth)
}

// overHill integrates e^log from lo to hi. Where it is not ok, it gives the highest value that it saw.
func (a *Axis) overHill(log func(float64) float64, lo, hi float64) (total wide.Float, ok bool) {
	margin := min(a.Hill.Width, (hi-lo)/2)
	chart, reach := numeric.Chart{Lo: lo, Origin: max(lo+margin, min(a.Hill.At, hi-margin)), Hi: hi}, float64(logReach)
	if !(lo < chart.Origin && chart.Origin < hi) {
		return wide.Exp(log(chart.Origin)), false
	}
	if chart.IsLinear() {
		reach = numeric.Far
	}
	f := func(z float64) float64 {
		y, logSlope := chart.At(z)
		return log(y) + logSlope
	}
	_, logSlope := chart.At(0)
	top, ok := numeric.Climb(f, margin/math.Exp(logSlope), reach)
	if top.Height < vanishedLog || !ok {
		return wide.Exp(top.Height), top.Height < vanishedLog
	}
	sum := trapezoid(func(t float64) float64 {
		e := math.Exp(t / evenWidths)
		z := top.At + top.Width*evenWidths*(e-1/e)/2
		if !(math.Abs(z) < reach) {
			return math.NaN()
		}
		return math.Exp(f(z)-top.Height) * (e + 1/e) / 2
	})
	if !wide.Normal(sum) {
		return wide.Exp(top.Height), false
	}
	return wide.Exp(top.Height).Times(top.Width).Times(sum), true
}

// trapezoid integrates a bump of about unit width over the whole line. It is NaN where the rule does not settle.
func trapezoid(f func(float64) float64) float64 {
	sum, ends := f(0), [2]float64{}
	for i, side := range [2]float64{-1, 1} {
		for term := sum; term > hillTail*sum; sum += term {
			ends[i] += side
			term = f(ends[i])
		}
	}
	for step := 1.0; step > finestStep && wide.Finite(sum); step /= 2 {
		between := 0.0
		for t := ends[0] + step/2; t < ends[1]; t += step {
			between += f(t) * step
		}
		if sum = (sum + between) / 2; math.Abs(sum-between) < hillAgreement*sum {
			return sum
		}
	}
	return math.NaN()
}

// ConfirmsHill reports whether some slices each way are the same as a hill's and when searched with bounds. A bent
// ridge, which a slice meets twice, shows here.
func (r *Region) ConfirmsHill() bool {
	for _, way := range []*Region{r, r.Swapped()} {
		quick, searched := way.sliceOfHill(formula.Const(0)), way.searchedSlice(formula.Const(0))
		if quick == nil {
			return false
		}
		for _, x := range numeric.Thinned(way.Axes[0].Edges, 7) {
			total, ok := quick(x)
			truth, err := searched(x)
			if err != nil || ok && truth.Times(confirmedError).Less(truth.Sub(total).Abs()) {
				return false
			}
		}
	}
	return true
}

// alongHill returns the density of a formula whose level curves are straight, as a slice of the hill with the level in one
// variable's place. A bent curve could cross a hill twice.
// It is nil unless some levels have the same density as along their arcs.
func (c *curve) alongHill() func(z float64) (wide.Float, bool) {
	r := c.region
	if c.triedHill || r.Axes[0].Hill == nil || r.Axes[1].Hill == nil {
		return c.hill
	}
	c.triedHill = true
	solved, other := r.Axes[0], r.Axes[1]
	if !formula.IsAffine(c.f, solved.Var) {
		solved, other = other, solved
	}
	isBent := func(slope *formula.Expr) bool { return slope.Has(solved.Var) || slope.Has(other.Var) }
	if !formula.IsAffine(c.f, solved.Var) || !c.f.Has(solved.Var) || formula.HasSwitches(c.g) || slices.ContainsFunc(c.slopes[:], isBent) {
		return nil
	}
	slope := formula.Derivative(c.f, solved.Var)
	at := formula.Div(formula.Sub(c.z, c.f.Substitute(solved.Var, formula.Const(0))), slope)
	log := formula.Sub(formula.Add(r.LogWeight(), c.where).Substitute(solved.Var, at), formula.LogAbs(slope))
	if lo := solved.Span.Lo; wide.Finite(lo) {
		log = formula.If(formula.Less(formula.Const(lo), at), log, logZero)
	}
	if hi := solved.Span.Hi; wide.Finite(hi) {
		log = formula.If(formula.Less(at, formula.Const(hi)), log, logZero)
	}
	level := solved
	level.Var, other.Log = c.z, formula.Const(0)
	quick := (&Region{Axes: [2]Axis{level, other}, JointFactor: log}).sliceOfHill(formula.Const(0))
	f := formula.Compile(c.f, solved.Var, other.Var)
	for _, widths := range []float64{0, -3, 3, -7.5, 7.5} {
		z := f.At(solved.Hill.At+widths*solved.Hill.Width, other.Hill.At)
		total, ok := quick(z)
		if truth, err := c.byArcs(z); !ok || err != nil || truth.Times(confirmedError).Less(truth.Sub(total).Abs()) {
			return nil
		}
	}
	c.hill = quick
	return quick
}
