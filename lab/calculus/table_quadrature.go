package calculus

import (
	"math"

	"pushforward/lab/effort"
	"pushforward/lab/numeric"
)

// Quadrature visits the nodes and probabilities of a rule for the integrand within an interval. It suits a function
// that is a polynomial between the multiples of step, counted from an anchor. The nodes are counted from there too.
func (t *Table) Quadrature(within numeric.Interval, anchor, step float64, visit func(x, probability float64)) {
	nodes, weights := numeric.SeriesRule()
	for i := range t.rows {
		r := &t.rows[i]
		origin, direction := r.coords.origin-anchor, r.coords.direction
		if r.probability == 0 || r.to < within.Lo || r.from > within.Hi {
			continue
		}
		if r.series == nil {
			visit(origin+direction*r.top, r.probability) // the last sliver beside a pole
			continue
		}
		a, b := direction*(within.Lo-r.coords.origin), direction*(within.Hi-r.coords.origin)
		unit := r.unit.Div(t.Total).Float()
		for lo, end := max(min(a, b), r.lo), min(max(a, b), r.hi); lo < end; {
			hi := (math.Floor((lo+direction*origin)/step)+1)*step - direction*origin
			if hi <= lo {
				hi += step
			}
			if hi = min(hi, end); r.logarithmic() {
				hi = min(hi, 2*lo) // over more, a polynomial in t is none in ln t
			}
			t.integrand.meter().Spend(effort.Fit)
			from, half := r.coordinate(lo), r.halfWidth(lo, hi)
			for j, node := range nodes {
				u := from + half*(1+node)
				visit(origin+direction*r.place(u), unit*2*half*weights[j]*r.series.At(u))
			}
			lo = hi
		}
	}
}
