package calculus

import (
	"math"
	"sort"

	"pushforward/lab/numeric"
	"pushforward/lab/wide"
)

// Density interpolates the integrand over the total at x. It is 0 in cells too light to have been sampled.
func (t *Table) Density(x float64) float64 {
	i := sort.Search(len(t.rows), func(i int) bool { return t.rows[i].to >= x })
	if i == len(t.rows) || x < t.rows[i].from {
		return 0
	}
	r := &t.rows[i]
	// Rounding can put x many widths outside a cell that is narrower than the floats.
	at := min(max(r.coords.direction*(x-r.coords.origin), r.lo), r.hi)
	switch {
	case r.state == extrapolated && r.probability > 0:
		at = max(at, 1/numeric.Far)
		return r.probability * r.decay * math.Exp(-r.decay*math.Abs(math.Log(at/r.top))) / at
	case r.series == nil:
		return 0
	case r.logs != nil:
		return wide.Exp(r.logs.At(r.coordinate(at)) + r.coords.offset).Div(t.Total).Float()
	}
	jacobian := (r.hi - r.lo) / 2
	if r.logarithmic() {
		jacobian = at * r.logWidth() / 2
	}
	return r.unit.Div(t.Total).Float() * max(r.series.At(r.coordinate(at)), 0) / jacobian
}

// Edges returns the ends of the cells that hold more than the given probability, in order.
func (t *Table) Edges(probability float64) (edges []float64) {
	for _, r := range t.rows {
		if r.probability > probability {
			if n := len(edges); n == 0 || edges[n-1] != r.from {
				edges = append(edges, r.from)
			}
			edges = append(edges, r.to)
		}
	}
	return edges
}

// NarrowFeatures returns the places where the integrand may change within the given distance: the ends of its
// smooth pieces, and the cells that had to be shorter than that. Those of next to no mass are left out.
func (t *Table) NarrowFeatures(distance float64) (places []numeric.Interval) {
	for _, r := range t.rows {
		if r.probability+r.absError < negligibleProbability || math.IsInf(r.hi, 0) {
			continue
		}
		reach := r.hi
		if r.logarithmic() {
			reach = min(r.hi, distance/r.logWidth())
		} else if r.hi-r.lo >= distance {
			reach = r.lo
		}
		at := func(t float64) float64 { return r.coords.origin + r.coords.direction*t }
		if reach > r.lo || r.edges[0] {
			a, b := at(r.lo), at(max(reach, r.lo))
			places = append(places, numeric.Interval{Lo: min(a, b), Hi: max(a, b)})
		}
		if r.edges[1] {
			places = append(places, numeric.Interval{Lo: at(r.hi), Hi: at(r.hi)})
		}
	}
	return places
}

// A Pole is a place where the integrand grows without bound, on the side given by its sign.
type Pole struct{ At, Side float64 }

// Poles returns those away from 0 that have more than the given probability within an ulp of them.
func (t *Table) Poles(probability float64) (poles []Pole) {
	for _, r := range t.rows {
		if c := r.coords; r.lo == 0 && c.origin != 0 && c.recentred && c.resolution <= 1/numeric.Far {
			next := math.Nextafter(c.origin, c.direction*math.Inf(1))
			if t.UpperBound(min(c.origin, next), max(c.origin, next)) > probability {
				poles = append(poles, Pole{c.origin, c.direction})
			}
		}
	}
	return poles
}

// DensityRange bounds Density from lo to hi, by samples of each cell on the way.
func (t *Table) DensityRange(lo, hi float64) (least, most float64) {
	least = min(t.Density(lo), t.Density(hi))
	most = max(t.Density(lo), t.Density(hi))
	first := sort.Search(len(t.rows), func(i int) bool { return t.rows[i].to >= lo })
	for i := first; i < len(t.rows) && t.rows[i].from < hi; i++ {
		r := &t.rows[i]
		if r.densities == nil {
			r.densities = &numeric.Interval{Lo: math.Inf(1)}
			for _, u := range &numeric.Nodes {
				at := r.top
				if r.state != extrapolated {
					at = r.place(u * insideCell)
				}
				v := t.Density(r.coords.origin + r.coords.direction*at)
				*r.densities = numeric.Interval{Lo: min(r.densities.Lo, v), Hi: max(r.densities.Hi, v)}
			}
		}
		if from, to := max(lo, r.from), min(hi, r.to); r.isMuchOf(from, to) {
			least, most = min(least, r.densities.Lo), max(most, r.densities.Hi)
		} else {
			v := t.Density(numeric.Inside(from, to))
			least, most = min(least, v), max(most, v)
		}
	}
	return least / densityMargin, most * densityMargin
}

func (r *row) isMuchOf(from, to float64) bool {
	a, b := r.coords.direction*(from-r.coords.origin), r.coords.direction*(to-r.coords.origin)
	return r.state != extrapolated && math.Abs(r.coordinate(b)-r.coordinate(a)) > 0.25
}

// Support returns the ends of where the integrand is not zero.
func (t *Table) Support() (lo, hi float64) { return t.rows[0].from, t.rows[len(t.rows)-1].to }
