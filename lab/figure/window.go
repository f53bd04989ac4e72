package figure

import (
	"math"
	"slices"

	"pushforward/lab/wide"
)

const (
	// tailShare is the probability left out at each end of a light tail.
	tailShare = 5e-4
	// fence is how many interquartile ranges of a heavy tail are shown.
	fence = 4
	// notedShare is how much must lie outside a range for a note to say so.
	notedShare = 0.02
	// viewPad is the empty share at each end of an axis.
	viewPad = 0.04
	// A range is widened by up to thinShape to keep a shape true, and by up to
	// thinPicture where what lies in it must still be read.
	thinShape, thinPicture = 3.5, 2.4
)

// window returns the range that shows a distribution best. It holds nearly all
// the probability, unless tails so heavy would squeeze the rest into a line.
// An end of the support that lies close by is included.
func window(quantile func(p float64) float64, support Range) Range {
	r := Range{quantile(tailShare), quantile(1 - tailShare)}
	if middle := (Range{quantile(0.25), quantile(0.75)}); middle.width() > 0 {
		fences := middle.padded(fence)
		if r.Lo < fences.Lo {
			r.Lo = min(fences.Lo, quantile(0.12))
		}
		if r.Hi > fences.Hi {
			r.Hi = max(fences.Hi, quantile(0.88))
		}
	}
	return r.reaching(support, 0.35)
}

// reaching widens r to each of the ends that lies within a share of its width.
func (r Range) reaching(ends Range, share float64) Range {
	reach := r.padded(share)
	for _, end := range []float64{ends.Lo, ends.Hi} {
		if r.width() > 0 && reach.Holds(end) {
			r = r.with(end)
		}
	}
	return r
}

// windowOf is the window of some draws or data.
func windowOf(values []float64) Range {
	sorted := sortedFinite(values)
	if len(sorted) == 0 {
		return nothing
	}
	r := window(func(p float64) float64 { return ranked(sorted, p) }, nothing)
	return r.reaching(Range{sorted[0], sorted[len(sorted)-1]}, 0.03)
}

func sortedFinite(values []float64) []float64 {
	sorted := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !wide.Finite(v) })
	slices.Sort(sorted)
	return sorted
}

// ranked returns the value that lies the share p of the way through a sorted list.
func ranked(sorted []float64, p float64) float64 {
	return sorted[int(math.Round(p*float64(len(sorted)-1)))]
}

// sameScale widens the narrower of two ranges to match the other, so that a
// square panel keeps shapes true, unless that takes more than the given factor.
func sameScale(x, y Range, most float64) (Range, Range) {
	width := max(x.width(), y.width())
	if width > most*min(x.width(), y.width()) {
		return x, y
	}
	return x.widened(width), y.widened(width)
}

// widened grows evenly, but not far into the negatives if r is of positive numbers.
func (r Range) widened(width float64) Range {
	lo := r.Lo - (width-r.width())/2
	if r.Share(0) < 0.1 {
		lo = max(lo, min(r.Lo, -viewPad*width))
	}
	return Range{lo, lo + width}
}
