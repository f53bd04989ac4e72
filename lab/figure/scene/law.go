package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"pushforward/lab/dist"
	"pushforward/lab/effort"
	"pushforward/lab/figure"
	"pushforward/lab/formula"
	"pushforward/lab/model"
	"pushforward/lab/wide"
)

// A Law is a distribution as a figure asks about it: a question that the
// engine cannot answer gives NaN, and the first reason is kept in Err.
type Law struct {
	exact dist.Law
	Atoms []dist.Atom
	// Pieces are the intervals on which there is a density.
	Pieces  []figure.Range
	Support figure.Range
	// Core is the range worth showing.
	Core figure.Range
	// pilot holds sorted draws of a variable with several sources, whose cdf is a slow
	// double integral. Their empirical cdf chooses ranges, and is never drawn.
	pilot []float64
	Err   error
}

// lawPilotSize is the number of draws in a law's pilot.
const lawPilotSize = 8192

// LawOf returns the law of x, unless it has no exact one or cannot be drawn.
func LawOf(x *formula.Expr) (*Law, error) {
	if dist.EstimatesFirst(x) {
		return nil, errTooSlow
	}
	exact, err := dist.LawOf(x)
	if err != nil {
		return nil, err
	}
	l := &Law{exact: exact, Atoms: exact.Atoms(), Support: figure.EmptyRange}
	for _, p := range exact.Pieces() {
		l.Pieces = append(l.Pieces, figure.Range{Lo: p.Lo, Hi: p.Hi})
		l.Support = figure.Range{Lo: min(l.Support.Lo, p.Lo), Hi: max(l.Support.Hi, p.Hi)}
	}
	if (isComposite(x) || exact.HasDoubleIntegral()) && !l.Discrete() {
		draws, err := DrawTogether(lawPilotSize, 0, x)
		if err != nil {
			return nil, err
		}
		if l.pilot = SortedFinite(draws[0]); l.isTooSlowToTrace(x.Meter()) {
			return nil, errTooSlow
		}
	}
	l.chooseCore()
	if err := cmp.Or(l.Err, l.Core.CheckSize()); err != nil || len(l.Atoms) > 0 {
		return l, err
	}
	return l, l.Core.CheckResolved()
}

var errTooSlow = fmt.Errorf("the curve of this density would pass the limit on work; so %w", dist.ErrEstimateOnly)

// isTooSlowToTrace measures the work of three values of the density. A curve needs hundreds.
func (l *Law) isTooSlowToTrace(meter *effort.Meter) bool {
	slow := 0
	for _, p := range []float64{0.17, 0.43, 0.79} {
		_, err := effort.Within(meter, effort.Allowance/80, func() (float64, error) { return l.exact.PDF(l.RoughQuantile(p)) })
		if errors.Is(err, effort.ErrTooMuch) {
			slow++
		}
	}
	return slow > 1
}

// chooseCore takes the window of the density, and widens it to the point masses that are large or near.
func (l *Law) chooseCore() {
	l.Core = l.continuousWindow()
	heaviest := 0.0
	for _, a := range l.Atoms {
		heaviest, l.Support = max(heaviest, a.Mass), l.Support.Including(a.At)
	}
	nearby := l.Core.Padded(0.5)
	for _, a := range l.Atoms {
		// A density is not squeezed to make room for a slight mass far away.
		if len(l.Atoms) == 2 && l.Discrete() || a.Mass >= leastShownMass*heaviest && (l.Discrete() || a.Mass > NotedFraction || nearby.Holds(a.At)) {
			l.Core = l.Core.Including(a.At)
		}
	}
	if l.Discrete() && len(l.Atoms) > maxStems {
		l.Core = l.Core.Intersect(window(l.Quantile, l.Support))
	}
}

// LawUnder returns the variable whose density is proportional to f over a range, and its law.
func LawUnder(f Function, over figure.Range) (*formula.Expr, *Law, error) {
	x, err := dist.Defined(model.Density(f.Body, f.Param, formula.Const(over.Lo), formula.Const(over.Hi)))
	if err != nil {
		return nil, nil, err
	}
	l, err := LawOf(x)
	return x, l, err
}

// continuousWindow is the window of the density alone, without point masses.
func (l *Law) continuousWindow() figure.Range {
	if l.Discrete() {
		return figure.EmptyRange
	}
	total, areaBelow := 1.0, make([]float64, len(l.Atoms))
	for i, a := range l.Atoms {
		total -= a.Mass
		areaBelow[i] = l.roughCDF(a.At) - (1 - total)
	}
	return window(func(p float64) float64 {
		level := p * total
		for i, a := range l.Atoms {
			if areaBelow[i] < p*total {
				level += a.Mass
			}
		}
		return l.RoughQuantile(level)
	}, l.Support)
}

// Discrete reports whether the law is point masses alone.
func (l *Law) Discrete() bool { return len(l.Pieces) == 0 }

func (l *Law) checked(v float64, err error) float64 {
	if err == nil {
		return v
	}
	if l.Err == nil {
		l.Err = err
	}
	return math.NaN()
}

// PDF is the density at x, without the point masses.
func (l *Law) PDF(x float64) float64 {
	if l.Discrete() {
		return 0
	}
	return l.checked(l.exact.PDF(x))
}

// CDF is the probability of x or less.
func (l *Law) CDF(x float64) float64 { return l.checked(l.exact.CDF(x)) }

// Quantile is the inverse of the cdf.
func (l *Law) Quantile(p float64) float64 { return l.checked(l.exact.Quantile(p)) }

// roughCDF is the cdf to the accuracy that choosing a range needs.
func (l *Law) roughCDF(x float64) float64 {
	if len(l.pilot) == 0 {
		return l.CDF(x)
	}
	return float64(sort.Search(len(l.pilot), func(i int) bool { return l.pilot[i] > x })) / float64(len(l.pilot))
}

// RoughQuantile is the quantile to the accuracy that choosing a range needs.
func (l *Law) RoughQuantile(p float64) float64 {
	if len(l.pilot) > 0 {
		return OrderStatistic(l.pilot, figure.UnitRange.Clamp(p))
	}
	end := l.Support.Lo
	if p > 0.5 {
		end = l.Support.Hi
	}
	x, err := l.exact.Quantile(p)
	if err != nil && wide.Finite(end) && min(p, 1-p) < 0.3 { // the quantile rounds to the end of the support
		return end
	}
	return l.checked(x, err)
}

// isComposite reports whether x has several sources, which makes its law slow.
func isComposite(x *formula.Expr) bool {
	return len(model.Sources(x)) > 1 || model.HasChildren(x) || model.HasIID(x)
}

// MassAt is the point mass at x, or within a few ulp of it.
func (l *Law) MassAt(x float64) float64 { return l.exact.MassAt(x) }

// NearestAtom is the place of the point mass that is nearest to x. There must be one.
func (l *Law) NearestAtom(x float64) float64 {
	return slices.MinFunc(l.Atoms, func(a, b dist.Atom) int { return cmp.Compare(math.Abs(a.At-x), math.Abs(b.At-x)) }).At
}

// Height is the point mass at x where there is one, and otherwise the density.
func (l *Law) Height(x float64) float64 {
	if mass := l.MassAt(x); mass > 0 {
		return mass
	}
	return l.PDF(x)
}

// Area is the area under the density over r, which leaves out point masses.
func (l *Law) Area(r figure.Range) float64 {
	below := l.CDF(r.Lo)
	area := l.CDF(r.Hi) - below
	if below > 0.5 { // the upper tail keeps its digits only when taken from above
		area = l.checked(l.exact.Survival(r.Lo)) - l.checked(l.exact.Survival(r.Hi))
	}
	return max(area-l.MassWithin(r), 0)
}

// NarrowArea is Area to three digits, by the three-point Gauss–Legendre rule on each piece. That is quick
// enough for a drag where the cdf is a double integral. Where the density bends sharply it calls Area.
func (l *Law) NarrowArea(r figure.Range) (area float64) {
	offset := math.Sqrt(0.15)
	for _, piece := range l.Pieces {
		part := r.Intersect(piece)
		if !(part.Width() > 0) {
			continue
		}
		middle := l.PDF(part.At(0.5))
		mean := (5*l.PDF(part.At(0.5-offset)) + 8*middle + 5*l.PDF(part.At(0.5+offset))) / 18
		if !(math.Abs(mean-middle) <= midpointTolerance*mean) {
			return l.Area(r)
		}
		area += mean * part.Width()
	}
	return area
}

// MassWithin adds up the point masses above r.Lo and up to r.Hi.
func (l *Law) MassWithin(r figure.Range) (mass float64) {
	for _, a := range l.Atoms {
		if r.Lo < a.At && a.At <= r.Hi {
			mass += a.Mass
		}
	}
	return mass
}

// Intervals joins the pieces that touch.
func (l *Law) Intervals() (joined []figure.Range) {
	for _, p := range l.Pieces {
		if last := len(joined) - 1; last >= 0 && joined[last].Hi >= p.Lo {
			joined[last].Hi = p.Hi
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

// View is the range of an axis that shows the law alone.
func (l *Law) View() figure.Range {
	if l.Discrete() {
		return l.Core.Padded(max(ViewPad, 0.5/float64(len(l.Atoms))))
	}
	return l.Core.Padded(ViewPad)
}

// Body is the core without the given probability in each long tail.
func (l *Law) Body(tail float64) figure.Range {
	return l.Core.Intersect(figure.Range{Lo: l.RoughQuantile(tail), Hi: l.RoughQuantile(1 - tail)}).Snapped(l.Support, supportSnap)
}

// CloseView is like view, but leaves out more of a density's tails.
func (l *Law) CloseView(tail float64) figure.Range {
	if len(l.Atoms) > 0 {
		return l.View()
	}
	return l.Body(tail).Padded(ViewPad)
}

// Whole reports whether the law takes whole numbers only.
func (l *Law) Whole() bool {
	return l.Discrete() && !slices.ContainsFunc(l.Atoms, func(a dist.Atom) bool { return a.At != math.Round(a.At) })
}
