package posterior

import (
	"cmp"
	"math"
	"slices"

	"pushforward/lab/calculus"
	"pushforward/lab/optimum"
)

// findPeaks climbs from the starts of a search for the maximum, and keeps every peak that matters.
func (d *Density) findPeaks() error {
	var lo, hi []float64
	var likely [][]float64
	for _, a := range d.Axes {
		lo, hi, likely = append(lo, a.Span.Lo), append(hi, a.Span.Hi), append(likely, a.Guesses)
	}
	problem, err := optimum.NewProblem(calculus.Greatest, d.Log, d.Vars(), lo, hi)
	if err != nil {
		return err
	}
	problem.Likely = likely
	var all []*peak
	problem.Explore(func(start []float64, fresh bool) ([]float64, float64) {
		p := d.startFrom(start)
		if math.IsInf(p.height, 0) {
			return start, p.height
		}
		d.climb(p)
		i := slices.IndexFunc(all, func(known *peak) bool { return d.isSamePeak(p, known) })
		if i < 0 {
			i, all = len(all), append(all, p)
		} else if p.height > all[i].height+settledGain {
			p.found, all[i] = all[i].found, p
		}
		if fresh {
			all[i].found++
		}
		return d.place(all[i].z), all[i].height
	})
	slices.SortStableFunc(all, func(a, b *peak) int { return cmp.Compare(b.logMass(), a.logMass()) })
	d.maxima = len(all)
	for _, p := range all {
		if p.matters(all[0]) {
			d.peaks = append(d.peaks, p)
		}
	}
	return nil
}

// startFrom returns a place as a point to climb from.
func (d *Density) startFrom(x []float64) *peak {
	z, steps := d.coordinates(x), make([]float64, len(x))
	for i := range z {
		steps[i] = min(max(math.Abs(z[i])/10, 1/farthestStep), d.widestStep(i))
	}
	return d.startAt(z, steps)
}

// isSamePeak reports whether two tops are about as high, with no valley between them. Along a kink or an edge,
// climbs stall at any height.
func (d *Density) isSamePeak(a, b *peak) bool {
	if math.Abs(a.height-b.height) > shallowValley && !(a.rough && b.rough) {
		return false
	}
	// A ridge may be straight in the coordinates, or in the variables themselves, as the edge of a support is.
	hasValley := func(between func(t float64) []float64) bool {
		return slices.ContainsFunc([]float64{0.5, 0.13, 0.79}, func(t float64) bool { return d.at(between(t)) < min(a.height, b.height)-shallowValley })
	}
	from, to := d.place(a.z), d.place(b.z)
	return !hasValley(func(t float64) []float64 { return moved(a.z, t, moved(b.z, -1, a.z)) }) ||
		!hasValley(func(t float64) []float64 { return d.coordinates(moved(from, t, moved(to, -1, from))) })
}

func (d *Density) place(z []float64) []float64 {
	x := make([]float64, len(z))
	for i, chart := range d.charts {
		x[i], _ = chart.At(z[i])
	}
	return x
}

func (d *Density) coordinates(x []float64) []float64 {
	z := make([]float64, len(x))
	for i, chart := range d.charts {
		z[i] = chart.Coordinate(x[i])
	}
	return z
}

// matters reports whether a peak could move a variance that is taken from the main one.
func (p *peak) matters(main *peak) bool {
	distance := 1.0
	for i := range p.z {
		distance = max(distance, math.Abs(p.z[i]-main.z[i])/main.spread(i))
	}
	return p == main || p.logMass()+2*math.Log(distance) > main.logMass()+math.Log(negligibleMass)
}
