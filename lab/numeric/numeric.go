// Package numeric finds roots, interpolates and sums. It knows nothing of formulas or
// of probability, and uses no absolute tolerance.
package numeric

import (
	"math"
	"slices"
)

// Epsilon is the gap between 1 and the next float.
const Epsilon = 0x1p-52

// Far stands in for infinity, and 1/Far for zero, where an end can only be approached.
const Far = 0x1p1000

// Interval is the numbers from Lo to Hi.
type Interval struct{ Lo, Hi float64 }

// Line is the whole real line.
var Line = Interval{math.Inf(-1), math.Inf(1)}

// Empty has no numbers.
var Empty = Interval{math.Inf(1), math.Inf(-1)}

// Hull is the least interval that holds both.
func (a Interval) Hull(b Interval) Interval { return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi)} }

// Same reports whether a and b are within a few ulp of each other.
func Same(a, b float64) bool {
	return a == b || math.Abs(a-b) <= sameTolerance*min(math.Abs(a), math.Abs(b), math.MaxFloat64)
}

// Split returns a point between lo and hi that halves the scales between them,
// or their distance where they are of one scale. So a search by halves reaches
// any float in about 64 steps, and everyday sizes first. It returns an end only
// where there is no room between them.
func Split(lo, hi float64) float64 {
	switch {
	case lo < 0 && hi > 0:
		return 0
	case hi <= 0 && lo < 0:
		return -Split(-hi, -lo)
	case hi <= 4*lo || hi <= 2/Far:
		return lo + (hi-lo)/2
	case lo >= Far/2:
		return lo
	}
	_, low := math.Frexp(max(lo, 1/Far))
	_, high := math.Frexp(min(hi, Far))
	switch {
	case low < 0 && high > 2:
		return 1
	case low >= 0 && high > 4*low+8:
		return math.Ldexp(1, 2*low+2)
	case high <= 2 && low < 4*high-12:
		return math.Ldexp(1, 2*high-5)
	case high-low < 5:
		return max(lo, 1/Far) * math.Sqrt(min(hi, Far)/max(lo, 1/Far))
	}
	return math.Ldexp(0.5, (low+high)>>1)
}

// AboutHalf avoids round numbers, where formulas tend to have their zeros and poles.
const AboutHalf = 0.4371

// Inside returns a point AboutHalf of the way along an interval, or well inside it if it is infinite.
func Inside(lo, hi float64) float64 {
	switch {
	case math.IsInf(lo, 0) && math.IsInf(hi, 0):
		return AboutHalf
	case math.IsInf(lo, 0):
		return hi - AboutHalf*max(1, math.Abs(hi))
	case math.IsInf(hi, 0):
		return lo + AboutHalf*max(1, math.Abs(lo))
	}
	return lo*(1-AboutHalf) + hi*AboutHalf
}

// Thinned keeps about n of the values, evenly, with the first and the last.
func Thinned[T comparable](values []T, n int) (kept []T) {
	for k := 0; k < n && len(values) > 0; k++ {
		kept = append(kept, values[k*(len(values)-1)/(n-1)])
	}
	return slices.Compact(kept)
}

// Largest returns the greatest absolute value, or NaN if there is one. In WebAssembly the built-in max is a call for each.
func Largest(values []float64) (largest float64) {
	for _, v := range values {
		if size := math.Abs(v); size > largest || math.IsNaN(size) {
			largest = size
		}
	}
	return largest
}

// NearFraction returns the first convergent of x's continued fraction that is within a relative tolerance of it, as a third is of
// 0.33333333333331. Where the terms grow so large that one would be that near by chance, it returns x.
func NearFraction(x, tolerance float64) float64 {
	const chance = 1e-3
	p, q, lastP, lastQ := 1.0, 0.0, 0.0, 1.0
	for rest := math.Abs(x); ; {
		whole := math.Floor(rest)
		p, q, lastP, lastQ = whole*p+lastP, whole*q+lastQ, p, q
		if !(p*q*tolerance <= chance) {
			return x
		}
		if math.Abs(p/q-math.Abs(x)) <= tolerance*math.Abs(x) {
			return math.Copysign(p/q, x)
		}
		rest = 1 / (rest - whole)
	}
}
