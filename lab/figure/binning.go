package figure

import (
	"math"

	"pushforward/lab/numeric"
	"pushforward/lab/sample"
)

// A binning says where a tally's bars and stems stand.
type binning struct {
	core  Range // its ends are edges of bins
	atoms []float64
	whole bool
	// discrete is set if all the draws are point masses, listed in atoms or not.
	discrete bool
}

// binningOf follows a law, so that the ends of its support fall between bars.
func binningOf(l *law, view Range) binning {
	b := binning{core: l.core, whole: l.whole(), discrete: l.discrete()}
	for _, a := range l.atoms {
		if view.Holds(a.At) {
			b.atoms = append(b.atoms, a.At)
		}
	}
	if l.discrete() && len(b.atoms) > maxStems && b.whole {
		b.atoms, b.discrete = nil, false
	}
	return b
}

// binningFor looks at the first values alone. A draw that comes again is a
// point mass, whereas measurements repeat merely because they were rounded.
func binningFor(pilot []float64, drawn bool) binning {
	sorted := sortedFinite(pilot)
	b := binning{core: windowOf(sorted), whole: len(sorted) > 0}
	for _, v := range sorted {
		b.whole = b.whole && v == math.Round(v) && math.Abs(v) < 1e15
	}
	if atoms, share := repeats(sorted); drawn && !b.whole && len(atoms) <= maxStems {
		b.atoms, b.discrete = atoms, share > 0.97
	}
	if all := nothing.with(sorted...).padded(0.25); b.whole && all.width() <= maxStems {
		b.core, b.discrete = b.core.with(sorted...), true
		for v := math.Floor(all.Lo); v <= all.Hi; v++ {
			b.atoms = append(b.atoms, v)
		}
	}
	return b
}

// repeats returns the point masses among sorted draws, and their share of them.
// A value with others crowding up to it repeats only through rounding.
func repeats(sorted []float64) (atoms []float64, share float64) {
	for i, next := 0, 0; i < len(sorted); i = next {
		v := sorted[i]
		for next < len(sorted) && numeric.Same(v, sorted[next]) {
			next++
		}
		crowded := func(j int) bool { return j >= 0 && j < len(sorted) && math.Abs(sorted[j]-v) < 1e-9*math.Abs(v) }
		if next-i >= 2 && !crowded(i-1) && !crowded(next) {
			atoms, share = append(atoms, v), share+float64(next-i)/float64(len(sorted))
		}
	}
	return atoms, share
}

// hasPointMasses reports whether a fair share of some draws are repeats.
func hasPointMasses(draws []float64) bool {
	_, share := repeats(sortedFinite(draws[:min(len(draws), pilotSize)]))
	return share > notedShare
}

// histogram returns empty bins, as many as suit n values, over the view.
func (b binning) histogram(n int, view Range) *sample.Histogram {
	core := b.core.meet(view).reaching(view, 0.02)
	if !(core.width() > 0) {
		core = view
	}
	width := core.width() / math.Round(Range{5, 80}.clamp(2.2*math.Cbrt(float64(n))))
	width *= math.Ceil(view.width() / width / maxBins)
	if b.whole && b.atoms == nil { // each bar must span equally many whole numbers
		width, core.Lo = math.Ceil(width), math.Round(core.Lo)-0.5
	}
	lo := core.Lo - width*math.Ceil((core.Lo-view.Lo)/width)
	bins := max(math.Ceil((view.Hi-lo)/width), 1)
	return sample.NewHistogram(lo, lo+bins*width, int(bins), b.atoms...)
}
