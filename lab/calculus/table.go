package calculus

import (
	"math"
	"sort"

	"pushforward/lab/effort"
	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// A Table is an integral together with where its mass lies.
type Table struct {
	// Total is infinite where the integral diverges, at the end DivergesAt.
	Total      wide.Float
	DivergesAt float64
	// AbsError is the estimated error of Total, and Error the same relative to Total.
	AbsError wide.Float
	Error    float64
	// Peak is where the integrand was highest, of the places that were sampled.
	Peak float64

	integrand *Integrand
	lo, hi    float64
	rows      []row
	parts     map[numeric.Interval]*Table // see partAround
}

// A row is a cell, with its ends in x and its mass and error as fractions of the total.
type row struct {
	*cell
	from, to              float64
	probability, absError float64
	// below and above are the probabilities of all rows before and after it.
	below, above float64
	integral     *numeric.Series
	densities    *numeric.Interval
}

func (in *integrator) table(lo, hi float64) (*Table, error) {
	in.recount()
	t := &Table{Total: in.total, integrand: in.Integrand, lo: lo, hi: hi}
	if c := in.diverges; c != nil {
		t.Total, t.DivergesAt = wide.Inf, c.coords.origin
		if c.lo > 0 {
			t.DivergesAt = c.coords.direction * math.Inf(1)
		}
		return t, nil
	}
	var worst *cell
	var absError wide.Float
	height := math.Inf(-1)
	eachLeaf(in.roots, func(c *cell) {
		r := row{cell: c}
		r.from, r.to = c.extent()
		if !t.Total.IsZero() {
			r.probability, r.absError = c.mass.Div(t.Total).Float(), c.error.Div(t.Total).Float()
		}
		t.rows, absError = append(t.rows, r), absError.Add(c.error)
		if worst == nil || worst.error.Less(c.error) {
			worst = c
		}
		if c.state == sampled && c.height > height {
			height, t.Peak = c.height, c.coords.origin+c.coords.direction*c.top
		}
	})
	for i := 1; i < len(t.rows); i++ {
		j := len(t.rows) - 1 - i
		t.rows[i].below, t.rows[j].above = t.rows[i-1].below+t.rows[i-1].probability, t.rows[j+1].above+t.rows[j+1].probability
	}
	t.AbsError = absError
	if !absError.IsZero() {
		t.Error = absError.Div(t.Total).Float()
	}
	if !(t.Error <= totalErrorFactor*in.Tolerance) && !in.roundingDominates && !absError.Less(in.Floor.Times(totalErrorFactor)) {
		from, to := worst.extent()
		return t, unresolvedNear(numeric.Inside(from, to))
	}
	return t, nil
}

// Probability returns the fraction of the total that lies between lo and hi, to full relative accuracy however small
// it is: where the table is too coarse, that part is integrated again. With an error, the result is an upper bound.
func (t *Table) Probability(lo, hi float64) (wide.Float, error) {
	lo, hi = max(lo, t.lo), min(hi, t.hi)
	if !(lo < hi) {
		return wide.Zero, nil
	}
	probability, absError := t.LookupProbability(lo, hi)
	if absError <= probability*t.lookupTolerance() && probability > tiny {
		return wide.Of(probability), nil
	}
	if part := t.partAround(lo, hi); part != nil {
		if within, absError := part.LookupProbability(lo, hi); absError <= within*t.lookupTolerance() && within > tiny {
			return part.Total.Div(t.Total).Times(within), nil
		}
	}
	part, err := t.afresh(lo, hi)
	switch {
	case part == nil:
		return wide.Of(probability + absError), err
	case err != nil && part.Error > maxAcceptedError:
		return wide.Min(wide.Of(probability+absError), part.Total.Add(part.AbsError).Div(t.Total)), err
	}
	return part.Total.Div(t.Total), nil
}

func (t *Table) afresh(lo, hi float64) (*Table, error) {
	integrand := *t.integrand
	integrand.Depth = 1
	return integrand.Over(lo, hi)
}

// partAround is the table of an interval that is rounded outward to a few bits, or nil. It is kept, as a cdf inside
// an integral is asked for thousands of tails that are nearly the same.
func (t *Table) partAround(lo, hi float64) *Table {
	const bits, mostKept = 7, 2048
	down := func(x float64) float64 {
		fraction, exponent := math.Frexp(x)
		return math.Ldexp(math.Floor(fraction*(1<<bits)), exponent-bits)
	}
	around := numeric.Interval{Lo: max(t.lo, down(lo)), Hi: min(t.hi, -down(-hi))}
	part, known := t.parts[around]
	if !known {
		var err error
		if part, err = t.afresh(around.Lo, around.Hi); err != nil {
			part = nil
		}
		if t.parts == nil || len(t.parts) == mostKept {
			t.parts = map[numeric.Interval]*Table{}
		}
		t.parts[around] = part
	}
	return part
}

// lookupTolerance is the relative error up to which a lookup is trusted: a few hundred cells' tolerance, or
// an order of magnitude more than the table's own error, which integrating again would hardly improve.
func (t *Table) lookupTolerance() float64 { return max(300*t.integrand.Tolerance, 10*t.Error) }

// LookupProbability is Probability from the table alone, with a bound on its error.
func (t *Table) LookupProbability(lo, hi float64) (probability, absError float64) {
	first := sort.Search(len(t.rows), func(i int) bool { return t.rows[i].to >= lo })
	for i := first; i < len(t.rows) && t.rows[i].from <= hi; i++ {
		r := &t.rows[i]
		a, b := r.coords.direction*(lo-r.coords.origin), r.coords.direction*(hi-r.coords.origin)
		a, b = max(min(a, b), r.lo), min(max(a, b), r.hi)
		switch {
		case a >= b:
		case a == r.lo && b == r.hi:
			probability, absError = probability+r.probability, absError+r.absError
		case r.series == nil:
			probability, absError = probability+r.probability/2, absError+r.probability+r.absError
		default:
			t.integrand.meter().Spend(effort.PartOfFit)
			probability += r.between(a, b).Div(t.Total).Float()
			absError += (r.absError + numeric.Epsilon*r.probability) * min(1, r.coordinate(b)-r.coordinate(a)+numeric.Epsilon)
		}
	}
	return probability, absError
}

// UpperBound is at least the probability between lo and hi, where that fits a float.
func (t *Table) UpperBound(lo, hi float64) float64 {
	probability, absError := t.LookupProbability(lo, hi)
	return probability + absError
}

// Quantile returns the x that has the given probability below it, or above it. Where a whole interval has, it is the
// lowest x.
func (t *Table) Quantile(probability wide.Float, above bool) (float64, error) {
	x, absError := t.LookupQuantile(probability.Float(), above)
	if absError <= probability.Float()*t.lookupTolerance() && probability.Fits() {
		return x, nil
	}
	var failure error
	x = numeric.RootFrom(func(x float64) float64 {
		lo, hi, way := t.lo, x, 1.0
		if above {
			lo, hi, way = x, t.hi, -1
		}
		got := wide.NaN
		if failure == nil {
			got, failure = t.Probability(lo, hi)
		}
		return way * got.Div(probability).Log()
	}, t.lo, t.hi, x)
	return x, failure
}

// ApproxQuantile is Quantile from the table alone.
func (t *Table) ApproxQuantile(probability float64, above bool) float64 {
	x, _ := t.LookupQuantile(probability, above)
	return x
}

// LookupCDF is the probability below x from the table alone, with a bound on its error. Unlike LookupProbability it
// has only absolute accuracy, and so costs one polynomial.
func (t *Table) LookupCDF(x float64) (probability, absError float64) {
	r := &t.rows[sort.Search(len(t.rows)-1, func(i int) bool { return t.rows[i].to >= x })]
	if r.series == nil || r.probability == 0 {
		return r.below, t.Error + r.probability
	}
	at := min(max(r.coords.direction*(x-r.coords.origin), r.lo), r.hi)
	inside := r.unit.Div(t.Total).Float() * r.cumulative().At(r.coordinate(at))
	if r.coords.direction < 0 {
		inside = r.probability - inside
	}
	return r.below + inside, t.Error
}

func (r *row) cumulative() *numeric.Series {
	if r.integral == nil {
		r.integral = new(r.series.Integral())
	}
	return r.integral
}

// LookupQuantile is Quantile from the table alone, with a bound on the error in its probability.
func (t *Table) LookupQuantile(probability float64, above bool) (x, absError float64) {
	i := sort.Search(len(t.rows)-1, func(i int) bool {
		if above {
			return t.rows[i].above <= probability*(1+cumulativeRounding)
		}
		return t.rows[i].below+t.rows[i].probability >= probability*(1-cumulativeRounding)
	})
	r := &t.rows[i]
	inside := probability - r.below
	absError = r.absError + numeric.Epsilon*r.probability
	if above {
		inside = probability - r.above
	}
	outward := -1
	if above {
		outward = 1
	}
	for j := i + outward; j >= 0 && j < len(t.rows); j += outward {
		absError += t.rows[j].absError
	}
	if r.series == nil {
		return numeric.Inside(r.from, r.to), absError + r.probability + wide.Tiny
	}
	whole := r.cumulative().At(1)
	target := inside / r.probability * whole
	if above == (r.coords.direction > 0) {
		target = whole - target
	}
	// The variable is shifted to [1, 3], as the root finder would otherwise bisect the scales around 0.
	u := numeric.RootFrom(func(v float64) float64 { return r.integral.At(v-2) - target }, 1, 3, 1+2*target/whole) - 2
	switch {
	case target <= whole*cumulativeRounding && r.lo > 0 || target <= 0:
		return r.coords.origin + r.coords.direction*r.lo, absError
	case target >= whole*(1-cumulativeRounding):
		return r.coords.origin + r.coords.direction*r.hi, absError
	}
	return r.coords.origin + r.coords.direction*r.place(u), absError
}

// Window returns an interval outside which there is at most the given probability on each side.
func (t *Table) Window(probability float64) numeric.Interval {
	window := numeric.Interval{Lo: t.lo, Hi: t.hi}
	left, right := 0.0, 0.0
	for i := range t.rows {
		first, last := &t.rows[i], &t.rows[len(t.rows)-1-i]
		left += first.probability + first.absError
		if left <= probability {
			window.Lo = first.to
		}
		right += last.probability + last.absError
		if right <= probability {
			window.Hi = last.from
		}
	}
	return window
}

// IsUsable reports whether an unresolved Total can still go into a larger sum: it has a few digits, is negligibly
// small, or is over a range so narrow that rounding allows no better.
func (t *Table) IsUsable() bool {
	edges := t.Edges(0)
	return t.Error < roughValue || t.Total.Add(t.AbsError).Log() < -extremeLog || len(edges) > 0 && edges[len(edges)-1]-edges[0] < minSampledWidth*math.Abs(edges[0])
}
